package expr

import (
	"strings"

	"github.com/stagecraft/stagecraft/flow"
)

// The fills of a shown text are the results of its ${...}. A thread keeps them as one text, which is the same in every
// language and is part of the format of saves:
//
//	fills  = fill { separator fill }
//	fill   = { plain text | phrase }
//	phrase = start written { separator fill } end
//
// A phrase is a part of a fill that is translated when it is shown: a chooser's value, an enum's member or the
// argument of translate. It has the text as written, and fills of its own for the ${...} in that.
const (
	fillSeparator = "\x1f"
	phraseStart   = "\x02"
	phraseEnd     = "\x03"
	fillMarks     = fillSeparator + phraseStart + phraseEnd
)

// plainFill keeps a text, which a player may have typed, from being read as anything else.
var plainFill = strings.NewReplacer(fillSeparator, " ", phraseStart, " ", phraseEnd, " ").Replace

// Fill is the result of one ${...}.
type Fill []FillPart

// FillPart is a stretch of plain text, or a phrase.
type FillPart struct {
	Text     string
	IsPhrase bool
	Fills    []Fill // of a phrase
}

// maxPhraseDepth bounds the nesting of phrases, which a damaged save could make endless.
const maxPhraseDepth = 100

// ParseFills reads what [Scope.Fills] has worked out.
func ParseFills(kept string) []Fill {
	fills, _ := parseFills(kept, 0)
	return fills
}

// parseFills reads up to the end of a phrase, and returns what follows that.
func parseFills(text string, depth int) (fills []Fill, rest string) {
	var fill Fill
	for {
		at := strings.IndexAny(text, fillMarks)
		if at < 0 {
			at = len(text)
		}
		if at > 0 {
			fill = append(fill, FillPart{Text: text[:at]})
		}
		if at == len(text) || depth > maxPhraseDepth {
			return append(fills, fill), ""
		}
		mark := text[at : at+1]
		text = text[at+1:]
		switch mark {
		case phraseEnd:
			return append(fills, fill), text
		case fillSeparator:
			fills, fill = append(fills, fill), nil
		default:
			var inner []Fill
			inner, text = parseFills(text, depth+1)
			phrase := FillPart{IsPhrase: true, Fills: inner[1:]}
			if len(inner[0]) > 0 {
				phrase.Text = inner[0][0].Text
			}
			fill = append(fill, phrase)
		}
	}
}

// Fills compiles the ${...} of a text that the player reads. It returns nil if the text has none, or has an error.
func (s *Scope) Fills(written flow.Expr, src *flow.Source) func(*engine) flow.Value {
	if !strings.Contains(string(written), "${") || !s.Text(written, src).OK() {
		return nil
	}
	var fills []func(*engine) string
	for _, piece := range Split(string(written)) {
		if piece.Start != 0 {
			fills = append(fills, s.Text(flow.Expr("${"+piece.Fill+"}"), src).Text)
		}
	}
	if fills == nil {
		return nil
	}
	return func(e *engine) flow.Value {
		values := make([]string, len(fills))
		for i, fill := range fills {
			values[i] = plainFill(fill(e))
		}
		return flow.Text(strings.Join(values, fillSeparator))
	}
}
