package host

import (
	"math"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/physics"
)

// TakeActorShapes is for a host with no physics that has been given another's state. An entity to which the game has
// given a body there enters volumes here with that body's shape.
func (h *Host) TakeActorShapes(from *Host) {
	for _, rec := range from.roster.records {
		b := from.movingBody(rec.id)
		if b == nil || len(b.Shape()) == 0 || h.roster.find(rec.id) == nil {
			continue
		}
		if b.made && from.Engine.Program.Templates[rec.template].Spec.Body != nil {
			continue // it has its declared shape here
		}
		parts := *h.placements.of(rec.id).Parts
		parts.HasActor, parts.Actor.Shape = true, h.Shape(shapeAround(b.Shape()))
		h.setParts(rec.id, &parts)
		h.updateSensors(rec.id)
	}
}

// shapeAround returns the shape of a body's only piece, or else the box around all of them.
func shapeAround(pieces []physics.Piece) flow.Shape {
	if first := pieces[0]; len(pieces) == 1 && len(first.Corners) > 2 {
		return flow.Shape{Polygon: first.Corners, Radius: first.Radius}
	} else if len(pieces) == 1 {
		return flow.Shape{Segment: []flow.Vec{first.Corners[0], first.Corners[len(first.Corners)-1]}, Radius: first.Radius}
	}
	left, top, right, bottom := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	for _, piece := range pieces {
		for _, corner := range piece.Corners {
			left, right = min(left, corner.X-piece.Radius), max(right, corner.X+piece.Radius)
			top, bottom = min(top, corner.Y-piece.Radius), max(bottom, corner.Y+piece.Radius)
		}
	}
	return flow.Shape{Polygon: []flow.Vec{{X: left, Y: top}, {X: right, Y: top}, {X: right, Y: bottom}, {X: left, Y: bottom}}}
}
