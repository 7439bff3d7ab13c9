package source

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

// yamlBreaks are the characters other than LF and CR at which the YAML parser starts a new line, and editors do not.
const yamlBreaks = "\u0085\u2028\u2029"

// isSpace reports whether YAML may add, drop or change a character when it joins the lines of a scalar.
func isSpace(c rune) bool {
	return c == ' ' || c == '\t' || c == '\n' || c == '\r' || c >= utf8.RuneSelf && strings.ContainsRune(yamlBreaks, c)
}

// Characters returns where each character of a scalar's Text was written. One that was escaped has the span of its
// escape. White space, which YAML may have folded, has an empty span just after the character before it.
func (f *File) Characters(n *Node) []Span {
	spans := make([]Span, 0, len(n.Text))
	matchCharacters(f.Text[:n.End], n, func(s Span) { spans = append(spans, s) })
	return spans
}

// matchCharacters follows a scalar's Text through the text that it was parsed from, and returns where its last
// character ends. Whatever the style, the characters that are not white space come in the same order in both.
func matchCharacters(text string, n *Node, found func(Span)) (end int) {
	end = contentStart(text, n)
	for _, c := range n.Text {
		span := Span{end, end}
		for !isSpace(c) && span.End < len(text) {
			written, size := nextCharacter(text[span.End:], n.Style)
			span = Span{span.End, span.End + size}
			if !isSpace(written) {
				break
			}
		}
		end = span.End
		found(span)
	}
	return end
}

// contentStart returns the offset after a scalar's opening quote, or after the line with its | or >.
func contentStart(text string, n *Node) int {
	switch {
	case n.Quoted():
		return min(n.Start+1, len(text))
	case n.Style == Literal || n.Style == Folded:
		if header := strings.IndexAny(text[n.Start:], "\r\n"); header >= 0 {
			return n.Start + header
		}
		return len(text)
	}
	return n.Start
}

var (
	hexEscape     = regexp.MustCompile(`^\\(x[[:xdigit:]]{2}|u[[:xdigit:]]{4}|U[[:xdigit:]]{8})`)
	surrogatePair = regexp.MustCompile(`^\\u[dD][89abAB][[:xdigit:]]{2}\\u[dD][[:xdigit:]]{3}`)
)

// nextCharacter returns how many bytes spell the first character of a scalar's text. Of the character itself, the
// result tells only whether it is white space.
func nextCharacter(text string, style Style) (c rune, size int) {
	switch {
	case style == SingleQuoted && strings.HasPrefix(text, "''"):
		return '\'', len("''")
	case style != DoubleQuoted || text[0] != '\\':
		return utf8.DecodeRuneInString(text)
	case surrogatePair.MatchString(text):
		return utf8.RuneError, len(`\ud83d\ude00`)
	case hexEscape.MatchString(text):
		escape := hexEscape.FindString(text)
		code, _ := strconv.ParseUint(escape[len(`\x`):], 16, 32)
		return rune(code), len(escape)
	}
	c, size = utf8.DecodeRuneInString(text[1:])
	if strings.ContainsRune("ntrNLP", c) {
		c = ' '
	}
	return c, 1 + size
}

// scalarEnd returns where a scalar ends, given its start, its style and its Text.
func scalarEnd(text string, n *Node) int {
	switch {
	case n.Quoted():
		end, _ := quoteEnd(text, n.Start)
		return end
	case n.Style == Plain && strings.HasPrefix(text[n.Start:], n.Text):
		return n.Start + len(n.Text)
	case strings.TrimFunc(n.Text, isSpace) == "":
		return len(text) - len(strings.TrimLeft(text[n.Start:], "|>+-123456789"))
	}
	return matchCharacters(text, n, func(Span) {})
}

// quoteEnd returns the offset after the quote that closes the one at start, or the end of the text if none does.
func quoteEnd(text string, start int) (end int, closed bool) {
	quote := text[start]
	for i := start + 1; i < len(text); i++ {
		switch {
		case quote == '"' && text[i] == '\\', quote == '\'' && strings.HasPrefix(text[i:], "''"):
			i++
		case text[i] == quote:
			return i + 1, true
		}
	}
	return len(text), false
}
