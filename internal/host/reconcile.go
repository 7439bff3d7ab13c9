package host

import (
	"reflect"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/sense"
	"github.com/stagecraft/stagecraft/physics"
)

// reconciler makes the records those of the engine's entities after its state was replaced. It keeps as many of the
// world's entities as it can.
type reconciler struct {
	*Host
	state  *State
	before *core.Program            // the one that the records refer to
	levels map[flow.EntityID]string // of the game's entities that had one

	saved   map[flow.EntityID]*SavedExternal
	removed map[flow.EntityID]bool   // the state's Removed
	stays   []bool                   // by index: whether the record stands for the same entity as before
	missing []flow.EntityID          // the engine's entities that no record stands for, oldest first
	byKey   map[string]flow.EntityID // those of them that are declared, by their template's key

	reused map[flow.EntityID]reusedEntity
	loose  []looseEntity
}

// reusedEntity is a declared entity of the world that passes to a new id.
type reusedEntity struct {
	entity Unbound
	body   physics.Body
}

// looseEntity is one of the game's entities whose record has gone, with the id that it had.
type looseEntity struct {
	External
	id flow.EntityID
}

// externalLevels returns the levels of the game's entities, which the engine is about to forget.
func (h *Host) externalLevels(s *State) (levels map[flow.EntityID]string) {
	if s.origin == h.origin() {
		return nil
	}
	for i := range h.roster.records {
		if rec := &h.roster.records[i]; rec.is(flagExternal) && h.levelOf(rec.id) != "" {
			if levels == nil {
				levels = map[flow.EntityID]string{}
			}
			levels[rec.id] = h.levelOf(rec.id)
		}
	}
	return levels
}

func (h *Host) reconcile(s *State, before *core.Program, levels map[flow.EntityID]string) {
	r := reconciler{
		Host: h, state: s, before: before, levels: levels,
		saved: make(map[flow.EntityID]*SavedExternal, len(s.Externals)), stays: make([]bool, len(h.roster.records)),
		byKey: map[string]flow.EntityID{}, reused: map[flow.EntityID]reusedEntity{}, removed: map[flow.EntityID]bool{},
	}
	for _, id := range s.Removed {
		r.removed[id] = !h.Engine.Alive(id)
	}
	for i := range s.Externals {
		r.saved[s.Externals[i].ID] = &s.Externals[i]
	}
	h.roster.version++
	h.reattachment.places = nil
	r.findMissing()
	r.dropOthers()
	r.addMissing()
	r.matchLoose()
	h.Engine.ScatterStatics(r.missing)
	for _, id := range r.missing {
		if rec := h.roster.find(id); rec != nil && !rec.is(flagEquipped) {
			h.finish(id)
		}
	}
}

func (r *reconciler) findMissing() {
	for entity := range r.Engine.Entities.All() {
		if entity.ID == 0 {
			continue
		}
		if rec := r.roster.find(entity.ID); rec != nil && r.same(rec, entity) {
			r.stays[core.Index(rec.id)], rec.template = true, entity.Template
			continue
		}
		r.missing = append(r.missing, entity.ID)
		if template := r.Engine.TemplateOf(entity); template.Declared && r.saved[entity.ID] == nil && !r.removed[entity.ID] {
			r.byKey[template.Key] = entity.ID
		}
	}
	slices.Sort(r.missing)
}

// same reports whether a record stands for the entity that the restored state has under its id.
func (r *reconciler) same(rec *record, entity *core.Entity) bool {
	saved := r.saved[rec.id]
	if r.removed[rec.id] {
		return rec.is(flagLost) && rec.is(flagBound) && rec.is(flagExternal) == (saved != nil)
	}
	if rec.is(flagLost) || rec.is(flagExternal) != (saved != nil) {
		return false
	}
	if saved != nil {
		return r.state.origin.host == r.Host && saved.binding == rec.binding
	}
	return r.sameBuild(rec, entity)
}

// sameBuild reports whether what was made for a record would be made again for an entity, but for what a Place can change.
func (r *reconciler) sameBuild(rec *record, entity *core.Entity) bool {
	was, is := r.before.Templates[rec.template], r.Engine.TemplateOf(entity)
	return was == is || was.Key == is.Key && was.Spec.Prefab == is.Spec.Prefab && (was.Spec.At == nil) == (is.Spec.At == nil) &&
		reflect.DeepEqual(was.Spec.Shape, is.Spec.Shape) && reflect.DeepEqual(was.Spec.Body, is.Spec.Body) &&
		reflect.DeepEqual(was.Spec.Volume, is.Spec.Volume) && reflect.DeepEqual(was.Spec.Interactable, is.Spec.Interactable)
}

