package host

import (
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// Parts are the components that make an entity sense or be sensed. One that it lacks is zero.
type Parts struct {
	Actor        components.Actor
	Volume       components.Volume
	Interactable components.Interactable

	HasActor, HasVolume, HasInteractable bool
}

func (h *Host) transform(entity ecs.Entity) *components.Transform {
	return (*components.Transform)(h.world.GetUnchecked(entity, h.ids.transform))
}

func (h *Host) runner(entity ecs.Entity) *components.Runner {
	return (*components.Runner)(h.world.GetUnchecked(entity, h.ids.runner))
}

func (h *Host) partsOf(entity ecs.Entity) (p Parts) {
	if c := (*components.Actor)(h.world.GetUnchecked(entity, h.ids.actor)); c != nil {
		p.Actor, p.HasActor = *c, true
	}
	if c := (*components.Volume)(h.world.GetUnchecked(entity, h.ids.volume)); c != nil {
		p.Volume, p.HasVolume = *c, true
	}
	if c := (*components.Interactable)(h.world.GetUnchecked(entity, h.ids.interactable)); c != nil {
		p.Interactable, p.HasInteractable = *c, true
	}
	return p
}

// heldBy tells whether an entity has exactly these parts.
func (p *Parts) heldBy(h *Host, entity ecs.Entity) bool {
	actor, volume := (*components.Actor)(h.world.GetUnchecked(entity, h.ids.actor)), (*components.Volume)(h.world.GetUnchecked(entity, h.ids.volume))
	usable := (*components.Interactable)(h.world.GetUnchecked(entity, h.ids.interactable))
	return (actor != nil) == p.HasActor && (actor == nil || sameShape(&actor.Shape, p.Actor.Shape)) &&
		(volume != nil) == p.HasVolume && (volume == nil || volume.Tag == p.Volume.Tag && sameShape(&volume.Shape, p.Volume.Shape)) &&
		(usable != nil) == p.HasInteractable && (usable == nil || *usable == p.Interactable)
}

// setParts gives an entity exactly these parts.
func (h *Host) setParts(entity ecs.Entity, p *Parts) {
	if h.require(entity, h.ids.actor, p.HasActor) {
		*(*components.Actor)(h.world.Get(entity, h.ids.actor)) = p.Actor
	}
	if h.require(entity, h.ids.volume, p.HasVolume) {
		*(*components.Volume)(h.world.Get(entity, h.ids.volume)) = p.Volume
	}
	if h.require(entity, h.ids.interactable, p.HasInteractable) {
		*(*components.Interactable)(h.world.Get(entity, h.ids.interactable)) = p.Interactable
	}
}

// require adds or removes a component as need be, and tells whether the entity now has it.
// The game's listener hears of the change, and may have removed the entity.
func (h *Host) require(entity ecs.Entity, id ecs.ID, wanted bool) bool {
	if !h.world.Alive(entity) {
		return false
	}
	if h.world.Has(entity, id) != wanted {
		if wanted {
			h.world.Add(entity, id)
		} else {
			h.world.Remove(entity, id)
		}
	}
	return wanted && h.world.Alive(entity) && h.world.Has(entity, id)
}

// strip removes the components that only the stage writes.
func (h *Host) strip(entity ecs.Entity) {
	h.require(entity, h.ids.body, false)
	h.require(entity, h.ids.runner, false)
}

func (p *Parts) sensed(side sense.Side) bool {
	return side == sense.Actor && p.HasActor || side == sense.Volume && p.HasVolume
}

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
