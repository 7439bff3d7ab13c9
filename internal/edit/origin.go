package edit

import (
	"strings"

	"github.com/stagecraft/stagecraft/internal/source"
)

// An origin tells where a Value was copied from, so that it can be written again just as it was.
type origin struct {
	*layout
	at    *place
	reach reach
	span  source.Span // the value, and all that its reach takes in
}

// reach tells how much of the text around a value a copy takes with it.
type reach uint8

const (
	valueOnly    reach = iota
	withComments       // those between its key and itself, and the one beside it
	wholeEntry         // its key or dash too, and all the comments of those
	withGap            // the blank lines and loose comments above it too, as for all but the first of several
)

// spanOf returns the text that a reach takes in.
func (l *layout) spanOf(p *place, r reach) source.Span {
	switch {
	case r == valueOnly || r == withComments && p.inFlow():
		return span(p.node.Head, p.node.End)
	case p.parent == nil:
		return span(0, max(p.node.End, len(strings.TrimRight(l.Text, " \t\r\n"))))
	case r == withGap:
		return span(l.gapStart(p), l.entryEnd(p))
	case r == wholeEntry:
		return span(l.headStart(p), l.entryEnd(p))
	}
	start := min(l.line(l.indicatorEnd(p)).End, p.node.Start)
	if p.node.Style == source.Block {
		return span(start, l.entryEnd(p))
	}
	return span(start, l.valueEnd(p))
}

// copyOf returns the value at a place. One that stands in the place of a list leaves its key's comments to the key.
func (l *layout) copyOf(p *place, r reach) Value {
	if p.single {
		r = min(r, withComments)
	}
	n := p.node
	v := Value{kind: n.Kind, text: n.Text, key: keyOf(n), quoted: n.Style != source.Plain, anchor: n.Tag, origin: &origin{l, p, r, l.spanOf(p, r)}}
	if n.Anchor != "" {
		v.anchor = strings.TrimSpace("&" + n.Anchor + " " + n.Tag)
	}
	return v
}

// copies returns some of the entries of a list or a mapping, with all that stands between them.
func (l *layout) copies(parent *place, first, count int) (values []Value) {
	for i := range count {
		r := withGap
		if i == 0 {
			r = wholeEntry
		}
		values = append(values, l.copyOf(parent.child(first+i), r))
	}
	return values
}

func (l *layout) isOneLine(n *source.Node) bool {
	return !strings.ContainsAny(l.Slice(n.Span), "\r\n") && !isBlockScalar(n)
}

// isVerbatim reports whether the value would mean the same if its text stood in a file, outside brackets.
func (o *origin) isVerbatim(in *layout) bool {
	if o == nil || in.habits().json && !o.habits().json {
		return false
	}
	n, last := o.at.node, lastLeaf(o.at.node)
	switch {
	case isBlockScalar(last) && o.line(last.End).End == len(o.Text): // a line end after it would become part of it
		return false
	case n.Style == source.Flow:
		return o.hasBrackets(n)
	}
	return n.Style == source.Block || o.at.inBlock() || o.isOneLine(n)
}

// isVerbatimInFlow is isVerbatim within brackets.
func (o *origin) isVerbatimInFlow(in *layout) bool {
	if !o.isVerbatim(in) {
		return false
	}
	n := o.at.node
	isPlainScalar := n.Kind == source.Scalar && n.Style == source.Plain
	return n.Style == source.Flow || n.Kind == source.Alias || n.Quoted() ||
		isPlainScalar && !isBlank(n) && o.isOneLine(n) && (o.at.inFlow() || canBePlain(n.Text, true))
}

// baseColumn returns the column that the value's later lines are indented from.
func (o *origin) baseColumn() int {
	switch {
	case o.at.node.Style == source.Block:
		return o.column(o.at.node.Start)
	case o.at.inBlock():
		return o.column(o.entryStart(o.at))
	}
	return o.lineIndent(o.at.node.Start)
}

// written returns the neutral text of the value, without its anchor. A block has the comments at its end.
func (o *origin) written() string {
	s := o.at.node.Span
	if o.at.node.Style == source.Block {
		s.End = max(s.End, o.span.End)
	}
	return o.neutralize(s, o.baseColumn())
}

// before returns the comments and blank lines that the copy has before the value.
func (o *origin) before() []string {
	if o == nil {
		return nil
	}
	return o.commentLines(span(o.span.Start, o.at.node.Start))
}

// after returns what the copy has after a value that is no block, as neutral text.
func (o *origin) after() (text string) {
	switch {
	case o == nil || o.at.node.Style == source.Block:
	case o.at.inBlock():
		text = o.neutralize(span(o.at.node.End, max(o.at.node.End, o.span.End)), o.baseColumn())
	default:
		for _, found := range o.comments(span(o.at.node.End, o.span.End)) {
			text += " " + o.Slice(found)
		}
	}
	return text
}
