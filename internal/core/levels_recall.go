package core

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// removedFrom returns the templates of a level whose entities were removed for good.
func (lv *levels) removedFrom(level *Level) map[int32]bool {
	removed := map[int32]bool{}
	for _, m := range lv.Memories {
		if m.Variable == MemoryRemoved && m.Level == level.Index {
			removed[m.Template] = true
		}
	}
	return removed
}

// respawn makes the spawned entities that a level remembers, and appends them to made.
func (lv *levels) respawn(level *Level, made []flow.EntityID) []flow.EntityID {
	lv.respawned = map[flow.Value]flow.EntityID{}
	for _, m := range lv.Memories {
		if m.Variable == MemorySpawned && m.Level == level.Index {
			id := lv.writer.NewEntity(lv.Program.Templates[m.Template], m.Value.Text(), level.Index).ID
			lv.respawned[serialText(m.Serial)] = id
			made = append(made, id)
		}
	}
	return made
}

// applyMemories gives the entities of a level that is loading what it remembers of them, and keeps only the removals.
// The world has yet to make the entities, so it returns the poses of those that have been moved.
func (lv *levels) applyMemories(level *Level) map[flow.EntityID]Pose {
	poses := map[flow.EntityID]Pose{}
	lv.Memories = slices.DeleteFunc(lv.Memories, func(m Memory) bool {
		if m.Level != level.Index || m.Variable == MemoryRemoved {
			return false
		}
		id := lv.placedAs(lv.Program.Templates[m.Template])
		if m.Serial != 0 {
			id = lv.respawned[serialText(m.Serial)]
		}
		if entity := lv.Entity(id); entity != nil {
			lv.applyMemory(level, entity, m, poses)
		}
		return true
	})
	lv.respawned = nil
	return poses
}

func (lv *levels) applyMemory(level *Level, entity *Entity, m Memory, poses map[flow.EntityID]Pose) {
	pose, moved := poses[entity.ID]
	if !moved {
		pose = lv.TemplateOf(entity).Pose()
	}
	switch m.Variable {
	case MemorySpawned:
	case MemoryEnabled:
		entity.Flags |= EntityDisabled
		if m.Value.Bool() {
			entity.Flags &^= EntityDisabled
		}
	case MemoryPosition:
		poses[entity.ID] = Pose{m.Value.Vec(), pose.Rotation}
	case MemoryRotation:
		poses[entity.ID] = Pose{pose.At, m.Value.Float()}
	case MemoryTagAdded:
		lv.writer.addTag(entity, lv.Program.Tag(m.Value.Text()))
	case MemoryTagRemoved:
		if tag := lv.Program.Tag(m.Value.Text()); lv.HoldsTag(entity, tag) {
			lv.writer.countTag(entity, tag, -1)
		}
	default:
		v := lv.Program.EntityVars.List[m.Variable]
		lv.writer.SetEntityVar(entity, v, lv.resolveMemory(level, v.Type, m.Value))
	}
}
