package inspector

import (
	"math"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/diagram"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// picture is a diagram that has been laid out.
type picture struct {
	*diagram.Diagram
	diagram.Layout
	outline bool
	index   map[*core.Place]int              // of each node
	data    map[*core.Place][]*core.Variable // what each of a graph's nodes remembers
	outputs map[*core.Place][]string         // the outputs of each query that some node reads
	texts   [][]string                       // the lines of each edge's label
	curves  [][]flow.Vec                     // by edge
	// These find the nodes, curves and labels that are in view. In an outline, a step's box includes its note.
	boxes, arrows, captions boundsIndex
}

const (
	lineHeight = 17.0
	boxPadding = 9.0
	indent     = 22.0
	// The widest text of a step in an outline, of a state, of a graph's node and of an arrow.
	stepWidth, stateWidth, nodeWidth, labelWidth = 440.0, 270.0, 150.0, 170.0
)

func (in *Inspector) newPicture(script *core.Script) *picture {
	font := in.ui.Font
	p := &picture{outline: script.Kind == flow.KindTree || script.Kind == flow.KindSequence || in.scripts.outline, index: map[*core.Place]int{}}
	if p.outline {
		p.Diagram = diagram.Outline(script)
		p.indent(font)
	} else {
		p.Diagram = in.scripts.drafter.Draw(script)
		p.data = in.nodeVariables(script)
		p.arrange(font)
	}
	for i, node := range p.Diagram.Nodes {
		box := ui.Rect(p.Layout.Nodes[i])
		if p.outline {
			box = ui.Rect{Y: box.Y, W: box.X + box.W + stepWidth, H: box.H}
		}
		p.index[node.Place] = i
		p.boxes.add(box)
	}
	return p
}

// indent lays a tree out with one step a row, as its author wrote it.
func (p *picture) indent(font *ui.Font) {
	for i, node := range p.Diagram.Nodes {
		r := diagram.Rect{X: float64(node.Depth) * indent, Y: float64(i) * 26, W: min(font.Width(node.Title), stepWidth) + 2*boxPadding, H: 22}
		p.Layout.Nodes, p.Size = append(p.Layout.Nodes, r), flow.Vec{X: max(p.Size.X, r.X+r.W), Y: r.Y + r.H}
	}
}

// nodeVariables returns what each of a graph's nodes remembers while it runs.
func (in *Inspector) nodeVariables(script *core.Script) map[*core.Place][]*core.Variable {
	variables := map[*core.Place][]*core.Variable{}
	if live := in.liveScript(script); live != nil && live.Kind == flow.KindGraph {
		for _, v := range live.Locals.List {
			if node := in.drawnPlace(v.Place); node != nil {
				variables[node] = append(variables[node], v)
			}
		}
	}
	return variables
}

func (p *picture) arrange(font *ui.Font) {
	p.outputs = map[*core.Place][]string{}
	for _, edge := range p.Edges {
		if from := p.Diagram.Nodes[edge.From]; from.Shape == diagram.Query && !slices.Contains(p.outputs[from.Place], edge.Pin) {
			p.outputs[from.Place] = append(p.outputs[from.Place], edge.Pin)
		}
	}
	measure := func(lines []string, most float64) (size flow.Vec) {
		for _, line := range lines {
			size = flow.Vec{X: max(size.X, min(font.Width(line), most)), Y: size.Y + lineHeight}
		}
		return size
	}
	var nodes, labels []flow.Vec
	for i := range p.Diagram.Nodes {
		node, most := &p.Diagram.Nodes[i], stateWidth
		if !p.Down {
			node.Lines, most = font.Wrap(node.Lines[0], nodeWidth, 3), nodeWidth
		}
		size := measure(append([]string{node.Title}, node.Lines...), most)
		if live := len(p.data[node.Place]) + len(p.outputs[node.Place]); live > 0 {
			size = flow.Vec{X: max(size.X, nodeWidth), Y: size.Y + float64(live)*lineHeight}
		}
		if node.Shape == diagram.Rounded {
			size.X = max(size.X, min(font.Width(node.Title), most)+font.Width("  00.0s, 00.0s left"))
		}
		nodes = append(nodes, flow.Vec{X: size.X + 2*boxPadding, Y: size.Y + 8})
	}
	for _, edge := range p.Edges {
		var lines []string
		if edge.Label != "" {
			lines = font.Wrap(edge.Label, labelWidth, 3)
		}
		size := measure(lines, labelWidth)
		if lines != nil {
			size.X += 8
		}
		p.texts, labels = append(p.texts, lines), append(labels, size)
	}
	p.Layout = diagram.Arrange(p.Diagram, nodes, labels)
	for i := range p.Edges {
		p.curves = append(p.curves, p.curve(i))
		p.arrows.add(ui.Bounds(p.curves[i]))
		p.captions.add(ui.Rect(p.Labels[i]))
	}
}

// curve returns the points of an edge: its route with the bends rounded, or a loop beside its node.
func (p *picture) curve(edge int) (points []flow.Vec) {
	const steps = 10
	route := p.Routes[edge]
	if route == nil {
		box, label := p.Layout.Nodes[p.Edges[edge].From], p.Labels[edge]
		for i := range steps + 1 {
			sin, cos := math.Sincos(math.Pi * float64(i) / steps)
			if p.Down {
				points = append(points, flow.Vec{X: box.X + box.W + (label.X-box.X-box.W)*sin, Y: box.Y + box.H/2 - 8*cos})
			} else {
				points = append(points, flow.Vec{X: box.X + box.W/2 - 12*cos, Y: box.Y + box.H + (label.Y-box.Y-box.H)*sin})
			}
		}
		return points
	}
	points = append(make([]flow.Vec, 0, steps*(len(route)-1)+1), route[0])
	for i, to := range route[1:] {
		from := route[i]
		for step := 1.0; step <= steps && from != to; step++ {
			along := step / steps
			across := along * along * (3 - 2*along)
			along = 1.5*along - 1.5*along*along + along*along*along
			if p.Down {
				along, across = across, along
			}
			points = append(points, flow.Vec{X: from.X + (to.X-from.X)*along, Y: from.Y + (to.Y-from.Y)*across})
		}
	}
	return points
}

// nodeOf returns the node that shows a place, or the nearest one above it.
func (p *picture) nodeOf(place *core.Place) int {
	for ; place != nil; place = place.Parent {
		if i, ok := p.index[place]; ok {
			return i
		}
	}
	return 0
}
