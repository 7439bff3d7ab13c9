package host

import (
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// Create makes an entity from a template, at the next tick if the world is locked.
func (h *Host) Create(id flow.EntityID, template *core.Template, pose core.Pose) {
	h.enrol(id, template.Index, 0)
	if pose != (core.Pose{}) {
		h.place(id).pose = radians(pose)
	}
	h.finish(id)
}

// StandIn makes the external entity of that name from its declaration, as a game would.
func (h *Host) StandIn(name string) error {
	entity, err := h.Engine.AddExternal(name, "")
	if err == nil {
		template := h.Engine.TemplateOf(entity)
		h.Create(entity.ID, template, template.Pose())
	}
	return err
}

// finish brings about the changes to the world and the space that an entity needs, as soon as they are allowed.
func (h *Host) finish(id flow.EntityID) {
	rec := h.record(id)
	switch {
	case rec == nil || rec.flags&flagLost != 0:
	case h.Locked():
		if rec.flags&flagWaiting == 0 {
			rec.flags |= flagWaiting
			h.waiting = append(h.waiting, id)
		}
	case rec.entity.IsZero():
		h.build(rec)
	case !h.present(rec):
		h.lose(rec)
	default:
		if rec.flags&flagMarked == 0 {
			h.equip(rec)
		}
		h.finishPlace(id)
	}
}

func (h *Host) finishWaiting() {
	for i := 0; i < len(h.waiting); i++ {
		if rec := h.record(h.waiting[i]); rec != nil {
			rec.flags &^= flagWaiting
			h.finish(rec.id)
		}
	}
	h.waiting = h.waiting[:0]
}

func (h *Host) build(rec *record) {
	id, kit, template := rec.id, h.kit(rec.template), h.program.Templates[rec.template]
	pose := dense.Get(h.places, core.Index(id)).pose
	placed, solid := kit.spatial || pose != sense.Pose{}, template.Spec.Body != nil && h.space != nil
	if int(core.Index(id)) < len(h.places) {
		h.place(id).unwritten = false
	}

	// The game's listener may make another entity while arche still reads this list.
	ids := append(h.scratchIDs[:0], h.ids.runner)
	h.scratchIDs = nil
	for _, c := range [...]struct {
		id     ecs.ID
		wanted bool
	}{
		{h.ids.transform, placed}, {h.ids.body, solid}, {h.ids.actor, kit.parts.HasActor},
		{h.ids.volume, kit.parts.HasVolume}, {h.ids.interactable, kit.parts.HasInteractable},
	} {
		if c.wanted {
			ids = append(ids, c.id)
		}
	}
	entity := h.world.NewEntityFn(func(entity ecs.Entity) {
		h.bind(rec, entity)
		h.mark(rec)
		if placed {
			*h.transform(entity) = transformOf(pose)
			h.setParts(entity, &kit.parts)
		}
		if solid {
			h.giveBody(id, h.newBody(template.Spec.Body, kit.shape, pose), true)
		}
	}, ids...)
	h.scratchIDs = ids

	if h.Dress != nil && h.world.Alive(entity) {
		h.Engine.CallGame(nil, func() { h.Dress(id, entity) })
		if _, ok := h.Entity(id); ok && h.ownsPosition(id, entity) {
			h.SetPosition(entity, flow.Vec(h.place(id).pose.At))
		}
	}
	if placed {
		h.introduce(id)
	}
}

// Destroy removes an entity and its body. One of the game's own is only let go when the stage closes,
// and its body is left alone if the game has removed it.
func (h *Host) Destroy(id flow.EntityID) {
	rec := h.record(id)
	if rec == nil {
		return
	}
	entity, guest, present := rec.entity, rec.flags&flagGuest != 0, h.present(rec)
	if known := h.Engine.Entity(id); guest && present && known != nil && known.Flags&core.EntityUnloading != 0 {
		h.forget(id)
		h.strip(entity)
		return
	}
	if h.Gone != nil && !entity.IsZero() && (present || !guest) {
		h.Engine.CallGame(nil, func() { h.Gone(entity) })
		present = h.present(h.record(id))
	}
	if b := h.bodyOf(id); b != nil && (b.made || present) {
		h.evict(b.Body)
	}
	h.forget(id)
	if present {
		h.world.RemoveEntity(entity)
	}
}

// forget drops all that the host knows of an entity, and leaves the world and the space as they are.
func (h *Host) forget(id flow.EntityID) {
	index, rec := core.Index(id), h.record(id)
	if int(index) < len(h.places) {
		h.dropOrder(id)
		h.dropBody(id)
		h.places[index] = place{}
	}
	h.dropProbe(sense.Actor, index)
	h.dropProbe(sense.Volume, index)
	if len(h.badges) > 0 {
		delete(h.badges, id)
	}
	h.unbind(rec)
	*rec = record{}
}

// Refresh follows a change of an entity's tags or enabled.
func (h *Host) Refresh(id flow.EntityID) {
	h.stamp(core.Index(id))
	h.applyMode(id)
}

func (h *Host) applyMode(id flow.EntityID) {
	proxies, b := dense.Get(h.proxies, core.Index(id)), h.bodyOf(id)
	if proxies == [2]sense.Proxy{} && b == nil {
		return
	}
	mode := h.mode(id)
	for side, proxy := range proxies {
		if proxy != 0 {
			h.field.SetMode(sense.Side(side), proxy, mode)
		}
	}
	if b != nil {
		b.setSolid(mode != sense.Off)
	}
}

func (h *Host) mode(id flow.EntityID) sense.Mode {
	switch entity := h.Engine.Entity(id); {
	case entity == nil || entity.Flags&core.EntityDisabled != 0:
		return sense.Off
	case h.hidden(id):
		return sense.Held
	default:
		return sense.On
	}
}
