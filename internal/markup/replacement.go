package markup

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
)

// formNames are the names of the plural forms in Unicode's CLDR.
var formNames = [...]string{
	plural.Other: "other", plural.Zero: "zero", plural.One: "one", plural.Two: "two", plural.Few: "few", plural.Many: "many",
}

func isReplacement(name string) bool {
	return name == "select" || name == "plural" || name == "ordinal"
}

func isCase(p property) bool { return p.name != "value" && p.name != "trimwhitespace" }

// checkReplacement says what is wrong with a select, plural or ordinal tag, or "".
func checkReplacement(t *tag) string {
	if _, given := t.property("value"); !given {
		return "needs value="
	}
	if !slices.ContainsFunc(t.properties, isCase) {
		return `needs a case, such as other="..."`
	}
	for _, p := range t.properties {
		if t.name != "select" && isCase(p) && !slices.Contains(formNames[:], p.name) {
			return "has the case " + p.name + "; the cases are zero, one, two, few, many and other"
		}
	}
	return ""
}

// replace writes the case of a select, plural or ordinal tag that its value picks.
func (r *renderer) replace(t *tag, lang language.Tag) {
	value, _ := t.property("value")
	chosen := findCase(t, caseFor(t.name, r.key(value), lang))
	text, index := chosen.value, chosen.gap
	for {
		at := placeholder(text)
		r.write(unescape(text[:at]), index)
		if at == len(text) {
			return
		}
		r.write(unescape(value.value), value.gap)
		index += strings.Count(text[:at], gap)
		text = text[at+len("%"):]
	}
}

// placeholder returns the index of the first % that is not escaped, or the length of the text.
func placeholder(text string) int {
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '%':
			return i
		}
	}
	return len(text)
}

// findCase returns the case of a name or, failing that, the one that differs only in capitals: Yarn shows a bool as
// True, and its case is written true.
func findCase(t *tag, name string) property {
	if exact, found := t.property(name); found && isCase(exact) {
		return exact
	}
	for _, p := range t.properties {
		if isCase(p) && strings.EqualFold(p.name, name) {
			return p
		}
	}
	return fallback(t)
}

// fallback returns the case to show when a tag lacks the right one: other, or else the last plural form, or for a
// select the value itself.
func fallback(t *tag) property {
	last := property{value: "%"}
	for _, p := range t.properties {
		if p.name == "other" {
			return p
		}
		if isCase(p) && t.name != "select" {
			last = p
		}
	}
	return last
}

func caseFor(tagName, value string, lang language.Tag) string {
	switch tagName {
	case "plural":
		return formOf(plural.Cardinal, value, lang)
	case "ordinal":
		return formOf(plural.Ordinal, value, lang)
	}
	return value
}

// formOf returns the plural form of a number, which depends on how it is written: English has "1 pie" but "1.0 pies".
func formOf(rules *plural.Rules, number string, lang language.Tag) string {
	match := decimal.FindStringSubmatch(number)
	if match == nil {
		return formNames[plural.Other]
	}
	whole, fraction := match[1], match[2]
	significant := strings.TrimRight(fraction, "0")
	return formNames[rules.MatchPlural(lang, operand(whole), len(fraction), len(significant), operand(fraction), operand(significant))]
}

// operand returns digits as an int. No rule looks at more than the last seven, and whether there are more.
func operand(digits string) int {
	digits = strings.TrimLeft(digits, "0")
	if len(digits) > 7 {
		digits = "1" + digits[len(digits)-7:]
	}
	n, _ := strconv.Atoi(digits)
	return n
}

// MissingForms returns the plural forms that a language uses for whole numbers, and that some plural or ordinal tag
// lacks. Where the language itself has no use for "other" among whole numbers, "other" stands in for one form.
func (t *Template) MissingForms(lang language.Tag) (missing []string) {
	for _, n := range t.nodes {
		if n.tag == nil || n.tag.name != "plural" && n.tag.name != "ordinal" {
			continue
		}
		var lacking []string
		_, spare := n.tag.property("other")
		for number := range 120 {
			form := caseFor(n.tag.name, strconv.Itoa(number), lang)
			spare = spare && form != "other"
			if _, given := n.tag.property(form); !given && !slices.Contains(lacking, form) {
				lacking = append(lacking, form)
			}
		}
		if !spare || len(lacking) > 1 {
			missing = append(missing, lacking...)
		}
	}
	slices.Sort(missing)
	return slices.Compact(missing)
}
