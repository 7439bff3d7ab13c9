package host

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// Create makes an entity from a template, at the next tick if the world is locked.
func (h *Host) Create(id flow.EntityID, template *core.Template, pose core.Pose) {
	h.roster.add(id, template.Index, 0)
	if pose != (core.Pose{}) {
		h.placements.of(id).Pose = radians(pose)
	}
	h.finish(id)
}

// StandIn makes the external entity of that name from its declaration, as a game would.
func (h *Host) StandIn(name string) error {
	entity, err := h.Engine.AddExternal(name, "", "")
	if err == nil {
		template := h.Engine.TemplateOf(entity)
		h.Create(entity.ID, template, template.Pose())
	}
	return err
}

// finish makes the changes to the world and the space that an entity still needs, or puts them off while those are locked.
func (h *Host) finish(id flow.EntityID) {
	defer h.noteSolid(id)
	rec := h.roster.find(id)
	switch {
	case rec == nil || rec.is(flagLost):
	case h.Locked():
		if !rec.is(flagUnfinished) {
			rec.flags |= flagUnfinished
			h.unfinished = append(h.unfinished, id)
		}
	case !rec.is(flagBound):
		h.build(rec)
	case !h.world.Alive(id):
		h.Lost(id)
	default:
		if !rec.is(flagEquipped) {
			h.equip(rec)
		}
		h.finishPlace(id)
	}
}

// build makes one of the stage's own entities.
func (h *Host) build(rec *record) {
	id, declared := rec.id, h.declared(rec.template)
	template := h.Engine.Program.Templates[rec.template]
	pose := h.Placement(id).Pose
	entity := NewEntity{Prefab: prefabOf(template), Placed: declared.placed || pose != sense.Pose{}, Pose: pose, Parts: &declared.parts}
	h.roster.setFlags(rec, rec.flags|flagBound|flagEquipped)
	if entity.Placed {
		h.placements.setParts(id, &declared.parts)
		h.placements.extra(id).unwritten = false
	}
	if template.Spec.Body != nil && h.MakesBodies() {
		entity.Body = h.space.NewBody(*template.Spec.Body, declared.pieces(&h.Catalog), pose.Physics())
		h.giveBody(id, entity.Body, true)
	}
	h.world.Create(id, entity)
	if entity.Placed {
		// It is sensed from here, so that its first move is swept too.
		h.Reread(id)
		h.updateSensors(id)
	}
}

// Dress shows the game an entity that the world has just created.
func (h *Host) Dress(id flow.EntityID) {
	if h.Hooks.Dress != nil && h.Present(id) {
		h.Engine.CallGame(nil, func() { h.Hooks.Dress(id) })
	}
}

// equip gives an entity that the world already had the declared parts that it lacks, and the declared pose if it has none.
func (h *Host) equip(rec *record) {
	id, declared, external := rec.id, h.declared(rec.template), rec.is(flagExternal)
	h.roster.setFlags(rec, rec.flags|flagEquipped)
	h.world.Equip(id)
	if !external || !h.Present(id) {
		return
	}
	parts, _ := h.world.Parts(id)
	parts.fill(h.declaredParts(id))
	if parts != (Parts{}) || h.Placement(id).Parts != nil {
		h.setParts(id, &parts)
	}
	if _, placed := h.world.Pose(id, sense.Pose{}); declared.placed && !placed && h.body(id) == nil {
		if extra := h.placements.extra(id); !extra.unwritten {
			h.placements.of(id).Pose, extra.unwritten = declared.pose, true
		}
	}
}

// finishPlace does what a change of place or body needs an unlocked world for.
func (h *Host) finishPlace(id flow.EntityID) {
	if !h.Present(id) {
		return
	}
	h.world.SetBody(id, h.Body(id))
	if h.placements.peek(id).unwritten {
		h.placements.extra(id).unwritten = false
		h.world.SetPose(id, h.Placement(id).Pose)
	}
	h.Reread(id)
	h.updateSensors(id)
	if place, due := h.reattachment.places[id]; due {
		delete(h.reattachment.places, id)
		h.apply(place)
	}
}
