package locale

import (
	"fmt"
	"strings"

	"golang.org/x/text/language"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/po"
)

// maxMissing is how many missing translations of one language are listed. The rest are only counted.
const maxMissing = 20

// Audit returns warnings about the entries that catalogs lack, no longer need, or have wrong.
func Audit(source language.Tag, uses []Use, catalogs []*Catalog) flow.Diagnostics {
	if len(catalogs) == 0 {
		return nil
	}
	a := audit{uses: inOrder(uses), byKey: map[key]Text{}}
	for _, use := range a.uses {
		a.byKey[key{use.Context, use.Written}] = use.Text
		a.byKey[key{"", use.Written}] = use.Text
	}
	audited := map[language.Tag]bool{language.Und: true}
	for _, c := range catalogs {
		a.entries(c)
		// A catalog in the scripts' own language has only the texts that differ.
		if !audited[c.Language] && !sameLanguage(c.Language, source) {
			audited[c.Language] = true
			a.missing(c, catalogsFor(c.Language, catalogs))
		}
	}
	return a.warnings
}

type audit struct {
	uses     []Use
	byKey    map[key]Text
	warnings flow.Diagnostics
}

func (a *audit) warn(code flow.Code, pos flow.Pos, format string, args ...any) {
	a.warnings = append(a.warnings, flow.Diagnostic{Severity: flow.Warning, Code: code, Pos: pos, Message: fmt.Sprintf(format, args...)})
}

func (c *Catalog) at(line int) flow.Pos { return flow.Pos{File: c.Path, Line: line, Column: 1} }

func (a *audit) entries(c *Catalog) {
	if c.Language == language.Und {
		a.warn(flow.CodeMalformedTranslation, c.at(1), "this file has no language; name it as de.po or pt_BR.po, or give its header a Language")
	}
	for _, problem := range c.Problems {
		a.warn(flow.CodeMalformedTranslation, c.at(problem.Line), "%s", problem.Message)
	}
	for i := range c.Entries {
		a.entry(c, &c.Entries[i])
	}
}

func (a *audit) entry(c *Catalog, entry *po.Entry) {
	k, pos := key{entry.Context, entry.Source}, c.at(entry.Line)
	text, used := a.byKey[k]
	switch {
	case c.byKey[k] != entry:
		a.warn(flow.CodeMalformedTranslation, pos, "%.60q has an entry already, at line %d", entry.Source, c.byKey[k].Line)
	case !used:
		a.warn(flow.CodeStaleTranslation, pos, "no script shows %.60q%s; msgmerge brings the file up to date", entry.Source, inContext(entry))
	case entry.Translated == "":
	case entry.Fuzzy:
		a.warn(flow.CodeStaleTranslation, pos, "the translation of %.60q is marked fuzzy, so it is not shown", entry.Source)
	default:
		translated, err := text.parseTranslation(text.parse(text.Written), entry.Translated)
		if err != nil {
			a.warn(flow.CodeMalformedTranslation, pos, "the translation of %.60q is not shown: %v", entry.Source, err)
		} else if forms := translated.template.MissingForms(c.Language); len(forms) > 0 {
			a.warn(flow.CodeMissingTranslation, pos, "the translation of %.60q lacks plural forms that %s has: %s", entry.Source, c.Language, strings.Join(forms, ", "))
		}
	}
}

func inContext(entry *po.Entry) string {
	if entry.Context == "" {
		return ""
	}
	return fmt.Sprintf(" with the context %.60q", entry.Context)
}

// missing reports the texts that none of a language's catalogs translates. A fuzzy entry is reported as stale instead.
func (a *audit) missing(first *Catalog, serving []*Catalog) {
	count := 0
	for _, m := range messages(a.uses) {
		use := m.uses[0]
		if use.Optional || anyTranslates(serving, use.Text) {
			continue
		}
		count++
		if count <= maxMissing {
			a.warn(flow.CodeMissingTranslation, use.Pos, "%s has no translation of %.60q", first.Path, use.Written)
		}
	}
	if count > maxMissing {
		a.warn(flow.CodeMissingTranslation, first.at(1), "%d more texts have no translation", count-maxMissing)
	}
}

func anyTranslates(catalogs []*Catalog, text Text) bool {
	for _, c := range catalogs {
		for _, context := range [...]string{text.Context, ""} {
			if entry := c.byKey[key{context, text.Written}]; entry != nil && entry.Translated != "" {
				return true
			}
		}
	}
	return false
}
