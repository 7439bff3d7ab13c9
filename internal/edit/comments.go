package edit

import (
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/stagecraft/stagecraft/internal/source"
)

func isCommentLine(line string) bool { return strings.HasPrefix(strings.TrimLeft(line, " \t"), "#") }

var comment = regexp.MustCompile(`#[^\r\n]*`)

// comments returns the comments that start within a span, in order.
func (l *layout) comments(within source.Span) []source.Span {
	if l.knownComments == nil {
		l.findComments()
	}
	from := func(offset int) int {
		return sort.Search(len(l.knownComments), func(i int) bool { return l.knownComments[i].Start >= offset })
	}
	return l.knownComments[from(within.Start):from(max(within.Start, within.End))]
}

// findComments looks between the scalars, where every # starts a comment.
func (l *layout) findComments() {
	l.knownComments = []source.Span{}
	done := 0
	searchUpTo := func(end int) {
		for _, found := range comment.FindAllStringIndex(l.Text[done:max(done, end)], -1) {
			l.knownComments = append(l.knownComments, span(done+found[0], done+found[1]))
		}
	}
	for p := range l.all {
		for _, n := range []*source.Node{p.node.Key, p.node} {
			if n == nil || n.Kind != source.Scalar || n.End == n.Start {
				continue
			}
			start := n.Start
			if isBlockScalar(n) {
				start = l.line(n.Start).End
			}
			searchUpTo(start)
			done = max(done, start, n.End)
		}
	}
	searchUpTo(len(l.Text))
}

// commentLines returns the comments in a span, and an empty line for each blank one.
func (l *layout) commentLines(within source.Span) (lines []string) {
	for number := l.Pos(within.Start).Line; number <= l.Pos(within.End).Line; number++ {
		line := l.Line(number)
		for _, found := range l.comments(span(max(line.Start, within.Start), min(line.End, within.End))) {
			lines = append(lines, l.Slice(found))
		}
		if line.Start > within.Start && line.End < within.End && isSpaces(l.Slice(line)) {
			lines = append(lines, "")
		}
	}
	return lines
}

// withGap returns a comment with the spaces before it.
func (l *layout) withGap(found source.Span) string {
	return l.Text[len(strings.TrimRight(l.Text[:found.Start], " \t")):found.End]
}

// missingFrom returns those of some comments that no line of a text ends with.
func (l *layout) missingFrom(text string, comments []source.Span) (missing []source.Span) {
	used := map[string]int{}
	for _, found := range comments {
		words := l.Slice(found)
		used[words]++
		if used[words] > strings.Count(text+"\n", words+"\n") {
			missing = append(missing, found)
		}
	}
	return missing
}

func (l *layout) texts(spans []source.Span) (texts []string) {
	for _, each := range spans {
		texts = append(texts, l.Slice(each))
	}
	return texts
}

// commentsLeftOut returns the comments of the copies within a value that its text does not have, as within brackets.
func commentsLeftOut(v Value, text string) (comments []string) {
	for _, o := range v.copiesWithin() {
		comments = append(comments, o.texts(o.missingFrom(text, o.comments(o.span)))...)
	}
	return comments
}

// putAbove returns the change that writes comments above a value. Within brackets they go above all that the brackets
// hold, unless the value starts a line. JSON has no comments.
func (l *layout) putAbove(p *place, comments []string) []Change {
	comments = slices.DeleteFunc(slices.Clone(comments), func(line string) bool { return line == "" })
	if len(comments) == 0 || l.habits().json {
		return nil
	}
	for p.inFlow() && !l.startsLine(l.entryStart(p)) {
		p = p.parent
	}
	line := l.line(l.entryStart(p))
	indent, ending := leadingSpace(l.Slice(line)), lineEnding(l.File)
	return []Change{Insert(line.Start, indent+strings.Join(comments, ending+indent)+ending)}
}
