package host

import (
	"slices"

	"github.com/jakecoffman/cp/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// following is what it takes to follow the bodies.
type following struct {
	watched         []*body // all but the static bodies that only the stage can move
	readings        [64]reading
	transformsKnown bool

	// While contacts are wanted: the bodies that touched anything at the start of the tick, and those watched since.
	pressed                      []*body
	pressedKnown, contactsWanted bool

	recasts, strides []flow.EntityID // whose Body components, and whose own positions, have yet to be written
}

// reading is what a body is like now.
type reading struct {
	pose     sense.Pose
	velocity sense.Vec
	cpType   uint8
}

// followBodies reads the bodies, and copies their poses to the field and to their entities' components.
// Most of that is waiting for the cache, and short loops let the processor fetch several bodies at once.
func (h *Host) followBodies() {
	h.pressed, h.pressedKnown = h.pressed[:0], h.contactsWanted
	if len(h.watched) == 0 {
		return
	}
	if !h.transformsKnown {
		h.findTransforms()
	}
	for bodies := range slices.Chunk(h.watched, len(h.readings)) {
		readings := h.readings[:len(bodies)]
		readBodies(bodies, readings)
		h.followShapes(bodies, readings)
		h.followPoses(bodies, readings)
	}
	// The game's code has waited until now, since it may add bodies or take them away.
	for _, id := range h.recasts {
		h.finish(id)
	}
	for _, id := range h.strides {
		if entity, ok := h.Entity(id); ok && h.bodyOf(id) != nil {
			h.publish(id, entity, h.bodyOf(id).pose)
		}
	}
	h.recasts, h.strides = h.recasts[:0], h.strides[:0]
}

func readBodies(bodies []*body, readings []reading) {
	for i, b := range bodies {
		r, body := &readings[i], b.Body
		r.pose.At, r.pose.Angle, r.velocity, r.cpType = body.Position(), body.Angle(), body.Velocity(), uint8(body.GetType())
	}
}

// followShapes finds the bodies whose kind or shapes the game has changed, and those that touch anything.
func (h *Host) followShapes(bodies []*body, readings []reading) {
	for i, b := range bodies {
		if readings[i].cpType != b.cpType || !b.shapes.Of(b.Body) {
			h.recastBody(b)
			h.recasts = append(h.recasts, b.id)
		}
		if h.pressedKnown && b.kind == flow.Dynamic {
			touches := false
			if b.EachArbiter(func(*cp.Arbiter) { touches = true }); touches {
				h.pressed = append(h.pressed, b)
			}
		}
	}
}

func (h *Host) followPoses(bodies []*body, readings []reading) {
	limit := h.Engine.Program.Settings.TeleportDistance
	for i, b := range bodies {
		r := &readings[i]
		pose, before := sense.Pose{At: r.pose.At, Angle: level(r.pose.Angle)}, b.velocity
		if b.velocity = r.velocity; b.transform != nil {
			*b.transform = transformOf(pose)
		}
		switch {
		case pose == b.pose:
		case b.actor != 0 && near(b.pose, pose, limit):
			b.pose = pose
			h.field.Move(sense.Actor, b.actor, pose)
		default:
			h.followBody(b, pose, before)
		}
	}
}

// followBody follows any move of a body. It then notes whether the next needs as much.
func (h *Host) followBody(b *body, to sense.Pose, velocity sense.Vec) {
	index := core.Index(b.id)
	if h.records[index].flags&flagLost != 0 {
		return
	}
	h.relocateBody(b, to, h.jumped(b.pose, to, velocity) && h.jumped(b.pose, to, b.velocity))
	if b.made && h.GetPosition != nil {
		if h.records[index].flags&flagOwnPlace != 0 {
			h.strides = append(h.strides, b.id)
		}
	} else if proxies := dense.Get(h.proxies, index); proxies[sense.Volume] == 0 && b.solid == (sense.Solid{}) {
		b.actor = proxies[sense.Actor]
	}
}

// findTransforms notes where arche keeps the bodies' Transforms, which holds until the listener says otherwise.
func (h *Host) findTransforms() {
	h.transformsKnown = h.listener.installed
	for _, b := range h.watched {
		b.transform = nil
		if rec := &h.records[core.Index(b.id)]; rec.flags&flagLost == 0 && h.world.Alive(rec.entity) {
			b.transform = h.transform(rec.entity)
			// The listener goes by this component, which the game may have taken away.
			h.transformsKnown = h.transformsKnown && h.world.HasUnchecked(rec.entity, h.ids.body)
		}
	}
}

// followFully has the next move of an entity's body followed in full.
func (h *Host) followFully(index int32) {
	if b := dense.Get(h.places, index).body; b != nil {
		b.actor = 0
	}
}
