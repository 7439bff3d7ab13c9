package save

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

func (f *fitter) entities(live *core.State) {
	serials := make([]uint64, len(f.image.Entities))
	for i := range serials {
		serials[i] = f.image.Entities[i].Serial
	}
	f.IDs = f.AddEntities(serials, live)
	for i := range f.image.Entities {
		f.entity(f.Entity(f.IDs[i]), &f.image.Entities[i])
	}
	f.IndexNames()
}

// level returns the index of a level, which is that of main if the program no longer has it.
func (f *fitter) level(name string) (index int32, found bool) {
	index, found = f.Program.Levels.Index(name)
	return index, found || name == ""
}

// template returns what an entity is made from now, or nil.
func (f *fitter) template(saved *Entity) *core.Template {
	was := &f.image.Templates[saved.Template-1]
	if name := f.Program.Names.Find(saved.Name); saved.External && was.Key == "" && name != nil && name.Template != nil && name.Template.Spec.External {
		return name.Template
	}
	if t := f.Program.Keyed(was.Key); t != nil && t.Spec.External == was.External {
		return t
	}
	return nil
}

func (f *fitter) entity(entity *core.Entity, saved *Entity) {
	template, flags := f.template(saved), saved.flags()
	level, stays := f.level(saved.Level)
	entity.Name, entity.Level, entity.Flags = saved.Name, level, bitsOf(flags[:])
	if template != nil {
		entity.Template = template.Index
	}
	if saved.Serial <= f.Reserved && f.TemplateOf(entity).Rank != saved.Serial {
		f.Reserved = 0
	}
	// It goes as any entity does, so that each of its enters has an exit.
	if !saved.External && (template == nil || !stays) {
		f.orphans[entity.ID] = true
		entity.Flags |= core.EntityRemoving
	}
	if entity.Flags&core.EntityRemoving != 0 {
		f.Removing = append(f.Removing, entity.ID)
	}
	if saved.Newborn || saved.Unstarted {
		f.Spawned = append(f.Spawned, entity.ID)
	}
	for _, tag := range saved.Tags {
		f.SetTag(entity, f.Program.Tag(tag), true)
	}
	for _, volume := range saved.Inside {
		relate(&f.Inside, entity.ID, f.IDs.Find(volume))
	}
	for _, other := range saved.Touching {
		relate(&f.Touching, min(entity.ID, f.IDs.Find(other)), max(entity.ID, f.IDs.Find(other)))
	}
}

func relate(pairs *core.Relation, left, right flow.EntityID) {
	if pairs.Find(core.Index(left), core.Index(right)) == 0 {
		pairs.Add(core.Index(left), core.Index(right), 0)
	}
}

// followDeclarations gives entities their variables, and what an edit has changed in their declarations.
func (f *fitter) followDeclarations() {
	for i := range f.image.Entities {
		saved := &f.image.Entities[i]
		entity, was := f.Entity(f.IDs[i]), &f.image.Templates[saved.Template-1]
		r := f.revision(saved, entity)
		f.entityVariables(entity, saved.Variables, r)
		template := f.TemplateOf(entity)
		if template.Index == 0 {
			continue
		}
		if saved.Disabled == was.Disabled && template.Disabled() != was.Disabled {
			entity.Flags ^= core.EntityDisabled
		}
		for _, tag := range r.newTags {
			f.SetTag(entity, tag, true)
		}
		for _, tag := range r.staleTags {
			f.SetTag(entity, tag, false)
		}
	}
}

func (f *fitter) entityVariables(entity *core.Entity, saved []Variable, r *revision) {
	declare := func(preset core.Preset) {
		if value := f.Resolve(entity.Level, preset.Variable.Type, preset.Value); value.Type() != flow.TypeNone {
			f.SetEntityVar(entity, preset.Variable, value)
		}
	}
	for _, old := range saved {
		v := f.Program.EntityVars.Find(old.Name)
		if v == nil {
			continue
		}
		preset, declared := r.presets[v]
		if declared && old.Declared && old.Type != "" {
			declare(preset)
		} else if value, ok := f.value(old, v); ok {
			f.SetEntityVar(entity, v, value)
		} else if declared {
			declare(preset)
		}
	}
	for _, preset := range r.newPresets {
		if f.Vars.Find(core.Index(entity.ID), preset.Variable.Slot) == 0 {
			declare(preset)
		}
	}
}

// levels also makes the entities that an edit has added to those that are loaded.
func (f *fitter) levels() {
	known := map[string]bool{}
	for _, t := range f.image.Templates {
		known[t.Key] = !t.External
	}
	for _, saved := range f.image.Levels {
		level := f.Program.Levels.Find(saved.Name)
		if level == nil {
			continue
		}
		f.Levels[level.Index] = core.LevelState{Loaded: saved.Loaded, Started: saved.Started, WantUnload: saved.WantUnload, WantLoad: saved.WantLoad}
		for _, key := range saved.Removed {
			known[key] = true
		}
		for _, t := range level.Entities {
			if saved.Loaded && !t.Spec.External && !known[t.Key] {
				f.NewEntity(t, t.Spec.Name, level.Index)
			}
		}
	}
}

// startAdded starts what an edit has added to the lists of levels and entities that have started.
func (f *fitter) startAdded() {
	for _, saved := range f.image.Levels {
		level := f.Program.Levels.Find(saved.Name)
		if level == nil || !saved.Started {
			continue
		}
		for _, script := range unlisted(level.Scripts, saved.Start, scriptName) {
			f.StartSoon(script, nil, level.Index)
		}
		for _, with := range unlisted(level.Levels, saved.Start, func(with *core.Level) string { return with.Name }) {
			f.LoadLevel(with)
		}
	}
	for i := range f.image.Entities {
		saved := &f.image.Entities[i]
		if entity := f.Entity(f.IDs[i]); !saved.Newborn && len(f.TemplateOf(entity).Scripts) > 0 && f.Alive(entity.ID) {
			for _, script := range f.revision(saved, entity).newScripts {
				f.StartSoon(script, entity, 0)
			}
		}
	}
}
