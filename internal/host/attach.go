package host

import (
	"errors"
	"fmt"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/physics"
)

// External is one of the game's own entities, as the game presents it.
type External struct {
	Entity Unbound
	Identity
	Prefab string
	Level  string       // the level with which it unloads, or ""
	Body   physics.Body // may be nil
}

var errNoEntity = errors.New("the entity has been removed")

// Attach puts one of the game's entities on the stage, or gives one that is there its body. An entity that stands for
// one which the stage knows, after a restore or under the same key, takes over its state.
func (h *Host) Attach(x External) error {
	if !x.Entity.Alive() {
		return errNoEntity
	}
	known := x.Entity.ID()
	if known != 0 {
		if done, err := h.attachAgain(known, x); done {
			return err
		}
		// It joined by itself, for its components, and now starts anew under its name.
		if x.Body == nil {
			x.Body = h.Body(known)
		}
	}
	id := h.match(x)
	if err := h.checkBody(x.Body, id, known); err != nil {
		return err
	}
	if id == 0 {
		entity, err := h.Engine.AddExternal(x.Name, x.Prefab, x.Level)
		if err != nil {
			return err
		}
		id = entity.ID
		h.roster.add(id, entity.Template, flagExternal)
	} else {
		h.PutBack(id) // or the end of a preview would move the new entity to where the old one was
		h.vacate(id)
	}
	if known != 0 && known != id {
		h.Lost(known)
		h.releaseGamesBody(known)
	}
	h.bind(id, x)
	return nil
}

// attachAgain handles an entity that is on the stage. It is not done if the entity is to start anew.
func (h *Host) attachAgain(id flow.EntityID, x External) (done bool, err error) {
	rec, identity := h.roster.find(id), h.roster.identities[id]
	switch {
	case !rec.is(flagExternal):
		return true, fmt.Errorf("the stage made that entity itself, as %s", h.Engine.Label(id))
	case identity == x.Identity && (x.Prefab == "" || x.Prefab == h.Prefab(id)):
		if x.Level != "" && x.Level != h.levelOf(id) {
			return true, fmt.Errorf("that entity is attached already, as %s, and not to the level %s", h.Engine.Label(id), x.Level)
		}
		if x.Body != nil {
			err = h.SetBody(id, x.Body)
		}
		return true, err
	case identity != Identity{} || rec.template != 0:
		return true, fmt.Errorf("that entity is attached already, as %s", h.Engine.Label(id))
	}
	return false, nil
}

// levelOf returns the name of an entity's level, or "" for the main one.
func (h *Host) levelOf(id flow.EntityID) string {
	if entity := h.Engine.Entity(id); entity != nil && entity.Level != 0 {
		return h.Engine.Program.Levels.Names[entity.Level]
	}
	return ""
}

// bind ties a record to one of the game's entities.
func (h *Host) bind(id flow.EntityID, x External) {
	rec := h.roster.find(id)
	h.roster.setFlags(rec, rec.flags&flagUnfinished|flagExternal|flagBound)
	h.roster.bindings++
	rec.binding = h.roster.bindings
	h.roster.setIdentity(id, x.Identity)
	x.Entity.Bind(id)
	if x.Body != nil {
		h.giveBody(id, x.Body, false)
	}
	h.finish(id)
}

// Bindings counts the times that one of the game's entities has been attached.
func (h *Host) Bindings() uint32 { return h.roster.bindings }

// Join attaches an entity that the game did not ask to have attached, so that no caller is there to take an error.
func (h *Host) Join(x External) {
	if !x.Entity.Alive() || x.Entity.ID() != 0 {
		return
	}
	if err := h.Attach(x); err != nil {
		h.Engine.Reportf(flow.Error, flow.CodeBadValue, nil, nil, "an entity of the game's stays off the stage: %v", err)
	}
}
