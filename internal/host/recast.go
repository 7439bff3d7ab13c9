package host

import (
	"reflect"
	"slices"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// recasting makes the records those of the engine's entities after its state was replaced,
// keeping as many of the world's entities as it can.
type recasting struct {
	*Host
	state    *State
	before   *core.Program   // the one that the records refer to
	suspects []int32         // the indices at which anything may have changed
	missing  []flow.EntityID // the engine's entities that no record stands for, oldest first
	heirs    map[string]flow.EntityID
	legacy   map[flow.EntityID]legacy
	loose    []Guest
}

// legacy is a declared entity of the world that passes to a new id.
type legacy struct {
	entity ecs.Entity
	body   *body
}

func (h *Host) recast(s *State, before *core.Program, suspects []int32) {
	r := recasting{
		Host: h, state: s, before: before, suspects: suspects,
		heirs: map[string]flow.EntityID{}, legacy: map[flow.EntityID]legacy{},
	}
	for i := range s.Guests {
		*dense.At(&h.members, core.Index(s.Guests[i].ID)) = int32(i)
	}
	h.version++
	h.vacancies = vacancies{}
	r.findMissing()
	r.dismiss()
	r.enrolMissing()
	r.readmit()
	h.Engine.ScatterStatics(r.missing)
	for _, id := range r.missing {
		if rec := h.record(id); rec != nil && rec.entity.IsZero() {
			h.finish(id)
		}
	}
}

// member returns what the state has on one of the game's entities, or nil for another.
func (r *recasting) member(id flow.EntityID) *Member {
	if at := dense.Get(r.members, core.Index(id)); int(at) < len(r.state.Guests) && r.state.Guests[at].ID == id {
		return &r.state.Guests[at]
	}
	return nil
}

// findMissing flags the records that stay, and lists the entities that have none.
func (r *recasting) findMissing() {
	for _, index := range r.suspects {
		if index == 0 || index > r.Engine.Entities.Last() || r.Engine.Entities.At(index).ID == 0 {
			continue
		}
		entity := r.Engine.Entities.At(index)
		if rec := r.record(entity.ID); rec != nil && r.stays(rec, entity) {
			rec.flags |= flagSeen
			rec.template = entity.Template
			continue
		}
		r.missing = append(r.missing, entity.ID)
		if template := r.Engine.TemplateOf(entity); template.Declared && r.member(entity.ID) == nil {
			r.heirs[template.Key] = entity.ID
		}
	}
	slices.Sort(r.missing)
}

func (r *recasting) stays(rec *record, entity *core.Entity) bool {
	member := r.member(rec.id)
	if rec.flags&flagLost != 0 || (rec.flags&flagGuest != 0) != (member != nil) {
		return false
	}
	if member != nil {
		return r.state.host == r.Host && member.entity == rec.entity && r.badges[rec.id] == Badge{entity.Name, member.Key}
	}
	return r.sameBuild(rec, entity)
}

// sameBuild tells whether what was made for a record would be made again for an entity, but for what a Place can mend.
func (r *recasting) sameBuild(rec *record, entity *core.Entity) bool {
	was, is := r.before.Templates[rec.template], r.Engine.TemplateOf(entity)
	return was == is || was.Key == is.Key && was.Spec.Prefab == is.Spec.Prefab && (was.Spec.At == nil) == (is.Spec.At == nil) &&
		reflect.DeepEqual(was.Spec.Shape, is.Spec.Shape) && reflect.DeepEqual(was.Spec.Body, is.Spec.Body) &&
		reflect.DeepEqual(was.Spec.Volume, is.Spec.Volume) && reflect.DeepEqual(was.Spec.Interactable, is.Spec.Interactable)
}

// dismiss drops the records that do not stay.
func (r *recasting) dismiss() {
	r.loose = make([]Guest, 0, min(len(r.missing), len(r.state.Guests)))
	known, _ := slices.BinarySearch(r.suspects, int32(len(r.records)))
	for _, index := range r.suspects[:known] {
		rec := &r.records[index]
		if rec.id == 0 || rec.flags&flagSeen != 0 {
			rec.flags &^= flagSeen
			continue
		}
		template, present, b := r.before.Templates[rec.template], r.present(rec), r.bodyOf(rec.id)
		heir := r.Engine.Entity(r.heirs[template.Key])
		switch {
		case rec.flags&flagGuest != 0 && present:
			guest := Guest{Entity: rec.entity, Badge: r.badges[rec.id], Prefab: PrefabOf(template)}
			if b != nil {
				guest.Body = b.Body
			}
			if r.Engine.Program.Prefabs.Find(guest.Prefab) == nil {
				guest.Prefab = ""
			}
			r.loose = append(r.loose, guest)
			r.forget(rec.id)
		case present && heir != nil && r.sameBuild(rec, heir):
			delete(r.heirs, template.Key)
			r.legacy[heir.ID] = legacy{rec.entity, b}
			r.forget(rec.id)
		default:
			r.Destroy(rec.id)
		}
	}
}

func (r *recasting) enrolMissing() {
	if len(r.missing) == 0 {
		return
	}
	places := map[flow.EntityID]*Place{}
	for i := range r.state.Places {
		if p := &r.state.Places[i]; r.record(p.ID) == nil {
			own := *r.state.translate(r.Host, p) // a vacancy outlasts the state
			places[p.ID] = &own
		}
	}
	for _, still := range r.state.Stills {
		if r.record(still.ID) == nil {
			places[still.ID] = &Place{ID: still.ID, Moved: true, Pose: still.Pose}
		}
	}
	for _, id := range r.missing {
		entity, place := r.Engine.Entity(id), places[id]
		rec, kit := r.enrol(id, entity.Template, 0), r.kit(entity.Template)
		if pose, _ := place.over(kit); pose != (sense.Pose{}) {
			r.place(id).pose = pose
		}
		if member := r.member(id); member != nil {
			r.vacate(rec, Badge{entity.Name, member.Key}, place)
		} else if old, ok := r.legacy[id]; ok {
			r.bind(rec, old.entity)
			r.mark(rec)
			if old.body != nil {
				if b := r.giveBody(id, old.body.Body, true); old.body.watch != 0 {
					r.watch(b)
				}
			}
		}
	}
}

// readmit matches the game's entities with the state's.
func (r *recasting) readmit() {
	for _, g := range r.loose {
		if !r.alive(g.Entity) {
			continue
		}
		if v, ok := r.claim(g); ok {
			r.welcome(v.id, g, nil)
		} else {
			r.strip(g.Entity)
			r.returning = append(r.returning, g)
		}
	}
}
