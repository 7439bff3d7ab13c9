package core

import (
	"cmp"
	"iter"
	"slices"
	"strconv"

	"github.com/stagecraft/stagecraft/flow"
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

// Template is a declared entity or a prefab, with its prefabs folded in.
type Template struct {
	Spec     flow.Entity
	Key      string // identifies it in saves
	Index    int32
	Level    int32
	Declared bool   // it is one entity of a level, and not a prefab
	Rank     uint64 // its position among the main level's entities, from 1
	Tags     []int32
	Vars     []Preset
	Scripts  []*Script
}

// Disabled reports whether its entities start disabled.
func (t *Template) Disabled() bool { return t.Spec.Enabled != nil && !*t.Spec.Enabled }

// Preset is the first value of an entity variable. For an entity, that is its name.
type Preset struct {
	Variable *Variable
	Value    flow.Value
}

// Pose returns the declared pose.
func (t *Template) Pose() (pose Pose) {
	if t.Spec.At != nil {
		pose.At = *t.Spec.At
	}
	if t.Spec.Rotation != nil {
		pose.Rotation = *t.Spec.Rotation
	}
	return pose
}

// Entity returns the entity with that id, dying or not, or nil if it has gone.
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
func (e *Engine) Alive(id flow.EntityID) bool {
	entity := e.Entity(id)
	return entity != nil && entity.Flags&EntityRemoving == 0
}

// RequireEntity is Entity for a step that cannot do without it: if it has gone, that is a fault.
func (e *Engine) RequireEntity(id flow.EntityID) *Entity {
	entity := e.Entity(id)
	if entity == nil && id == 0 {
		e.Faultf(flow.CodeBadValue, "there is no such entity: it has been removed, its level is not loaded, or the game has not attached it")
	} else if entity == nil {
		e.Faultf(flow.CodeBadValue, "the entity has been removed")
	}
	return entity
}

// TemplateOf returns what an entity was made from, which is blank for most of the game's own.
func (e *Engine) TemplateOf(entity *Entity) *Template { return e.Program.Templates[entity.Template] }

// Label returns an entity's name or, if it has none, its prefab and number.
func (e *Engine) Label(id flow.EntityID) string {
	entity := e.Entity(id)
	switch {
	case id == 0:
		return "nobody"
	case entity == nil:
		return "removed#" + strconv.FormatUint(Serial(id), 10)
	case entity.Name != "":
		return entity.Name
	}
	template := e.TemplateOf(entity)
	prefab := template.Spec.Prefab
	if !template.Declared {
		prefab = template.Spec.Name
	}
	return prefab + "#" + strconv.FormatUint(Serial(id), 10)
}

// NewEntity records an entity with its template's tags and variables. Its scripts start in the next tick.
// The caller tells the World, if that is to make it.
func (e *Engine) NewEntity(template *Template, name string, level int32) *Entity {
	serial := template.Rank
	if serial == 0 || serial > e.Reserved || e.Tick > 0 || e.Named(name) != 0 {
		e.EntitySerial++
		serial = e.EntitySerial
	}
	entity := e.addEntity(serial, Entity{Name: name, Template: template.Index, Level: level})
	if len(template.Scripts) > 0 {
		entity.Flags |= EntityUnstarted
	}
	if template.Disabled() {
		entity.Flags |= EntityDisabled
	}
	for _, tag := range template.Tags {
		e.holdTag(entity, tag)
	}
	for _, preset := range template.Vars {
		if value := e.Resolve(level, preset.Variable.Type, preset.Value); value.Type() != flow.TypeNone {
			e.SetEntityVar(entity, preset.Variable, value)
		}
	}
	e.setPlaced(entity, entity.ID)
	if name != "" {
		e.bear(entity)
	}
	e.Spawned = append(e.Spawned, entity.ID)
	return entity
}

// addEntity stores a bare record under a serial number.
func (e *Engine) addEntity(serial uint64, record Entity) *Entity {
	index, entity := e.Entities.New()
	record.ID, record.runs = MakeHandle[flow.EntityID](serial, index), 0
	*entity = record
	e.census.count(entity, 1)
	return entity
}

// Full reports, as a fault, whether there is no room for another entity or run.
func (e *Engine) Full() bool {
	if e.Entities.Len() >= MaxRecords || e.Runs.Len() >= MaxRecords {
		e.Faultf(flow.CodeTooLarge, "there are already %d entities or runs", MaxRecords)
	}
	return e.Faulted()
}

// Despawn makes an entity go at the start of the next tick.
func (e *Engine) Despawn(entity *Entity) {
	if entity.Flags&EntityRemoving == 0 {
		entity.Flags |= EntityRemoving
		e.Removing = append(e.Removing, entity.ID)
		e.Changed(TopicEntity, entity.ID)
	}
}

// SetEnabled switches an entity's volume, interactable and solid shape on or off.
func (e *Engine) SetEnabled(entity *Entity, on bool) {
	if (entity.Flags&EntityDisabled == 0) != on {
		entity.Flags ^= EntityDisabled
		e.Changed(TopicEntity, entity.ID)
		e.World.Refresh(entity.ID)
	}
}

// MissingInputs yields the inputs that the template's scripts need and its variables do not give.
func (t *Template) MissingInputs() iter.Seq2[*Script, *Variable] {
	return func(yield func(*Script, *Variable) bool) {
		for _, script := range t.Scripts {
			for _, input := range script.Inputs {
				given := func(p Preset) bool { return p.Variable.Name == input.Name && p.Value.Type() != flow.TypeNone }
				if !input.Optional && !slices.ContainsFunc(t.Vars, given) && !yield(script, input) {
					return
				}
			}
		}
	}
}
