package inspector

import (
	"errors"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/editor"
	"github.com/stagecraft/stagecraft/internal/symbol"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// isEditable reports whether the graph is in a file, and otherwise says that it is not.
func (g *graphEditor) isEditable() bool {
	return g.canvas.File != "" || g.in.succeeded(errors.New("this graph is written in Go, so it cannot be changed here"))
}

func (g *graphEditor) change(label string, operations ...func(*edit.Document) error) bool {
	return g.isEditable() && g.in.change(label, g.canvas.File, editor.InOrder(operations...))
}

// loosePositions returns where the nodes stand that the file has no position for.
func (c *graphCanvas) loosePositions() (positions []flow.NodePosition) {
	for i := range c.nodes {
		if !c.nodes[i].kept {
			positions = append(positions, c.nodes[i].position(flow.Vec{}))
		}
	}
	return positions
}

// holdStill goes with an edit that would change the automatic layout. Once the designer has placed a node, it writes
// the positions of the others, so that they do not jump.
func (c *graphCanvas) holdStill(d *edit.Document) error {
	if len(c.Layout) == 0 {
		return nil
	}
	return c.SetPositions(d, c.loosePositions())
}

// spot returns where a key puts new nodes: at the cursor, or else somewhere free.
func (g *graphEditor) spot() flow.Vec {
	if u := &g.in.ui; g.area.Has(u.Cursor) && g.hit.node == nil {
		return g.unproject(u.Cursor)
	}
	return g.freeSpot()
}

// freeSpot returns the first place in view that has room for a node, or else the middle.
func (g *graphEditor) freeSpot() flow.Vec {
	const height, step = 110, 4 * gridSize
	first, last := g.unproject(flow.Vec{X: g.area.X, Y: g.area.Y}), g.unproject(flow.Vec{X: g.area.X + g.area.W, Y: g.area.Y + g.area.H})
	first = flow.Vec{X: max(first.X+step, g.canvas.bounds.X), Y: first.Y + step}
	for x := first.X; x+graphNodeWidth < last.X; x += step {
		for y := first.Y; y+height < last.Y; y += step {
			room := ui.Rect{X: x, Y: y, W: graphNodeWidth, H: height}.Inset(-2*gridSize, -2*gridSize)
			if !slices.ContainsFunc(g.canvas.picture.boxes.parts, room.Meets) {
				return flow.Vec{X: x, Y: y}
			}
		}
	}
	return g.unproject(g.area.Centre())
}

// offerNodes opens the palette of the nodes that fit a wire from a pin, or of all for the zero Pin.
func (g *graphEditor) offerNodes(from editor.Pin, corner flow.Vec) {
	if !g.isEditable() {
		return
	}
	in, c := g.in, g.canvas
	place := func(d *edit.Document, name string) error {
		return c.SetPositions(d, append(c.loosePositions(), flow.NodePosition{Node: name, At: snapped(corner)}))
	}
	var choices []ui.Choice
	for _, node := range c.NewNodes(in.editing.draft.Project, in.gameActions(), from) {
		choices = append(choices, ui.Choice{Label: node.Label, Detail: node.Doc, Do: func() {
			name, result, err := in.editing.AddNode(c.Graph, node, from, place)
			if in.applyEdit("Add "+node.Label, result, err) {
				in.selectPath(c.File, c.NodePath(name))
				in.scripts.viewport.manual, g.placed = len(c.nodes) > 0, name
			}
		}})
	}
	title := [...]string{"Add a node", "Add a node that leads to ", "Add a node that follows ", "Add a node that reads "}[from.Kind]
	if from.Kind != 0 {
		title += from.String()
	}
	in.ui.OpenPalette(title, choices)
}

// menu returns the choices for what the cursor is on.
func (g *graphEditor) menu() (choices []ui.Choice) {
	u, hit := &g.in.ui, g.hit
	if hit.node == nil && hit.wire != nil {
		return []ui.Choice{{Label: "Delete the wire", Shortcut: "Del", Do: g.delete}}
	}
	if hit.node == nil {
		corner := g.unproject(u.Cursor)
		tidy := ui.Choice{Label: "Lay out automatically", Divided: true, Do: g.forgetPositions}
		if len(g.canvas.Layout) == 0 {
			tidy.Disabled = "no node has been moved"
		}
		return []ui.Choice{
			{Label: "Add a node…", Shortcut: "A", Do: func() { g.offerNodes(editor.Pin{}, corner) }},
			{Label: "Paste", Shortcut: "Ctrl+V", Do: func() { g.paste(u.Clipboard.Read(), corner) }}, tidy,
		}
	}
	if wires := g.canvas.WiresAt(hit.pin); len(wires) > 0 {
		choices = append(choices, ui.Choice{Label: "Delete this pin's wires", Do: func() { g.disconnect(wires...) }})
	}
	if g.canEnter(hit.node) {
		choices = append(choices, ui.Choice{Label: "Open", Do: func() { g.enter(hit.node) }})
	}
	rename := ui.Choice{Label: "Rename…", Shortcut: "Ctrl+R", Do: g.askForName}
	if len(g.selected) > 1 {
		rename.Disabled = "several nodes are selected"
	}
	return append(choices, rename,
		ui.Choice{Label: "Cut", Shortcut: "Ctrl+X", Divided: true, Do: g.cut}, ui.Choice{Label: "Copy", Shortcut: "Ctrl+C", Do: func() { g.copy() }},
		ui.Choice{Label: "Duplicate", Shortcut: "Ctrl+D", Do: g.duplicate}, ui.Choice{Label: "Delete", Shortcut: "Del", Do: g.delete})
}

func (g *graphEditor) forgetPositions() {
	if g.change("Lay out automatically", func(d *edit.Document) error { return d.Delete(g.canvas.Path.Key("layout")) }) {
		g.in.scripts.viewport.manual = false
	}
}

func (g *graphEditor) disconnect(wires ...flow.Wire) {
	if g.change("Delete the wire", g.canvas.holdStill, func(d *edit.Document) error { return g.canvas.Disconnect(d, wires...) }) {
		g.in.selectPlace(nil)
	}
}

// delete deletes the picked wire, or the selected nodes with their wires.
func (g *graphEditor) delete() {
	c := g.canvas
	for i, edge := range c.picture.Edges {
		if !edge.Data && edge.Place == g.in.scripts.picked {
			g.disconnect(flow.Wire{From: c.wires[i].fromPin.String(), To: c.wires[i].toPin.String()})
			return
		}
	}
	operations := []func(*edit.Document) error{c.holdStill}
	for _, node := range g.selection() {
		operations = append(operations, func(d *edit.Document) error { return d.DeleteNode(c.Path, node.Title) })
	}
	if len(operations) > 1 && g.change("Delete", operations...) {
		g.in.selectPlace(nil)
	}
}

// selectionText returns the selected nodes as a text to paste, and the lower left corner of the area that they take.
func (g *graphEditor) selectionText() (text string, corner flow.Vec, ok bool) {
	var (
		positions []flow.NodePosition
		corners   []flow.Vec
	)
	for _, node := range g.selection() {
		position := node.position(flow.Vec{})
		positions, corners = append(positions, position), append(corners, position.At, plus(position.At, flow.Vec{Y: node.box.H}))
	}
	if len(positions) == 0 || !g.isEditable() {
		return "", corner, false
	}
	text, err := g.canvas.CopyNodes(g.in.editing.draft.document(g.canvas.File), positions)
	bounds := ui.Bounds(corners)
	return text, flow.Vec{X: bounds.X, Y: bounds.Y + bounds.H}, g.in.succeeded(err)
}

func (g *graphEditor) copy() bool {
	text, _, ok := g.selectionText()
	if ok {
		g.in.ui.Clipboard.Write(text)
	}
	return ok
}

func (g *graphEditor) cut() {
	if g.copy() {
		g.delete()
	}
}

func (g *graphEditor) duplicate() {
	if text, corner, ok := g.selectionText(); ok {
		g.paste(text, plus(corner, flow.Vec{Y: 2 * gridSize}))
	}
}

func (g *graphEditor) paste(text string, corner flow.Vec) {
	c := g.canvas
	var pasted []flow.NodePosition
	add := func(d *edit.Document) (err error) {
		pasted, err = c.PasteNodes(d, g.in.editing.draft.Project, text, snapped(corner))
		return err
	}
	place := func(d *edit.Document) error { return c.SetPositions(d, append(c.loosePositions(), pasted...)) }
	if !g.change("Paste", add, place) {
		return
	}
	clear(g.selected)
	for _, position := range pasted {
		g.selected[position.Node] = true
	}
	g.in.selectPath(c.File, c.NodePath(pasted[0].Node))
	g.placed = pasted[0].Node
}

// askForName renames the picked node, in its wires and in the expressions that read it too.
func (g *graphEditor) askForName() {
	in, c := g.in, g.canvas
	node := c.nodeAt(in.scripts.picked)
	if node == nil || !g.isEditable() {
		return
	}
	rename := func(to string) (edit.Result, error) {
		if to == node.Title {
			return edit.Result{}, nil
		}
		return in.editing.Project.Rename(symbol.Name{Kind: symbol.Node, Owner: c.Name, Text: node.Title}, to)
	}
	in.ui.OpenPrompt(ui.Prompt{
		Title: "Rename the node " + node.Title, Text: node.Title, Action: "Rename",
		Check: func(to string) error {
			_, err := rename(to)
			return err
		},
		Do: func(to string) {
			result, err := rename(to)
			if in.applyEdit("Rename the node", result, err) {
				in.selectPath(c.File, c.NodePath(to))
			}
		},
	})
}
