package host

import (
	"errors"
	"fmt"

	"github.com/jakecoffman/cp/v2"
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// Guest is one of the game's own entities, as the game presents it.
type Guest struct {
	Entity ecs.Entity
	Badge
	Prefab string
	Body   *cp.Body
}

// Badge is what tells one of the game's entities from the others in another process.
type Badge struct{ Name, Key string }

// errNoEntity tells that an entity is not in the world.
var errNoEntity = errors.New("the entity has been removed")

// Attach puts one of the game's entities on the stage, or gives one that is there its body.
// After a restore, the entity takes the place that the state has for it.
func (h *Host) Attach(g Guest) (flow.EntityID, error) {
	if !h.alive(g.Entity) {
		return 0, errNoEntity
	}
	known := h.ID(g.Entity)
	if err := h.checkBody(known, g.Body); err != nil {
		return 0, err
	}
	if known != 0 {
		rec, badge := h.record(known), h.badges[known]
		switch {
		case rec.flags&flagGuest == 0:
			return 0, fmt.Errorf("the stage made that entity itself, as %s", h.Engine.Label(known))
		case badge == g.Badge && (g.Prefab == "" || g.Prefab == PrefabOf(h.Engine.Program.Templates[rec.template])):
			if g.Body != nil {
				return known, h.SetBody(known, g.Body)
			}
			return known, nil
		case badge != Badge{} || rec.template != 0:
			return 0, fmt.Errorf("that entity is attached already, as %s", h.Engine.Label(known))
		}
	}
	var id flow.EntityID
	var place *Place
	if v, ok := h.claim(g); ok {
		id, place = v.id, v.placed()
	} else {
		entity, err := h.Engine.AddExternal(g.Name, g.Prefab)
		if err != nil {
			return 0, err
		}
		id = entity.ID
		h.enrol(id, entity.Template, flagGuest)
	}
	if known != 0 {
		// It was taken on without a name, for its components, and now starts anew.
		if b := h.bodyOf(known); b != nil && g.Body == nil {
			g.Body = b.Body
		}
		h.lose(h.record(known))
	}
	h.welcome(id, g, place)
	return id, nil
}

// welcome ties a record to one of the game's entities. A place, if not nil, is what a state says of it.
func (h *Host) welcome(id flow.EntityID, g Guest, place *Place) {
	h.bind(h.record(id), g.Entity)
	if g.Badge != (Badge{}) {
		h.badges[id] = g.Badge
	}
	if g.Body != nil {
		h.giveBody(id, g.Body, false)
	}
	if place != nil {
		h.place(id).due = place
	}
	h.finish(id)
}

// equip gives one of the game's entities its Runner, and the declared parts and position if it has none of its own.
func (h *Host) equip(rec *record) {
	id, entity, kit := rec.id, rec.entity, h.kit(rec.template)
	if !h.require(entity, h.ids.runner, true) {
		h.lose(h.record(id))
		return
	}
	h.mark(h.record(id))
	if kit.spatial {
		parts := h.partsOf(entity)
		if parts.fill(&kit.parts); h.bodyOf(id) == nil {
			parts.fill(&kit.bodiless)
		}
		h.setParts(entity, &parts)
	}
	if !h.world.Alive(entity) {
		return
	}
	if !h.ownsPosition(id, entity) && kit.spatial && h.bodyOf(id) == nil && h.transform(entity) == nil {
		if p := h.place(id); !p.unwritten {
			p.pose, p.unwritten = kit.pose, true
		}
	}
}

// PrefabOf returns the name of the prefab that a template is, or is made from.
func PrefabOf(t *core.Template) string {
	if t.Declared {
		return t.Spec.Prefab
	}
	return t.Spec.Name
}
