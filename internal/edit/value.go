package edit

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/source"
)

// Value is something to write into a file. It says what, and the file where it goes decides the quotes and the layout.
// A value that was copied keeps its own, and its comments. The zero Value is null.
type Value struct {
	kind   source.Kind
	text   string
	quoted bool // without quotes it would not be a text
	key    string
	items  []Value
	anchor string       // with its & and any tag
	style  source.Style // Block or Flow, once that is decided
	origin *origin
}

// Expr returns a field as a designer types it: an expression, a number, or a text whose ${...} and markup count.
func Expr(typed string) Value { return Value{kind: source.Scalar, text: typed} }

// String returns a name, or a text in which nothing is filled in, such as a variable's first value or a prompt.
// It stays a text even if it looks like a number.
func String(text string) Value {
	return Value{kind: source.Scalar, text: text, quoted: !script.ReadsAsText(text)}
}

// Text returns a text for a field that fills in ${...}, such as a log's. It comes out just as it is given.
func Text(text string) Value { return String(strings.ReplaceAll(text, "${", "$${")) }

// Shown is Text for what the player reads, such as a line or an option, where brackets could also be markup.
func Shown(text string) Value { return Text(escapeBrackets(text)) }

var escapeBrackets = strings.NewReplacer("[", `\[`, "]", `\]`).Replace

// Bool returns true or false.
func Bool(value bool) Value { return Expr(strconv.FormatBool(value)) }

// Number returns a number, without a point if it is whole, and never as -0.
func Number(value float64) Value { return Expr(strconv.FormatFloat(value+0, 'f', -1, 64)) }

// Seconds returns a duration, such as 1.5s.
func Seconds(value float64) Value { return Expr(Number(value).text + "s") }

// Vec returns [x, y].
func Vec(v flow.Vec) Value {
	vec := List(Number(v.X), Number(v.Y))
	vec.style = source.Flow
	return vec
}

// List returns a list.
func List(items ...Value) Value { return Value{kind: source.List, items: items} }

// Map returns a mapping of values that have come from Entry, in order.
func Map(entries ...Value) Value { return Value{kind: source.Mapping, items: entries} }

// Entry returns a value with the key under which it stands in a Map.
func Entry(key string, v Value) Value {
	v.key = key
	return v
}

// Parse returns the value of a piece of YAML, such as a clipboard's, with its comments.
func Parse(text string) (Value, error) {
	l := newLayout(source.NewFile("the text", []byte(text+"\n")))
	if err := l.Problems.Err(); err != nil {
		return Value{}, err
	}
	if len(l.Documents) != 1 {
		return Value{}, errors.New("the text must hold one value")
	}
	return l.copyOf(l.top(0), wholeEntry), nil
}

// YAML returns the value as the text of a file of its own, which Parse reads.
func (v Value) YAML() string {
	above, rest := newLayout(source.NewFile("", nil)).afterIndicator(v, true, nil)
	body := strings.TrimPrefix(rest, " ")
	if v.anchor == "" && len(v.parts()) > 0 {
		body = strings.ReplaceAll(body, "\n  ", "\n")
	}
	return strings.Join(append(above, body), "\n") + "\n"
}

// InBrackets returns the value on one line, as it is written within braces or brackets.
func (v Value) InBrackets() string { return newLayout(source.NewFile("", nil)).flow(v, nil, false) }

// parts returns a list's items or a mapping's entries.
func (v Value) parts() []Value {
	if v.origin == nil {
		return v.items
	}
	return v.origin.copies(v.origin.at, 0, len(v.origin.at.node.Children))
}

func (v Value) isCollection() bool { return v.kind == source.List || v.kind == source.Mapping }

// copiesWithin returns the origins of the outermost parts of a value that are copies.
func (v Value) copiesWithin() (origins []*origin) {
	if v.origin != nil {
		return []*origin{v.origin}
	}
	for _, item := range v.items {
		origins = append(origins, item.copiesWithin()...)
	}
	return origins
}

// nested returns the lists and mappings that hold a value at the end of some segments.
func nested(segments []segment, v Value) (Value, bool) {
	for _, s := range slices.Backward(segments) {
		switch {
		case !s.isItem:
			v = Map(Entry(s.key, v))
		case s.index == 0 || s.index == atEnd:
			v = List(Entry("", v))
		default:
			return v, false
		}
	}
	return v, true
}
