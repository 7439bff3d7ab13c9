package edit

import (
	"strings"

	"github.com/stagecraft/stagecraft/internal/source"
)

// remove deletes an entry with its comments. A list or a mapping that has no other stays, as [] or {}.
func (l *layout) remove(p *place) []Change {
	parent := p.parent
	switch {
	case p.single:
		return l.replace(p, List(), l.spanOf(p, withComments))
	case len(parent.node.Children) == 1 && parent.parent != nil:
		return l.replace(parent, keepingAnchor(parent.node, Value{kind: parent.node.Kind}), l.spanOf(p, wholeEntry))
	case p.inFlow():
		return l.removeFromFlow(p)
	case !l.startsLine(l.entryStart(p)): // it shares its line with a dash, and the next entry takes its place there
		return []Change{Replace(l.entryStart(p), l.firstAfter(l.entryEnd(p)), "")}
	}
	return []Change{l.removeLines(p)}
}

// firstAfter returns the first offset from a given one that is no white space.
func (l *layout) firstAfter(offset int) int {
	return len(l.Text) - len(strings.TrimLeft(l.Text[offset:], " \t\r\n"))
}

// removeLines deletes the lines of an entry, and the blank lines on one side if they would be left over.
func (l *layout) removeLines(p *place) Change {
	start, end := l.headStart(p), l.entryEnd(p)
	first, last := l.Pos(start).Line, l.Pos(end).Line
	above, below := l.blankLines(start, -1), l.blankLines(end, 1)
	switch {
	case p.index == 0 && !p.isLast():
		last += below
	case p.isLast():
		first -= above
	default:
		first -= min(above, below)
	}
	return deleteLines(l.File, first, last)
}

// deleteLines deletes whole lines. A file that has no line end after its last line gains none.
func deleteLines(f *source.File, first, last int) Change {
	switch {
	case last < f.LineCount():
		return Replace(f.Line(first).Start, f.Line(last+1).Start, "")
	case first > 1:
		return Replace(f.Line(first-1).End, len(f.Text), "")
	}
	return Replace(0, len(f.Text), "")
}

func (l *layout) removeFromFlow(p *place) (changes []Change) {
	entry := p.node.Entry()
	comma, hasComma := l.tokenAfter(entry.End, ",")
	if !hasComma && p.index > 0 {
		comma = l.nextToken(p.sibling(-1).node.Entry().End)
	}
	withoutComma := Replace(comma, comma+len(","), "")
	switch {
	case l.hasOwnLines(p):
		changes = append(changes, l.removeLines(p))
		if (hasComma || p.index > 0) && (comma < changes[0].Start || comma >= changes[0].End) {
			changes = append(changes, withoutComma)
		}
		return changes
	case !hasComma && p.index == 0:
		return []Change{{entry, ""}}
	case hasComma && len(l.comments(span(entry.End, comma))) == 0:
		end := comma + len(",") + len(leadingSpace(l.Text[comma+len(","):]))
		if l.nextToken(end) == end {
			return []Change{Replace(entry.Start, end, "")}
		}
		return []Change{Replace(len(strings.TrimRight(l.Text[:entry.Start], " \t")), comma+len(","), "")} // it ended a line
	case !hasComma && len(l.comments(span(comma, entry.Start))) == 0:
		return []Change{Replace(comma, entry.End, "")}
	}
	return []Change{{entry, ""}, withoutComma}
}
