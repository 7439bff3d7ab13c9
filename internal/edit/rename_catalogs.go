package edit

import (
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/locale"
	"github.com/stagecraft/stagecraft/internal/po"
	"github.com/stagecraft/stagecraft/internal/source"
)

// updateCatalogs keeps the translations of the texts that the rename changes. A PO file finds a text by its words, names
// in ${...} included, and by the name of its script.
func (r *renaming) updateCatalogs() error {
	if len(r.specs.Catalogs) == 0 {
		return nil
	}
	before, after := r.Index.Linked.Texts(), r.after.Index.Linked.Texts()
	if len(before) != len(after) {
		r.note(r.uses[0].Pos, "the translations could not follow; `stagecraft check` tells if any is lost")
		return nil
	}
	type change struct{ old, now locale.Text }
	changed, stays := map[string][]change{}, map[string]bool{}
	for i, old := range before {
		if old.Text != after[i].Text {
			changed[old.Written] = append(changed[old.Written], change{old.Text, after[i].Text})
		}
		stays[after[i].Written] = true
	}
	for _, catalog := range r.specs.Catalogs {
		file := r.text(catalog.Path)
		var changes []Change
		for _, entry := range catalog.Entries {
			at := slices.IndexFunc(changed[entry.Source], func(c change) bool { return entry.Context == "" || entry.Context == c.old.Context })
			if at < 0 {
				continue
			}
			c, renamed := changed[entry.Source][at], entry
			renamed.Source, renamed.Translated = c.now.Written, refill(entry.Translated, c.old.Written, c.now.Written)
			if entry.Context != "" {
				renamed.Context = c.now.Context
			}
			changes = append(changes, rewriteEntry(file, entry, renamed, entry.Context == "" && stays[entry.Source])...)
		}
		e, err := New(file, narrowed(file.Text, changes)...)
		if err != nil {
			return err
		}
		r.result.add(e)
	}
	return nil
}

// refill changes the ${...} of a translation as those of its source have changed.
func refill(translated, oldSource, newSource string) string {
	var pairs []string
	old, now := expr.Split(oldSource), expr.Split(newSource)
	for i := range min(len(old), len(now)) {
		pairs = append(pairs, "$${", "$${", "${"+old[i].Fill+"}", "${"+now[i].Fill+"}")
	}
	return strings.NewReplacer(pairs...).Replace(translated)
}

// rewriteEntry changes the strings of an entry that differ. If another text still needs the entry, it adds a new one.
func rewriteEntry(file *source.File, old, now po.Entry, stillNeeded bool) (changes []Change) {
	line := func(number int) string { return strings.TrimSpace(file.Slice(file.Line(number))) }
	spell := func(text string) string { return strings.ReplaceAll(po.Quote(text), "\n", lineEnding(file)) }
	// stringsOf returns the span of the strings after the nearest keyword at or above the entry's msgstr.
	stringsOf := func(keyword string) source.Span {
		first := old.Line
		for first > 1 && (!strings.HasPrefix(line(first), keyword) || strings.HasPrefix(line(first), "msgid_plural")) {
			first--
		}
		last := first
		for last < file.LineCount() && strings.HasPrefix(line(last+1), `"`) {
			last++
		}
		return span(file.Line(first).Start+max(strings.Index(file.Slice(file.Line(first)), `"`), 0), file.Line(last).End)
	}
	if stillNeeded && old.Source != now.Source {
		ending := lineEnding(file)
		return []Change{Insert(stringsOf("msgstr").End, ending+ending+"msgid "+spell(now.Source)+ending+"msgstr "+spell(now.Translated))}
	}
	for _, field := range []struct{ keyword, old, now string }{
		{"msgctxt", old.Context, now.Context}, {"msgid", old.Source, now.Source}, {"msgstr", old.Translated, now.Translated},
	} {
		if field.old != field.now {
			changes = append(changes, Change{stringsOf(field.keyword), spell(field.now)})
		}
	}
	return changes
}
