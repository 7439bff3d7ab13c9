package edit

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/stagecraft/stagecraft/internal/source"
)

// A layout is a parsed file, and tells where its lines, entries and comments start and end. Its text never changes.
type layout struct {
	*source.File
	source.Tree

	knownHabits   *habits
	knownComments []source.Span
}

func newLayout(file *source.File) *layout { return &layout{File: file, Tree: source.ParseYAML(file)} }

func (l *layout) errorAt(offset int, format string, args ...any) error {
	return fmt.Errorf("%v: %s", l.Pos(offset), fmt.Sprintf(format, args...))
}

func span(start, end int) source.Span { return source.Span{Start: start, End: end} }

func lineAt(f *source.File, offset int) source.Span { return f.Line(f.Pos(offset).Line) }

func (l *layout) line(offset int) source.Span { return lineAt(l.File, offset) }

// lineEnding returns what a file's lines end with.
func lineEnding(f *source.File) string {
	if f.LineCount() == 1 {
		return "\n"
	}
	return f.Text[f.Line(1).End:f.Line(2).Start]
}

func isSpaces(text string) bool { return strings.TrimLeft(text, " \t") == "" }

func leadingSpace(text string) string { return text[:len(text)-len(strings.TrimLeft(text, " \t"))] }

// startsLine reports whether only indentation stands before an offset.
func (l *layout) startsLine(offset int) bool {
	before := strings.TrimRight(l.Text[:offset], " \t")
	return before == "" || before[len(before)-1] == '\n' || before[len(before)-1] == '\r'
}

// width returns how many columns a text takes. Tab stops are two columns apart, as they are for the parser.
func width(text string) (columns int) {
	for _, c := range text {
		columns++
		if c == '\t' {
			columns += columns % 2
		}
	}
	return columns
}

func (l *layout) column(offset int) int { return width(l.Text[l.line(offset).Start:offset]) }

// lineIndent returns the width of the indentation of the line that holds an offset.
func (l *layout) lineIndent(offset int) int { return width(leadingSpace(l.Slice(l.line(offset)))) }

var blanksAndComments = regexp.MustCompile(`^(?:\s+|#[^\r\n]*)*`)

// nextToken returns the first offset from a given one that is in no white space or comment.
func (l *layout) nextToken(offset int) int {
	return offset + len(blanksAndComments.FindString(l.Text[offset:]))
}

// tokenAfter returns where the next token is, if it is the given one.
func (l *layout) tokenAfter(offset int, token string) (at int, found bool) {
	at = l.nextToken(offset)
	return at, strings.HasPrefix(l.Text[at:], token)
}

// entryStart returns where a value's key or dash is.
func (l *layout) entryStart(p *place) int {
	switch {
	case !p.isItem() || p.inFlow():
		return p.node.Entry().Start
	case p.index == 0:
		return p.parent.node.Start
	}
	return l.nextToken(p.sibling(-1).node.Entry().End)
}

// indicatorEnd returns the offset after the colon or the dash before a value, or where the value starts if it has neither.
func (l *layout) indicatorEnd(p *place) int {
	switch {
	case p.node.Key != nil:
		if colon, found := l.tokenAfter(p.node.Key.End, ":"); found {
			return colon + len(":")
		}
		return p.node.Key.End
	case p.inBlock():
		return l.entryStart(p) + len("-")
	}
	return p.node.Head
}

func isBlockScalar(n *source.Node) bool { return n.Style == source.Literal || n.Style == source.Folded }

func lastLeaf(n *source.Node) *source.Node {
	for n.Style == source.Block {
		n = &n.Children[len(n.Children)-1]
	}
	return n
}

// valueEnd returns the end of the last line of a value outside brackets. The blank lines that |+ keeps are part of it.
func (l *layout) valueEnd(p *place) int {
	number := l.Pos(max(p.node.End, l.indicatorEnd(p))).Line
	if last := lastLeaf(p.node); isBlockScalar(last) {
		number += max(len(last.Text)-len(strings.TrimRight(last.Text, "\n"))-1, 0)
	}
	return l.Line(number).End
}

var restOfFlowLine = regexp.MustCompile(`^[ \t]*,?[ \t]*(#.*)?$`)

// entryEnd returns where an entry ends with its comments: the one beside it, and those right below that are indented
// further. Within brackets, only an entry that has its lines to itself has any.
func (l *layout) entryEnd(p *place) int {
	if p.inFlow() {
		end := max(p.node.End, l.indicatorEnd(p))
		if l.hasOwnLines(p) {
			return l.line(end).End
		}
		return end
	}
	end, column := l.valueEnd(p), l.column(l.entryStart(p))
	for number := l.Pos(end).Line + 1; number <= l.LineCount(); number++ {
		line := l.Line(number)
		if !isCommentLine(l.Slice(line)) || l.lineIndent(line.Start) <= column {
			break
		}
		end = line.End
	}
	return end
}

// hasOwnLines reports whether an entry within brackets shares its lines with nothing but its comma and a comment.
func (l *layout) hasOwnLines(p *place) bool {
	end := max(p.node.End, l.indicatorEnd(p))
	return l.startsLine(l.entryStart(p)) && restOfFlowLine.MatchString(l.Text[end:l.line(end).End])
}

// gapStart returns where the blank lines and comments above an entry start. Those at the top of a document are the file's.
func (l *layout) gapStart(p *place) int {
	switch {
	case p.index > 0:
		return l.entryEnd(p.sibling(-1))
	case p.inFlow():
		return min(l.line(p.parent.node.Start).End, l.entryStart(p))
	case p.parent.parent == nil && p.node.Key != nil:
		return l.entryStart(p)
	case p.parent.parent == nil:
		return 0
	}
	return min(l.line(l.indicatorEnd(p.parent)).End, l.entryStart(p))
}

// headStart returns where an entry starts with the comments right above it.
func (l *layout) headStart(p *place) int {
	start := l.entryStart(p)
	if !l.startsLine(start) {
		return start
	}
	limit := l.gapStart(p)
	for number := l.Pos(start).Line - 1; number >= 1; number-- {
		line := l.Line(number)
		if line.Start < limit || !isCommentLine(l.Slice(line)) {
			break
		}
		start = line.Start + len(leadingSpace(l.Slice(line)))
	}
	return start
}

// blankLines returns how many blank lines follow the line of an offset (with direction 1), or precede it (with -1).
func (l *layout) blankLines(offset, direction int) (count int) {
	for number := l.Pos(offset).Line + direction; number >= 1 && number < l.LineCount() && isSpaces(l.Slice(l.Line(number))); number += direction {
		count++
	}
	return count
}
