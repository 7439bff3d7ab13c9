package core

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/dense"
)

// Entity is what scripts know of an entity. The World knows where it is.
type Entity struct {
	ID       flow.EntityID
	Name     string
	Template int32
	Level    int32
	runs     int32
	Flags    EntityFlags
}

// EntityFlags are an entity's yes-or-no facts.
type EntityFlags uint8

// The flags of an entity.
const (
	EntityUnstarted EntityFlags = 1 << iota // it has scripts that have yet to start
	EntityRemoving                          // it goes at the start of the next tick
	EntityUnloading                         // it goes with its level
	EntityDisabled
	EntityExternal // the game made it
	EntityOwnsName // its name finds it
	entityClosed   // its scripts have been cancelled
)

// Entity returns the entity with that id, even if it is about to be removed. It returns nil once the entity has gone.
func (s *State) Entity(id flow.EntityID) *Entity {
	if index := Index(id); index != 0 && index <= s.Entities.last {
		if entity := s.Entities.At(index); entity.ID == id {
			return entity
		}
	}
	return nil
}

// OldestFirst lists the entities. What can wake a script goes by this order, since a restore changes the pool's.
func (s *State) OldestFirst() []*Entity {
	return s.oldestFirstOf(make([]*Entity, 0, s.Entities.Len()), func(*Entity) bool { return true })
}

// oldestFirstOf fills an empty list with some entities, which spares a small level the sorting of a large world.
func (s *State) oldestFirstOf(list []*Entity, wanted func(*Entity) bool) []*Entity {
	for entity := range s.Entities.All() {
		if entity.ID != 0 && wanted(entity) {
			list = append(list, entity)
		}
	}
	slices.SortFunc(list, func(a, b *Entity) int { return cmp.Compare(a.ID, b.ID) })
	return list
}

// Alive reports whether an entity exists and is not about to go.
func (st *store) Alive(id flow.EntityID) bool {
	entity := st.Entity(id)
	return entity != nil && entity.Flags&EntityRemoving == 0
}

// TemplateOf returns what an entity was made from, which is blank for most of the game's own.
func (st *store) TemplateOf(entity *Entity) *Template { return st.Program.Templates[entity.Template] }

// Label returns an entity's name or, if it has none, its prefab and number.
func (st *store) Label(id flow.EntityID) string {
	entity := st.Entity(id)
	switch {
	case id == 0:
		return "nobody"
	case entity == nil:
		return "removed#" + strconv.FormatUint(Serial(id), 10)
	case entity.Name != "":
		return entity.Name
	}
	template := st.TemplateOf(entity)
	prefab := template.Spec.Prefab
	if !template.Declared {
		prefab = template.Spec.Name
	}
	return prefab + "#" + strconv.FormatUint(Serial(id), 10)
}

// addEntity stores a bare record under a serial number.
func (st *store) addEntity(serial uint64, record Entity) *Entity {
	index, entity := st.Entities.New()
	record.ID, record.runs = MakeHandle[flow.EntityID](serial, index), 0
	*entity = record
	st.prefabCounts.count(entity, 1)
	return entity
}

// SortEntities sorts entity values, oldest first.
func SortEntities(values []flow.Value) {
	slices.SortFunc(values, func(a, b flow.Value) int { return cmp.Compare(a.Entity(), b.Entity()) })
}

// Game returns the record that holds the game-wide tags.
func (st *store) Game() *Entity { return st.Entities.At(0) }

// HasTag reports whether an entity, or the Game, holds a tag or one below it.
func (st *store) HasTag(entity *Entity, tag int32) bool {
	return st.Tags.Find(Index(entity.ID), tag) != 0
}

// HoldsTag reports whether an entity holds this very tag.
func (st *store) HoldsTag(entity *Entity, tag int32) bool {
	edge := st.Tags.Find(Index(entity.ID), tag)
	return edge != 0 && st.Tags.At(edge).N&1 != 0
}

// CountTagged returns the number of entities that have a tag.
func (st *store) CountTagged(tag int32) int { return int(dense.Get(st.TagCounts, tag)) }

// EntityVar returns an entity's variable, which is unset if the entity does not have it.
func (st *store) EntityVar(entity *Entity, v *Variable) flow.Value {
	if edge := st.Vars.Find(Index(entity.ID), v.Slot); edge != 0 {
		return st.Slots.Values[st.Vars.At(edge).N]
	}
	return flow.Value{}
}
