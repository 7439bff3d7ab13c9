package core

import (
	"strconv"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
)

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
	if lv.comesBack(other) {
		return serialText(Serial(other.ID))
	}
	return value
}

// durableItem is durableValue for an entity in a list, whose items must all be texts. One that has neither a key nor
// a name is given by its serial number.
func (lv *levels) durableItem(item flow.Value) flow.Value {
	if durable := lv.durableValue(item); durable.Type() == flow.TypeText {
		return durable
	}
	return serialText(Serial(item.Entity()))
}

func serialText(serial uint64) flow.Value {
	return flow.Text(serialPrefix + strconv.FormatUint(serial, 10))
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

// resolveMemory undoes durableValue for a variable of some type, as a level loads.
func (lv *levels) resolveMemory(level *Level, typ flow.Type, value flow.Value) flow.Value {
	if typ == listOfEntities && value.Type() == listOfNames {
		return MapItems(value, flow.TypeEntity, func(item flow.Value) flow.Value { return lv.resolveItem(level, item) })
	}
	if typ == flow.TypeEntity && value.Type() == flow.TypeText {
		if again := lv.respawned[value]; again != 0 {
			return flow.Ref(again)
		}
		if template := lv.Program.Keyed(value.Text()); template != nil && lv.placedAs(template) != 0 {
			return flow.Ref(lv.placedAs(template))
		}
	}
	return lv.Resolve(level.Index, typ, value)
}
