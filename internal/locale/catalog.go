package locale

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/stagecraft/stagecraft/internal/po"
)

// Catalog is one PO file of a project.
type Catalog struct {
	Path     string
	Language language.Tag // language.Und if neither its name nor its header tells
	po.File

	byKey map[key]*po.Entry
}

// key tells an entry from the others of a catalog.
type key struct{ context, source string }

// IsCatalog reports whether a file's name is that of a PO file.
func IsCatalog(name string) bool { return strings.EqualFold(path.Ext(name), ".po") }

// ReadCatalog reads a PO file. Its language is its name, as in de.po or pt_BR.po, or else the one in its header.
func ReadCatalog(name string, data []byte) *Catalog {
	c := &Catalog{Path: name, File: po.Read(data), byKey: map[key]*po.Entry{}}
	byName, nameErr := ParseLanguage(strings.TrimSuffix(path.Base(name), path.Ext(name)))
	byHeader, headerErr := ParseLanguage(c.File.Language)
	base, _ := byName.Base()
	// Most words of three letters, such as map, are the code of some language.
	if nameErr == nil && (len(base.String()) == 2 || headerErr != nil) {
		c.Language = byName
	} else if headerErr == nil {
		c.Language = byHeader
	}
	for i, entry := range slices.Backward(c.Entries) {
		c.byKey[key{entry.Context, entry.Source}] = &c.Entries[i]
	}
	return c
}

// ParseLanguage reads a language's name, such as de, pt-BR, or pt_BR.UTF-8 as an operating system gives it.
func ParseLanguage(name string) (language.Tag, error) {
	name, modifier, _ := strings.Cut(name, "@")
	name, _, _ = strings.Cut(name, ".")
	tag, err := language.Parse(name)
	if err == nil && modifier == "latin" {
		return language.Compose(tag, language.MustParseScript("Latn"))
	}
	return tag, err
}

// entry returns the entry that translates a text, or nil. One without a context serves for all the texts like it.
func (c *Catalog) entry(text Text) *po.Entry {
	for _, context := range [...]string{text.Context, ""} {
		entry := c.byKey[key{context, text.Written}]
		if entry != nil && entry.Translated != "" && !entry.Fuzzy {
			return entry
		}
	}
	return nil
}

// catalogsFor returns the catalogs that serve a language, the closest first: de-AT, then de, then de-CH.
func catalogsFor(wanted language.Tag, all []*Catalog) []*Catalog {
	var found []*Catalog
	for tag := wanted; tag != language.Und; tag = tag.Parent() {
		for _, c := range all {
			if c.Language == tag {
				found = append(found, c)
			}
		}
	}
	for _, c := range all {
		if sameLanguage(c.Language, wanted) && !slices.Contains(found, c) {
			found = append(found, c)
		}
	}
	return found
}

// sameLanguage reports whether two tags differ in no more than their region.
func sameLanguage(a, b language.Tag) bool {
	baseA, _ := a.Base()
	baseB, _ := b.Base()
	scriptA, _ := a.Script()
	scriptB, _ := b.Script()
	return a != language.Und && b != language.Und && baseA == baseB && scriptA == scriptB
}
