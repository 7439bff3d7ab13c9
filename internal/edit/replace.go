package edit

import (
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/internal/source"
)

// set gives a place another value. If both have the same shape, only the scalars that differ change.
func (l *layout) set(p *place, v Value) (changes []Change) {
	n := p.node
	if v.kind == n.Kind && v.origin == nil && n.Tag == "" {
		if n.Kind == source.Scalar && !isBlank(n) {
			return l.setScalar(p, v)
		}
		sameKey := func(item Value, child source.Node) bool { return n.Kind == source.List || item.key == keyOf(&child) }
		if v.isCollection() && slices.EqualFunc(v.items, n.Children, sameKey) {
			for i, item := range v.items {
				changes = append(changes, l.set(p.child(i), item)...)
			}
			return changes
		}
	}
	gone := l.spanOf(p, valueOnly)
	if n.Style == source.Block {
		gone = l.spanOf(p, withComments)
	}
	return l.replace(p, keepingAnchor(n, v), gone)
}

// keepingAnchor returns a value with the anchor of the one whose place it takes.
func keepingAnchor(old *source.Node, v Value) Value {
	if old.Anchor != "" && v.anchor == "" && v.kind != source.Alias {
		v.anchor = "&" + old.Anchor
		if v.origin != nil { // all that followed its own key would lack the anchor
			v.origin = &origin{v.origin.layout, v.origin.at, min(v.origin.reach, withComments), v.origin.span}
		}
	}
	return v
}

// replace writes a value in the place of another. The comments within the span gone go, and all others stay.
func (l *layout) replace(p *place, v Value, gone source.Span) []Change {
	n := p.node
	v.key = keyOf(n)
	staying := func(within source.Span, text string) []source.Span {
		comments := slices.DeleteFunc(slices.Clone(l.comments(within)), func(s source.Span) bool { return gone.Start <= s.Start && s.Start < gone.End })
		return l.missingFrom(text, comments)
	}
	if p.inFlow() {
		s, text := span(n.Head, n.End), l.flow(v, n, l.habits().json && l.isSpread(p.parent.node))
		comments := commentsLeftOut(v, text)
		comments = append(comments, l.texts(staying(s, strings.Join(append(comments, text), "\n")))...)
		if isBlank(n) && n.Key != nil {
			s, text = span(n.Key.End, max(n.End, l.indicatorEnd(p))), ": "+text
		}
		return append(l.putAbove(p, comments), Change{s, l.localize(text, l.lineIndent(s.Start))})
	}

	above, rest := l.afterIndicator(v, p.isItem(), l.likeFor(p.parent, p.index, v))
	firstLine, _, hasMore := strings.Cut(rest, "\n")
	all := strings.Join(append(slices.Clone(above), rest), "\n")
	s := span(l.indicatorEnd(p), l.spanOf(p, withComments).End)
	comments := staying(s, all)
	if n.Style != source.Block && !isBlank(n) && !hasMore && len(comments) == len(l.comments(s)) && len(l.comments(n.Span)) == 0 {
		return append(l.putAbove(p, above), Replace(n.Head, n.End, strings.TrimLeft(rest, " ")))
	}
	// A comment stays beside the key, unless that line now ends within a text.
	endsOutsideText := !hasMore || firstLine == "" || firstLine == " "+v.anchor
	if len(comments) > 0 && !l.startsLine(comments[0].Start) && endsOutsideText {
		rest = firstLine + l.withGap(comments[0]) + rest[len(firstLine):]
		comments = comments[1:]
	}
	return append(l.putAbove(p, append(l.texts(comments), above...)), l.inBlock(s, l.localize(rest, l.column(l.entryStart(p))), v))
}

// likeFor returns the entry of a list or a mapping that a value near some index is to be like: the nearest of its kind.
func (l *layout) likeFor(parent *place, index int, v Value) *source.Node {
	children := parent.node.Children
	for distance := range len(children) + 1 {
		for _, i := range []int{index - distance, index + distance} {
			if i >= 0 && i < len(children) && children[i].Kind == v.kind && !isEmpty(&children[i]) {
				return &children[i]
			}
		}
	}
	if len(children) == 0 {
		return nil
	}
	return &children[min(max(index, 0), len(children)-1)]
}

// enclose puts a value inside a new list or mapping, which takes its place. That is in brackets if the value is on one
// line, and the file has no other habit.
func (l *layout) enclose(p *place, around func(old Value) Value) []Change {
	v := Entry(keyOf(p.node), around(l.copyOf(p, valueOnly)))
	like, usual := l.likeFor(p.parent, p.index, v), p.node.Style == source.Flow || !p.isItem()
	switch {
	case p.inFlow():
	case l.fitsOneLine(v) && l.isUsuallyFlow(v, like, usual):
		v.style = source.Flow
	default:
		v = around(l.copyOf(p, withComments))
		v.style = source.Block
	}
	return l.replace(p, v, source.Span{})
}

// splice writes values in the place of some items of a list. Every comment stays.
func (l *layout) splice(first *place, count int, values []Value) []Change {
	last := first.sibling(count - 1)
	like := func(Value) *source.Node { return first.node }
	if first.inBlock() {
		s, text := span(l.headStart(first), l.entryEnd(last)), l.blockEntries(values, true, like)
		text = strings.Join(append(l.texts(l.missingFrom(text, l.comments(s))), text), "\n")
		return []Change{l.inBlock(s, l.localize(text, l.column(l.entryStart(first))), values...)}
	}
	spread, separator := l.isSpread(first.parent.node), ", "
	if spread {
		separator = ",\n"
	}
	var items []string
	for _, v := range values {
		items = append(items, l.flowEntry(v, true, first.node, spread))
	}
	s, text := span(first.node.Head, last.node.End), strings.Join(items, separator)
	return append(l.putAbove(first, l.texts(l.missingFrom(text, l.comments(s)))), Change{s, l.localize(text, l.lineIndent(s.Start))})
}
