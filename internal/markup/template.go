package markup

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
)

// Template is a parsed text, with gaps for its values.
type Template struct {
	nodes []node
}

// node is a stretch of text, or a tag.
type node struct {
	text string // with a gap byte for each value; for a tag, how it was written
	gap  int    // the number of gaps before it
	tag  *tag   // nil for text
}

// gap marks where a value goes. No UTF-8 text contains this byte.
const gap = "\xff"

// Text is a text as it is shown, without its tags.
type Text struct {
	Text   string
	Markup []cinematics.Markup // in the order in which their tags open
}

// Append returns the text followed by another.
func (t Text) Append(next Text) Text {
	var r renderer
	r.insert(t)
	r.insert(next)
	return Text{Text: r.text.String(), Markup: r.markup}
}

// Value fills a gap.
type Value struct {
	Shown Text
	// Key is the value before translation. Properties get this, so that select picks the same case in every language.
	Key string
}

// Plain returns a value that is shown as it is.
func Plain(text string) Value { return Value{Shown: Text{Text: text}, Key: text} }

// Render fills the gaps with values, in order, and picks plural forms by the rules of a language.
func (t *Template) Render(values []Value, lang language.Tag) Text {
	r := renderer{values: values}
	opened := map[*tag]int{}
	for _, n := range t.nodes {
		switch {
		case n.tag == nil:
			r.write(n.text, n.gap)
		case n.tag.kind == closing:
			for _, start := range n.tag.closes {
				r.markup[opened[start]].End = r.text.Len()
			}
		case isReplacement(n.tag.name):
			r.trim = false
			r.replace(n.tag, lang)
			r.trim = r.trims(n.tag, false)
		default:
			opened[n.tag] = len(r.markup)
			r.open(n.tag)
		}
	}
	for i := range r.markup {
		if r.markup[i].End < 0 {
			r.markup[i].End = r.text.Len()
		}
	}
	return Text{Text: r.text.String(), Markup: r.markup}
}

// renderer builds one Text.
type renderer struct {
	values []Value
	text   strings.Builder
	markup []cinematics.Markup
	trim   bool // whether a space that comes next is to be dropped
}

func (r *renderer) value(index int) Value {
	if index >= len(r.values) {
		return Value{}
	}
	return r.values[index]
}

// write adds text whose first gap has that index.
func (r *renderer) write(text string, index int) {
	first, size := utf8.DecodeRuneInString(text)
	if r.trim && unicode.IsSpace(first) {
		text = text[size:]
	}
	r.trim = false
	for ; ; index++ {
		before, after, found := strings.Cut(text, gap)
		r.text.WriteString(before)
		if !found {
			return
		}
		r.insert(r.value(index).Shown)
		text = after
	}
}

// insert adds a text that has been rendered already, with its markup.
func (r *renderer) insert(inner Text) {
	for _, m := range inner.Markup {
		m.Start += r.text.Len()
		m.End += r.text.Len()
		r.markup = append(r.markup, m)
	}
	r.text.WriteString(inner.Text)
}

// open adds the markup of a tag that opens a range, whose End is -1 until it closes, or that stands alone.
func (r *renderer) open(t *tag) {
	m := cinematics.Markup{Name: t.name, Start: r.text.Len(), End: -1}
	for _, p := range t.properties {
		m.Properties = append(m.Properties, flow.Arg{Name: p.name, Value: typed(r.key(p), p.quoted)})
	}
	afterSpace := false
	if t.kind == selfClosing {
		m.End = m.Start
		last, _ := utf8.DecodeLastRuneInString(r.text.String())
		afterSpace = r.text.Len() == 0 || unicode.IsSpace(last)
	}
	r.markup = append(r.markup, m)
	r.trim = r.trims(t, afterSpace)
}

// trims reports whether a tag swallows the space after it.
func (r *renderer) trims(t *tag, byDefault bool) bool {
	p, given := t.property("trimwhitespace")
	if !given {
		return byDefault
	}
	return strings.EqualFold(r.key(p), "true")
}

// key returns a property's value, with its gaps filled by untranslated values.
func (r *renderer) key(p property) string {
	parts := strings.Split(unescape(p.value), gap)
	for i := range parts[1:] {
		parts[i] += r.value(p.gap + i).Key
	}
	return strings.Join(parts, "")
}
