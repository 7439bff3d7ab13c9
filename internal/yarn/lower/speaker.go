package lower

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/stagecraft/stagecraft/internal/yarn"
)

// These match the markup that a text starts with.
var (
	openingTags  = regexp.MustCompile(`^(\[[^\]]*\]\s*)+`)
	closingTags  = regexp.MustCompile(`^(\s*\[/[^\]]*\])+`)
	characterTag = regexp.MustCompile(`^\[\s*character\s+name\s*=\s*"?`)
)

// splitSpeaker takes the name of a line's speaker out of its words, if it has one.
func splitSpeaker(parts []yarn.Part) (who, words []yarn.Part) {
	who, words, isMarked := splitAtCharacterTag(parts)
	if isMarked {
		return who, words
	}
	index, colon := firstColon(parts)
	if index < 0 || !endsName(parts, index, colon) {
		return nil, parts
	}
	who, words = splitAt(parts, index, colon, len(":"))
	trimEnd(who, "")
	// In "[b]Odo:[/b] Hello" the markup belongs to the name, and in "[b]Odo: Hello[/b]" to the words.
	closers := closingTags.FindString(words[0].Text)
	who[len(who)-1].Text += strings.TrimSpace(closers)
	words[0].Text = strings.TrimLeftFunc(words[0].Text[len(closers):], unicode.IsSpace)
	if strings.HasPrefix(who[0].Text, "[") && !slices.ContainsFunc(who, func(p yarn.Part) bool { return strings.Contains(p.Text, "[/") }) {
		openers := openingTags.FindString(who[0].Text)
		who[0].Text, words[0].Text = who[0].Text[len(openers):], openers+words[0].Text
	}
	return who, words
}

// splitAtCharacterTag reads a line that starts with [character name="Odo"/]. If that tag has a range, as in
// [character name="Odo"]Odo: [/character]Hello, the range is the name as it is written in the line, and is left out.
func splitAtCharacterTag(parts []yarn.Part) (who, words []yarn.Part, found bool) {
	if len(parts) == 0 || !strings.HasPrefix(parts[0].Text, "[") {
		return nil, nil, false
	}
	start := characterTag.FindString(parts[0].Text)
	_, rest := splitAt(parts, 0, 0, len(start))
	who, words, found = cut(rest, "]")
	if start == "" || !found {
		return nil, nil, false
	}
	if strings.HasSuffix(start, `"`) {
		who, _, _ = cut(who, `"`)
	} else {
		who, _, _ = cut(who, " ")
		trimEnd(who, "/")
	}
	if inside, after, closed := cut(words, "[/character]"); closed && len(after) == 1 && after[0].Text == "" {
		words = inside // the range is the whole line
	} else if closed {
		words = after
	}
	words[0].Text = strings.TrimLeftFunc(words[0].Text, unicode.IsSpace)
	return who, words, true
}

// firstColon finds the first colon that is neither escaped nor inside markup. The index of its part is -1 if there is none.
func firstColon(parts []yarn.Part) (index, offset int) {
	inMarkup := false
	for index, part := range parts {
		for offset := 0; offset < len(part.Text); offset++ {
			switch c := part.Text[offset]; {
			case c == '\\':
				offset++
			case c == '[' || c == ']':
				inMarkup = c == '['
			case c == ':' && !inMarkup:
				return index, offset
			}
		}
	}
	return -1, 0
}

// endsName reports whether a line's first colon comes after a speaker's name.
func endsName(parts []yarn.Part, index, colon int) bool {
	before, after := parts[index].Text[:colon], parts[index].Text[colon+1:]
	inTime := before != "" && after != "" && isDigit(before[len(before)-1]) && isDigit(after[0])
	inAddress := strings.HasPrefix(after, `\/`)
	startsLine := index == 0 && before == ""
	endsLine := index == len(parts)-1 && after == ""
	return !inTime && !inAddress && !startsLine && !endsLine
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// cut is strings.Cut for the literal text of a line. Both halves are new slices, if it finds the separator.
func cut(parts []yarn.Part, separator string) (before, after []yarn.Part, found bool) {
	for index, part := range parts {
		if offset := strings.Index(part.Text, separator); offset >= 0 {
			before, after = splitAt(parts, index, offset, len(separator))
			return before, after, true
		}
	}
	return parts, nil, false
}

// splitAt returns copies of all that comes before and after some bytes of a literal part.
func splitAt(parts []yarn.Part, index, offset, length int) (before, after []yarn.Part) {
	text := parts[index].Text
	before = append(slices.Clone(parts[:index]), yarn.Part{Text: text[:offset]})
	after = append([]yarn.Part{{Text: text[offset+length:]}}, parts[index+1:]...)
	return before, after
}

// trimEnd takes white space and other signs from the end of the last part.
func trimEnd(parts []yarn.Part, signs string) {
	last := &parts[len(parts)-1]
	last.Text = strings.TrimRightFunc(last.Text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(signs, r) })
}
