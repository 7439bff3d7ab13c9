package script

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/source"
	"github.com/stagecraft/stagecraft/internal/wording"
)

// This file refuses what is valid YAML, but may well not mean what its author thinks.

// shownKeys are the fields that hold text for people to read, and never a name or an expression.
var shownKeys = []string{"text", "who", "why", "prompt", "lines", "options", "quest", "journal", "note"}

// wordListKeys are the fields that hold a list of texts, in which any text is valid.
var wordListKeys = []string{"options", "members", "tags"}

var (
	// tightComment matches a comment with no space after its #, which is how "#1" and "#winning" look to YAML.
	tightComment = regexp.MustCompile(`^[ \t]+(#+[^\s#][^\r\n]*)`)
	// numberedLine matches a next line that starts like "#1", which is how a long text may go on.
	numberedLine = regexp.MustCompile(`^[ \t]*(?:\r\n?|\n)([ \t]*)(#\d[^\r\n]*)`)
	// dashedLine matches a later line of a value that starts as an item of a list does.
	dashedLine = regexp.MustCompile(`[\r\n][ \t]*(-(?:[ \t\pL]|$)[^\r\n]*)`)
	// laterLine matches the second line of a value.
	laterLine = regexp.MustCompile(`[\r\n]\s*(\S[^\r\n]*)`)
	// operators matches what an expression has, and a short text has not.
	operators = regexp.MustCompile(`[-+*/%<>=(]|\b(and|or|not|in)\b`)
	// twoWords matches what no expression has, unless one of the words is an operator.
	twoWords = regexp.MustCompile(`^[^'"]*?(\pL+)[,.!]? +(\pL+)`)
)

// checkText looks at the value of a field, or at each of its items.
func (r *reader) checkText(f *field, n *node) {
	if slices.Contains(wordListKeys, f.key) {
		r.refuseMissingBrackets(n)
	}
	switch {
	case f.key == "value" || f.key == "in" || f.key == "members": // whether these are shown is not known here
		if !n.List {
			r.refuseCutText(n, false)
			return
		}
		for i := range n.parts {
			r.refuseCutText(&n.parts[i], false)
		}
	case !slices.Contains(shownKeys, f.key):
	case n.List:
		for i := range n.parts {
			if f.key == "options" {
				r.refuseMissingDash(&n.parts[i], n.syntax.Style == source.Flow)
			}
			r.refuseCutText(&n.parts[i], true)
		}
	default:
		r.refuseCutText(n, true)
		r.refuseMergedItems(n)
	}
}

// refuseCutText reports a text such as `You are my #1 fan`, whose end YAML takes for a comment.
func (r *reader) refuseCutText(n *node, shown bool) {
	if n.refused || n.syntax.Style != source.Plain || n.text == "" {
		return
	}
	offset, comment := r.commentAfter(n)
	if comment == "" || !shown && !readsAsText(n.text, comment) {
		return
	}
	r.ambiguous(n, offset,
		"YAML takes %s for a comment, so the text would be only %s; to keep it, %s; if it is a comment, put a space after the #",
		wording.Quote(strings.TrimSpace(comment)), wording.Quote(n.text), source.QuoteHint)
}

// commentAfter returns a comment that may be meant as the rest of a value, and where it starts.
func (r *reader) commentAfter(n *node) (offset int, comment string) {
	rest := r.Text[n.syntax.End:]
	if !strings.HasPrefix(strings.TrimLeft(rest, " \t\r\n"), "#") {
		return 0, ""
	}
	if match := tightComment.FindStringSubmatch(rest); match != nil {
		return n.syntax.End + len(match[0]) - len(match[1]), match[1]
	}
	if match := numberedLine.FindStringSubmatch(rest); match != nil && len(match[1]) >= n.KeyPos.Column {
		return n.syntax.End + len(match[0]) - len(match[2]), match[2]
	}
	return 0, ""
}

// readsAsText reports whether a value of unknown type and the comment after it are likely to be one text.
func readsAsText(value, comment string) bool {
	_, isNumber := parseNumber(value)
	_, isDuration := parseDuration(value)
	_, isSwitch := parseSwitch(value)
	if isNumber || isDuration || isSwitch {
		return false
	}
	if words := twoWords.FindStringSubmatch(value); words != nil && !operators.MatchString(words[1]+" "+words[2]) {
		return true
	}
	return !operators.MatchString(value) && comment[1] >= '0' && comment[1] <= '9'
}

// refuseMergedItems reports an item that is indented further than the one above it. YAML joins the two, dash and all.
func (r *reader) refuseMergedItems(n *node) {
	if offset, text := r.findInLines(n, dashedLine); text != "" {
		r.ambiguous(n, offset, "%s is indented further than the line above, so YAML joins the two into %s; for an item of its own, "+
			"line its dash up with the others; for one value, %s", wording.Quote(text), wording.Quote(n.text), source.QuoteHint)
	}
}

// refuseLinesAsList reports several lines without dashes where a list belongs. YAML joins them into one item.
func (r *reader) refuseLinesAsList(n *node) {
	if offset, text := r.findInLines(n, laterLine); text != "" {
		r.ambiguous(n, offset, "YAML joins %s to the line above, which makes the one item %s; for several, start each with a dash, "+
			"or within [ ] end each with a comma; for one, %s", wording.Quote(text), wording.Quote(n.text), source.QuoteHint)
	}
}

// refuseMissingBrackets reports `Yes, No` where a list belongs. One item may stand by itself, and YAML takes it for one.
func (r *reader) refuseMissingBrackets(n *node) {
	if n.plain && !n.refused && strings.Contains(n.text, ",") {
		r.ambiguous(n, n.syntax.Start, "%s would be one item; for several, write [%s]; for one, %s", wording.Quote(n.text), n.text, source.QuoteHint)
	}
}

// refuseMissingDash reports an option whose second line is likely to be another option, which lacks its dash or comma.
// A long option may go on in the next line.
func (r *reader) refuseMissingDash(n *node, inBrackets bool) {
	const shortLine = 40
	_, text := r.findInLines(n, laterLine)
	first, _ := utf8.DecodeRuneInString(text)
	if inBrackets || unicode.IsUpper(first) && len(n.text)-len(text) < shortLine {
		r.refuseLinesAsList(n)
	}
}

// findInLines returns what the pattern's group matches in a scalar that has several lines and no quotes, and where.
func (r *reader) findInLines(n *node, pattern *regexp.Regexp) (offset int, text string) {
	written := r.Slice(n.syntax.Span)
	if n.refused || !n.plain || !strings.ContainsAny(written, "\r\n") {
		return 0, ""
	}
	match := pattern.FindStringSubmatchIndex(written)
	if match == nil {
		return 0, ""
	}
	return n.syntax.Start + match[2], written[match[2]:match[3]]
}

// ambiguous reports a value, at the part of it that is in doubt. One that has several lines is reported where it starts.
func (r *reader) ambiguous(n *node, offset int, format string, args ...any) {
	pos := r.Pos(offset)
	if pos.Line != n.Pos.Line {
		pos = n.Pos
	}
	r.report(flow.CodeAmbiguous, pos, format, args...)
	n.refused = true
}
