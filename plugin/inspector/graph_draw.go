package inspector

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/diagram"
	"github.com/stagecraft/stagecraft/internal/editor"
	"github.com/stagecraft/stagecraft/internal/journal"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

const (
	pinRadius = 4.5
	pinReach  = 9.0 // how far outside its node a pin can be picked
	pinGrip   = 26.0
	// Below this zoom, nodes are plain boxes.
	leastDetailedZoom = 0.3
)

// graphHit is the uppermost thing under the cursor: a node, with perhaps one of its pins, or else a wire.
type graphHit struct {
	node *graphNode
	pin  editor.Pin
	wire *diagram.Edge
}

// draw draws what is in view, with the nodes that are being carried on top, and notes what the cursor is on.
func (g *graphEditor) draw(area ui.Rect) {
	u, view, c := &g.in.ui, &g.in.scripts.viewport, g.canvas
	carrying := g.move.Moving(u) || g.move.Dropped(u)
	by := g.carriedBy()
	offset := func(node *graphNode) flow.Vec {
		if carrying && g.selected[node.Title] {
			return by
		}
		return flow.Vec{}
	}
	g.hit = graphHit{}
	for i := range c.picture.arrows.visible(view, area) {
		if wire := &c.wires[i]; !carrying || !g.selected[wire.from.Title] && !g.selected[wire.to.Title] {
			from, to := wire.ends()
			g.drawWire(i, from, to)
		}
	}
	if carrying {
		for _, i := range g.carriedWires {
			from, to := c.wires[i].ends()
			from, to = plus(from, offset(c.wires[i].from)), plus(to, offset(c.wires[i].to))
			if view.rect(wireBounds(from, to)).Meets(area) {
				g.drawWire(i, from, to)
			}
		}
	}
	for i := range c.picture.boxes.visible(view, area) {
		if node := &c.nodes[i]; !carrying || !g.selected[node.Title] {
			g.drawNode(node, flow.Vec{})
		}
	}
	u.Clip(area) // what follows covers the texts so far
	if carrying {
		for _, node := range g.carried {
			g.drawNode(node, by)
		}
	}
}

// curve returns the points of a wire on the screen.
func (g *graphEditor) curve(from, to flow.Vec) []flow.Vec {
	points := g.in.ui.Wire(from, to)
	for i, point := range points {
		points[i] = g.in.scripts.viewport.point(point)
	}
	return points
}

func (g *graphEditor) drawWire(i int, from, to flow.Vec) {
	in, u, edge := g.in, &g.in.ui, &g.canvas.picture.Edges[i]
	points := g.curve(from, to)
	ink, tick := in.arrowInk(*edge)
	width := 1.8
	if u.OverLine(points) {
		g.hit.wire, width = edge, 3
	}
	if edge.Data {
		for at := 0; at+1 < len(points); at += 2 {
			u.Line(width, ink.Mix(ui.Violet, 0.5), points[at], points[at+1])
		}
		u.Head(points[len(points)-2], points[len(points)-1], 8*in.scripts.viewport.zoom, ui.Violet)
		return
	}
	if edge.Place == in.scripts.picked {
		ink, width = ui.Blue, 3
	}
	u.Line(width, ink, points...)
	in.drawTravellingEvent(points, tick)
	if g.hasBreakpoint(edge.Place) {
		u.Disc(points[len(points)/2], 4.5, ui.Red)
	}
}

func (g *graphEditor) hasBreakpoint(place *core.Place) bool {
	live := g.in.livePlace(place)
	return live != nil && journal.Breaks(live)
}

// styleOf returns how a node looks. Its step speaks for it while that has an error or waits.
func (g *graphEditor) styleOf(node *graphNode) boxStyle {
	in, steps := g.in, node.Place.Children
	if node.faulty == nil && len(steps) > 0 && in.scripts.activity.waiting[in.livePlace(steps[0])] != nil {
		return in.styleOf(steps[0])
	}
	return in.styleOf(cmp.Or(node.faulty, node.Place))
}

