package stage

import (
	"reflect"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// Function makes f a function of every expression. Call it before Load.
//
// The exported fields of P are its parameters, in order; they and R have the types that Action lists. A wait_until
// that calls it checks in each tick. Traces and diagnostics call it too, to show its value, so it must only read:
// what it does to the stage there is in no recording. A panic fails the step, with an error diagnostic.
// It is not called with an entity that is not in the world: the value is then missing, and a wait_until goes on waiting.
func Function[P, R any](on Any, name string, f func(params P) R) {
	s := on.base()
	functions := &s.parts.Game.Functions
	s.mustPrecedeLoad("function", name, functions.Find(name) != nil)
	p, params, result := payloadOf[P](s, "the function "+name), new(P), new(R)
	s.use(reflect.TypeFor[R]())
	spec := flow.Function{Name: name, Returns: s.scriptType(reflect.TypeFor[R]())}
	if spec.Returns == flow.TypeNone {
		panic("stagecraft: scripts cannot use the " + reflect.TypeFor[R]().String() + " that the function " + name + " returns")
	}
	for _, field := range p.fields {
		spec.Params = append(spec.Params, field.Type)
	}
	setters, get := p.setters(s, reflect.ValueOf(params)), s.getter(reflect.ValueOf(result).Elem())
	absent := func(id flow.EntityID) bool { return id != 0 && !s.host.Present(id) }
	functions.Add(name, &core.Function{Function: spec, Call: func(args []flow.Value) flow.Value {
		if anyEntity(args, absent) {
			return flow.Value{}
		}
		for i, set := range setters {
			set(args[i])
		}
		*result = f(*params)
		return get()
	}})
}
