package core

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/dense"
)

// Maps are drawn apart from each other, so several levels may each have a "door". While they are loaded together,
// each level's scripts and references mean its own, and those of other levels the one that came last.

// Declare records the name of a declared entity.
func (p *Program) Declare(t *Template) {
	if object := t.Spec.Object; object != nil && object.Name != "" && object.Name != t.Spec.Name {
		p.objectNames[object.Name] = true
	}
	if t.Spec.External {
		p.externals[strings.ToLower(t.Spec.Name)] = t.Spec.Name
	}
	switch n := p.Name(t.Spec.Name); {
	case n.Template == nil:
		n.Template = t
	case t.Spec.External && n.Template.Spec.External: // the same entity of the game
	case n.homes == nil:
		n.homes = map[int32]*Template{n.Template.Level: n.Template, t.Level: t}
	default:
		n.homes[t.Level] = t
	}
}

// SharedInMap reports whether a name finds nothing because several objects of one map have it.
func (p *Program) SharedInMap(name string) bool {
	return name != "" && p.Names.Find(name) == nil && p.objectNames[name]
}

// setPlaced records which entity stands for a declared one.
func (e *Engine) setPlaced(entity *Entity, id flow.EntityID) {
	if template := e.TemplateOf(entity); template.Declared {
		*dense.At(&e.placed, template.Index) = id
		e.stampNames()
		if name := e.sharedName(entity); name != nil {
			e.bearerChanged(name.Text)
		}
	}
}

func (e *Engine) placedAs(t *Template) flow.EntityID { return *dense.At(&e.placed, t.Index) }

// sharedName returns an entity's name if several levels declare it.
func (e *Engine) sharedName(entity *Entity) *Name {
	if name := e.Program.Names.Find(entity.Name); name != nil && name.homes != nil {
		return name
	}
	return nil
}

// NamedIn returns the entity that a name means in a level, or 0.
func (e *Engine) NamedIn(level int32, text string) flow.EntityID {
	bearer := e.names[text]
	if name := e.Program.Names.Find(text); name != nil && name.homes[level] != nil {
		// One that a script or the game has given the name since goes before all that are declared.
		if bearer == 0 || e.TemplateOf(e.Entity(bearer)).Declared {
			return e.placedAs(name.homes[level])
		}
	}
	return bearer
}

// keepHearers drops, of the listeners at a shared name from base on, those to whom it means another entity.
func (e *Engine) keepHearers(base int, name *Name, target flow.EntityID) {
	kept := slices.DeleteFunc(e.listeners[base:], func(l listener) bool {
		return e.NamedIn(e.Runs.At(Index(l.run)).Level, name.Text) != target
	})
	e.listeners = e.listeners[:base+len(kept)]
}

// passNames gives the names that left with a level to the newest namesakes in the levels that stay.
func (e *Engine) passNames(gone *Level) {
	for _, template := range gone.Entities {
		name := e.Program.Names.Find(template.Spec.Name)
		if name == nil || name.homes == nil || e.names[name.Text] != 0 {
			continue
		}
		var heir flow.EntityID
		for _, home := range name.homes {
			heir = max(heir, e.placedAs(home))
		}
		if heir != 0 {
			e.bear(e.Entity(heir))
		}
	}
}

// refers reports whether an entity has a declared reference.
func (e *Engine) refers(entity *Entity) bool {
	return slices.ContainsFunc(e.TemplateOf(entity).Vars, func(p Preset) bool { return p.Variable.Type == flow.TypeEntity })
}

// linkAll sets the declared references that can now be followed, also from one level into another.
func (e *Engine) linkAll() {
	for _, entity := range e.oldestFirstOf(nil, e.refers) {
		e.linkReferences(entity)
	}
}

// unlinkAll unsets the declared references into levels that are not loaded, so that linkAll sets them again.
func (e *Engine) unlinkAll() {
	for _, entity := range e.oldestFirstOf(nil, e.refers) {
		template := e.TemplateOf(entity)
		for _, preset := range template.Vars {
			for level := range e.Program.foreignLevels(template, preset) {
				v := preset.Variable
				if held := e.EntityVar(entity, v).Entity(); held != 0 && e.Entity(held) == nil && !e.Levels[level].Loaded {
					e.SetEntityVar(entity, v, flow.Value{})
					edge := e.Vars.Find(Index(entity.ID), v.Slot)
					e.Slots.Free(e.Vars.At(edge).N, 1)
					e.Vars.Remove(edge)
				}
			}
		}
	}
}

// NoteReference records the other levels into which a template's variable may refer, once all are declared.
func (p *Program) NoteReference(from *Template, preset Preset) {
	for level := range p.foreignLevels(from, preset) {
		p.Levels.List[level].Referred = true
	}
}

// foreignLevels yields the levels that declare what a reference names, unless its own level does.
func (p *Program) foreignLevels(from *Template, preset Preset) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		name := p.Names.Find(preset.Value.Text())
		switch {
		case preset.Variable.Type != flow.TypeEntity || name == nil || name.Template == nil:
		case name.homes == nil && name.Template.Level != from.Level:
			yield(name.Template.Level)
		case name.homes[from.Level] == nil:
			maps.Keys(name.homes)(yield)
		}
	}
}
