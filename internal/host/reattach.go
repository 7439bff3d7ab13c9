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
	places            map[flow.EntityID]*Place
	lateAttaches      int
	ticksSinceRestore int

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

// IsMissing reports whether a restored state has one of the game's entities that the game has yet to attach.
func (h *Host) IsMissing(id flow.EntityID) bool {
	rec := h.roster.find(id)
	return rec != nil && rec.flags.missing()
}

// LacksEntities reports whether any entity is missing.
func (h *Host) LacksEntities() bool { return h.roster.missing > 0 }

// LateAttaches counts the missing entities that have been attached.
func (h *Host) LateAttaches() int { return h.reattachment.lateAttaches }

// isAwaited reports whether an entity is missing, other than because the game had removed it just before the save.
func (h *Host) isAwaited(id flow.EntityID) bool {
	return h.IsMissing(id) && h.reattachment.places[id] != nil
}

// Awaited lists the entities that are awaited, oldest first.
func (h *Host) Awaited() []flow.EntityID {
	if !h.LacksEntities() {
		return nil
	}
	return slices.DeleteFunc(h.externals(), func(id flow.EntityID) bool { return !h.isAwaited(id) })
}

// match returns the entity whose state a newly attached one takes over, or 0.
func (h *Host) match(x External) flow.EntityID {
	r := &h.reattachment
	if id := h.roster.byKey[x.Key]; h.Engine.Alive(id) || h.isAwaited(id) {
		same := h.roster.identities[id] == x.Identity && (x.Prefab == "" || x.Prefab == h.Prefab(id))
		if same || h.isAwaited(id) {
			return id
		}
	}
	if !r.open && !h.LacksEntities() {
		return 0
	}
	// A patch of the game may have given the entity a key, or taken it away.
	if id := h.Engine.Named(x.Name); h.isAwaited(id) && (x.Key == "" || h.roster.identities[id].Key == "") {
		return id
	}
	x.Key = ""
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
		r.lateAttaches++
		h.sensors.occupantsStale = true
		return
	}
	if r.open && r.places[id] == nil {
		place := Place{ID: id}
		h.describe(&place)
		r.setPlace(&place)
	}
	old := h.External(id)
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

// External returns how one of the game's entities was attached.
func (h *Host) External(id flow.EntityID) External {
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

// FinishRestore comes after the game's own data is back. It offers the game the entities that are still awaited.
// With staysOpen, entities that the game rebuilds before the next tick keep their state even if they have no key.
func (h *Host) FinishRestore(staysOpen bool) {
	h.reattachment.open = h.reattachment.open && staysOpen
	if h.Recreate == nil {
		return
	}
	for _, id := range h.Awaited() {
		if !h.isAwaited(id) {
			continue // the hook has attached it along with another
		}
		x := h.External(id)
		h.Engine.CallGame(nil, func() { x.Entity, x.Body = h.Recreate(id) })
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

// bindMissingThatGo makes each missing entity that goes in this tick one that the game has removed, so that its last
// events have a handle to show.
func (h *Host) bindMissingThatGo() {
	e := h.Engine
	if len(e.Removing) == 0 && !slices.ContainsFunc(e.Levels, func(level core.LevelState) bool { return level.WantUnload }) {
		return
	}
	for _, id := range h.externals() {
		if h.IsMissing(id) && (!e.Alive(id) || e.Levels[e.Entity(id).Level].WantUnload) {
			delete(h.reattachment.places, id)
			h.markRemoved(h.roster.find(id))
		}
	}
}

// markRemoved makes a record with no handle that of an entity which the game has removed.
func (h *Host) markRemoved(rec *record) {
	h.roster.setFlags(rec, rec.flags&flagExternal|flagBound|flagLost|flagNeverMade)
	h.BindRemoved(rec.id)
}

// warnAfter is for how many seconds an entity may be missing before that is reported.
const warnAfter = 10

// reviewMissing comes at the start of each tick. An entity with neither name nor key is known only by its place, so it
// is given up in the first tick after a restore. The others are kept for as long as the game takes.
func (h *Host) reviewMissing() {
	r := &h.reattachment
	if r.open {
		r.open, r.candidates = false, nil
	}
	if !h.LacksEntities() {
		return
	}
	h.bindMissingThatGo()
	r.ticksSinceRestore++
	if r.ticksSinceRestore != 1 && r.ticksSinceRestore != warnAfter*h.Engine.Program.Settings.TickRate {
		return
	}
	for _, id := range h.Awaited() {
		if h.roster.identities[id] == (Identity{}) {
			h.Engine.Remove(id)
		} else if r.ticksSinceRestore > 1 {
			h.Engine.Reportf(flow.Warning, flow.CodeBadValue, nil, nil,
				"the save has %s, which the game has not attached after %d seconds; attach it, or despawn what AppendMissing lists", h.Engine.Label(id), warnAfter)
		}
	}
}
