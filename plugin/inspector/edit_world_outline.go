package inspector

import (
	"math"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/editor"
	"github.com/stagecraft/stagecraft/internal/exact"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// boxSides are where a box has handles: its corners in order, and then the middles of its edges.
var boxSides = [...]flow.Vec{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}, {Y: -1}, {X: 1}, {Y: 1}, {X: -1}}

// onBox returns the point of a box's outline at one of boxSides.
func onBox(box, side flow.Vec) flow.Vec {
	return flow.Vec{X: side.X * box.X / 2, Y: side.Y * box.Y / 2}
}

// inWorld converts a point from an entity's own coordinates.
func inWorld(pose core.Pose, local flow.Vec) flow.Vec {
	return plus(pose.At, turned(local, pose.Rotation))
}

// cursorFrom returns the snapped cursor in an entity's own coordinates.
func (in *Inspector) cursorFrom(pose core.Pose) flow.Vec {
	if pose.Rotation == 0 && in.ui.Ctrl {
		return tidy(minus(in.snapPoint(in.cursorInWorld()), pose.At)) // on the grid that shows
	}
	return in.snapPoint(turned(minus(in.cursorInWorld(), pose.At), -pose.Rotation))
}

// showOutline draws an entity's outline, and its lever. It sets the grip if the cursor is on that.
func (in *Inspector) showOutline(id flow.EntityID, p editor.Placement, grip *entityGrip) {
	s, shape, reach := &in.world.sketch, p.Outline, 0.0
	add := func(local flow.Vec) {
		reach = max(reach, local.X)
		s.extend(inWorld(p.Pose, local))
	}
	s.line(1.5, ui.Bright)
	switch {
	case shape.Circle != 0:
		for degrees := 0.0; degrees <= 360; degrees += 7.5 {
			add(turned(flow.Vec{X: shape.Circle}, degrees))
		}
	case shape.Box != flow.Vec{}:
		for corner := range 5 {
			add(onBox(shape.Box, boxSides[corner%4]))
		}
	default:
		for _, point := range editor.Points(shape) {
			add(point)
		}
		if len(shape.Polygon) > 0 {
			add(shape.Polygon[0])
		}
	}
	if in.addHandle(handle{at: p.At, shape: ringHandle, ink: ui.Bright}) {
		*grip = entityGrip{entity: id}
	}
	if in.addLever(p.At, p.Rotation, reach) {
		*grip = entityGrip{entity: id, part: gripLever}
	}
}

// showPlacement is showOutline with the handles that change the outline.
func (in *Inspector) showPlacement(id flow.EntityID, p editor.Placement, grip *entityGrip) {
	in.showOutline(id, p, grip)
	shape, zoom := p.Outline, in.world.zoom()
	offer := func(local flow.Vec, kind handleShape, g entityGrip) {
		// A handle that covered the middle of a small entity would leave nothing to move it by.
		if g.part == gripSize && distance(local, flow.Vec{})*zoom < 1.5*handleReach {
			return
		}
		if in.addHandle(handle{at: inWorld(p.Pose, local), shape: kind, ink: ui.Blue}) {
			g.entity = id
			*grip = g
		}
	}
	points := editor.Points(shape)
	switch {
	case shape.Circle != 0:
		for _, side := range boxSides[4:] {
			offer(onBox(flow.Vec{X: 2 * shape.Circle, Y: 2 * shape.Circle}, side), squareHandle, entityGrip{part: gripSize})
		}
	case shape.Box != flow.Vec{}:
		for _, side := range boxSides {
			offer(onBox(shape.Box, side), squareHandle, entityGrip{part: gripSize, side: side})
		}
	}
	for i, point := range points {
		if next := points[(i+1)%len(points)]; (i+1 < len(points) || shape.Polygon != nil) && distance(point, next)*zoom > 4*handleReach {
			offer(flow.Vec{X: (point.X + next.X) / 2, Y: (point.Y + next.Y) / 2}, hollowHandle, entityGrip{part: gripNewPoint, point: i + 1})
		}
	}
	for i, point := range points {
		offer(point, squareHandle, entityGrip{part: gripPoint, point: i})
	}
}

// resized returns a placement with its circle, or a side of its box, at the cursor.
func (in *Inspector) resized(p editor.Placement, side flow.Vec, keepCentre bool) editor.Placement {
	u, shape := &in.ui, &p.Outline
	least := in.world.gridCell() / 4
	if shape.Circle != 0 {
		shape.Circle = max(in.snapLength(distance(in.cursorInWorld(), p.At)), least)
		u.Explain(u.Join("radius ", u.Decimal(shape.Circle, 'f', -1)))
		return p
	}
	along := func(side, size, cursor float64) (newSize, shift float64) {
		switch {
		case side == 0:
			return size, 0
		case keepCentre:
			return max(2*math.Abs(cursor), least), 0
		}
		newSize = max(side*cursor+size/2, least)
		return newSize, side * (newSize - size) / 2
	}
	var shift flow.Vec
	cursor := in.cursorFrom(p.Pose)
	shape.Box.X, shift.X = along(side.X, shape.Box.X, cursor.X)
	shape.Box.Y, shift.Y = along(side.Y, shape.Box.Y, cursor.Y)
	shape.Box = tidy(shape.Box)
	if shift != (flow.Vec{}) {
		p.At = tidy(inWorld(p.Pose, shift))
	}
	u.Explain(in.pointText(shape.Box))
	return p
}

// tidy drops the digits that arithmetic adds to a point, and that nobody would write.
func tidy(p flow.Vec) flow.Vec { return flow.Vec{X: exact.Round(p.X, 3), Y: exact.Round(p.Y, 3)} }
