package edit

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/source"
)

// This file spells values as neutral text. Each function takes a node of the file to be like, which may be nil.

// longestFlow is the most bytes that a new list or mapping has on one line, where it could also be a block.
const longestFlow = 100

// blockEntry spells an item with its dash, or an entry with its key, after the comments above it.
func (l *layout) blockEntry(v Value, isItem bool, like *source.Node) string {
	lead := "-"
	if isItem {
		v.key = ""
	} else {
		lead = l.key(v, like, false) + ":"
	}
	above, rest := l.afterIndicator(v, isItem, like)
	return strings.Join(append(above, lead+rest), "\n")
}

func (l *layout) blockEntries(values []Value, isItem bool, like func(Value) *source.Node) string {
	var entries []string
	for _, v := range values {
		entries = append(entries, l.blockEntry(v, isItem, like(v)))
	}
	return strings.TrimLeft(strings.Join(entries, "\n"), "\n")
}

// afterIndicator spells what follows a dash or a key's colon, and returns the comments that must stand above that.
func (l *layout) afterIndicator(v Value, isItem bool, like *source.Node) (above []string, rest string) {
	o := v.origin
	if o.isVerbatim(l) && o.reach >= wholeEntry && o.at.inBlock() && o.at.isItem() == isItem {
		start := o.entryStart(o.at)
		return o.commentLines(span(o.span.Start, start)), o.neutralize(span(o.indicatorEnd(o.at), o.span.End), o.column(start))
	}
	if v.anchor != "" {
		rest = " " + v.anchor
	}
	var block string
	switch {
	case o.isVerbatim(l) && o.at.node.Style == source.Block:
		block = o.written()
	case o.isVerbatim(l):
		return o.before(), strings.TrimRight(rest+" "+o.written(), " ") + o.after()
	case !v.isCollection():
		return o.before(), strings.TrimRight(rest+" "+l.scalar(v, like, false), " ") + o.after()
	case l.suitsFlow(v, like):
		return o.before(), " " + l.flow(v, like, false) + o.after()
	default:
		block = l.blockEntries(v.parts(), v.kind == source.List, l.likeWithin(v, like))
	}
	h := l.habits()
	if isItem && v.anchor == "" {
		return o.before(), strings.Repeat(" ", h.dashWidth-len("-")) + indented(block, h.dashWidth)
	}
	by := h.indent
	if v.kind == source.List && !isItem {
		by = h.listIndent
	}
	return nil, rest + indented("\n"+strings.Join(append(o.before(), block), "\n"), by)
}

// likeWithin returns what each part of a list or a mapping is to be like, given what the whole is. Only a copy from
// this very text can be a precedent, since a node means nothing in another.
func (l *layout) likeWithin(whole Value, like *source.Node) func(Value) *source.Node {
	return func(part Value) *source.Node {
		copied := slices.IndexFunc(whole.items, func(item Value) bool { return item.origin != nil && item.origin.layout == l })
		switch {
		case whole.kind == source.List && copied >= 0:
			return whole.items[copied].origin.at.node
		case like == nil || like.Kind != whole.kind || len(like.Children) == 0:
			return nil
		}
		return &like.Children[max(indexOfKey(like, part.key), 0)]
	}
}

// suitsFlow reports whether a list or a mapping is best written in brackets, where it need not be.
func (l *layout) suitsFlow(v Value, like *source.Node) bool {
	parts := v.parts()
	if len(parts) == 0 || v.style == source.Flow || l.habits().json {
		return true
	}
	usual := v.kind == source.List && !slices.ContainsFunc(parts, func(part Value) bool { return part.isCollection() || strings.Contains(part.text, " ") })
	return v.style != source.Block && l.fitsOneLine(v) && l.isUsuallyFlow(v, like, usual)
}

func (l *layout) fitsOneLine(v Value) bool {
	for _, o := range v.copiesWithin() {
		if o.at.node.Style == source.Block || !o.isOneLine(o.at.node) || len(o.commentLines(o.span)) > 0 {
			return false
		}
	}
	return len(l.flow(v, nil, false)) <= longestFlow
}

