package lower

import (
	"regexp"
	"strings"
	"time"
	"unicode"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/yarn"
)

// word is a command's name or one of its values. What an {expression} gives is never split into more words.
type word struct {
	start yarn.Point
	parts []yarn.Part
}

// literal returns the word's text, if it has no {expression}.
func (w word) literal() (text string, ok bool) {
	if len(w.parts) == 0 {
		return "", true
	}
	if len(w.parts) > 1 || w.parts[0].Expr != nil {
		return "", false
	}
	return w.parts[0].Text, true
}

// splitWords cuts a command at white space. Quotes make one word of several; within them, \" and \\ stand for those signs.
func splitWords(parts []yarn.Part) (words []word) {
	var (
		text                    strings.Builder
		inWord, quoted, escaped bool
	)
	begin := func(at yarn.Point) {
		if !inWord {
			words, inWord = append(words, word{start: at}), true
		}
	}
	add := func(part yarn.Part) {
		if part.Text != "" || part.Expr != nil {
			words[len(words)-1].parts = append(words[len(words)-1].parts, part)
		}
		text.Reset()
	}
	for _, part := range parts {
		at := part.Start
		for i, r := range part.Text {
			switch {
			case unicode.IsSpace(r) && !quoted:
				add(yarn.Part{Text: text.String()})
				inWord = false
			case escaped:
				text.WriteRune(r)
				escaped = false
			case quoted && (strings.HasPrefix(part.Text[i:], `\"`) || strings.HasPrefix(part.Text[i:], `\\`)):
				escaped = true
			case r == '"':
				begin(at)
				quoted = !quoted
			default:
				begin(at)
				text.WriteRune(r)
			}
			at.Column++
		}
		add(yarn.Part{Text: text.String()})
		if part.Expr != nil {
			begin(at)
			add(part)
		}
	}
	return words
}

// wordAs lowers a word to a field. Only what stands in braces is an expression.
func (l *Lowering) wordAs(w word, field flow.Field) flow.Expr {
	written, isLiteral := w.literal()
	want := l.typeOf(field.Type).kind
	switch {
	case want == text || want == member && (isLiteral || len(w.parts) > 1):
		return l.text(w.parts)
	case isLiteral:
		value, ok := literalAs(written, field)
		if !ok {
			l.errorf(flow.CodeTypeMismatch, w.start, "%s takes %s, not %q; an expression stands in braces, as in {$gold}", field.Name, field.Type, written)
		}
		return value
	case len(w.parts) == 1:
		return l.field(w.parts[0].Expr, field.Type)
	}
	pieces := make([]string, len(w.parts))
	for i, part := range w.parts {
		pieces[i] = quote(part.Text)
		if part.Expr != nil {
			pieces[i] = "string(" + l.shown(part.Expr) + ")"
		}
	}
	return flow.Expr(parsed(strings.Join(pieces, " + "), field.Type))
}

var numberWord = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)$`)

// literalAs spells a word as a value of a field, and reports whether it is one.
func literalAs(written string, field flow.Field) (value flow.Expr, ok bool) {
	switch field.Type {
	case flow.TypeInt, flow.TypeFloat:
		return flow.Expr(spellNumber(written)), numberWord.MatchString(written)
	case flow.TypeDuration:
		if numberWord.MatchString(written) {
			return flow.Expr(spellNumber(written)), true
		}
		_, err := time.ParseDuration(written)
		return flow.Expr(written), err == nil
	case flow.TypeBool:
		// A field's own name stands for true, as in <<leap quickly>>.
		if strings.EqualFold(written, "true") || strings.EqualFold(written, field.Name) {
			return "true", true
		}
		return "false", strings.EqualFold(written, "false")
	case flow.TypeVec:
		x, y, _ := strings.Cut(strings.ReplaceAll(strings.Trim(written, "[]()"), " ", ""), ",")
		return flow.Expr("[" + spellNumber(x) + ", " + spellNumber(y) + "]"), numberWord.MatchString(x) && numberWord.MatchString(y)
	case flow.TypeEntity:
		if written == "self" || expr.IsIdentifier(written) {
			return flow.Expr(written), true
		}
		return flow.Expr(parsed(quote(written), flow.TypeEntity)), true
	}
	return "", false
}
