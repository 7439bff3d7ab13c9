package linetag

import (
	"slices"
	"strconv"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/locale"
	"github.com/stagecraft/stagecraft/internal/source"
)

func (t *tagger) tagYAML(documents []source.Node, uses []locale.Use) {
	for _, use := range uses {
		path := pathTo(documents, t.Offset(use.KeyPos), t.Offset(use.Pos))
		if len(path) < 2 || !t.tagValue(use, path[len(path)-2], path[len(path)-1]) {
			t.warnings = append(t.warnings, flow.Diagnostic{
				Severity: flow.Warning, Code: flow.CodeUnsupported, Pos: use.KeyPos,
				Message: "this line is an anchor or an alias, so it is left as it is; write it as {text: ..., id: ...}",
			})
			continue
		}
		t.tagged++
	}
}

// pathTo returns the nodes that lead to the value whose key or item starts at an offset.
func pathTo(documents []source.Node, key, value int) []*source.Node {
	path := source.Path(documents, key)
	for i, n := range path {
		isText := n.Kind == source.Scalar || n.Kind == source.Alias
		if n.Key != nil && n.Key.Contains(key) && isText || n.Key == nil && isText && n.Entry().Contains(value) {
			return path[:i+1]
		}
	}
	return nil
}

// tagValue adds an id for the text that a value is, and reports whether it could.
func (t *tagger) tagValue(use locale.Use, parent, value *source.Node) bool {
	id := t.ids.next(use.Script, use.Written)
	switch {
	case value.Key != nil && (value.Key.Text == "text" || value.Key.Text == "say"):
		// A say in its short form takes the id beside it.
		t.addEntry(parent, value, id)
	case value.Kind != source.Scalar || value.Head != value.Start:
		return false
	default:
		t.lengthen(parent, value, id)
	}
	return true
}

// addEntry puts an id into a mapping, next to one of its values.
func (t *tagger) addEntry(mapping, value *source.Node, id string) {
	switch {
	case mapping.Style == source.Flow && !strings.HasPrefix(t.Text[mapping.Start:], "{"): // a single pair within [...]
		t.insert(value.Entry().Start, "{")
		t.insert(value.End, ", "+entry(value.Key, "id", id)+"}")
	case mapping.Style == source.Flow:
		t.insert(value.End, ", "+entry(value.Key, "id", id))
	case value.Style == source.Literal || value.Style == source.Folded:
		// A line after a block of text could change which line ends belong to it.
		t.insert(value.Key.Head, "id: "+id+t.newLine(value.Key.Head))
	default:
		t.insert(t.lineEnd(value.End), t.newLine(value.Key.Head)+"id: "+id)
	}
}

// lengthen turns an option that is only a text into a mapping.
func (t *tagger) lengthen(parent, value *source.Node, id string) {
	written := t.Slice(value.Span)
	oneLine := !strings.ContainsAny(written, "\r\n")
	if parent.Kind == source.List && parent.Style == source.Block && oneLine {
		t.insert(value.Start, "text: ")
		t.insert(t.lineEnd(value.End), t.newLine(value.Start)+"id: "+id)
		return
	}
	if !oneLine || !value.Quoted() && strings.ContainsAny(written, ",[]{}?") && parent.Style != source.Flow {
		written = strconv.Quote(value.Text)
	}
	var style *source.Node
	if strings.HasSuffix(strings.ToLower(t.Name), ".json") {
		style = value
	}
	t.edits = append(t.edits, edit{value.Span, "{" + quotedAs(style, "text") + ": " + written + ", " + entry(style, "id", id) + "}"})
}

// entry returns a key and its value, in quotes if the other keys are, as in JSON.
func entry(like *source.Node, key, value string) string {
	return quotedAs(like, key) + ": " + quotedAs(like, value)
}

func quotedAs(like *source.Node, word string) string {
	if like != nil && like.Style == source.DoubleQuoted {
		return strconv.Quote(word)
	}
	return word
}

func (t *tagger) lineEnd(offset int) int { return t.Line(t.Pos(offset).Line).End }

// newLine returns the file's line end, and the indentation that leads to the column of an offset.
func (t *tagger) newLine(offset int) string {
	before := []rune(t.Text[t.Line(t.Pos(offset).Line).Start:offset])
	for i := range before {
		if !slices.Contains([]rune(" \t"), before[i]) {
			before[i] = ' '
		}
	}
	lineEnd := "\n"
	if t.LineCount() > 1 {
		lineEnd = t.Text[t.Line(1).End:t.Line(2).Start]
	}
	return lineEnd + string(before)
}