// isUsuallyFlow tells what the nearest precedent does: a neighbour in the same role, others under that key, any neighbour.
func (l *layout) isUsuallyFlow(v Value, like *source.Node, otherwise bool) bool {
	isLike := like != nil && like.Kind == v.kind && len(like.Children) > 0
	majority := l.habits().styles[usage{v.key, v.kind}]
	switch {
	case isLike && (keyOf(like) == v.key || majority == 0):
		return like.Style == source.Flow
	case majority != 0:
		return majority > 0
	}
	return otherwise
}

// flow spells a value as it can stand within brackets, without the comments around it. If nothing is like it, spread
// tells whether it gets a line for each entry.
func (l *layout) flow(v Value, like *source.Node, spread bool) string {
	var text string
	switch {
	case v.origin.isVerbatimInFlow(l):
		text = v.origin.written()
	case v.isCollection():
		text = l.flowCollection(v, like, spread)
	default:
		text = l.scalar(v, like, true)
	}
	return strings.TrimLeft(v.anchor+" "+text, " ")
}

func (l *layout) flowCollection(v Value, like *source.Node, spread bool) string {
	open, closing, padding := "[", "]", ""
	if v.kind == source.Mapping {
		open, closing, padding = "{", "}", l.habits().padding
	}
	if like != nil && like.Kind == v.kind && len(like.Children) > 0 {
		spread = l.isSpread(like)
	}
	spread = spread && v.style != source.Flow
	var entries []string
	for _, part := range v.parts() {
		entries = append(entries, l.flowEntry(part, v.kind == source.List, l.likeWithin(v, like)(part), spread))
	}
	switch {
	case len(entries) == 0:
		return open + closing
	case spread:
		return open + indented("\n"+strings.Join(entries, ",\n"), l.habits().indent) + "\n" + closing
	}
	return open + padding + strings.Join(entries, ", ") + padding + closing
}

func (l *layout) flowEntry(v Value, isItem bool, like *source.Node, amongLines bool) string {
	value := l.flow(v, like, amongLines && l.habits().json)
	if isItem {
		return value
	}
	return l.key(v, like, true) + ": " + value
}

// key spells the key of an entry. A copy's stays as it was written.
func (l *layout) key(v Value, like *source.Node, inFlow bool) string {
	h := l.habits()
	if o := v.origin; o != nil && o.at.node.Key != nil && keyOf(o.at.node) == v.key && h.json == o.habits().json {
		if key := o.at.node.Key; key.Quoted() || v.key == mergeKey || canBePlain(v.key, inFlow) {
			return o.Slice(span(key.Head, key.End))
		}
	}
	switch {
	case h.json:
		return doubleQuoted(v.key)
	case v.key == mergeKey:
		return v.key
	case like != nil && like.Key != nil && isQuotedByChoice(like.Key):
		return quote(v.key, like.Key.Style)
	case canBePlain(v.key, inFlow):
		return v.key
	}
	return quote(v.key, h.quotes)
}

// isQuotedByChoice reports whether a scalar has quotes that it does not need.
func isQuotedByChoice(n *source.Node) bool {
	return n.Quoted() && canBePlain(n.Text, true) && script.ReadsAsText(n.Text)
}

// isLiteral reports whether a scalar is a number, a duration or a bool, which quotes could turn into a text.
func (v Value) isLiteral() bool {
	return !v.quoted && !script.ReadsAsText(v.text) && canBePlain(v.text, true)
}

func (l *layout) scalar(v Value, like *source.Node, inFlow bool) string {
	h := l.habits()
	switch {
	case v.kind == source.Alias:
		return "*" + v.text
	case v.kind == 0 || v.origin != nil && isBlank(v.origin.at.node):
		return "null"
	case h.json && (!v.isLiteral() || !json.Valid([]byte(v.text))):
		return doubleQuoted(v.text)
	case v.isLiteral():
		return v.text
	case like != nil && keyOf(like) == v.key && isQuotedByChoice(like):
		return quote(v.text, like.Style)
	case !v.quoted && canBePlain(v.text, inFlow):
		return v.text
	}
	return quote(v.text, h.quotes)
}

// inBlock returns the change that puts neutral text in the place of a span, outside brackets. A block of text at the very
// end of a file needs a line end after it.
func (l *layout) inBlock(s source.Span, text string, values ...Value) Change {
	for _, o := range List(values...).copiesWithin() {
		if s.End == len(l.Text) && isBlockScalar(lastLeaf(o.at.node)) {
			return Change{s, text + lineEnding(l.File)}
		}
	}
	return Change{s, text}
}
