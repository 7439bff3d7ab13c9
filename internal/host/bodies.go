package host

import (
	"fmt"
	"slices"

	"github.com/jakecoffman/cp/v2"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/sense"
)

func (h *Host) bodyOf(id flow.EntityID) *body {
	if index := core.Index(id); int(index) < len(h.places) {
		return h.places[index].body
	}
	return nil
}

// Body returns an entity's body, or nil. Since the caller may move it, it is watched from then on.
func (h *Host) Body(id flow.EntityID) *cp.Body {
	if h.record(id) == nil || h.bodyOf(id) == nil {
		return nil
	}
	b := h.bodyOf(id)
	h.watch(b)
	return b.Body
}

// Owner returns the entity that has a body, or 0.
func (h *Host) Owner(of *cp.Body) flow.EntityID {
	if b := h.bodies[of]; b != nil {
		return b.id
	}
	return 0
}

// checkBody refuses a body that another entity has, unless the game has removed that one.
func (h *Host) checkBody(id flow.EntityID, given *cp.Body) error {
	if other := h.Owner(given); other != 0 && other != id {
		if h.present(h.record(other)) {
			return fmt.Errorf("that body belongs to %s", h.Engine.Label(other))
		}
		h.place(other).pose = h.bodyOf(other).pose
		h.dropBody(other)
	}
	return nil
}

// SetBody gives an entity one of the game's bodies, or none. On an entity that the stage made,
// the body is moved to where the entity is, and takes the place in the space of the one that it had.
func (h *Host) SetBody(id flow.EntityID, given *cp.Body) error {
	if _, ok := h.Entity(id); !ok {
		return errNoEntity
	}
	old, made := h.bodyOf(id), h.record(id).flags&flagGuest == 0
	if old != nil && old.Body == given {
		return nil
	}
	if made && h.Locked() {
		return fmt.Errorf("the body of %s cannot be replaced during a query or a physics step", h.Engine.Label(id))
	}
	if err := h.checkBody(id, given); err != nil {
		return err
	}
	pose := h.actual(id)
	if old != nil && old.made {
		h.evict(old.Body)
	}
	h.dropBody(id)
	if given != nil {
		h.watch(h.giveBody(id, given, made))
	}
	if made || given == nil {
		h.put(id, pose)
	}
	h.finish(id)
	return nil
}

func (h *Host) giveBody(id flow.EntityID, given *cp.Body, made bool) *body {
	b := &body{Body: given, id: id, velocity: given.Velocity(), kind: kindOf(given), made: made}
	b.pose = b.read()
	h.place(id).body, h.bodies[given] = b, b
	if !made || b.kind != flow.Static {
		h.watch(b)
	}
	if entity, ok := h.Entity(id); ok {
		if marker := (*components.Body)(h.world.Get(entity, h.ids.body)); marker != nil {
			marker.Kind = b.kind
		}
	}
	h.dropProbe(sense.Actor, core.Index(id))
	h.recastBody(b)
	return b
}

// recastBody lets a body be sensed as its kind and shapes now ask.
func (h *Host) recastBody(b *body) {
	b.kind, b.cpType = kindOf(b.Body), uint8(b.GetType())
	b.shapes.Note(b.Body)
	b.drawn = false
	h.dropSolid(b)
	h.addSolid(b)
	if index := core.Index(b.id); b.kind == flow.Static {
		h.dropProbe(sense.Actor, index)
	} else {
		h.field.Shape(sense.Actor, h.probeFor(sense.Actor, b.id, b.pose), b.outline())
	}
	b.setSolid(h.mode(b.id) != sense.Off)
}

func (h *Host) watch(b *body) {
	if b.watch == 0 {
		h.watched = append(h.watched, b)
		b.watch, h.pressed = int32(len(h.watched)), append(h.pressed, b)
		h.spatial.doubt(core.Index(b.id))
		h.transformsKnown = false
	}
}

// dropBody forgets an entity's body, and leaves it as the game gave it.
func (h *Host) dropBody(id flow.EntityID) {
	b := h.bodyOf(id)
	if b == nil {
		return
	}
	b.setSolid(true)
	h.dropSolid(b)
	h.dropProbe(sense.Actor, core.Index(id))
	if last := len(h.watched); b.watch != 0 {
		h.watched[b.watch-1] = h.watched[last-1]
		h.watched[b.watch-1].watch = b.watch
		h.watched, b.watch = slices.Delete(h.watched, last-1, last), 0
	}
	delete(h.bodies, b.Body)
	h.place(id).body = nil
	h.spatial.doubt(core.Index(id))
}
