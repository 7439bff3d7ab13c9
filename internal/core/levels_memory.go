package core

import (
	"slices"
	"strconv"
	"strings"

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
func (lv *levels) remember(entity *Entity) {
	template := lv.TemplateOf(entity)
	if !template.Declared || template.Level == 0 || template.Spec.External || lv.Program.Levels.List[template.Level].Forget {
		return
	}
	keep := func(variable int32, value flow.Value) {
		lv.Memories = append(lv.Memories, Memory{template.Index, variable, value})
	}
	if entity.Flags&EntityUnloading == 0 {
		keep(MemoryRemoved, flow.Value{})
		return
	}
	if disabled := entity.Flags&EntityDisabled != 0; disabled != template.Disabled() {
		keep(MemoryEnabled, flow.Bool(!disabled))
	}
	for edge, slot := range lv.Vars.From(Left, Index(entity.ID)) {
		value := lv.Slots.Values[lv.Vars.At(edge).N]
		declared := func(p Preset) bool {
			// A reference that a script has unset stays so, even if its name finds nothing now.
			return p.Variable.Slot == slot && lv.Resolve(entity.Level, p.Variable.Type, p.Value) == value &&
				(value.Type() != flow.TypeNone || p.Value.Type() == flow.TypeNone)
		}
		if !slices.ContainsFunc(template.Vars, declared) {
			keep(slot, lv.durableValue(value))
		}
	}
}

// durableValue returns a value in a form that outlasts the entity that it may refer to.
func (lv *levels) durableValue(value flow.Value) flow.Value {
	if value.Type() == listOfEntities {
		return MapItems(value, flow.TypeText, lv.durableItem)
	}
	other := lv.Entity(value.Entity())
	if value.Type() != flow.TypeEntity || other == nil {
		return value
	}
	if template := lv.TemplateOf(other); template.Declared {
		return flow.Text(template.Key)
	}
	if other.Flags&EntityOwnsName != 0 {
		return flow.Text(other.Name)
	}
	return value
}

// durableItem is durableValue for an entity in a list, whose items must all be texts. One that has neither a key nor
// a name is given by its serial number.
func (lv *levels) durableItem(item flow.Value) flow.Value {
	if durable := lv.durableValue(item); durable.Type() == flow.TypeText {
		return durable
	}
	return flow.Text(serialPrefix + strconv.FormatUint(Serial(item.Entity()), 10))
}

const serialPrefix = "serial:"

// resolveItem undoes durableItem. It gives no entity for one that has gone.
func (lv *levels) resolveItem(level *Level, item flow.Value) flow.Value {
	if found := lv.resolveMemory(level, flow.TypeEntity, item); found.IsSet() {
		return found
	}
	if serial, err := strconv.ParseUint(strings.TrimPrefix(item.Text(), serialPrefix), 10, 64); err == nil {
		for entity := range lv.Entities.All() {
			if Serial(entity.ID) == serial {
				return flow.Ref(entity.ID)
			}
		}
	}
	return flow.Ref(0)
}

// removedFrom returns the templates of a level whose entities were removed for good.
func (lv *levels) removedFrom(level *Level) map[int32]bool {
	removed := map[int32]bool{}
	for _, m := range lv.Memories {
		if m.Variable == MemoryRemoved && lv.Program.Templates[m.Template].Level == level.Index {
			removed[m.Template] = true
		}
	}
	return removed
}

// applyMemories gives the entities of a level that has just loaded what it remembers of them, and keeps only the removals.
func (lv *levels) applyMemories(level *Level) {
	lv.Memories = slices.DeleteFunc(lv.Memories, func(m Memory) bool {
		template := lv.Program.Templates[m.Template]
		if template.Level != level.Index || m.Variable == MemoryRemoved {
			return false
		}
		switch entity := lv.Entity(lv.placedAs(template)); {
		case entity == nil:
		case m.Variable != MemoryEnabled:
			v := lv.Program.EntityVars.List[m.Variable]
			lv.writer.SetEntityVar(entity, v, lv.resolveMemory(level, v.Type, m.Value))
		case m.Value.Bool():
			entity.Flags &^= EntityDisabled
		default:
			entity.Flags |= EntityDisabled
		}
		return true
	})
}

func (lv *levels) resolveMemory(level *Level, typ flow.Type, value flow.Value) flow.Value {
	if typ == listOfEntities && value.Type() == listOfNames {
		return MapItems(value, flow.TypeEntity, func(item flow.Value) flow.Value { return lv.resolveItem(level, item) })
	}
	if typ == flow.TypeEntity && value.Type() == flow.TypeText {
		if template := lv.Program.Keyed(value.Text()); template != nil && lv.placedAs(template) != 0 {
			return flow.Ref(lv.placedAs(template))
		}
	}
	return lv.Resolve(level.Index, typ, value)
}
