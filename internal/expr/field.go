package expr

import (
	"regexp"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// maxText is the length in bytes of the longest text that an expression may build.
const maxText = 1 << 20

var decimalComma = regexp.MustCompile(`^-?\d+,\d+ ?[a-z]*$`)

// Field compiles a field by the type of what it fills. It reports one that is left out, unless that is a text.
func (s *Scope) Field(text flow.Expr, want flow.Type, src *flow.Source) Expr {
	if want == flow.TypeText {
		return s.Text(text, src)
	}
	trimmed := strings.TrimSpace(string(text))
	if x, ok := s.literal(trimmed, want); ok {
		return x
	}
	x := s.Expression(text, src)
	if !x.OK() || want == flow.TypeNone {
		return Expr{}
	}
	widened, ok := widen(x, want)
	if !ok {
		hint := ""
		if want == flow.TypeInt && isNumber(x.Type) {
			hint = "; round it with int(), floor(), ceil() or round()"
		}
		return s.Errorf(flow.CodeTypeMismatch, src.Start(), "%s is %s, and %s is needed here%s", trimmed, article(x.Type), article(want), hint)
	}
	if want == flow.TypeDuration && widened.Constant.Float() < 0 {
		return s.Errorf(flow.CodeBadValue, src.Start(), "the duration %s is negative", trimmed)
	}
	return widened
}

// Literal compiles a field that must be known at load. It returns the unset value if it is not.
func (s *Scope) Literal(text flow.Expr, want flow.Type, src *flow.Source) flow.Value {
	x := s.Field(text, want, src)
	if x.OK() && !x.IsConstant() {
		s.Errorf(flow.CodeTypeMismatch, src.Start(), "%s must be a literal %s here, not an expression", text, want)
	}
	return x.Constant
}

// literal reads the spellings that are no expressions.
func (s *Scope) literal(text string, want flow.Type) (x Expr, ok bool) {
	switch want {
	case flow.TypeDuration:
		if d, err := time.ParseDuration(strings.ReplaceAll(text, " ", "")); err == nil && d >= 0 {
			return Constant(flow.Seconds(d.Seconds())), true
		}
	case flow.TypeBool:
		word := strings.ToLower(text)
		yes, no := word == "true" || word == "yes" || word == "on", word == "false" || word == "no" || word == "off"
		if (yes || no) && s.variable(text) == nil {
			return Constant(flow.Bool(yes)), true
		}
	case flow.TypeEntity:
		if name := s.EntityName(flow.Expr(text)); name != nil {
			return s.bearer(name), true
		}
	}
	return Expr{}, false
}

// EntityName returns the name that an entity field is, if it is one and not an expression. The script's own
// names come first, so that a role may have the name of the entity that usually plays it.
func (s *Scope) EntityName(text flow.Expr) *core.Name {
	trimmed := strings.TrimSpace(string(text))
	if v := s.Bound(trimmed); v != nil && v.Type == flow.TypeEntity {
		return nil
	}
	if name := s.Program.Names.Find(trimmed); name != nil && name.Template != nil {
		return name
	}
	if inner, ok := strings.CutPrefix(trimmed, "entity("); ok && len(inner) > 3 {
		quote, quoted := inner[:1], inner[1:len(inner)-2]
		if (quote == "'" || quote == `"`) && strings.HasSuffix(inner, quote+")") && !strings.ContainsAny(quoted, `'"\`) {
			return s.Program.Name(quoted)
		}
	}
	return nil
}

// Text compiles a literal text in which each ${expression} is filled in. $${ stands for ${.
func (s *Scope) Text(text flow.Expr, src *flow.Source) Expr {
	pieces := Split(string(text))
	if len(pieces) == 1 && pieces[0].Start == 0 {
		return Constant(flow.Text(pieces[0].Literal))
	}
	start, counts := src.Start(), countable(src, string(text))
	at := func(column int) flow.Pos {
		pos := start
		if counts {
			pos.Column += column
		}
		return pos
	}
	parts := make([]Expr, 0, 2*len(pieces))
	for _, piece := range pieces {
		if piece.Literal != "" {
			parts = append(parts, Constant(flow.Text(piece.Literal)))
		}
		if piece.Start == 0 {
			break
		}
		if piece.Unclosed {
			return s.Errorf(flow.CodeSyntax, at(piece.Start-2), "this ${ is never closed; write $${ for the text itself")
		}
		x := s.parse(piece.Fill, at(piece.Start))
		if !x.OK() {
			return x
		}
		parts = append(parts, format(x))
	}
	return join(parts)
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
		if from += at + len("${"); at > 0 && text[from-3] == '$' {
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

func closingBrace(text string) int {
	depth, quote := 0, byte(0)
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quote != 0 && c == '\\':
			i++
		case quote != 0 && c == quote:
			quote = 0
		case quote != 0:
		case c == '\'' || c == '"' || c == '`':
			quote = c
		case c == '{':
			depth++
		case c == '}' && depth == 0:
			return i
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

func format(x Expr) Expr {
	if x.Type == flow.TypeText {
		return x
	}
	value := x.Value()
	return textExpr(func(e *engine) string { return e.Format(value(e)) })
}

func join(parts []Expr) Expr {
	if len(parts) == 1 {
		return parts[0]
	}
	texts := make([]func(*engine) string, len(parts))
	for i := range parts {
		texts[i] = parts[i].Text
	}
	return textExpr(func(e *engine) string {
		var room [128]byte
		joined := room[:0]
		for _, text := range texts {
			if joined = append(joined, text(e)...); len(joined) > maxText {
				e.Faultf(flow.CodeBadValue, "the text is longer than %d bytes", maxText)
				return ""
			}
		}
		return string(joined)
	})
}

func article(typ flow.Type) string {
	if typ == flow.TypeInt || typ == flow.TypeEntity {
		return "an " + typ.String()
	}
	return "a " + typ.String()
}

// Guess compiles a field whose type is not known at load: as an expression if it is one, and else as a text.
func (s *Scope) Guess(text flow.Expr, src *flow.Source) Expr {
	for _, typ := range []flow.Type{flow.TypeEntity, flow.TypeDuration} {
		if x, ok := s.literal(string(text), typ); ok && text != "0" {
			return x
		}
	}
	problems := s.Diagnostics
	if x := s.Expression(text, src); x.OK() {
		return x
	}
	s.Diagnostics = problems
	return s.Text(text, src)
}
