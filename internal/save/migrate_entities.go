package save

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

func (m *migrator) entities(live *core.State) {
	serials := make([]uint64, len(m.image.Entities))
	for i := range serials {
		serials[i] = m.image.Entities[i].Serial
	}
	m.IDs = m.AddEntities(serials, live)
	for i := range m.image.Entities {
		m.entity(m.Entity(m.IDs[i]), &m.image.Entities[i])
	}
	m.followNames()
	m.IndexNames()
}

// followNames gives each declared entity the name that its declaration has now. A name that a script or the game has
// given to another entity stays with that one.
func (m *migrator) followNames() {
	var renamed []*core.Entity
	for _, id := range m.IDs {
		entity := m.Entity(id)
		template := m.TemplateOf(entity)
		if template.Declared && entity.Name != template.Spec.Name {
			entity.Name, entity.Flags = template.Spec.Name, entity.Flags&^core.EntityOwnsName
			renamed = append(renamed, entity)
		} else if m.undeclared[id] && m.Program.Names.Find(entity.Name) != nil {
			entity.Flags &^= core.EntityOwnsName
		}
	}
	if len(renamed) == 0 {
		return
	}
	m.IndexNames()
	for _, entity := range renamed {
		if entity.Name != "" && m.Named(entity.Name) == 0 {
			entity.Flags |= core.EntityOwnsName
		}
	}
}

// level returns the index of a level, which is that of main if the program no longer has it.
func (m *migrator) level(name string) (index int32, found bool) {
	index, found = m.Program.Levels.Index(name)
	return index, found || name == ""
}

// template returns what an entity is made from now, or nil.
func (m *migrator) template(saved *Entity) *core.Template {
	was := &m.image.Templates[saved.Template-1]
	name := m.Program.Names.Find(saved.Name)
	if saved.External && was.Key == "" && name != nil && name.Template != nil && name.Template.Spec.External {
		return name.Template
	}
	if t := m.Program.Keyed(was.Key); t != nil && t.Spec.External == was.External {
		return t
	}
	return nil
}

func (m *migrator) entity(entity *core.Entity, saved *Entity) {
	template, flags := m.template(saved), saved.flags()
	level, stays := m.level(saved.Level)
	entity.Name, entity.Level, entity.Flags = saved.Name, level, bitsOf(flags[:])
	if template != nil {
		entity.Template = template.Index
	}
	if template != nil && template.Declared && !saved.External {
		entity.Level, stays = template.Level, true // its declaration may have moved
	}
	if saved.Serial <= m.Reserved && m.TemplateOf(entity).Rank != saved.Serial {
		m.Reserved = 0
	}
	// It goes as any entity does, so that each of its enters has an exit.
	if !saved.External && (template == nil || !stays) {
		m.undeclared[entity.ID] = true
		m.lostEntity(saved)
		entity.Flags |= core.EntityRemoving
	}
	if entity.Flags&core.EntityRemoving != 0 {
		m.Removing = append(m.Removing, entity.ID)
	}
	if saved.Spawned || saved.Unstarted {
		m.Spawned = append(m.Spawned, entity.ID)
	}
	for _, tag := range saved.Tags {
		m.SetTag(entity, m.Program.Tag(tag), true)
	}
	for _, volume := range saved.Inside {
		relate(&m.Inside, entity.ID, m.IDs.Find(volume))
	}
	for _, other := range saved.Touching {
		relate(&m.Touching, min(entity.ID, m.IDs.Find(other)), max(entity.ID, m.IDs.Find(other)))
	}
}

func relate(pairs *core.Relation, left, right flow.EntityID) {
	if pairs.Find(core.Index(left), core.Index(right)) == 0 {
		pairs.Add(core.Index(left), core.Index(right), 0)
	}
}

// followDeclarations gives entities their variables, and what an edit has changed in their declarations.
func (m *migrator) followDeclarations() {
	for i := range m.image.Entities {
		saved := &m.image.Entities[i]
		entity, was := m.Entity(m.IDs[i]), &m.image.Templates[saved.Template-1]
		r := m.changeOf(saved, entity)
		m.entityVariables(entity, saved.Variables, r)
		template := m.TemplateOf(entity)
		if template.Index == 0 {
			continue
		}
		if saved.Disabled == was.Disabled && template.Disabled() != was.Disabled {
			entity.Flags ^= core.EntityDisabled
		}
		for _, tag := range r.newTags {
			m.SetTag(entity, tag, true)
		}
		for _, tag := range r.staleTags {
			m.SetTag(entity, tag, false)
		}
	}
}

func (m *migrator) entityVariables(entity *core.Entity, saved []Variable, r *templateChange) {
	declare := func(preset core.Preset) {
		if value := m.Resolve(entity.Level, preset.Variable.Type, preset.Value); value.Type() != flow.TypeNone {
			m.SetEntityVar(entity, preset.Variable, value)
		}
	}
	for _, old := range saved {
		v := m.Program.EntityVars.Find(old.Name)
		if v == nil {
			if !m.undeclared[entity.ID] {
				m.lostEntityVariable(old)
			}
			continue
		}
		preset, declared := r.presets[v]
		if declared && old.Declared && old.Type != "" {
			declare(preset)
		} else if value, ok := m.value(old, v); ok {
			m.SetEntityVar(entity, v, value)
		} else if declared {
			declare(preset)
		}
	}
	for _, preset := range r.newPresets {
		if m.Vars.Find(core.Index(entity.ID), preset.Variable.Slot) == 0 {
			declare(preset)
		}
	}
}

// levels also makes the entities that an edit has added to those that are loaded.
func (m *migrator) levels() {
	known := map[string]bool{}
	for _, t := range m.image.Templates {
		known[t.Key] = !t.External
	}
	for _, saved := range m.image.Levels {
		level := m.Program.Levels.Find(saved.Name)
		if level == nil {
			continue
		}
		m.Levels[level.Index] = core.LevelState{Loaded: saved.Loaded, Started: saved.Started, WantUnload: saved.WantUnload, WantLoad: saved.WantLoad}
		for _, key := range saved.Removed {
			known[key] = true
		}
		for _, t := range level.Entities {
			if saved.Loaded && !t.Spec.External && !known[t.Key] {
				m.NewEntity(t, t.Spec.Name, level.Index)
			}
		}
	}
}

// startAdded starts what an edit has added to the lists of levels and entities that have started.
func (m *migrator) startAdded() {
	for _, saved := range m.image.Levels {
		level := m.Program.Levels.Find(saved.Name)
		if level == nil || !saved.Started {
			continue
		}
		for _, script := range unlisted(level.Scripts, saved.Start, scriptName) {
			m.StartSoon(script, nil, level.Index)
		}
		for _, with := range unlisted(level.Levels, saved.Start, func(with *core.Level) string { return with.Name }) {
			m.LoadLevel(with)
		}
	}
	for i := range m.image.Entities {
		saved := &m.image.Entities[i]
		if entity := m.Entity(m.IDs[i]); !saved.Spawned && len(m.TemplateOf(entity).Scripts) > 0 && m.Alive(entity.ID) {
			for _, script := range m.changeOf(saved, entity).newScripts {
				m.StartSoon(script, entity, 0)
			}
		}
	}
}
