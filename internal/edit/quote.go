package edit

import (
	"fmt"
	"strings"

	"github.com/stagecraft/stagecraft/internal/source"
)

// needsEscape reports whether YAML can only hold a character as an escape, within double quotes.
func needsEscape(c rune) bool {
	return c < ' ' || c >= 0x7f && c <= 0x9f || c == '\u2028' || c == '\u2029' || c == '\ufeff' || c == '\ufffe' || c == '\uffff'
}

// canBePlain reports whether YAML reads a text back as it is without quotes, within brackets or outside them.
func canBePlain(text string, inFlow bool) bool {
	switch {
	case text == "" || text != strings.TrimSpace(text) || strings.ContainsFunc(text, needsEscape):
		return false
	case strings.Contains(",[]{}#&*!|>'\"%@`?:", text[:1]), text == "-", text == mergeKey:
		return false
	case strings.HasPrefix(text, "- "), strings.HasPrefix(text, "---"), strings.HasPrefix(text, "..."):
		return false
	case strings.Contains(text, ": "), strings.Contains(text, " #"), strings.HasSuffix(text, ":"):
		return false
	}
	return !inFlow || !strings.ContainsAny(text, ",[]{}?")
}

// quote returns a text in quotes of the preferred style, unless the other style spells it with fewer escapes.
func quote(text string, preferred source.Style) string {
	hasSingle, hasDouble := strings.Contains(text, "'"), strings.ContainsAny(text, `"\`)
	if hasDouble && !hasSingle || hasSingle == hasDouble && preferred == source.SingleQuoted {
		return singleQuoted(text)
	}
	return doubleQuoted(text)
}

// singleQuoted returns a text in single quotes, or in double ones if it needs escapes.
func singleQuoted(text string) string {
	if strings.ContainsFunc(text, needsEscape) {
		return doubleQuoted(text)
	}
	return "'" + strings.ReplaceAll(text, "'", "''") + "'"
}

// doubleQuoted uses only the escapes that YAML and JSON share.
func doubleQuoted(text string) string {
	var quoted strings.Builder
	quoted.WriteByte('"')
	for _, c := range text {
		switch {
		case c == '"' || c == '\\':
			quoted.WriteString(`\` + string(c))
		case c == '\n':
			quoted.WriteString(`\n`)
		case c == '\t':
			quoted.WriteString(`\t`)
		case needsEscape(c):
			fmt.Fprintf(&quoted, `\u%04x`, c)
		default:
			quoted.WriteRune(c)
		}
	}
	return quoted.String() + `"`
}

const mergeKey = "<<"