// dropOthers drops the records that do not stay, and keeps their entities where those may serve again.
func (r *reconciler) dropOthers() {
	for index, stays := range r.stays {
		rec := &r.roster.records[index]
		if rec.id == 0 || stays {
			continue
		}
		id, template, present := rec.id, r.before.Templates[rec.template], r.Present(rec.id)
		successor := r.Engine.Entity(r.byKey[template.Key])
		switch {
		case present && rec.is(flagExternal):
			x := External{Identity: r.roster.identities[id], Prefab: prefabOf(template), Level: r.levels[id], Body: r.Body(id)}
			if r.Engine.Program.Prefabs.Find(x.Prefab) == nil {
				x.Prefab = ""
			}
			if level := r.Engine.Program.Levels.Find(x.Level); x.Level != "" && (level == nil || !r.Engine.Levels[level.Index].Loaded) {
				r.Destroy(id) // it goes with its level
				continue
			}
			x.Entity = r.forget(id)
			r.loose = append(r.loose, looseEntity{x, id})
		case present && successor != nil && r.sameBuild(rec, successor):
			delete(r.byKey, template.Key)
			body := r.Body(id)
			r.reused[successor.ID] = reusedEntity{r.forget(id), body}
		default:
			r.Destroy(id)
		}
	}
}

// addMissing adds the records that the restored state needs. Those of the game's own entities are awaited.
func (r *reconciler) addMissing() {
	if len(r.missing) == 0 {
		return
	}
	places := map[flow.EntityID]*Place{}
	for i := range r.state.Places {
		if id := r.state.Places[i].ID; r.roster.find(id) == nil {
			place := r.localPlace(r.state, i)
			places[id] = &place
		}
	}
	for _, saved := range r.state.Poses {
		if r.roster.find(saved.ID) == nil {
			places[saved.ID] = &Place{ID: saved.ID, Moved: true, Pose: saved.Pose}
		}
	}
	for _, id := range r.missing {
		entity, place := r.Engine.Entity(id), places[id]
		rec := r.roster.add(id, entity.Template, 0)
		if place == nil {
			place = &Place{ID: id}
		}
		if pose, _ := r.resolve(place); pose != (sense.Pose{}) || *place != (Place{ID: id}) {
			r.placements.of(id).Pose = pose
		}
		if r.removed[id] {
			r.addRemoved(rec)
		} else if saved := r.saved[id]; saved != nil {
			r.roster.setFlags(rec, flagExternal|flagLost)
			r.roster.setIdentity(id, Identity{entity.Name, saved.Key})
			if r.Engine.Alive(id) || saved.Despawned {
				r.reattachment.setPlace(place)
			}
		} else if old, ok := r.reused[id]; ok {
			r.roster.setFlags(rec, flagBound)
			old.entity.Bind(id)
			if old.body != nil {
				r.giveBody(id, old.body, true)
			}
		}
	}
}

// addRemoved is for an entity that the game had removed just before the state was captured. It is not made anew.
func (r *reconciler) addRemoved(rec *record) {
	if r.saved[rec.id] != nil {
		r.roster.setFlags(rec, flagExternal|flagLost)
	}
	giveBack := r.state.handles[rec.id]
	if giveBack == nil {
		r.markRemoved(rec)
		return
	}
	r.roster.setFlags(rec, rec.flags|flagBound|flagLost)
	giveBack()
}

// matchLoose gives the game's entities the records that await them. Those that find none start anew in the next tick.
func (r *reconciler) matchLoose() {
	// An entity with neither name nor key is known by its place, and by the id that it had if this game made the save.
	hadRecord := func(x *looseEntity) bool {
		return x.Identity == Identity{} && r.isAwaited(x.id) && r.roster.identities[x.id] == Identity{} && r.Prefab(x.id) == x.Prefab
	}
	for _, find := range []func(*looseEntity) flow.EntityID{
		func(x *looseEntity) flow.EntityID {
			return idIf(x.id, hadRecord(x) && r.recordLikeness(x.id) == x.likeness())
		},
		func(x *looseEntity) flow.EntityID { id := r.match(x.External); return idIf(id, r.isAwaited(id)) },
		func(x *looseEntity) flow.EntityID { return idIf(x.id, hadRecord(x)) },
	} {
		r.loose = slices.DeleteFunc(r.loose, func(x looseEntity) bool {
			if !x.Entity.Alive() {
				return true
			}
			id := find(&x)
			if id != 0 {
				r.vacate(id)
				r.bind(id, x.External)
			}
			return id != 0
		})
	}
	for _, x := range r.loose {
		x.Entity.Leave()
		r.reattachment.returning = append(r.reattachment.returning, x.External)
	}
	r.reattachment.candidates = nil
}

func idIf(id flow.EntityID, wanted bool) flow.EntityID {
	if wanted {
		return id
	}
	return 0
}
