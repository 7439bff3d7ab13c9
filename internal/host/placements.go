package host

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// Placement is where an entity was, and which parts it had, when the host last read or wrote them.
// A World compares its entities with these to find what the game has edited.
type Placement struct {
	Pose  sense.Pose
	Parts *Parts // nil if the entity has never had a place; they may be shared, and only the host changes them
}

// placeExtra is the rest of what the host knows of a place. It lies apart so that a search for edits reads less memory.
type placeExtra struct {
	body         *body
	ownParts     *Parts // the memory for parts that are not as declared
	interactable int32  // 1 + its position in placements.interactables
	unwritten    bool   // the pose has yet to reach the world
	inWorld      bool   // the world has been seen to hold the pose, or some of it
}

// placements has each entity's Placement, by the index of its id, as far as any entity has needed one.
type placements struct {
	list   []Placement
	extras []placeExtra

	actors, volumes int // how many have those parts
	interactables   []flow.EntityID
}

var (
	noPlacement Placement
	noExtra     placeExtra
)

// Placement returns what the host knows of an entity's place, for reading only.
func (h *Host) Placement(id flow.EntityID) *Placement {
	return dense.Peek(h.placements.list, core.Index(id), &noPlacement)
}

// Placements are those of all entities, for a loop that reads many.
type Placements []Placement

// Placements returns them all. They last until the host is next called.
func (h *Host) Placements() Placements { return h.placements.list }

// Find returns an entity's placement, or nil if it has never had a place.
func (p Placements) Find(id flow.EntityID) *Placement {
	if index := uint(core.Index(id)); index < uint(len(p)) && p[index].Parts != nil {
		return &p[index]
	}
	return nil
}

// CountSensed returns how many placements have an Actor, and how many a Volume.
func (h *Host) CountSensed() (actors, volumes int) { return h.placements.actors, h.placements.volumes }

// Interactables lists the entities whose placements have an Interactable. The list changes with them.
func (h *Host) Interactables() []flow.EntityID { return h.placements.interactables }

// of returns an entity's placement, which it makes if need be. The pointer does not outlast a call of the game's code.
func (p *placements) of(id flow.EntityID) *Placement {
	placement := dense.At(&p.list, core.Index(id))
	if placement.Parts == nil {
		placement.Parts = &noParts
		dense.At(&p.extras, core.Index(id))
	}
	return placement
}

// extra is of for the rest of a place, and peek reads that without making one.
func (p *placements) extra(id flow.EntityID) *placeExtra {
	p.of(id)
	return &p.extras[core.Index(id)]
}

func (p *placements) peek(id flow.EntityID) *placeExtra {
	return dense.Peek(p.extras, core.Index(id), &noExtra)
}

func (p *placements) clear(id flow.EntityID) {
	p.setParts(id, &noParts)
	index := core.Index(id)
	p.list[index], p.extras[index] = Placement{}, placeExtra{ownParts: p.extras[index].ownParts}
}

// setParts makes a placement refer to parts that never change.
func (p *placements) setParts(id flow.EntityID, parts *Parts) {
	placement, extra := p.of(id), p.extra(id)
	p.count(placement.Parts, -1)
	p.count(parts, 1)
	placement.Parts = parts
	switch position := extra.interactable; {
	case parts.HasInteractable && position == 0:
		p.interactables = append(p.interactables, id)
		extra.interactable = int32(len(p.interactables))
	case !parts.HasInteractable && position != 0:
		last := p.interactables[len(p.interactables)-1]
		p.interactables[position-1], p.extra(last).interactable = last, position
		p.interactables, extra.interactable = p.interactables[:len(p.interactables)-1], 0
	}
}

// setOwnParts gives a placement its own copy of parts.
func (p *placements) setOwnParts(id flow.EntityID, parts *Parts) {
	copied, extra := *parts, p.extra(id)
	p.setParts(id, &noParts)
	if extra.ownParts == nil {
		extra.ownParts = new(Parts)
	}
	*extra.ownParts = copied
	p.setParts(id, extra.ownParts)
}

func (p *placements) count(parts *Parts, by int) {
	if parts.HasActor {
		p.actors += by
	}
	if parts.HasVolume {
		p.volumes += by
	}
}
