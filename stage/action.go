package stage

import (
	"reflect"
	"strconv"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// ActionOption tells more about an action, for the checks at load.
type ActionOption func(*flow.Action)

// Waits tells that an action may return flow.Waiting, so that using it where nothing may wait is an error at load
// rather than when it happens.
func Waits() ActionOption { return func(a *flow.Action) { a.Waits = true } }

// Skippable tells that an action waits, and can be finished at once. When a cutscene that waits for it is skipped, the
// action is called again with Call.Skipped set. It should then bring about its result, and the call ends. Without this
// option, a skip waits until the game completes the call.
func Skippable() ActionOption { return func(a *flow.Action) { a.Waits, a.Skippable = true, true } }

// Returns tells that an action has a result, which it gives with Call.Return and a script names with `as`.
func Returns(typ flow.Type) ActionOption { return func(a *flow.Action) { a.Result = typ } }

// Action makes do a verb of every kind of script. Call it before Load.
//
// The exported fields of P are the step's fields, in snake_case unless a `script:"name"` tag says otherwise. They
// are bools, ints, floats, strings, time.Duration, entities of type E, flow.Vec or any other struct of X and Y
// float64, such as cp.Vector. A type given to [Enum] is an enum, and a slice of any of these is a list. A field that a
// step leaves out is zero, unless its tag makes that an error: `script:"name,required"` or `script:",required"`.
//
// Do returns flow.Done, flow.Failed, or flow.Waiting and later calls Call.Complete. After a restore it is
// called again for each call that waits, with Call.Resumed set. A panic fails the step, with an error diagnostic.
func Action[E comparable, P any](s *Stage[E], name string, do func(c Call[E], fields P) flow.Status, options ...ActionOption) {
	p := payloadOf[P](s.Base, "the action "+name)
	s.register(name, p, options, func(site *core.CallSite) {
		fields, base := new(P), s.Base
		fill := p.filler(s.Base, site, reflect.ValueOf(fields))
		start := func(c core.Call, _ *core.Engine) flow.Status {
			if base.lacking {
				if status, held := s.postponeCall(site, c); held {
					return status
				}
			}
			if fill != nil {
				fill()
			}
			return do(Call[E]{c, s}, *fields)
		}
		// With nothing else to do before the game's function, the call goes on in the registers it came in.
		site.Start = func(c core.Call, e *core.Engine) flow.Status {
			if !base.lacking {
				return do(Call[E]{c, s}, *fields)
			}
			return start(c, e)
		}
		if fill != nil {
			site.Start = start
		}
		site.Resume, site.Skip = site.Start, s.skipping(site.Start)
	})
}

// Starter is an action with a value for each call. It may also have the methods
//
//	Cancel(Call)             // the call ends without the game having completed it
//	Resume(Call) flow.Status // takes a waiting call up after a restore, in place of Start
//	Skip(Call) flow.Status   // brings a waiting call's result about at once, because its cutscene is skipped
type Starter[E comparable] interface {
	Start(Call[E]) flow.Status
}

// ActionType is Action for a type. Each call gets a new copy of the prototype, whose unexported fields can lead to
// the game. The step fills the exported fields that it gives; the others keep the prototype's values.
func ActionType[E comparable, T any, P interface {
	*T
	Starter[E]
}](s *Stage[E], name string, prototype T, options ...ActionOption) {
	p := payloadOf[T](s.Base, "the action "+name)
	if _, ok := any(P(&prototype)).(skipper[E]); ok {
		options = append([]ActionOption{Skippable()}, options...)
	}
	s.engine.Completed = func(ticket uint64) { delete(s.instances, ticket) }
	s.register(name, p, options, func(site *core.CallSite) {
		filled := prototype
		fill := p.filler(s.Base, site, reflect.ValueOf(&filled))
		fresh := func() Starter[E] {
			if fill != nil {
				fill()
			}
			value := filled
			return P(&value)
		}
		site.Start = func(c core.Call, _ *core.Engine) flow.Status {
			if status, held := s.postponeCall(site, c); held {
				return status
			}
			return s.begin(c, fresh(), Starter[E].Start)
		}
		site.Resume = func(c core.Call, _ *core.Engine) flow.Status {
			return s.begin(c, revive(s.Base, c, fresh()), resume[E])
		}
		site.Cancel, site.Skip = s.cancel, s.skipping(s.skip)
	})
}

func (s *Base) register(name string, p payload, options []ActionOption, bind func(*core.CallSite)) {
	actions := &s.parts.Game.Actions
	s.mustPrecedeLoad("action", name, actions.Find(name) != nil)
	action := &core.Action{Action: flow.Action{Name: name, Fields: p.fields}, Bind: func(site *core.CallSite) {
		bind(site)
		s.guardResume(site)
	}}
	for _, option := range options {
		option(&action.Action)
	}
	actions.Add(name, action)
}

// filler writes a step's constant fields into a struct now, and returns what writes the others, or nil.
func (p payload) filler(s *Base, site *core.CallSite, target reflect.Value) func() {
	setters, e := p.setters(s, target), s.engine
	var late []func()
	for i, value := range site.Values {
		// Each call gets a slice of its own. An int that is too large fails the step, not the load.
		if value.Type().IsList() || value.Type() == flow.TypeInt && !fits(target.Elem().Field(p.indices[i]), value.Int()) {
			late = append(late, func() { setters[i](value) })
		} else if value.IsSet() {
			setters[i](value)
		}
	}
	for at, i := range site.Dynamic {
		set, below := setters[i], len(site.Dynamic)-at
		if to, ok := target.Elem().Field(p.indices[i]).Addr().Interface().(*int); ok && strconv.IntSize == 64 {
			late = append(late, func() { *to = int(e.Scratch[len(e.Scratch)-below].Int()) })
		} else {
			late = append(late, func() { set(e.Scratch[len(e.Scratch)-below]) })
		}
	}
	switch len(late) {
	case 0:
		return nil
	case 1:
		return late[0]
	}
	return func() {
		for _, set := range late {
			set()
		}
	}
}
