package editor

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/script"
)

// CopyNodes returns some nodes as the text of a graph, with their positions and the wires between them.
func (g Graph) CopyNodes(d *edit.Document, positions []flow.NodePosition) (string, error) {
	var nodes, wires, layout []edit.Value
	copied := map[string]bool{}
	for _, position := range positions {
		node, err := d.Copy(g.NodePath(position.Node))
		if err != nil {
			return "", err
		}
		copied[position.Node] = true
		nodes, layout = append(nodes, edit.Entry(position.Node, node)), append(layout, edit.Entry(position.Node, edit.Vec(position.At)))
	}
	for _, wire := range g.Wires {
		if copied[pinAt(wire.From, OutputPin).Node] && copied[pinAt(wire.To, InputPin).Node] {
			wires = append(wires, edit.String(wire.From+" -> "+wire.To))
		}
	}
	return edit.Map(edit.Entry("nodes", edit.Map(nodes...)), edit.Entry("wires", edit.List(wires...)), edit.Entry("layout", edit.Map(layout...))).YAML(), nil
}

// PasteNodes adds the nodes of a text that CopyNodes gave, and returns their names and positions, which start at a
// corner. A node whose name is taken gets another, and the pasted wires and expressions follow. The ids that the
// project already has are left out.
func (g Graph) PasteNodes(d *edit.Document, into *script.Project, text string, corner flow.Vec) ([]flow.NodePosition, error) {
	file, project := readCopied(text, "graphs", "Copied")
	if len(project.Graphs) == 0 || len(project.Graphs[0].Nodes) == 0 {
		return nil, errors.New("the clipboard holds no nodes")
	}
	copied, clipboard := Graph{Graph: &project.Graphs[0], Path: edit.At("graphs", "Copied")}, edit.Open(file.File)
	if err := deleteTakenIDs(clipboard, copied.Path, project, into); err != nil {
		return nil, err
	}
	names, taken := map[string]string{}, map[string]bool{}
	for _, node := range g.Nodes {
		taken[node.Name] = true
	}
	for _, node := range copied.Nodes {
		name := freeName(node.Name, func(name string) bool { return taken[name] })
		names[node.Name], taken[name] = name, true
	}
	for _, node := range copied.Nodes {
		if len(node.Was) > 0 { // only the original has had those names
			if err := clipboard.Delete(copied.NodePath(node.Name).Key("was")); err != nil {
				return nil, err
			}
		}
		value, err := clipboard.Copy(copied.NodePath(node.Name))
		if err == nil {
			value, err = g.readingFrom(names, value)
		}
		if err == nil {
			err = d.Insert(g.NodePath(names[node.Name]), value)
		}
		if err != nil {
			return nil, err
		}
	}
	for _, wire := range copied.Wires {
		from, to := pinAt(wire.From, OutputPin), pinAt(wire.To, InputPin)
		from.Node, to.Node = names[from.Node], names[to.Node]
		if from.Node == "" || to.Node == "" {
			continue
		}
		if err := g.Connect(d, from, to); err != nil {
			return nil, err
		}
	}
	return copied.positionsFrom(corner, names), nil
}

var dottedName = regexp.MustCompile(`[\pL\pN_.]+`)

// readingFrom returns a node that reads the values of renamed copies in place of their originals'.
func (g Graph) readingFrom(names map[string]string, node edit.Value) (edit.Value, error) {
	text := node.YAML()
	renamed := dottedName.ReplaceAllStringFunc(text, func(name string) string {
		parts := strings.Split(name, ".")
		if len(parts) > 1 && names[parts[0]] != "" && slices.Contains(g.Script.Pins(parts[0]).Values, parts[1]) {
			parts[0] = names[parts[0]]
		}
		return strings.Join(parts, ".")
	})
	if renamed == text {
		return node, nil
	}
	return edit.Parse(renamed)
}

// positionsFrom returns the graph's positions under new names, moved so that they start at a corner. Nodes that have
// none stand in a row.
func (g Graph) positionsFrom(corner flow.Vec, names map[string]string) (positions []flow.NodePosition) {
	const spacing = 220
	var least flow.Vec
	for i, node := range g.Nodes {
		at := flow.Vec{X: float64(i * spacing)}
		if kept := slices.IndexFunc(g.Layout, func(p flow.NodePosition) bool { return p.Node == node.Name }); kept >= 0 {
			at = g.Layout[kept].At
		}
		if i == 0 {
			least = at
		}
		least = flow.Vec{X: min(least.X, at.X), Y: min(least.Y, at.Y)}
		positions = append(positions, flow.NodePosition{Node: names[node.Name], At: at})
	}
	for i, position := range positions {
		positions[i].At = flow.Vec{X: position.At.X - least.X + corner.X, Y: position.At.Y - least.Y + corner.Y}
	}
	return positions
}
