package edit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/internal/source"
)

// add writes a value at the end of some segments, of which the place has not even the first.
func (l *layout) add(p *place, missing []segment, v Value) ([]Change, error) {
	first := missing[0]
	whole, possible := nested(append([]segment{{isItem: first.isItem, key: first.key}}, missing[1:]...), v)
	if !possible {
		return nil, fmt.Errorf("%s: a new list starts at item 0", l.Name)
	}
	if p == nil || p.parent == nil && isBlank(p.node) {
		return l.fillDocument(p, whole), nil
	}
	n, entry := p.node, whole.items[0]
	count, isSingle := len(n.Children), first.isItem && n.Kind != source.List && !isEmpty(n)
	if isSingle {
		count = 1
	}
	index := first.index
	if index == atEnd {
		index = count
	}
	switch {
	case index < 0 || index > count:
		return nil, l.errorAt(n.Start, "this has %d entries, so nothing can go at %d", count, index)
	case n.Kind == whole.kind && n.Style == source.Block:
		return l.insertInBlock(p, index, entry), nil
	case n.Kind == whole.kind && (count > 0 || p.parent == nil):
		return l.insertInFlow(p, index, entry), nil
	case p.parent == nil:
		return nil, l.errorAt(n.Start, "a document is a mapping of sections")
	case isEmpty(n):
		return l.replace(p, keepingAnchor(n, whole), source.Span{}), nil
	case isSingle:
		return l.enclose(p, func(old Value) Value { return List(slices.Insert([]Value{old}, index, entry)...) }), nil
	}
	return nil, l.errorAt(n.Start, "this is no mapping, so it cannot have the key %q", first.key)
}

// fillDocument writes the first value of a document, below its comments.
func (l *layout) fillDocument(p *place, v Value) []Change {
	text := l.blockEntries(v.items, v.kind == source.List, func(Value) *source.Node { return nil })
	if l.habits().json {
		text = l.flow(v, nil, true)
	}
	text = l.localize(text+"\n", 0)
	at := len(l.Text)
	if p != nil && p.index < len(l.Documents)-1 {
		at = l.line(l.nextToken(p.node.End)).Start
	}
	if !l.startsLine(at) {
		text = lineEnding(l.File) + text
	}
	return []Change{Insert(at, text)}
}

func (l *layout) insertInBlock(parent *place, index int, v Value) []Change {
	column := l.column(l.entryStart(parent.child(0)))
	text := l.localize(l.blockEntry(v, parent.node.Kind == source.List, l.likeFor(parent, index-1, v)), column)
	separator := strings.Repeat(lineEnding(l.File), l.spacing(parent)) + l.newLine(column)
	if index > 0 {
		end := l.entryEnd(parent.child(index - 1))
		return []Change{l.inBlock(span(end, end), separator+text, v)}
	}
	start := l.headStart(parent.child(0))
	if l.startsLine(start) {
		line := l.line(start).Start
		return []Change{Insert(line, l.indentation(column)+text+strings.TrimRight(separator, " \t"))}
	}
	return []Change{Insert(start, text+separator)}
}

// spacing returns how many blank lines stand between most entries of a block. If it has only one, sections and scripts
// are set apart.
func (l *layout) spacing(parent *place) int {
	if children := parent.node.Children; len(children) == 1 {
		isHigh := parent.node.Kind == source.Mapping && (parent.parent == nil || parent.parent.parent == nil)
		if isHigh && children[0].Style == source.Block {
			return 1
		}
	}
	const enough = 32 // entries to go by; looking at all would make adding many to a long list slow
	gaps := votes[int]{}
	for i := 1; i < min(len(parent.node.Children), enough); i++ {
		gaps[l.blankLines(l.entryEnd(parent.child(i-1)), 1)]++
	}
	return gaps.winner(0)
}

func (l *layout) insertInFlow(parent *place, index int, v Value) []Change {
	n := parent.node
	spread := l.isSpread(n)
	text := l.flowEntry(v, n.Kind == source.List, l.likeFor(parent, index-1, v), spread)
	comments := commentsLeftOut(v, text)
	if len(n.Children) == 0 {
		return append(l.putAbove(parent, comments), Insert(n.Start+1, l.localize(text, l.lineIndent(n.Start))))
	}
	neighbour := parent.child(min(index, len(n.Children)-1))
	column := l.lineIndent(l.entryStart(neighbour))
	var changes []Change
	separator := l.flowSeparator(n)
	if spread && l.hasOwnLines(neighbour) {
		if !l.habits().json {
			text = strings.Join(append(comments, text), "\n")
		}
		return l.insertLine(neighbour, index > neighbour.index, l.localize(text, column))
	}
	if spread {
		separator = "," + l.newLine(column)
	}
	text = l.localize(text, column)
	if index == neighbour.index {
		changes = []Change{Insert(l.entryStart(neighbour), text+separator)}
	} else {
		changes = []Change{Insert(neighbour.node.Entry().End, separator+text)}
	}
	if !l.hasBrackets(n) {
		changes = []Change{Insert(n.Start, "{"), changes[0], Insert(n.End, "}")}
	}
	return append(l.putAbove(neighbour, comments), changes...)
}

// insertLine writes an entry on a line of its own within brackets: above a neighbour, or below the last.
func (l *layout) insertLine(neighbour *place, below bool, text string) []Change {
	indent, ending := leadingSpace(l.Slice(l.line(l.entryStart(neighbour)))), lineEnding(l.File)
	if !below {
		return []Change{Insert(l.line(l.headStart(neighbour)).Start, indent+text+","+ending)}
	}
	end := neighbour.node.Entry().End
	if comma, found := l.tokenAfter(end, ","); found {
		return []Change{Insert(max(l.entryEnd(neighbour), comma+1), ending+indent+text+",")}
	}
	return []Change{Insert(end, ","), Insert(l.entryEnd(neighbour), ending+indent+text)}
}

// flowSeparator returns a comma with the space that follows commas in these brackets.
func (l *layout) flowSeparator(n *source.Node) string {
	if len(n.Children) > 1 && n.Children[1].Entry().Start == n.Children[0].End+len(",") {
		return ","
	}
	return ", "
}
