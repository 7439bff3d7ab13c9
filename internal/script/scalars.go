package script

import (
	"math"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/source"
	"github.com/stagecraft/stagecraft/internal/suggest"
)

// scalar tells whether n is a single value that was really written, and reports it otherwise.
func (r *reader) scalar(n *node, want string) bool {
	switch {
	case n.refused:
	case n.isBlank():
		r.report(flow.CodeMissingKey, n.KeyPos, "%s has no value; if it starts with # or &, "+source.QuoteHint, n.place())
	case n.isMapping() && len(n.parts) > 0:
		r.report(flow.CodeTypeMismatch, n.Pos, "%s takes %s, not a mapping; if it holds a colon or braces, "+source.QuoteHint, n.place(), want)
	case !n.isScalar():
		r.mismatch(n, want)
	}
	return n.isScalar() && !n.isBlank()
}

// textForm reads a name or a literal text.
type textForm struct{}

func (textForm) read(r *reader, n *node, into reflect.Value) {
	if r.scalar(n, "a name or a text") {
		into.SetString(n.text)
	}
}

// exprForm reads the text of an expression. YAML takes the brackets of a vec or a list for its own, so it puts them back.
type exprForm struct{}

func (exprForm) read(r *reader, n *node, into reflect.Value) {
	if !n.List {
		if r.scalar(n, "a value or an expression") {
			into.SetString(n.text)
		}
		return
	}
	var text strings.Builder
	r.spell(n, &text)
	into.SetString(text.String())
}

// callStart matches the name of a function and its opening bracket.
var callStart = regexp.MustCompile(`[\pL\pN_]\(`)

// spell writes a list as an expression would have it.
func (r *reader) spell(n *node, text *strings.Builder) {
	r.respelled[n.Pos.Line] = true
	text.WriteByte('[')
	openCalls := 0 // within [ ], YAML splits min(a, b) into two items
	for i := range n.parts {
		if i > 0 {
			text.WriteString(", ")
		}
		item := &n.parts[i]
		if item.List {
			r.spell(item, text)
			continue
		}
		r.scalar(item, "a value or an expression")
		if item.plain && n.syntax.Style == source.Flow && (openCalls > 0 || callStart.MatchString(item.text)) {
			text.WriteString(item.text)
			openCalls += strings.Count(item.text, "(") - strings.Count(item.text, ")")
		} else {
			text.WriteString(expr.QuoteItem(item.text))
		}
	}
	text.WriteByte(']')
}

// boolForm reads true or false, in any of their spellings.
type boolForm struct{ not bool }

func (f boolForm) read(r *reader, n *node, into reflect.Value) {
	if value, ok := parseSwitch(n.text); ok {
		into.SetBool(value != f.not)
	} else {
		r.mismatch(n, "true or false")
	}
}

// numberForm reads an int or a float.
type numberForm struct{ whole, positive bool }

func (f numberForm) read(r *reader, n *node, into reflect.Value) {
	if number := f.number(r, n); f.whole {
		into.SetInt(int64(number))
	} else {
		into.SetFloat(number)
	}
}

func (f numberForm) number(r *reader, n *node) float64 {
	value, ok := parseNumber(n.text)
	number := value.Float()
	switch {
	case !ok && hasDecimalComma(n.text):
		r.decimalComma(n)
	case !ok:
		r.mismatch(n, "a number")
	case f.whole && (number != math.Trunc(number) || math.Abs(number) > math.MaxInt32):
		r.mismatch(n, "a whole number of at most 2147483647")
	case f.positive && number <= 0:
		r.mismatch(n, "a number above 0")
	default:
		return number
	}
	return 0
}

// vecForm reads [x, y].
type vecForm struct{ part numberForm }

func (f vecForm) read(r *reader, n *node, into reflect.Value) { into.Set(reflect.ValueOf(f.vec(r, n))) }

func (f vecForm) vec(r *reader, n *node) flow.Vec {
	switch {
	case n.List && len(n.parts) == 2:
		return flow.Vec{X: f.part.number(r, &n.parts[0]), Y: f.part.number(r, &n.parts[1])}
	case n.List && len(n.parts) > 2:
		r.mismatch(n, "[x, y], with a point for decimals")
	default:
		r.mismatch(n, "[x, y]")
	}
	return flow.Vec{}
}

// durationForm reads a time by the wall clock, or off.
type durationForm struct{}

func (durationForm) read(r *reader, n *node, into reflect.Value) {
	if on, ok := parseSwitch(n.text); ok && !on {
		return
	}
	duration := r.declaredValue(n, flow.TypeDuration).Duration()
	if duration < 0 {
		r.mismatch(n, "a duration above 0, or off")
		return
	}
	into.SetInt(int64(duration))
}

// enumForm holds the word for each value of a type, from zero up. An empty word cannot be written.
type enumForm []string

func (f enumForm) read(r *reader, n *node, into reflect.Value) {
	word := n.text
	if on, ok := parseSwitch(word); ok && f[0] == "false" {
		word = flow.Bool(on).String()
	}
	switch i := slices.Index(f, word); {
	case i < 0 || word == "":
		if r.scalar(n, "a word") && !n.refused {
			r.report(flow.CodeUnknownName, n.Pos, "%s takes one of %s, not %s%s",
				n.place(), strings.Join(f.words(), ", "), n.describe(), suggest.Hint(word, slices.Values(f)))
		}
	case into.Kind() == reflect.Bool:
		into.SetBool(i == 1)
	default:
		into.SetUint(uint64(i))
	}
}

func (f enumForm) words() []string {
	return slices.DeleteFunc(slices.Clone(f), func(word string) bool { return word == "" })
}
