package stage

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"time"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/gamedata"
	"github.com/stagecraft/stagecraft/internal/save"
)

// callValue is what a save holds of the value of an action type or a state class: the exported fields whose types
// scripts know, and what its MarshalBinary gives.
type callValue struct {
	fields []flow.Arg
	data   []byte
}

// callValues are by ticket.
type callValues map[uint64]callValue

// keeping is what the stage saves for the game.
type keeping struct {
	game           string
	outlines       save.Outlines
	playTimeOffset time.Duration // what PlayTime adds to the ticks, which differs from 0 once the tick rate has changed
	keepers        []keeper
	fieldsOf       map[reflect.Type][]reflect.StructField
	unapplied      map[flow.EntityID][]flow.Arg // the saved properties of the entities that are missing

	postponing
}

// keptFields takes a pointer to the game's value.
func (s *Base) keptFields(pointer reflect.Type) []reflect.StructField {
	fields, known := s.fieldsOf[pointer]
	if known {
		return fields
	}
	for t, i := pointer.Elem(), 0; t.Kind() == reflect.Struct && i < t.NumField(); i++ {
		if field := t.Field(i); field.IsExported() && s.scriptType(field.Type) != flow.TypeNone {
			fields = append(fields, field)
		}
	}
	if s.fieldsOf == nil {
		s.fieldsOf = map[reflect.Type][]reflect.StructField{}
	}
	s.fieldsOf[pointer] = fields
	return fields
}

func (s *Stage[E]) callValues() (values callValues, err error) {
	values = maps.Clone(s.reviving)
	for ticket, value := range s.instances {
		if err := keepValue(s.Base, &values, ticket, value); err != nil {
			return nil, err
		}
	}
	for root, state := range s.activeStates {
		if state == nil {
			continue
		}
		if err := keepValue(s.Base, &values, s.engine.Threads.At(int32(root)).Ticket, state.value); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// goneEntity is what a save holds for a field whose entity is not on the stage, as against one that has no entity.
func goneEntity() flow.Value { return flow.Text("gone") }

func (s *Stage[E]) setRemoved(field reflect.Value) { field.Set(reflect.ValueOf(s.removedHandle())) }

func keepValue[V any](s *Base, values *callValues, ticket uint64, value V) (err error) {
	var kept callValue
	pointer := reflect.ValueOf(value)
	for _, field := range s.keptFields(pointer.Type()) {
		held := pointer.Elem().FieldByIndex(field.Index)
		value := s.getter(held)()
		if value == flow.Ref(0) && !held.IsZero() {
			value = goneEntity()
		}
		kept.fields = append(kept.fields, flow.Arg{Name: field.Name, Value: value})
	}
	if own, ok := pointer.Interface().(gamedata.Binary); ok {
		if kept.data, err = own.MarshalBinary(); err != nil {
			return fmt.Errorf("stagecraft: cannot save a %s: %w", pointer.Type().Elem(), err)
		}
	}
	if kept.fields != nil || kept.data != nil {
		if *values == nil {
			*values = callValues{}
		}
		(*values)[ticket] = kept
	}
	return nil
}

// revive gives a fresh value what was kept of the one that it stands for.
func revive[V any](s *Base, c core.Call, value V) V {
	kept, found := s.reviving[c.Ticket]
	if !found {
		return value
	}
	pointer := reflect.ValueOf(value)
	for _, field := range s.keptFields(pointer.Type()) {
		saved, typ, held := core.Argument(kept.fields, field.Name), s.scriptType(field.Type), pointer.Elem().FieldByIndex(field.Index)
		if typ == flow.TypeEntity && (saved == goneEntity() || s.anyForgotten([]flow.Value{saved})) {
			s.typed.setRemoved(held)
		} else if v, ok := core.Convert(saved, typ.Plain()); ok {
			s.setter(held)(v)
		}
	}
	if own, ok := pointer.Interface().(gamedata.Binary); ok && kept.data != nil {
		if err := own.UnmarshalBinary(kept.data); err != nil {
			s.engine.Faultf(flow.CodeValueDropped, "a %s cannot read what was saved of it: %v", pointer.Type().Elem(), err)
		}
	}
	return value
}

func (s *Stage[E]) forgetCalls() { clear(s.instances) }

func (values callValues) saved() (calls []save.Call) {
	for _, ticket := range slices.Sorted(maps.Keys(values)) {
		calls = append(calls, save.Call{Ticket: ticket, Fields: save.VariablesOf(values[ticket].fields), Data: values[ticket].data})
	}
	return calls
}

func callsOf(image *save.Image, ids save.IDs) callValues {
	values := make(callValues, len(image.Calls))
	for _, call := range image.Calls {
		values[call.Ticket] = callValue{ids.Args(call.Fields), call.Data}
	}
	return values
}
