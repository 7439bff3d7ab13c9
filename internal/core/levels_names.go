package core

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// Maps are drawn apart from each other, so several levels may each have a "door". While they are loaded together,
// each level's scripts and references mean its own, and those of other levels the one that came last.

// reassignNames is for names that several levels declare. Each that was lost with an unloaded level goes to the newest
// entity of that name in the levels that stay.
func (lv *levels) reassignNames(gone *Level) {
	for _, template := range gone.Entities {
		name := lv.Program.Names.Find(template.Spec.Name)
		if name == nil || name.byLevel == nil || lv.names[name.Text] != 0 {
			continue
		}
		var newest flow.EntityID
		for _, home := range name.byLevel {
			newest = max(newest, lv.placedAs(home))
		}
		if newest != 0 {
			lv.writer.claimName(lv.Entity(newest))
		}
	}
}

// hasReferences reports whether an entity has a declared reference.
func (lv *levels) hasReferences(entity *Entity) bool {
	return slices.ContainsFunc(lv.TemplateOf(entity).Vars, func(p Preset) bool { return p.Variable.Type.Item() == flow.TypeEntity })
}

// linkAll sets the declared references that can now be followed, also from one level into another.
func (lv *levels) linkAll() {
	for _, entity := range lv.oldestFirstOf(nil, lv.hasReferences) {
		lv.writer.linkReferences(entity)
	}
}

// unlinkAll unsets the declared references into levels that are not loaded, so that linkAll sets them again.
func (lv *levels) unlinkAll() {
	for _, entity := range lv.oldestFirstOf(nil, lv.hasReferences) {
		template := lv.TemplateOf(entity)
		for _, preset := range template.Vars {
			for level := range lv.Program.foreignLevels(template, preset) {
				v := preset.Variable
				if held := lv.EntityVar(entity, v).Entity(); held != 0 && lv.Entity(held) == nil && !lv.Levels[level].Loaded {
					lv.writer.SetEntityVar(entity, v, flow.Value{})
					edge := lv.Vars.Find(Index(entity.ID), v.Slot)
					lv.Slots.Free(lv.Vars.At(edge).N, 1)
					lv.Vars.Remove(edge)
				}
			}
		}
	}
}
