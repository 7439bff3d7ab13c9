package inspector

import (
	"fmt"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/sequence"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// listProperties adds a row for each of the game's properties that an entity has. The game keeps their values, so
// the history has none.
func (in *Inspector) listProperties(entity *core.Entity) {
	if in.past != nil {
		return
	}
	for _, property := range in.parts.Game.Sequencer.Properties.List {
		if property.Get(entity.ID).IsSet() {
			in.variables.rows = append(in.variables.rows, variableRow{property: property, entity: entity.ID})
		}
	}
}

// editProperty asks and tells the game directly. A recording needs no note of that, since it holds each value that a
// script reads.
func (in *Inspector) editProperty(row *variableRow, r ui.Rect) {
	property := row.property
	value := property.Get(row.entity)
	if !value.IsSet() {
		return
	}
	edited, changed := in.editValue(row, r, property.Name, value.Type(), value, in.propertyText(property, value))
	if changed && edited.IsSet() {
		property.Set(row.entity, edited)
	}
}

func (in *Inspector) propertyText(property *sequence.Property, value flow.Value) string {
	if property.Type == cinematics.PropertyColor {
		return fmt.Sprintf("0x%08x", value.Int())
	}
	return in.format(value)
}
