package lower

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/yarn"
)

func (l *Lowering) say(line *yarn.Line) flow.Step {
	who, words := splitSpeaker(line.Parts)
	say := flow.Say{Meta: l.meta(line.Span), Who: l.words(who), Text: l.words(words), LineInfo: l.lineInfo(line)}
	if id, tagged := line.Tag(yarn.LineTag); tagged {
		say.ID = id.Text // so that a save finds the line, however it is reworded or moved
	}
	return say
}

// lineInfo lowers a line's tags. A shadow line has the id of the line that it repeats, and so its translation and voice.
func (l *Lowering) lineInfo(line *yarn.Line) flow.LineInfo {
	info := flow.LineInfo{Note: line.Comment, AnyMarkup: true}
	for _, tag := range line.Tags {
		if id, isID := strings.CutPrefix(tag.Text, yarn.LineTag); isID {
			info.LineID = id
		} else if id, isShadow := strings.CutPrefix(tag.Text, yarn.ShadowTag); isShadow {
			info.LineID = id
		} else {
			info.Tags = append(info.Tags, tag.Text)
		}
	}
	return info
}

// openingTags matches the markup that a text starts with.
var openingTags = regexp.MustCompile(`^(\[[^\]]*\]\s*)+`)

// splitSpeaker cuts a line at the colon after its speaker's name, if it has one.
func splitSpeaker(parts []yarn.Part) (who, words []yarn.Part) {
	index, colon := firstColon(parts)
	if index < 0 {
		return nil, parts
	}
	before, after := parts[index].Text[:colon], parts[index].Text[colon+1:]
	inTime := before != "" && after != "" && isDigit(before[len(before)-1]) && isDigit(after[0])
	if inTime || strings.HasPrefix(after, `\/`) || index == 0 && before == "" || index == len(parts)-1 && after == "" {
		return nil, parts // as in "12:30", an address, ":)" and "She said:"
	}
	who = append(slices.Clone(parts[:index]), yarn.Part{Text: strings.TrimRightFunc(before, unicode.IsSpace)})
	words = append([]yarn.Part{{Text: strings.TrimLeftFunc(after, unicode.IsSpace)}}, parts[index+1:]...)
	// Markup that opens before the name and closes after it belongs to the words.
	if strings.HasPrefix(who[0].Text, "[") && !slices.ContainsFunc(who, func(p yarn.Part) bool { return strings.Contains(p.Text, "[/") }) {
		tags := openingTags.FindString(who[0].Text)
		who[0].Text, words[0].Text = who[0].Text[len(tags):], tags+words[0].Text
	}
	return who, words
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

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

// words lowers shown text. It takes away the backslashes that only Yarn's syntax needs, and leaves those of markup.
func (l *Lowering) words(parts []yarn.Part) flow.Expr {
	if len(parts) == 1 && parts[0].Expr == nil && !strings.Contains(parts[0].Text, `\`) {
		return flow.Expr(parts[0].Text)
	}
	parts = slices.Clone(parts)
	inMarkup := false
	for i, part := range parts {
		plain := make([]byte, 0, len(part.Text))
		for at := 0; at < len(part.Text); at++ {
			switch c := part.Text[at]; {
			case c == '[' || c == ']':
				inMarkup = c == '['
			case c == '\\' && at+1 < len(part.Text):
				at++
				if escaped := part.Text[at : at+1]; strings.Contains(`[]\`, escaped) || inMarkup && strings.Contains(`"%`, escaped) {
					plain = append(plain, '\\')
				}
			}
			plain = append(plain, part.Text[at])
		}
		parts[i].Text = string(plain)
	}
	return l.text(parts)
}

// taggedLine is a line with a #line: tag.
type taggedLine struct {
	*yarn.Line
	pos flow.Pos
}

// checkLineIDs reports each id that two lines have, and each shadow line that is no copy of its source.
func (l *Lowering) checkLineIDs() {
	l.eachLine(func(line *yarn.Line) {
		id, tagged := line.Tag(yarn.LineTag)
		if first, taken := l.lines[id.Text]; tagged && taken {
			l.duplicate("a line with the id "+id.Text, id.Start, first.pos)
		} else if tagged {
			l.lines[id.Text] = taggedLine{line, l.file.Pos(id.Start)}
		}
		ids := 0
		for _, tag := range line.Tags {
			if strings.HasPrefix(tag.Text, yarn.LineTag) || strings.HasPrefix(tag.Text, yarn.ShadowTag) {
				ids++
				if ids == 2 {
					l.errorf(flow.CodeDuplicateName, tag.Start, "a line has one #line: or #shadow: tag at most")
				}
			}
		}
	})
	l.eachLine(l.checkShadow)
}

func (l *Lowering) checkShadow(line *yarn.Line) {
	id, isShadow := line.Tag(yarn.ShadowTag)
	source, found := l.lines[id.Text]
	switch {
	case !isShadow:
	case !found:
		l.errorf(flow.CodeUnknownName, id.Start, "no line has the tag #line:%s", id.Text)
	case slices.ContainsFunc(line.Parts, func(p yarn.Part) bool { return p.Expr != nil }):
		l.errorf(flow.CodeUnsupported, line.Start, "a shadow line cannot have an {expression}")
	case !slices.EqualFunc(line.Parts, source.Parts, func(a, b yarn.Part) bool { return a.Text == b.Text }):
		l.errorf(flow.CodeBadValue, line.Start, "a shadow line must have the same words as its source, at %s", source.pos)
	}
}

func (l *Lowering) eachLine(visit func(*yarn.Line)) {
	for _, l.file = range l.files {
		l.file.Lines(func(_ *yarn.Node, line *yarn.Line) { visit(line) })
	}
}
