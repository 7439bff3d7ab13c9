package locale

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/markup"
)

// Translator shows texts in the game's language. It is no part of a game's state, and outlasts a reload. The zero
// Translator shows them as they are written, in English.
type Translator struct {
	source    language.Tag // of the scripts
	chosen    language.Tag // language.Und until the game picks one
	name      string       // of the current language
	catalogs  []*Catalog
	serving   []*Catalog // those for the chosen language
	translate func(string) string
	changes   int

	shown map[request]markup.Text // so that a text that stays on screen costs no allocation
}

type request struct {
	Text
	fills     string
	translate bool
}

// maxRemembered bounds the memory of shown texts.
const maxRemembered = 4096

// SetProject sets the language in which the scripts are written, and their translations.
func (t *Translator) SetProject(source language.Tag, catalogs []*Catalog) {
	t.source, t.catalogs = source, catalogs
	t.changed()
}

// SetLanguage picks a language, or for language.Und that of the scripts.
func (t *Translator) SetLanguage(tag language.Tag) {
	t.chosen = tag
	t.changed()
}

// SetTranslator sets the game's own way to translate, which goes before the catalogs, or for nil none.
func (t *Translator) SetTranslator(translate func(string) string) {
	t.translate = translate
	t.changed()
}

// Clone returns a translator that shows texts as this one does now.
func (t *Translator) Clone() Translator {
	clone := *t
	clone.shown = nil
	return clone
}

func (t *Translator) changed() {
	current := t.Language()
	t.serving = catalogsFor(current, t.catalogs)
	if sameLanguage(current, t.sourceLanguage()) {
		// Scripts in English need no help from en_GB.po to be shown in American English.
		t.serving = slices.DeleteFunc(t.serving, func(c *Catalog) bool { return c.Language != current && c.Language != current.Parent() })
	}
	t.name = current.String()
	t.changes++
	clear(t.shown)
}

// Changes returns a number that differs whenever texts may be shown differently.
func (t *Translator) Changes() int { return t.changes }

func (t *Translator) sourceLanguage() language.Tag { return cmp.Or(t.source, language.English) }

// Language returns the current language.
func (t *Translator) Language() language.Tag { return cmp.Or(t.chosen, t.sourceLanguage()) }

// LanguageName returns the name of the current language, without allocating.
func (t *Translator) LanguageName() string { return cmp.Or(t.name, "en") }

// Languages returns the scripts' own language, and then those of the catalogs in alphabetical order.
func (t *Translator) Languages() []string {
	var others []string
	for _, c := range t.catalogs {
		if c.Language != language.Und && c.Language != t.sourceLanguage() {
			others = append(others, c.Language.String())
		}
	}
	slices.Sort(others)
	return slices.Insert(slices.Compact(others), 0, t.sourceLanguage().String())
}

// CheckLanguage returns an error if nothing could translate into a language.
func (t *Translator) CheckLanguage(tag language.Tag) error {
	if tag == language.Und || t.translate != nil || sameLanguage(tag, t.sourceLanguage()) || len(catalogsFor(tag, t.catalogs)) > 0 {
		return nil
	}
	return fmt.Errorf("the project's folder has no %s.po; its languages are %s", tag, strings.Join(t.Languages(), ", "))
}

// Translated returns a text in which ${ means nothing as it is to be shown, without its markup.
func (t *Translator) Translated(plain string) string {
	return t.Render(Text{Written: plain, Verbatim: true}, "").Text
}

// Render returns a text as the player reads it, given what expr's Scope.Fills has worked out for it.
// The result is shared, and must not be changed.
func (t *Translator) Render(text Text, fills string) markup.Text {
	return t.remembered(request{text, fills, t.translate != nil || len(t.serving) > 0})
}

// Untranslated is Render in the scripts' own language.
func (t *Translator) Untranslated(text Text, fills string) markup.Text {
	return t.remembered(request{text, fills, false})
}

func (t *Translator) remembered(r request) markup.Text {
	if r.Written == "" || !r.translate && r.isPlain() {
		return markup.Text{Text: r.Written}
	}
	if !r.translate {
		r.Context = ""
	}
	shown, known := t.shown[r]
	if !known {
		if t.shown == nil || len(t.shown) >= maxRemembered {
			t.shown = map[request]markup.Text{}
		}
		shown = t.render(r.Text, expr.ParseFills(r.fills), r.translate)
		t.shown[r] = shown
	}
	return shown
}

func (t *Translator) render(text Text, fills []expr.Fill, translate bool) markup.Text {
	source := text.parse(text.Written)
	if source.template == nil {
		return markup.Text{Text: text.Written}
	}
	values := make([]markup.Value, len(fills))
	for i, fill := range fills {
		values[i] = t.value(fill, translate)
	}
	if translate {
		for _, translation := range t.translations(text) {
			translated, err := text.parseTranslation(source, translation)
			if err == nil {
				return translated.render(values, t.Language())
			}
		}
	}
	// Words that stay in the scripts' language keep its plurals: "21 coins", where Russian would pick "21 coin".
	return source.render(values, t.sourceLanguage())
}

// translations returns the translations of a text, the best first.
func (t *Translator) translations(text Text) (found []string) {
	if t.translate != nil && text.Written != "" {
		if translation := t.translate(text.Written); translation != "" {
			found = append(found, translation)
		}
	}
	for _, c := range t.serving {
		if entry := c.entry(text); entry != nil {
			found = append(found, entry.Translated)
		}
	}
	return found
}

// value joins the parts of a fill, of which only the phrases are translated and may have markup.
func (t *Translator) value(fill expr.Fill, translate bool) (value markup.Value) {
	for _, part := range fill {
		shown := markup.Text{Text: part.Text}
		text := Text{Written: part.Text, Verbatim: !part.IsWritten}
		// What was worked out, and may be what a player typed, has markup only through a translation.
		if part.IsWritten || part.IsPhrase && translate && len(t.translations(text)) > 0 {
			shown = t.render(text, part.Fills, translate)
		}
		value.Shown = value.Shown.Append(shown)
		value.Key += part.Text
	}
	return value
}
