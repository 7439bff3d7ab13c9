package host

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// reattachment lets the game's own entities take over those that the stage knows: after a restore, and when one is
// rebuilt under the same key.
type reattachment struct {
	// places has how the restored state wants each entity to stand that is awaited, or attached but not finished.
	places  map[flow.EntityID]*Place
	awaited int // how many entities of a restored state the game has yet to attach

	// open is set while an entity that the game has rebuilt is taken for the restored one, also without a key.
	open       bool
	candidates map[likeness][]flow.EntityID // made when it is first needed; the oldest come first
	returning  []External                   // entities that have lost their record, and start anew in the next tick
}

// likeness is what one of the game's entities is recognised by: its key, else its name, else where it stands and its
// prefab or parts.
type likeness struct {
	Identity
	prefab string
	at     sense.Vec
	parts  Parts
}

func likenessOf(identity Identity, prefab string, at sense.Vec, parts *Parts) likeness {
	switch {
	case identity.Key != "":
		return likeness{Identity: Identity{Key: identity.Key}}
	case identity.Name != "":
		return likeness{Identity: identity}
	case prefab != "":
		return likeness{prefab: prefab, at: at}
	}
	return likeness{at: at, parts: *parts}
}

func (x *External) likeness() likeness {
	at, parts := x.Entity.Describe()
	if x.Body != nil {
		at = sense.Vec(x.Body.Pose().At)
	}
	return likenessOf(x.Identity, x.Prefab, at, &parts)
}

// recordLikeness returns the likeness of an external entity as the stage last knew it.
func (h *Host) recordLikeness(id flow.EntityID) likeness {
	pose, parts := h.Placement(id).Pose, cmp.Or(h.Placement(id).Parts, &noParts)
	if place := h.reattachment.places[id]; place != nil {
		pose, parts = h.resolve(place)
	}
	return likenessOf(h.roster.identities[id], h.Prefab(id), pose.At, parts)
}

// isAwaited reports whether a restored state has one of the game's entities that the game has yet to attach.
func (h *Host) isAwaited(id flow.EntityID) bool {
	rec := h.roster.find(id)
	return rec != nil && rec.is(flagExternal) && !rec.is(flagBound) && h.Engine.Alive(id)
}

// Awaiting reports whether any entity is awaited.
func (h *Host) Awaiting() bool { return h.reattachment.awaited > 0 }

// match returns the entity whose state a newly attached one takes over, or 0.
func (h *Host) match(x External) flow.EntityID {
	r := &h.reattachment
	if id := h.roster.byKey[x.Key]; h.Engine.Alive(id) {
		same := h.roster.identities[id] == x.Identity && (x.Prefab == "" || x.Prefab == h.Prefab(id))
		if same || h.isAwaited(id) {
			return id
		}
	}
	if x.Key != "" || !r.open && r.awaited == 0 {
		return 0
	}
	if r.candidates == nil {
		r.candidates = map[likeness][]flow.EntityID{}
		for _, id := range h.externals() {
			key := h.recordLikeness(id)
			r.candidates[key] = append(r.candidates[key], id)
		}
	}
	key := x.likeness()
	list := r.candidates[key]
	// Entities that are alike are taken in the order of their age. One that is passed over is not looked at again,
	// unless it is the last, so that attaching a crowd takes linear time.
	for ; len(list) > 0; list = list[1:] {
		id := list[0]
		r.candidates[key] = list
		if h.isAwaited(id) || r.open && h.Engine.Alive(id) && !h.Present(id) {
			return id
		}
	}
	return 0
}

// externals lists the game's own entities, oldest first.
func (h *Host) externals() (ids []flow.EntityID) {
	for i := range h.roster.records {
		if rec := &h.roster.records[i]; rec.is(flagExternal) {
			ids = append(ids, rec.id)
		}
	}
	slices.Sort(ids)
	return ids
}

// vacate frees a record for the entity that takes it over.
func (h *Host) vacate(id flow.EntityID) {
	r := &h.reattachment
	if h.isAwaited(id) {
		r.awaited--
		return
	}
	if r.open && r.places[id] == nil {
		place := Place{ID: id}
		h.describe(&place)
		r.setPlace(&place)
	}
	old := h.external(id)
	h.dropBody(id)
	h.placements.extra(id).unwritten = false
	if old.Entity = h.world.Unbind(id); old.Entity != nil {
		// The game is expected to remove the old entity next. If it does not, that one starts anew.
		old.Identity = Identity{}
		r.returning = append(r.returning, old)
	}
}

func (r *reattachment) setPlace(place *Place) {
	if r.places == nil {
		r.places = map[flow.EntityID]*Place{}
	}
	r.places[place.ID] = place
}

// external returns how one of the game's entities was attached.
func (h *Host) external(id flow.EntityID) External {
	return External{Identity: h.roster.identities[id], Prefab: h.Prefab(id), Level: h.levelOf(id), Body: h.Body(id)}
}

// attachReturning attaches anew the entities that have lost their record.
func (h *Host) attachReturning() {
	returning := h.reattachment.returning
	h.reattachment.returning = nil
	for _, x := range returning {
		if x.Body != nil && x.Body.Owner() != 0 {
			x.Body = nil
		}
		h.Join(x)
	}
}

// Missing is one of the game's own entities that a restored state has, and the world lacks.
type Missing struct {
	Identity
	Prefab, Level string
	Pose          core.Pose
}

// FinishRestore comes after the game's own data is back. It offers the game the entities that are still awaited.
// With staysOpen, entities that the game rebuilds before the next tick keep their state even if they have no key.
func (h *Host) FinishRestore(staysOpen bool) {
	h.reattachment.open = h.reattachment.open && staysOpen
	if h.Recreate == nil || !h.Awaiting() {
		return
	}
	for _, id := range h.externals() {
		if !h.isAwaited(id) {
			continue
		}
		x := h.external(id)
		missing := Missing{x.Identity, x.Prefab, x.Level, h.Pose(id)}
		h.Engine.CallGame(nil, func() { x.Entity, x.Body = h.Recreate(missing) })
		// The hook may have attached the entity itself.
		if x.Entity == nil || !h.isAwaited(id) || !x.Entity.Alive() || x.Entity.ID() != 0 {
			continue
		}
		if err := h.checkBody(x.Body, id, 0); err != nil {
			h.Engine.Reportf(flow.Error, flow.CodeBadValue, nil, nil, "%s comes back without its body: %v", h.Engine.Label(id), err)
			x.Body = nil
		}
		h.vacate(id)
		h.bind(id, x)
	}
}

// giveUpAwaited removes the entities that the game has not brought back by the first tick after a restore.
func (h *Host) giveUpAwaited() {
	r := &h.reattachment
	if r.awaited > 0 {
		for _, id := range h.externals() {
			if h.isAwaited(id) {
				h.Engine.Remove(id)
			}
		}
	}
	r.awaited, r.open, r.candidates = 0, false, nil
}
