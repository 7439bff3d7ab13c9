package host

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// Parts are what makes an entity sense or be sensed. One that it lacks is zero. Saves hold them, with texts and
// outlines as handles of the Catalog.
type Parts struct {
	Actor        Actor
	Volume       Volume
	Interactable Interactable

	HasActor, HasVolume, HasInteractable bool
}

// noParts is shared by all entities that have a place and nothing else.
var noParts Parts

// Actor lets an entity enter volumes. The shapes of a body override it.
type Actor struct{ Shape Shape }

// Volume is an area that tells who enters and leaves it.
type Volume struct {
	Shape Shape
	Tag   Text // if set, only actors with this tag count
}

// Interactable can be used by an actor whose position is within its range.
type Interactable struct {
	Range  float64 // 0 stands for DefaultRange
	Prompt Text
}

// DefaultRange is the range of an Interactable that gives none.
const DefaultRange = 32

// reach returns the range that an Interactable's Range stands for.
func reach(given float64) float64 {
	if given == 0 {
		return DefaultRange
	}
	return given
}

// Shape is a box grown on all sides by Radius, or else an Outline.
type Shape struct {
	Size    flow.Vec
	Radius  float64
	Outline Outline
}

// Text is the handle of a string. Zero is the empty string.
type Text uint32

// Outline is the handle of a polygon or a line. Zero is none.
type Outline uint32

// sensed returns the shape with which an entity is on one side of the sensors, if it is.
func (p *Parts) sensed(side sense.Side) (Volume, bool) {
	if side == sense.Actor {
		return Volume{Shape: p.Actor.Shape}, p.HasActor
	}
	return p.Volume, p.HasVolume
}

// empty reports whether there are no parts.
func (p *Parts) empty() bool { return !p.HasActor && !p.HasVolume && !p.HasInteractable }

// fill takes from other the parts that p lacks.
func (p *Parts) fill(other *Parts) {
	if !p.HasActor {
		p.Actor, p.HasActor = other.Actor, other.HasActor
	}
	if !p.HasVolume {
		p.Volume, p.HasVolume = other.Volume, other.HasVolume
	}
	if !p.HasInteractable {
		p.Interactable, p.HasInteractable = other.Interactable, other.HasInteractable
	}
}

// declaredParts returns the parts that an entity has unless the game changes them.
func (h *Host) declaredParts(id flow.EntityID) *Parts {
	rec := h.roster.find(id)
	return h.declared(rec.template).partsFor(rec, h.body(id))
}

// partsFor returns the declared parts of an entity with a body, which may be nil.
func (d *declaration) partsFor(rec *record, b *body) *Parts {
	if rec.is(flagExternal) && b == nil {
		return &d.bodiless
	}
	return &d.parts
}

// noteParts takes parts into an entity's placement. Those that are as declared are shared.
func (h *Host) noteParts(id flow.EntityID, parts *Parts) {
	if declared := h.declaredParts(id); *parts == *declared {
		h.placements.setParts(id, declared)
	} else {
		h.placements.setOwnParts(id, parts)
	}
	h.markStale(id)
}

// setParts gives an entity exactly these parts, in the world too.
func (h *Host) setParts(id flow.EntityID, parts *Parts) {
	h.noteParts(id, parts)
	if h.Present(id) {
		h.world.SetParts(id, h.Placement(id).Parts)
	}
}
