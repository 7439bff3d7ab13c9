package core

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// Memory is one thing that a level remembers of a declared entity that is not there.
type Memory struct {
	Template int32
	Variable int32 // the slot of an entity variable, or MemoryRemoved or MemoryEnabled
	// Value gives an entity as a text where it can: a declared one's Template.Key, or else a name.
	Value flow.Value
}

// What a Memory can be about, other than a variable.
const (
	MemoryRemoved = -1
	MemoryEnabled = -2
)

// remember keeps what a level must know of a declared entity that is about to go. It keeps only what
// differs from the declaration, so that a patch of the map reaches all else.
func (e *Engine) remember(entity *Entity) {
	template := e.TemplateOf(entity)
	if !template.Declared || template.Level == 0 || template.Spec.External || e.Program.Levels.List[template.Level].Forget {
		return
	}
	keep := func(variable int32, value flow.Value) {
		e.Memories = append(e.Memories, Memory{template.Index, variable, value})
	}
	if entity.Flags&EntityUnloading == 0 {
		keep(MemoryRemoved, flow.Value{})
		return
	}
	if disabled := entity.Flags&EntityDisabled != 0; disabled != template.Disabled() {
		keep(MemoryEnabled, flow.Bool(!disabled))
	}
	for edge, slot := range e.Vars.From(Left, Index(entity.ID)) {
		value := e.Slots.Values[e.Vars.At(edge).N]
		declared := func(p Preset) bool {
			// A reference that a script has unset stays so, even if its name finds nothing now.
			return p.Variable.Slot == slot && e.Resolve(entity.Level, p.Variable.Type, p.Value) == value &&
				(value.Type() != flow.TypeNone || p.Value.Type() == flow.TypeNone)
		}
		if !slices.ContainsFunc(template.Vars, declared) {
			keep(slot, e.lasting(value))
		}
	}
}

// lasting returns a value in a form that outlasts the entity that it may refer to.
func (e *Engine) lasting(value flow.Value) flow.Value {
	other := e.Entity(value.Entity())
	if value.Type() != flow.TypeEntity || other == nil {
		return value
	}
	if template := e.TemplateOf(other); template.Declared {
		return flow.Text(template.Key)
	}
	if other.Flags&EntityOwnsName != 0 {
		return flow.Text(other.Name)
	}
	return value
}

// removedFrom returns the templates of a level whose entities were removed for good.
func (e *Engine) removedFrom(level *Level) map[int32]bool {
	removed := map[int32]bool{}
	for _, m := range e.Memories {
		if m.Variable == MemoryRemoved && e.Program.Templates[m.Template].Level == level.Index {
			removed[m.Template] = true
		}
	}
	return removed
}

// recall gives the entities of a level that has just loaded what it remembers of them, and keeps only the removals.
func (e *Engine) recall(level *Level) {
	e.Memories = slices.DeleteFunc(e.Memories, func(m Memory) bool {
		template := e.Program.Templates[m.Template]
		if template.Level != level.Index || m.Variable == MemoryRemoved {
			return false
		}
		switch entity := e.Entity(e.placedAs(template)); {
		case entity == nil:
		case m.Variable != MemoryEnabled:
			v := e.Program.EntityVars.List[m.Variable]
			e.SetEntityVar(entity, v, e.recalled(level, v.Type, m.Value))
		case m.Value.Bool():
			entity.Flags &^= EntityDisabled
		default:
			entity.Flags |= EntityDisabled
		}
		return true
	})
}

func (e *Engine) recalled(level *Level, typ flow.Type, value flow.Value) flow.Value {
	if typ == flow.TypeEntity && value.Type() == flow.TypeText {
		if template := e.Program.Keyed(value.Text()); template != nil && e.placedAs(template) != 0 {
			return flow.Ref(e.placedAs(template))
		}
	}
	return e.Resolve(level.Index, typ, value)
}

// Keyed returns the template with a Key, or nil. The program must be complete.
func (p *Program) Keyed(key string) *Template {
	if p.keyed == nil {
		p.keyed = make(map[string]*Template, len(p.Templates))
		for _, template := range p.Templates {
			p.keyed[template.Key] = template
		}
	}
	return p.keyed[key]
}
