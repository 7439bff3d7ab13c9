package inspector

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/diagram"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// machineEditor is what the editing of a machine remembers between frames.
type machineEditor struct {
	drag    ui.Drag[machinePart]
	pointed *core.Place // what the cursor is on
	hasLeft bool        // the drag has been outside the box where it began, so it may come back for a transition to that state
}

// machinePart is a box or an arrow in a machine's picture, or neither.
type machinePart struct {
	of         *picture
	node, edge int         // or -1
	target     int         // which of its transition's targets an arrow stands for
	place      *core.Place // nil for a box such as end
}

func (in *Inspector) machinePartUnderCursor(area ui.Rect) machinePart {
	u, v := &in.ui, &in.scripts
	p := v.picture
	part := machinePart{of: p, node: -1, edge: -1}
	if !u.Over(area) {
		return part
	}
	for i := range p.boxes.visible(&v.viewport, area) {
		if u.Over(v.viewport.rect(ui.Rect(p.Layout.Nodes[i]))) {
			part.node, part.place = i, p.Diagram.Nodes[i].Place
			return part
		}
	}
	for i := range p.arrows.visible(&v.viewport, area) {
		if u.OverLine(in.arrowPoints(i)) {
			part.edge = i
		}
	}
	for i := range p.captions.visible(&v.viewport, area) {
		if u.Over(v.viewport.rect(ui.Rect(p.Labels[i]))) {
			part.edge = i
		}
	}
	if part.edge >= 0 {
		part.place = p.Edges[part.edge].Place
		for i := part.edge - 1; i >= 0 && p.Edges[i].Place == part.place; i-- {
			part.target++
		}
	}
	return part
}

// arrowPoints returns an arrow's points on the screen. They last until the next arrow is drawn.
func (in *Inspector) arrowPoints(edge int) []flow.Vec {
	v := &in.scripts
	v.points = v.points[:0]
	for _, p := range v.picture.curves[edge] {
		v.points = append(v.points, v.viewport.point(p))
	}
	return v.points
}

// startsTransitions reports whether a drag from a part makes a transition, or moves one.
func (part machinePart) startsTransitions() bool {
	return part.place != nil || part.node >= 0 && part.of.Diagram.Nodes[part.node].Title == diagram.AnyStateTitle
}

// dragTransitions adds a transition by a drag from a box, and retargets one by a drag of its arrow.
func (m machineTarget) dragTransitions(area ui.Rect, under machinePart) {
	u, v, state := &m.in.ui, &m.in.scripts, &m.in.editing.machine
	p, drag := v.picture, &state.drag
	box := func(node int) ui.Rect { return v.viewport.rect(ui.Rect(p.Layout.Nodes[node])) }
	if under.startsTransitions() {
		drag.Offer(u, area, under)
		v.viewport.pointedAt = true
	}
	carried := drag.Payload
	if !drag.Moving(u) && !drag.Dropped(u) || carried.of != p {
		return
	}
	v.viewport.manual = true
	state.hasLeft = state.hasLeft && !drag.Began(u) || under.node != carried.node || under.edge != carried.edge
	isTarget := under.node >= 0 && (p.Diagram.Nodes[under.node].Shape == diagram.Rounded || !under.startsTransitions())
	if drag.Moving(u) {
		from := drag.Start
		if carried.edge >= 0 {
			from = m.in.arrowPoints(carried.edge)[0]
		}
		u.Arrow(2, ui.Blue, from, u.Cursor)
		if isTarget && state.hasLeft {
			u.Box(box(under.node).Inset(-3, -3), 8, 0, ui.Blue, 2)
		}
		return
	}
	switch {
	case !state.hasLeft:
		m.in.selectPlace(carried.place)
	case isTarget:
		m.drop(carried, destination{name: p.Diagram.Nodes[under.node].Title})
	case under.node < 0 && u.Over(area):
		u.OpenMenu(m.otherTargets(func(to destination) { m.drop(carried, to) })...)
	}
}

// drop ends a drag on a target.
func (m machineTarget) drop(carried machinePart, to destination) {
	switch {
	case carried.edge >= 0:
		m.retarget(carried.place, carried.target, to)
	case carried.place == m.script.Place:
		m.retarget(m.transitions()[0].Place, 0, to) // the start is the first
	case carried.place == nil:
		m.offerCauses("", to)
	default:
		m.offerCauses(carried.place.Name, to)
	}
}
