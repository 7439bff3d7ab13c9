package inspector

import (
	"fmt"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/editor"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// pickUp lists the selected nodes and their wires, so that a frame of a drag need not look at the others.
func (g *graphEditor) pickUp() {
	g.carried, g.carriedWires = g.selection(), nil
	for _, node := range g.carried {
		g.carriedWires = append(g.carriedWires, node.wires...)
	}
	slices.Sort(g.carriedWires)
	g.carriedWires = slices.Compact(g.carriedWires)
}

// carriedBy returns how far the nodes have been dragged, in steps of the grid.
func (g *graphEditor) carriedBy() flow.Vec {
	by, zoom := g.move.Offset(&g.in.ui), g.in.scripts.viewport.zoom
	return snapped(flow.Vec{X: by.X / zoom, Y: by.Y / zoom})
}

// finishDrags lets a drag begin on what the cursor is on, shows it while it lasts, and makes its edit when it ends.
func (g *graphEditor) finishDrags() {
	u, view := &g.in.ui, &g.in.scripts.viewport
	if g.hit.pin.Kind != 0 {
		g.wire.Offer(u, g.area, g.hit.pin)
	} else if g.hit.node != nil {
		g.move.Offer(u, g.area, g.hit.node.Title)
	}
	if band, done := g.band.Select(u, g.area); done {
		g.selectNodes(func(node *graphNode) bool {
			return view.rect(node.box).Meets(band) || u.Shift && g.selected[node.Title]
		})
	}
	if g.move.Dropped(u) && g.carriedBy() != (flow.Vec{}) {
		g.putDown(g.carriedBy())
	}
	if g.wire.Moving(u) {
		g.drawLooseWire()
	} else if g.wire.Dropped(u) && u.Over(g.area) {
		g.dropWire()
	}
}

// putDown writes the positions of the carried nodes, and of those that would otherwise move because of them.
func (g *graphEditor) putDown(by flow.Vec) {
	var positions []flow.NodePosition
	for i := range g.canvas.nodes {
		node := &g.canvas.nodes[i]
		before := node.box // as the carried nodes see it
		before.X, before.Y = before.X-by.X, before.Y-by.Y
		covered := !node.kept && slices.ContainsFunc(g.carried, func(carried *graphNode) bool { return carried.box.Meets(before) })
		if g.selected[node.Title] {
			positions = append(positions, node.position(by))
		} else if covered || node.displaced {
			positions = append(positions, node.position(flow.Vec{}))
		}
	}
	if g.change("Move", func(d *edit.Document) error { return g.canvas.SetPositions(d, positions) }) {
		g.placed = g.move.Payload
	}
}

// wireEnd returns the pin that the dragged wire would be joined to on the node under the cursor, or why there is none.
func (g *graphEditor) wireEnd() (editor.Pin, error) {
	from, to := g.wire.Payload, g.hit.pin
	if to.Kind == 0 {
		to = editor.UsualPin(g.canvas.Script, g.hit.node.Title, from.Opposite())
	}
	switch {
	case to.Kind != 0:
		return to, g.canvas.CheckWire(from, to)
	case from.Kind == editor.InputPin:
		return to, fmt.Errorf("no events leave %s", g.hit.node.Title)
	}
	return to, fmt.Errorf("%s takes no events", g.hit.node.Title)
}

// isBackAtStart reports whether the dragged wire is where it began, which calls it off.
func (g *graphEditor) isBackAtStart() bool {
	from, hit := g.wire.Payload, g.hit
	return hit.pin == from || hit.node != nil && hit.node.Title == from.Node && (hit.pin.Kind == 0 || from.Kind == editor.ValuePin)
}

func (g *graphEditor) drawLooseWire() {
	u, pin := &g.in.ui, g.wire.Payload
	node := g.canvas.byName[pin.Node]
	if node == nil {
		return // it has gone from the file during the drag
	}
	from, to, ink := node.pinPoint(pin), g.unproject(u.Cursor), ui.Bright
	if pin.Kind == editor.ValuePin {
		ink = ui.Violet
	} else if g.hit.node != nil && !g.isBackAtStart() {
		if g.hit != g.checked.hit || g.wire.Began(u) {
			g.checked.hit = g.hit
			g.checked.end, g.checked.refusal = g.wireEnd()
		}
		if g.checked.refusal != nil {
			ink = ui.Red
			u.Explain(g.checked.refusal.Error())
		} else {
			to, ink = g.hit.node.pinPoint(g.checked.end), ui.Green
		}
	} else {
		g.checked.hit = graphHit{}
	}
	if pin.Kind == editor.InputPin {
		from, to = to, from
	}
	u.Line(2.4, ink, g.curve(from, to)...)
}

func (g *graphEditor) dropWire() {
	in, from := g.in, g.wire.Payload
	switch {
	case g.isBackAtStart():
	case g.hit.node == nil:
		corner := plus(g.unproject(in.ui.Cursor), flow.Vec{Y: -titleHeight - 1.5*lineHeight})
		if from.Kind == editor.InputPin {
			corner.X -= graphNodeWidth
		}
		g.offerNodes(from, corner)
	case from.Kind == editor.ValuePin:
		g.offerReaders(from, g.hit.node.Title)
	default:
		to, err := g.wireEnd()
		if in.succeeded(err) {
			g.connect(from, to)
		}
	}
}

func (g *graphEditor) connect(a, b editor.Pin) {
	if !g.isEditable() {
		return
	}
	session, c := g.in.editing, g.canvas
	result, err := session.UnlessMistaken(session.Prepare(c.File, editor.InOrder(func(d *edit.Document) error { return c.Connect(d, a, b) }, c.holdStill)))
	g.in.applyEdit("Add a wire", result, err)
}

// offerReaders asks which field of a node is to read a value.
func (g *graphEditor) offerReaders(value editor.Pin, node string) {
	if !g.isEditable() {
		return
	}
	in, c := g.in, g.canvas
	var choices []ui.Choice
	for _, field := range c.Readers(node, in.gameActions()) {
		choices = append(choices, ui.Choice{Label: field.Key + ": " + value.String(), Do: func() {
			result, err := in.editing.Read(c.Graph, value, node, field, c.holdStill)
			if in.applyEdit("Read "+value.String(), result, err) {
				in.selectPath(c.File, c.NodePath(node))
			}
		}})
	}
	if len(choices) == 0 {
		in.succeeded(fmt.Errorf("%s has no field that could read a value", node))
		return
	}
	in.ui.OpenMenu(choices...)
}