func (g *graphEditor) drawNode(node *graphNode, by flow.Vec) {
	in, u, view := g.in, &g.in.ui, &g.in.scripts.viewport
	box, zoom := node.box, view.zoom
	box.X, box.Y = box.X+by.X, box.Y+by.Y
	r := view.rect(box)
	if !r.Inset(-pinReach*zoom, -lineHeight*zoom).Meets(u.Area()) {
		return
	}
	style := g.styleOf(node)
	if u.Over(r) {
		g.hit = graphHit{node: node}
	}
	if g.selected[node.Title] {
		u.Box(r.Inset(-3, -3), 7*zoom, 0, ui.Blue, 1.8)
	}
	if zoom < leastDetailedZoom {
		u.Rect(r, style.edge)
		return
	}
	u.Box(r, 5*zoom, style.fill, style.edge, 1.2)
	tint := [...]ui.Ink{diagram.Box: ui.Blue, diagram.Rounded: ui.Blue, diagram.Terminal: ui.Green, diagram.Query: ui.Violet}[node.Shape]
	rows := r
	title := rows.Top(titleHeight * zoom)
	u.Box(title.Inset(1.5, 1.5), 4*zoom, ui.Panel.Mix(tint, 0.25), 0, 0)
	u.Zoomed(title.Inset(boxPadding*zoom, 0), node.Title, ui.Bright, zoom)
	u.Zoomed(ui.Rect{X: r.X, Y: r.Y + r.H, W: r.W + 40*zoom, H: lineHeight * zoom}, style.note, style.noteInk, zoom)
	u.Tooltip(r, style.note)
	if g.hasBreakpoint(node.Place) || slices.ContainsFunc(node.Place.Children, g.hasBreakpoint) {
		u.Disc(flow.Vec{X: r.X, Y: r.Y}, 5, ui.Red)
	}
	rows = rows.Inset(boxPadding*zoom, 2*zoom)
	for _, line := range node.Lines {
		u.Zoomed(rows.Top(lineHeight*zoom), line, ui.Bright.Mix(ui.Dim, 0.3), zoom)
	}
	for i := range max(len(node.left), len(node.right)) {
		row := rows.Top(lineHeight * zoom)
		if i < len(node.left) {
			g.drawPin(node, node.left[i], by, &row)
		}
		if i < len(node.right) {
			g.drawPin(node, node.right[i], by, &row)
		}
	}
	variables := g.canvas.picture.data[node.Place]
	if run := in.scripts.activity.run; run != nil {
		for _, variable := range variables[:min(len(variables), node.variables)] {
			value := in.format(*in.engine.Slot(in.engine.Threads.At(run.Root), variable))
			u.Zoomed(rows.Top(lineHeight*zoom), u.Join(variable.Name, " = ", value), ui.Blue, zoom)
		}
	}
}

// drawPin draws a pin, and takes its label off one end of a row. While a wire is dragged, pins that cannot take it fade.
func (g *graphEditor) drawPin(node *graphNode, pin editor.Pin, by flow.Vec, row *ui.Rect) {
	in, u, view := g.in, &g.in.ui, &g.in.scripts.viewport
	at, zoom := view.point(plus(node.pinPoint(pin), by)), view.zoom
	label, ink := pin.Name, ui.Dim
	if pin.Kind == editor.ValuePin {
		ink = ui.Violet
		if pulled, known := in.scripts.activity.pulled[output{in.livePlace(node.Place), pin.Name}]; known {
			label = u.Join(label, " = ", in.format(pulled.value))
		}
	}
	if from := g.wire.Payload; g.wire.Moving(u) && pin != from && (from.Kind == editor.ValuePin || pin.Kind != from.Opposite()) {
		ink = ink.Mix(ui.Panel, 0.65)
	}
	width := (u.Font.Width(label) + 1) * zoom
	grip := ui.Rect{X: at.X - pinReach*zoom, Y: row.Y, W: (pinReach + pinGrip) * zoom, H: row.H}
	if pin.Kind == editor.InputPin {
		u.Zoomed(row.Left(min(width, row.W*0.6)), label, ink, zoom)
	} else {
		grip.X = at.X - pinGrip*zoom
		u.Zoomed(row.Right(min(width, row.W)), label, ink, zoom)
	}
	radius := pinRadius * zoom
	if u.Over(grip) {
		g.hit, radius = graphHit{node: node, pin: pin}, radius*1.4
	}
	u.Disc(at, radius, ink)
	if !node.wired[pin] {
		u.Disc(at, radius-1.5*zoom, ui.Backdrop)
	}
}

// frame pans and zooms. Until the user takes over, it keeps the selected or the active node in view.
func (g *graphEditor) frame(area ui.Rect) {
	in, u, v, c := g.in, &g.in.ui, &g.in.scripts, g.canvas
	view := &v.viewport
	view.panAndZoom(u, area, 2.5)
	if pan := u.Pan(area); pan != (flow.Vec{}) {
		view.origin, view.manual = plus(view.origin, pan), true
	}
	if view.fitAsked || !view.manual && !view.pointedAt || view.zoom == 0 {
		var focus flow.Vec
		if node := c.nodeAt(cmp.Or(v.picked, in.drawnPlace(cmp.Or(v.activity.focus, v.activity.failure.Place)))); node != nil {
			focus = plus(node.box.Centre(), flow.Vec{X: -c.bounds.X, Y: -c.bounds.Y})
		}
		view.manual = view.manual && view.zoom != 0
		view.autoFrame(area, flow.Vec{X: c.bounds.W, Y: c.bounds.H}, focus, false)
		view.origin = plus(view.origin, flow.Vec{X: -c.bounds.X * view.zoom, Y: -c.bounds.Y * view.zoom})
	}
	view.pointedAt = u.Over(area)
	view.manual = view.manual || u.PressedIn(area)
}

// unproject returns the point of the graph that is at a point of the screen.
func (g *graphEditor) unproject(p flow.Vec) flow.Vec {
	view := &g.in.scripts.viewport
	return flow.Vec{X: (p.X - view.origin.X) / view.zoom, Y: (p.Y - view.origin.Y) / view.zoom}
}
