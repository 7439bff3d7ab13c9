package diagram

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode"
)

// WriteMermaid writes diagrams as one Mermaid flowchart, with a subgraph for each.
func WriteMermaid(out io.Writer, diagrams []*Diagram) error {
	w := bufio.NewWriter(out)
	fmt.Fprintln(w, "flowchart LR")
	for i, d := range diagrams {
		direction := "LR"
		if d.Down {
			direction = "TB"
		}
		fmt.Fprintf(w, "  subgraph s%d [%s]\n    direction %s\n", i, mermaidText(d.Script.Place.Label()), direction)
		for j, node := range d.Nodes {
			shape := [...]string{Box: "[%s]", Rounded: "(%s)", Terminal: "([%s])", Query: "{{%s}}"}[node.Shape]
			fmt.Fprintf(w, "    s%dn%d"+shape+"\n", i, j, mermaidText(append([]string{node.Title}, node.Lines...)...))
		}
		for _, edge := range d.Edges {
			arrow := "-->"
			if edge.Data {
				arrow = "-.->"
			}
			if edge.Label != "" {
				arrow += "|" + mermaidText(edge.Label) + "|"
			}
			fmt.Fprintf(w, "    s%dn%d %s s%[1]dn%[4]d\n", i, edge.From, arrow, edge.To)
		}
		fmt.Fprintln(w, "  end")
	}
	for _, arrow := range jumps(diagrams) {
		fmt.Fprintf(w, "  s%dn%d -.-> s%dn0\n", arrow.from, arrow.node, arrow.to)
	}
	return w.Flush()
}

// mermaidText quotes lines. Mermaid finds HTML, Markdown, maths, icons, comments and directives even in a quoted
// label, so all but letters, digits and harmless punctuation is written as its character code.
func mermaidText(lines ...string) string {
	var text strings.Builder
	for i, line := range lines {
		if i > 0 {
			text.WriteString("<br>")
		}
		runes := []rune(oneLine(line))
		for at, r := range runes {
			if plainInMermaid(runes, at) {
				text.WriteRune(r)
			} else {
				fmt.Fprintf(&text, "#%d;", r)
			}
		}
	}
	return `"` + text.String() + `"`
}

func plainInMermaid(line []rune, at int) bool {
	word := func(at int) bool {
		return at >= 0 && at < len(line) && (unicode.IsLetter(line[at]) || unicode.IsDigit(line[at]))
	}
	follows := func(text string) bool { return strings.HasSuffix(string(line[max(at-len(text), 0):at]), text) }
	switch r := line[at]; r {
	case ' ':
		return at > 0 && !follows("direction")
	case '_', '.':
		return word(at-1) && word(at+1) && !follows("www")
	case ',', '\'', '/', '?', '(':
		return true
	case '=', '+', '-', ')':
		return at > 1 && (r != ')' || !unicode.IsDigit(line[0]))
	default:
		// Mermaid replaces character codes internally by markers that start with this ligature.
		return word(at) && r != 'ﬂ' || r == '…' || r == '→'
	}
}
