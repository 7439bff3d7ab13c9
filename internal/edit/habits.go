package edit

import (
	"cmp"
	"path"
	"regexp"
	"strings"

	"github.com/stagecraft/stagecraft/internal/source"
)

// habits are the ways in which most of a file is written.
type habits struct {
	json    bool
	tabs    bool
	indents map[int]string // in a file with tabs, how it gets to each column

	indent     int // of a mapping below its key
	listIndent int // of a list below its key, which may be 0
	dashWidth  int // from a dash to the mapping beside it
	quotes     source.Style
	padding    string        // inside braces
	styles     map[usage]int // how many more in brackets than by indentation
}

// usage is a list or a mapping under some key, or as an item.
type usage struct {
	key  string
	kind source.Kind
}

// votes counts how often each way is used.
type votes[T cmp.Ordered] map[T]int

// winner returns the most used way, or the usual one if no other is used more.
func (v votes[T]) winner(usual T) T {
	best := usual
	for way, count := range v {
		if count > v[best] || count == v[best] && best != usual && way < best {
			best = way
		}
	}
	return best
}

func (l *layout) habits() *habits {
	if l.knownHabits != nil {
		return l.knownHabits
	}
	h := &habits{json: strings.EqualFold(path.Ext(l.Name), ".json"), styles: map[usage]int{}, indents: map[int]string{}}
	h.tabs = source.IndentedWithTabs(l.File)
	indents, listIndents, dashWidths := votes[int]{}, votes[int]{}, votes[int]{}
	quotes, paddings := votes[source.Style]{}, votes[string]{}
	for p := range l.all {
		n := p.node
		if n.Quoted() {
			quotes[n.Style]++
		}
		if h.tabs && p.parent != nil && l.startsLine(l.entryStart(p)) {
			lead := leadingSpace(l.Slice(l.line(l.entryStart(p))))
			h.indents[width(lead)] = cmp.Or(h.indents[width(lead)], lead)
		}
		switch {
		case len(n.Children) == 0:
		case n.Style == source.Flow && l.isSpread(n):
			indents[l.column(n.Children[0].Entry().Start)-l.lineIndent(n.Start)]++
		case n.Style == source.Flow && l.Text[n.Start] == '{':
			paddings[leadingSpace(l.Text[n.Start+1:n.Start+2])]++
		case n.Style == source.Flow || p.parent == nil:
		case p.isItem():
			dashWidths[l.column(n.Start)-l.column(l.entryStart(p))]++
		case n.Kind == source.List:
			listIndents[l.column(n.Start)-l.column(l.entryStart(p))]++
		default:
			indents[l.column(n.Start)-l.column(l.entryStart(p))]++
		}
		if p.inBlock() && n.Style == source.Flow && len(n.Children) > 0 {
			h.styles[usage{keyOf(n), n.Kind}]++
		} else if n.Style == source.Block {
			h.styles[usage{keyOf(n), n.Kind}]--
		}
	}
	h.indent, h.dashWidth = max(indents.winner(2), 1), max(dashWidths.winner(2), 2)
	h.listIndent, h.quotes, h.padding = listIndents.winner(h.indent), quotes.winner(source.DoubleQuoted), paddings.winner("")
	l.knownHabits = h
	return h
}

// isSpread reports whether a list or a mapping in brackets has a line for each entry, as JSON often does.
func (l *layout) isSpread(n *source.Node) bool {
	for i := range n.Children {
		if !l.startsLine(n.Children[i].Entry().Start) {
			return false
		}
	}
	return n.Style == source.Flow && len(n.Children) > 0 && l.hasBrackets(n)
}

// hasBrackets is false for the mapping in [a: b].
func (l *layout) hasBrackets(n *source.Node) bool {
	return n.Style == source.Flow && (n.Kind == source.List || l.Text[n.Start] == '{')
}

// indentation returns the white space that leads to a column.
func (l *layout) indentation(column int) string {
	h := l.habits()
	if !h.tabs || column == 0 {
		return strings.Repeat(" ", column)
	}
	column = max(column, 2) // one space by itself would make the whole file one of spaces
	return cmp.Or(h.indents[column], strings.Repeat("\t", column/2)+strings.Repeat(" ", column%2))
}

// newLine returns a line end, and the indentation of the next line.
func (l *layout) newLine(column int) string { return lineEnding(l.File) + l.indentation(column) }

// New and copied text is put together in a neutral form: with LF, with spaces, and as if it started in column 0.

// localize turns neutral text into the file's, for a first line that starts in some column.
func (l *layout) localize(neutral string, column int) string {
	lines := strings.Split(neutral, "\n")
	for i := 1; i < len(lines); i++ {
		if words := strings.TrimLeft(lines[i], " "); lines[i] != "" {
			lines[i] = l.indentation(column+len(lines[i])-len(words)) + words
		}
	}
	return strings.Join(lines, lineEnding(l.File))
}

var (
	lineBreak = regexp.MustCompile(`\r\n?|\n`)
	tabbed    = regexp.MustCompile(`^\t[\t ]*(-[\t ]+)*`)
)

// neutralize is the reverse of localize, for a span of the file.
func (l *layout) neutralize(s source.Span, column int) string {
	lines := lineBreak.Split(l.Slice(s), -1)
	for i := 1; i < len(lines); i++ {
		line := lines[i]
		if l.habits().tabs {
			line = tabbed.ReplaceAllStringFunc(line, expandTabs)
		}
		lines[i] = line[min(column, len(line)-len(strings.TrimLeft(line, " "))):]
	}
	return strings.Join(lines, "\n")
}

func expandTabs(text string) (spaced string) {
	for _, c := range text {
		if c == '\t' {
			spaced += "  "[len(spaced)%2:]
		} else {
			spaced += string(c)
		}
	}
	return spaced
}

var continuation = regexp.MustCompile(`\n([^\n])`)

// indented moves all the lines of a neutral text but the first to the right.
func indented(neutral string, by int) string {
	return continuation.ReplaceAllString(neutral, "\n"+strings.Repeat(" ", by)+"$1")
}
