package core

import (
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
)

// Emit queues an event from the game. The delivery may be nil.
func (e *Engine) Emit(t *EventType, target, other flow.EntityID, args []flow.Arg, delivery *Delivery) error {
	event := e.blankEvent(t, target, other)
	if err := t.fill(e.Slots.Block(event.Data, len(t.Fields)), args); err != nil {
		e.Release(event)
		return err
	}
	e.noteTargetName(t, event)
	if delivery != nil {
		event.Delivery = *delivery
	}
	if e.showsInputs() {
		e.showInput(Input{Op: OpEmit, Name: t.Name, Entity: target, Other: other, Args: slices.Clone(args), Delivery: event.Delivery})
	}
	e.sendIfWanted(nil, t, event)
	return nil
}

// PushData checks the data of an event, and pushes it onto the scratch stack in the order of its fields.
func (e *Engine) PushData(t *EventType, args []flow.Arg) error {
	base := len(e.Scratch)
	e.Scratch = append(e.Scratch, make([]flow.Value, len(t.Fields))...)
	return t.fill(e.Scratch[base:], args)
}

// fill checks the data of an event, and writes it in the order of the fields.
func (t *EventType) fill(values []flow.Value, args []flow.Arg) (err error) {
	found := 0
	for i := range values {
		field := &t.Fields[i]
		value := Argument(args, field.Name)
		if value.IsSet() {
			found++
			if value.Type() != field.Type || !Finite(value) {
				value, err = Checked(value, field.Type, field.Name)
				if err != nil {
					return err
				}
			}
		} else if field.Required {
			return problem(flow.CodeMissingKey, "the event %s needs the field %s (%s)", t.Name, field.Name, field.Type)
		}
		values[i] = value
	}
	for i := 0; found < len(args) && i < len(args); i++ {
		if t.Field(args[i].Name) < 0 {
			return problem(flow.CodeUnknownName, "the event %s has no field %q", t.Name, strings.Clone(args[i].Name))
		}
	}
	return nil
}
