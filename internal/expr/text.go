package expr

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/stagecraft/stagecraft/flow"
)

// maxText is the length in bytes of the longest text that an expression may build.
const maxText = 1 << 20

// Text compiles a literal text in which each ${expression} is filled in. $${ stands for ${.
func (s *Scope) Text(text flow.Expr, src *flow.Source) Expr {
	whole, _ := s.textAndFills(text, src)
	return whole
}

// textAndFills is Text that also returns each ${...} by itself, as a text.
func (s *Scope) textAndFills(text flow.Expr, src *flow.Source) (whole Expr, fills []Expr) {
	pieces := Split(string(text))
	if len(pieces) == 1 && pieces[0].Start == 0 {
		return Constant(flow.Text(pieces[0].Literal)), nil
	}
	start, counts := src.Start(), countable(src, string(text))
	parts := make([]Expr, 0, 2*len(pieces))
	for _, piece := range pieces {
		if piece.Literal != "" {
			parts = append(parts, Constant(flow.Text(piece.Literal)))
		}
		if piece.Start == 0 {
			break
		}
		if piece.Unclosed {
			return s.Errorf(flow.CodeSyntax, s.within(start, piece.Start-len("${"), counts), "this ${ is never closed; write $${ for the text itself"), nil
		}
		fill := compiler{Scope: s, text: piece.Fill, pos: start, skipped: piece.Start, exact: counts}
		x := fill.run(flow.TypeNone)
		if !x.OK() {
			return x, nil
		}
		if x.Type.IsEnum() {
			s.Phrases.noteShown(x.Type.String())
		}
		fills = append(fills, format(x))
		parts = append(parts, fills[len(fills)-1])
	}
	return join(parts), fills
}

// Piece is some literal text, and the ${expression} that follows it.
type Piece struct {
	Literal, Fill string
	Start         int  // of Fill, in characters; 0 if there is none, which only the last piece can lack
	Unclosed      bool // Fill is the rest of the text
}

// Split cuts a text into pieces at each ${expression}.
func Split(text string) (pieces []Piece) {
	read := 0
	for from := 0; ; {
		at := strings.Index(text[from:], "${")
		if at < 0 {
			return append(pieces, Piece{Literal: unescape(text)})
		}
		from += at + len("${")
		if at > 0 && text[from-3] == '$' {
			continue
		}
		literal, after := unescape(text[:from-len("${")]), text[from:]
		read += utf8.RuneCountInString(text[:from])
		end := closingBrace(after)
		if end < 0 {
			return append(pieces, Piece{literal, after, read, true})
		}
		pieces = append(pieces, Piece{literal, after[:end], read, false})
		text, from, read = after[end+1:], 0, read+utf8.RuneCountInString(after[:end+1])
	}
}

func unescape(literal string) string { return strings.ReplaceAll(literal, "$${", "${") }

// closingBrace returns the offset of the } that ends an expression, or -1.
func closingBrace(text string) int {
	depth := 0
	for at, c := range outsideQuotes(text) {
		switch {
		case c == '{':
			depth++
		case c == '}' && depth == 0:
			return at
		case c == '}':
			depth--
		}
	}
	return -1
}

// countable reports whether the position of each character of a field is known: it is one line of a file.
func countable(src *flow.Source, text string) bool {
	return src.Start().Line != 0 && !src.List && !strings.Contains(text, "\n")
}

// format returns x as ${...} shows it.
func format(x Expr) Expr {
	if x.Type.Plain() == flow.TypeText {
		return convert(x, flow.TypeText)
	}
	value := x.Value()
	if !isNumber(x.Type) {
		return textExpr(func(e *engine) string { return e.Format(value(e)) })
	}
	// A journal's line is worked out in every frame, so a number that has not changed is not spelled again.
	var last flow.Value
	var spelled string
	return textExpr(func(e *engine) string {
		if number := value(e); number != last {
			last, spelled = number, e.Format(number)
		}
		return spelled
	})
}

// join returns the texts one after another.
func join(parts []Expr) Expr {
	if len(parts) == 1 {
		return parts[0]
	}
	x := concatenate(parts)
	if slices.ContainsFunc(parts, func(part Expr) bool { return part.phrased != nil }) {
		fills := make([]Expr, len(parts))
		for i, part := range parts {
			fills[i] = textExpr(part.fill())
		}
		x.phrased = concatenate(fills).Text
	}
	return x
}

func concatenate(parts []Expr) Expr {
	texts := make([]func(*engine) string, len(parts))
	for i := range parts {
		texts[i] = parts[i].Text
	}
	var last string // used again while the result is the same, which saves an allocation
	return textExpr(func(e *engine) string {
		var room [128]byte
		joined := room[:0]
		for _, text := range texts {
			joined = append(joined, text(e)...)
			if len(joined) > maxText {
				e.Faultf(flow.CodeBadValue, "the text is longer than %d bytes", maxText)
				return ""
			}
		}
		if len(joined) > len(room) {
			return string(joined)
		}
		if string(joined) != last {
			last = string(joined)
		}
		return last
	})
}
