package lower

import (
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/yarn"
)

func (l *Lowering) say(line *yarn.Line, beforeOptions bool) flow.Step {
	who, words := splitSpeaker(line.Parts)
	say := flow.Say{Meta: l.meta(line.Span), Who: l.words(who), Text: l.words(words), LineInfo: l.lineInfo(line)}
	if id, tagged := line.Tag(yarn.LineTag); tagged {
		say.ID = id.Text // so that a save finds the line, however it is reworded or moved
	}
	if beforeOptions && !slices.Contains(say.Tags, flow.LastLineTag) {
		say.Tags = append(say.Tags, flow.LastLineTag)
	}
	return say
}

// lineInfo lowers a line's tags. A shadow line has the id of the line that it repeats, and so its translation and voice.
func (l *Lowering) lineInfo(line *yarn.Line) flow.LineInfo {
	info := flow.LineInfo{Note: line.Comment, AnyMarkup: true, Headers: l.headers}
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
