package inspector

import (
	"math"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/diagram"
	"github.com/stagecraft/stagecraft/internal/editor"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// graphCanvas is a graph that is laid out for editing, with the pins of its nodes. It lasts as long as its picture.
type graphCanvas struct {
	editor.Graph
	picture *picture
	nodes   []graphNode // as in the picture
	wires   []graphWire // by the picture's edges
	byName  map[string]*graphNode
	bounds  ui.Rect
	broken  []flow.Wire // those that cannot be drawn
}

// graphNode is a box with a row for its name, some for what it does, some for its pins and some for what it remembers.
type graphNode struct {
	diagram.Node
	box         ui.Rect
	left, right []editor.Pin // inputs; outputs and then values
	wired       map[editor.Pin]bool
	wires       []int
	faulty      *core.Place // the first place within it that has an error, or nil
	variables   int         // how many rows it has for them
	// kept is set if the file has its position, and displaced if it had to give way to such a node.
	kept, displaced bool
}

// graphWire is a wire, or the line from a value to a node that reads it, whose toPin is then zero.
type graphWire struct {
	from, to       *graphNode
	fromPin, toPin editor.Pin
}

const (
	graphNodeWidth = 156.0
	titleHeight    = 22.0
	gridSize       = 10.0
	wireRoom       = 16.0 // that each wire gets between two columns of nodes, beside the usual gaps
)

func (in *Inspector) newGraphCanvas(script *core.Script) *graphCanvas {
	c := &graphCanvas{Graph: editor.Graph{Graph: &flow.Graph{}, Script: script}, byName: map[string]*graphNode{}}
	graphs := in.editing.draft.Project.Graphs
	if at := slices.IndexFunc(graphs, func(g flow.Graph) bool { return g.Name == script.Name }); at >= 0 {
		c.Graph.Graph = &graphs[at]
	}
	if path, inFile := in.pathOf(script.Place); inFile {
		c.File, c.Path = script.Place.Pos.File, path
	}
	c.picture = &picture{Diagram: in.scripts.drafter.Draw(script), index: map[*core.Place]int{}, data: in.nodeVariables(script)}
	c.broken = c.BrokenWires()
	c.addNodes(in.ui.Font)
	for place := range script.Place.All {
		if node := c.nodeAt(place); node != nil && node.faulty == nil && in.errorAt(place) != "" {
			node.faulty = place
		}
	}
	c.addWires()
	c.arrange()
	return c
}

func (c *graphCanvas) addNodes(font *ui.Font) {
	variables := map[*core.Place]int{}
	for _, variable := range c.Script.Locals.List {
		variables[variable.Place]++
	}
	pinsOf := func(node string, kind editor.PinKind, names []string) (pins []editor.Pin) {
		for _, name := range names {
			pins = append(pins, editor.Pin{Node: node, Name: name, Kind: kind})
		}
		return pins
	}
	c.nodes = make([]graphNode, len(c.picture.Diagram.Nodes))
	for i, drawn := range c.picture.Diagram.Nodes {
		node, pins := &c.nodes[i], c.Script.Pins(drawn.Title)
		*node = graphNode{Node: drawn, wired: map[editor.Pin]bool{}, variables: variables[drawn.Place]}
		node.Lines = font.Wrap(drawn.Lines[0], graphNodeWidth-2*boxPadding, 3)
		node.left = pinsOf(drawn.Title, editor.InputPin, pins.Inputs)
		node.right = slices.Concat(pinsOf(drawn.Title, editor.OutputPin, pins.Outputs), pinsOf(drawn.Title, editor.ValuePin, pins.Values))
		rows := len(node.Lines) + max(len(node.left), len(node.right)) + node.variables
		node.box = ui.Rect{W: graphNodeWidth, H: titleHeight + float64(rows)*lineHeight + 6}
		c.byName[drawn.Title], c.picture.index[drawn.Place] = node, i
	}
}

func (c *graphCanvas) addWires() {
	for i, edge := range c.picture.Edges {
		arrow, wire := c.Script.Arrows[i], graphWire{from: &c.nodes[edge.From], to: &c.nodes[edge.To]}
		wire.fromPin = editor.Pin{Node: wire.from.Title, Name: arrow.FromPin, Kind: editor.ValuePin}
		if !edge.Data {
			wire.fromPin.Kind, wire.toPin = editor.OutputPin, editor.Pin{Node: wire.to.Title, Name: arrow.ToPin, Kind: editor.InputPin}
		}
		wire.from.wired[wire.fromPin], wire.to.wired[wire.toPin] = true, true
		wire.from.wires, wire.to.wires = append(wire.from.wires, i), append(wire.to.wires, i)
		c.wires = append(c.wires, wire)
	}
}

// arrange puts each node where the file says, or else where the automatic layout has it. That layout does not depend
// on the file's positions, so moving one node moves no other.
func (c *graphCanvas) arrange() {
	if len(c.nodes) == 0 {
		return
	}
	sizes, gaps := make([]flow.Vec, len(c.nodes)), slices.Repeat([]flow.Vec{{X: wireRoom}}, len(c.wires))
	for i := range c.nodes {
		sizes[i] = flow.Vec{X: c.nodes[i].box.W, Y: c.nodes[i].box.H}
	}
	for i, box := range diagram.Arrange(c.picture.Diagram, sizes, gaps).Nodes {
		c.nodes[i].moveTo(snapped(flow.Vec{X: box.X, Y: box.Y}))
	}
	var kept []ui.Rect
	for _, position := range c.Layout {
		if node := c.byName[position.Node]; node != nil {
			node.moveTo(position.At)
			node.kept, kept = true, append(kept, node.box)
		}
	}
	c.measure()
	spare := flow.Vec{X: c.bounds.X, Y: c.bounds.Y + c.bounds.H + 3*gridSize}
	for i := range c.nodes {
		if node := &c.nodes[i]; !node.kept && slices.ContainsFunc(kept, node.box.Meets) {
			node.moveTo(snapped(spare))
			node.displaced = true
			spare.X += graphNodeWidth + 5*gridSize
		}
	}
	c.measure()
	for i := range c.nodes {
		c.picture.boxes.add(c.nodes[i].box.Inset(-pinReach, -lineHeight))
	}
	for _, wire := range c.wires {
		c.picture.arrows.add(wireBounds(wire.ends()))
	}
}

func (c *graphCanvas) measure() {
	var corners []flow.Vec
	for i := range c.nodes {
		box := c.nodes[i].box
		corners = append(corners, flow.Vec{X: box.X, Y: box.Y}, flow.Vec{X: box.X + box.W, Y: box.Y + box.H})
	}
	c.bounds = ui.Bounds(corners)
}

// nodeAt returns the node that a place is or is within, or nil.
func (c *graphCanvas) nodeAt(place *core.Place) *graphNode {
	for ; place != nil && place.Script == c.Script; place = place.Parent {
		if place.Kind == "node" {
			return c.byName[place.Name]
		}
	}
	return nil
}

func snapped(p flow.Vec) flow.Vec {
	// Adding zero turns a negative zero into one that is written without a sign.
	return flow.Vec{X: math.Round(p.X/gridSize)*gridSize + 0, Y: math.Round(p.Y/gridSize)*gridSize + 0}
}

func (n *graphNode) moveTo(corner flow.Vec) { n.box.X, n.box.Y = corner.X, corner.Y }

// position returns where the node would stand after a move.
func (n *graphNode) position(by flow.Vec) flow.NodePosition {
	return flow.NodePosition{Node: n.Title, At: plus(flow.Vec{X: n.box.X, Y: n.box.Y}, by)}
}

// pinPoint returns where a pin is. For the zero Pin that is beside what the node does, where values arrive.
func (n *graphNode) pinPoint(pin editor.Pin) flow.Vec {
	x, row := n.box.X, 0
	switch pin.Kind {
	case editor.InputPin:
		row = len(n.Lines) + slices.Index(n.left, pin)
	case editor.OutputPin, editor.ValuePin:
		x, row = x+n.box.W, len(n.Lines)+slices.Index(n.right, pin)
	}
	return flow.Vec{X: x, Y: n.box.Y + titleHeight + 2 + (float64(row)+0.5)*lineHeight}
}

func (w graphWire) ends() (from, to flow.Vec) {
	return w.from.pinPoint(w.fromPin), w.to.pinPoint(w.toPin)
}

// wireBounds returns an area that holds a wire's curve, which swings out where it leads backwards.
func wireBounds(from, to flow.Vec) ui.Rect {
	return ui.Bounds([]flow.Vec{from, to}).Inset(-40, -4)
}
