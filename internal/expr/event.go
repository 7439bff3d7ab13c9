package expr

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// heard lists the types that `event` may have, the likeliest first. It never changes, so copies of a scope share it.
type heard struct {
	typ     *core.EventType // nil may be any
	earlier *heard
}

// Hear adds a type that `event` may have from here on, as the likeliest. A nil one may be any.
func (s *Scope) Hear(t *core.EventType) {
	if s.heard == nil || s.heard.typ != t {
		s.heard = &heard{t, s.heard}
	}
}

// HearOnly replaces the types that `event` may have. The likeliest is the last.
func (s *Scope) HearOnly(types ...*core.EventType) {
	s.heard = nil
	for _, t := range types {
		s.Hear(t)
	}
}

// hearSince adds what a branch has heard since it began.
func (s *Scope) hearSince(began, latest *heard) {
	var since []*core.EventType
	for ; latest != began && latest != nil; latest = latest.earlier {
		since = append(since, latest.typ)
	}
	for _, t := range slices.Backward(since) {
		s.Hear(t)
	}
}

// eventTypes yields the types that `event` may have, the likeliest first.
func (s *Scope) eventTypes(yield func(*core.EventType) bool) {
	open := false
	for h := s.heard; h != nil; h = h.earlier {
		open = open || h.typ == nil
		if h.typ != nil && !yield(h.typ) {
			return
		}
	}
	if open {
		for _, t := range slices.Backward(s.Program.Events.List) {
			if !yield(t) {
				return
			}
		}
	}
}

// eventField returns an expression for event.target, event.other or a field of the current thread's event.
func (s *Scope) eventField(field string, pos flow.Pos) Expr {
	missing := "event." + field + " is not set"
	switch {
	case s.heard == nil:
		return s.Errorf(flow.CodeUnknownName, pos, "there is no event here: it is known after a wait_for, and where an event is handled")
	case field == "target" || field == "other":
		target := field == "target"
		return entityExpr(func(e *engine) flow.EntityID {
			event := e.EventOf(e.Current)
			if event.ID == 0 {
				e.Missing(missing)
			}
			if target {
				return event.Target
			}
			return event.Other
		})
	}
	for t := range s.eventTypes {
		if at := t.Field(field); at >= 0 {
			s.mention(symbol.Name{Kind: symbol.EventField, Owner: t.Name, Text: field}, symbol.Read, pos)
			return eventData(t, at, missing)
		}
	}
	likeliest, known := "", []string{"target", "other"}
	for t := range s.eventTypes {
		likeliest = cmp.Or(likeliest, t.Name)
		if !s.hinting() {
			break
		}
		for _, f := range t.Fields {
			known = append(known, f.Name)
		}
	}
	return s.Unknown(pos, "field of "+likeliest+" called", field, known)
}

// eventData reads a field of the likeliest type of event or, from an event of another type, the field of that name.
func eventData(likely *core.EventType, at int, missing string) Expr {
	field := likely.Fields[at]
	return FromValue(field.Type, func(e *engine) (value flow.Value) {
		if event := e.EventOf(e.Current); event.ID != 0 && event.Type == likely.Index {
			value = e.Slots.Values[int(event.Data)+at]
		} else if other := e.TypeOf(event).Field(field.Name); event.ID != 0 && other >= 0 {
			value, _ = core.Convert(e.EventData(event)[other], field.Type)
		}
		if value.Type() == flow.TypeNone {
			e.Missing(missing)
		}
		return value
	})
}
