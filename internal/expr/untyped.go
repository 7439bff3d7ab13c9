package expr

import (
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
)

// This file compiles fields whose type is not known at load.

// attempt compiles something that may well be wrong, and returns its problems instead of reporting them.
func (s *Scope) attempt(compile func() Expr) (Expr, flow.Diagnostics) {
	earlier := s.Diagnostics
	x := compile()
	problems := slices.Clone(s.Diagnostics[len(earlier):])
	s.Diagnostics = earlier
	return x, problems
}

// Guess compiles a field that may have any type: as an expression if it is one, and else as a text.
func (s *Scope) Guess(text flow.Expr, src *flow.Source) Expr {
	if signedNumber.MatchString(string(text)) && s.refusePlus(string(text), flow.TypeNone, src) {
		return Expr{}
	}
	for _, typ := range []flow.Type{flow.TypeEntity, flow.TypeDuration} {
		if x, ok := s.literal(string(text), typ, src); ok && text != "0" {
			return x
		}
	}
	if x, _ := s.attempt(func() Expr { return s.Expression(text, src) }); x.OK() {
		return x
	}
	return s.Text(text, src)
}

// FieldByType compiles a value for a script or an event whose name is computed, once for each type that it may
// need. The result works it out as one of them. A type that it cannot have is a fault then, and an error at load
// if it can have none.
func (s *Scope) FieldByType(assign flow.Assign, types []flow.Type, src *flow.Source) func(*engine, flow.Type) flow.Value {
	if len(types) == 0 {
		guessed := s.Guess(assign.Value, src).Value()
		return func(e *engine, _ flow.Type) flow.Value { return guessed(e) }
	}
	readers, fits := map[flow.Type]func(*engine) flow.Value{}, false
	for _, typ := range types {
		x, problems := s.attempt(func() Expr { return s.unambiguousField(assign, typ, src) })
		readers[typ], fits = x.Value(), fits || x.OK()
		if !x.OK() && len(problems) > 0 {
			readers[typ] = func(e *engine) flow.Value {
				e.Faultf(problems[0].Code, "%s", problems[0].Message)
				return flow.Value{}
			}
		}
	}
	if !fits {
		s.unambiguousField(assign, types[0], src) // again, to report why
	}
	return func(e *engine, typ flow.Type) flow.Value {
		if read := readers[typ]; read != nil {
			return read(e)
		}
		return flow.Value{}
	}
}

// unambiguousField is Field for an author who may not know the type. It refuses a text that is also an expression
// that gives one, such as the name of a text variable.
func (s *Scope) unambiguousField(assign flow.Assign, typ flow.Type, src *flow.Source) Expr {
	if typ == flow.TypeText && !strings.Contains(string(assign.Value), "${") {
		x, _ := s.attempt(func() Expr { return s.Expression(assign.Value, src) })
		if x.Type.Plain() == flow.TypeText {
			return s.refuseWords(assign.Name, string(assign.Value), x.Type, src)
		}
	}
	return s.Field(assign.Value, typ, src)
}
