package core

import (
	"math"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// Memory is one thing that a level remembers of an entity that is not there.
type Memory struct {
	Level    int32
	Template int32
	Variable int32 // the slot of an entity variable, or one of the constants below
	// Serial is the number that a spawned entity had, which tells it from others of its prefab. It is 0 for a declared one.
	Serial uint64
	// Value gives an entity as a text where it can: a declared one's Template.Key, or else a name or a serial number.
	Value flow.Value
}

// What a Memory can be about, other than a variable.
const (
	MemoryRemoved    = -1
	MemoryEnabled    = -2
	MemoryPosition   = -3
	MemoryRotation   = -4
	MemoryTagAdded   = -5 // its value is the tag's text
	MemoryTagRemoved = -6
	MemorySpawned    = -7 // its value is the entity's name; it comes before the entity's other memories
)

// Keeps reports whether the level is set to remember such a thing.
func (level *Level) Keeps(m Memory) bool {
	switch {
	case level.Forget || level.Index == 0 || m.Serial != 0 && !level.Remember.Spawned:
		return false
	case m.Variable == MemoryPosition || m.Variable == MemoryRotation:
		// A spawned entity has no place in the map to go back to.
		return level.Remember.Position || m.Serial != 0
	case m.Variable == MemoryTagAdded || m.Variable == MemoryTagRemoved:
		return level.Remember.Tags
	}
	return true
}

// comesBack reports whether a spawned entity is going with a level that will spawn it again. What the level's
// clean-up spawns is not remembered, or there would be more of it after each visit.
func (lv *levels) comesBack(entity *Entity) bool {
	return entity.Flags&(EntityUnloading|EntityExternal) == EntityUnloading && !lv.TemplateOf(entity).Declared &&
		lv.Program.Levels.List[entity.Level].Remember.Spawned && lv.Levels[entity.Level].Loaded
}

// remember keeps what a level must know of an entity that is about to go. It keeps only what differs from the
// declaration, so that a patch of the map reaches all else.
func (lv *levels) remember(entity *Entity) {
	template, level := lv.TemplateOf(entity), lv.Program.Levels.List[entity.Level]
	about := func(variable int32, value flow.Value) Memory {
		m := Memory{Level: level.Index, Template: template.Index, Variable: variable, Value: value}
		if !template.Declared {
			m.Serial = Serial(entity.ID)
		}
		return m
	}
	keeps := func(variable int32) bool { return level.Keeps(about(variable, flow.Value{})) }
	keep := func(variable int32, value flow.Value) { lv.Memories = append(lv.Memories, about(variable, value)) }
	switch {
	case template.Spec.External || !keeps(MemoryRemoved):
		return
	case lv.comesBack(entity):
		keep(MemorySpawned, flow.Text(entity.Name))
	case !template.Declared:
		return
	case entity.Flags&EntityUnloading == 0:
		keep(MemoryRemoved, flow.Value{})
		return
	}
	if disabled := entity.Flags&EntityDisabled != 0; disabled != template.Disabled() {
		keep(MemoryEnabled, flow.Bool(!disabled))
	}
	lv.rememberVariables(entity, keep)
	if keeps(MemoryPosition) {
		lv.rememberPose(entity, keep)
	}
	if keeps(MemoryTagAdded) {
		lv.rememberTags(entity, keep)
	}
}

func (lv *levels) rememberVariables(entity *Entity, keep func(int32, flow.Value)) {
	for edge, slot := range lv.Vars.From(Left, Index(entity.ID)) {
		value := lv.Slots.Values[lv.Vars.At(edge).N]
		declared := func(p Preset) bool {
			// A reference that a script has unset stays so, even if its name finds nothing now.
			return p.Variable.Slot == slot && lv.Resolve(entity.Level, p.Variable.Type, p.Value) == value &&
				(value.Type() != flow.TypeNone || p.Value.Type() == flow.TypeNone)
		}
		if !slices.ContainsFunc(lv.TemplateOf(entity).Vars, declared) {
			keep(slot, lv.durableValue(value))
		}
	}
}

func (lv *levels) rememberPose(entity *Entity, keep func(int32, flow.Value)) {
	// A world may keep single precision, or radians, so a pose that was never changed need not come back the same.
	differs := func(a, b float64) bool { return math.Abs(a-b) > 1e-6*max(1, math.Abs(b)) }
	pose, declared := lv.gateway.World.Pose(entity.ID), lv.TemplateOf(entity).Pose()
	if differs(pose.At.X, declared.At.X) || differs(pose.At.Y, declared.At.Y) {
		keep(MemoryPosition, flow.Vector(pose.At))
	}
	if differs(pose.Rotation, declared.Rotation) {
		keep(MemoryRotation, flow.Float(pose.Rotation))
	}
}

func (lv *levels) rememberTags(entity *Entity, keep func(int32, flow.Value)) {
	declared, names := lv.TemplateOf(entity).Tags, lv.Program.Tags.Names
	var added []string
	for _, tag := range lv.Tags.From(Left, Index(entity.ID)) {
		if lv.HoldsTag(entity, tag) && !slices.Contains(declared, tag) {
			added = append(added, names[tag])
		}
	}
	slices.Sort(added) // a restore changes the order in which an entity's tags are listed
	for _, name := range added {
		keep(MemoryTagAdded, flow.Text(name))
	}
	for _, tag := range declared {
		if !lv.HoldsTag(entity, tag) {
			keep(MemoryTagRemoved, flow.Text(names[tag]))
		}
	}
}

// Dismiss removes a spawned entity for good, even if its level is unloading, or has unloaded, and would bring it back.
func (lv *levels) Dismiss(id flow.EntityID) {
	if entity := lv.Entity(id); entity == nil {
		lv.Memories = slices.DeleteFunc(lv.Memories, func(m Memory) bool { return id != 0 && m.Serial == Serial(id) })
	} else if lv.comesBack(entity) {
		entity.Flags &^= EntityUnloading
	} else {
		lv.writer.Despawn(entity)
	}
}
