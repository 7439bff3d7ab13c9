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
//	phrase = start text { separator fill } end
//
// A phrase is a part of a fill that is translated when it is shown: a chooser's value, an enum's member or the
// argument of translate. Its start tells whether a script has its text, which may then have markup, and fills of its own
// for its ${...}, or whether the text was worked out, and so may be what a player typed.
const (
	fillSeparator = "\x1f"
	computedStart = "\x01"
	writtenStart  = "\x02"
	phraseEnd     = "\x03"
	fillMarks     = fillSeparator + computedStart + writtenStart + phraseEnd
)

// plainFill keeps a text, which a player may have typed, from being read as anything else.
var plainFill = strings.NewReplacer(fillSeparator, " ", computedStart, " ", writtenStart, " ", phraseEnd, " ").Replace

// Fill is the result of one ${...}.
type Fill []FillPart

// FillPart is a stretch of plain text, or a phrase.
type FillPart struct {
	Text      string
	IsPhrase  bool
	IsWritten bool   // it is a phrase whose text a script has
	Fills     []Fill // of a phrase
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
			phrase := FillPart{IsPhrase: true, IsWritten: mark == writtenStart, Fills: inner[1:]}
			if len(inner[0]) > 0 {
				phrase.Text = inner[0][0].Text
			}
			fill = append(fill, phrase)
		}
	}
}

// Fills compiles the ${...} of a text that the player reads. It returns nil if the text has none, or has an error.
func (s *Scope) Fills(written flow.Expr, src *flow.Source) func(*engine) flow.Value {
	if !strings.Contains(string(written), "${") {
		return nil
	}
	s.Phrases.inShownText = true
	_, fills := s.textAndFills(written, src)
	s.Phrases.inShownText = false
	if fills == nil {
		return nil
	}
	return join(separated(fills)[1:]).Value()
}

// separated returns each of some texts as a fill, with a separator before it.
func separated(fills []Expr) (parts []Expr) {
	for _, x := range fills {
		parts = append(parts, Constant(flow.Text(fillSeparator)), textExpr(x.fill()))
	}
	return parts
}

// fill returns a closure that gives a text or an enum's member as a fill.
func (x Expr) fill() func(*engine) string {
	text := x.Text
	switch {
	case x.phrased != nil:
		return x.phrased
	case x.Type.IsEnum():
		return computedPhrase(x)
	}
	return func(e *engine) string { return plainFill(text(e)) }
}

// computedPhrase returns a closure that gives the result of x as a phrase.
func computedPhrase(x Expr) func(*engine) string {
	text := x.Text
	plain := textExpr(func(e *engine) string { return plainFill(text(e)) })
	return concatenate([]Expr{Constant(flow.Text(computedStart)), plain, Constant(flow.Text(phraseEnd))}).Text
}

// writtenPhrase returns an expression that gives a text of a script, with its own fills, as a phrase.
func writtenPhrase(written string, fills []Expr) Expr {
	parts := append([]Expr{Constant(flow.Text(writtenStart + plainFill(written)))}, separated(fills)...)
	return join(append(parts, Constant(flow.Text(phraseEnd))))
}
