package diagram

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode"
)

// WriteDOT writes diagrams as one Graphviz graph, with a cluster for each.
func WriteDOT(out io.Writer, diagrams []*Diagram) error {
	w, direction := bufio.NewWriter(out), "LR"
	if len(diagrams) == 1 && diagrams[0].Down {
		direction = "TB"
	}
	fmt.Fprintf(w, "digraph scripts {\n  rankdir=%s\n  fontname=sans\n  node [fontname=sans, fontsize=11, shape=box]\n  edge [fontname=sans, fontsize=10]\n", direction)
	for i, d := range diagrams {
		fmt.Fprintf(w, "  subgraph cluster_%d {\n    label=%s\n", i, dotText(d.Script.Place.Label()))
		for j, node := range d.Nodes {
			style := [...]string{Box: "", Rounded: ", style=rounded", Terminal: `, style="rounded,bold"`, Query: ", style=dashed"}[node.Shape]
			fmt.Fprintf(w, "    s%dn%d [label=%s%s]\n", i, j, dotText(append([]string{node.Title}, node.Lines...)...), style)
		}
		for _, edge := range d.Edges {
			var attributes []string
			if edge.Label != "" {
				attributes = append(attributes, "label="+dotText(edge.Label))
			}
			if edge.Data {
				attributes = append(attributes, "style=dashed")
			}
			fmt.Fprintf(w, "    s%dn%d -> s%[1]dn%[3]d", i, edge.From, edge.To)
			if attributes != nil {
				fmt.Fprintf(w, " [%s]", strings.Join(attributes, ", "))
			}
			fmt.Fprintln(w)
		}
		fmt.Fprintln(w, "  }")
	}
	for _, arrow := range jumps(diagrams) {
		fmt.Fprintf(w, "  s%dn%d -> s%dn0 [style=dashed]\n", arrow.from, arrow.node, arrow.to)
	}
	fmt.Fprintln(w, "}")
	return w.Flush()
}

// Graphviz reads backslash codes and HTML entities even in a quoted label.
var dotEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")

func dotText(lines ...string) string {
	quoted := make([]string, len(lines))
	for i, line := range lines {
		quoted[i] = dotEscapes.Replace(oneLine(line))
	}
	return `"` + strings.Join(quoted, `\n`) + `"`
}

// maxText is how many characters of a text a diagram shows. Graphviz refuses very long ones.
const maxText = 300

// oneLine returns a text that is fit to show: of bounded length, with a space for each control character.
func oneLine(text string) string {
	if runes := []rune(text[:min(len(text), 4*maxText+4)]); len(runes) > maxText {
		text = string(runes[:maxText]) + "…"
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Zl, unicode.Zp, unicode.Noncharacter_Code_Point) {
			return ' '
		}
		return r
	}, text)
}
