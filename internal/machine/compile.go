package machine

import (
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/tree"
	"github.com/stagecraft/stagecraft/internal/wording"
)

// Compile compiles the builder's script, which has been declared.
func (set *Set) Compile(b *tree.Builder) {
	m := set.Of(b.Place.Script)
	m.transitions, m.script.Recover = map[*core.Place]*transition{}, m.recover
	set.link(b, m)
	m.inferEvents(b.Program)
	m.compileStart(b)
	m.compileEverywhere(b)
	set.compileTitle(b, m)
	for _, s := range m.states.List {
		set.compileJournal(b.At(s.step.Place), s)
		s.compile(b.At(s.step.Place))
	}
	for _, s := range m.states.List {
		s.addDirectTransitions(b.Program)
	}
}

// compileStart compiles the start as a transition from no state. By default it leads to the first state.
func (m *Machine) compileStart(b *tree.Builder) {
	start := flow.Transition{Do: m.spec.Start.Do, To: m.spec.Start.To, Source: m.spec.Start.Source}
	if len(start.To) == 0 && m.states.Len() > 0 {
		start.To = []flow.Target{{State: m.states.Names[0]}}
	} else if len(start.To) == 0 {
		b.Errorf(flow.CodeMissingKey, b.Place.Pos, "the machine %s needs states", m.script.Name)
		start.To = []flow.Target{{State: end}}
	}
	m.start.addStep(b)
	m.start.step.Begin, m.script.Body.Entry = m.start.begin, m.start.step
	m.start.compile(b.At(m.start.place), start)
}

// maxInferred bounds the work of inferEvents. In a state that more events lead to, `event` may be of any type.
const maxInferred = 32

// inferEvents finds which types `event` may have in each state, so that its fields can be checked. Those are the events
// that lead to the state, and those of each state that leads to it without an event.
func (m *Machine) inferEvents(p *core.Program) {
	type arrival struct {
		state *state
		event *core.EventType
	}
	var arrivals []arrival
	follow := func(x flow.Transition, event *core.EventType) {
		for _, to := range x.To {
			s, event := m.states.Find(to.State), event
			if s == nil || slices.Contains(s.events, event) {
				continue
			}
			if len(s.events) >= maxInferred {
				event = nil
			}
			if !slices.Contains(s.events, event) {
				s.events, arrivals = append(s.events, event), append(arrivals, arrival{s, event})
			}
		}
	}
	for _, on := range m.spec.On {
		follow(on, p.EventType(on.Event))
	}
	for _, s := range m.states.List {
		for _, on := range s.spec.On {
			follow(on, p.EventType(on.Event))
		}
	}
	for i := 0; i < len(arrivals); i++ {
		s, event := arrivals[i].state, arrivals[i].event
		for _, done := range s.spec.Done {
			follow(done, event)
		}
		for _, when := range s.spec.When {
			follow(flow.Transition{To: when.To}, event)
		}
		if s.spec.After != nil {
			follow(s.spec.After.Transition, event)
		}
	}
	for _, s := range m.states.List {
		slices.Reverse(s.events) // the likeliest last
	}
}

// compile compiles all that a state does.
func (s *state) compile(b *tree.Builder) {
	spec, src := s.spec, s.spec.Source
	s.step.Hear, s.step.Wake, s.step.Joined, s.step.Cancel = s.hear, s.timeUp, s.joined, s.stop
	b.HearOnly(s.events...)
	part := func(kind string) *tree.Builder { return b.At(b.Place.Add(kind, "", src.At(kind).Head())) }

	if hasSteps(spec.Enter) {
		s.enter = part("enter").Instant("enter", spec.Enter)
	}
	if hasSteps(spec.Run) {
		s.run = part("run").Waiting(spec.Run)
	}
	if hasSteps(spec.Exit) {
		own := part("exit")
		for _, on := range slices.Concat(spec.On, s.machine.spec.On) {
			own.Hear(b.Program.EventType(on.Event))
		}
		s.exit = own.Shielded("exit", spec.Exit)
	}
	if s.sub != nil {
		s.step.Callee = s.sub.script
		s.starter = b.Starter(s.sub.script, spec.With, src.At("with"))
	}
	s.compileWhen(b) // before any transition, since leaving the state must cancel its watch
	s.compileReactions(b)
	s.addEverywhere(b.Program)
	if after := spec.After; after != nil {
		s.time = b.Scope.Field(after.Time, flow.TypeDuration, src.At("after", "time")).Float
		s.after = s.transition(b, flow.ExitAfter, "", after.Transition)
		s.step.Reapply, b.Place.Detail = s.startTimer, string(after.Time)
	}
	for _, done := range spec.Done {
		s.done = append(s.done, s.transition(b, flow.ExitDone, "", done))
	}
	s.Enter, s.Settle = s.enterAction(), s.settle
	s.Passive = !s.hasChildren() && s.after == nil && (s.done == nil || s.class != nil)
}

// hasSteps reports whether any of the steps is enabled.
func hasSteps(steps flow.Steps) bool { return len(tree.Enabled(steps)) > 0 }

// compileReactions compiles the state's transitions on events, and its internal handlers.
func (s *state) compileReactions(b *tree.Builder) {
	hearing := func(place *core.Place, event string) (*tree.Builder, *reaction) {
		own, typ := b.At(place), b.Program.EventType(event)
		own.HearOnly(typ)
		return own, s.reactionTo(typ.Index)
	}
	for _, on := range s.spec.On {
		own, r := hearing(b.Place, on.Event)
		r.transitions = append(r.transitions, s.transition(own, flow.ExitEvent, on.Event, on))
	}
	for _, handler := range s.spec.Internal {
		own, r := hearing(b.Place.Add("internal", "", handler.Source.Head()), handler.Event)
		own.Place.Text = handler.Event
		if r.handler != nil {
			b.Errorf(flow.CodeDuplicateName, own.Place.Pos, "the state %s already has a handler for %s", s.spec.Name, handler.Event)
		}
		r.handler = own.Instant("an internal handler", handler.Do)
	}
}

// transition compiles a way out of the state. Its event and its guard make up its label, by which a save finds it
// again.
func (s *state) transition(b *tree.Builder, cause flow.ExitCause, event string, spec flow.Transition) *transition {
	kind := cause.String()
	if cause == flow.ExitEvent {
		kind = "on"
	}
	x := &transition{machine: s.machine, from: s, cause: cause, place: addTransitionPlace(b, kind, event, spec)}
	x.Exit = s.exitAction(cause)
	x.compile(b.At(x.place), spec)
	return x
}

// addTransitionPlace returns a new place for a transition, below the builder's.
func addTransitionPlace(b *tree.Builder, kind, event string, spec flow.Transition) *core.Place {
	place := b.Place.Add(kind, "", spec.Source.Head())
	place.Text = strings.TrimSpace(event + " " + wording.Guard(spec.When))
	return place
}

// addArrow adds an arrow to the machine's diagram: to a state, or for nil to the end.
func (x *transition) addArrow(event string, to *state) {
	arrow := core.Arrow{From: x.place, FromPin: event, Place: x.place}
	if x.from != nil {
		arrow.From = x.from.step.Place
	}
	if to != nil {
		arrow.To = to.step.Place
	}
	x.machine.script.Arrows = append(x.machine.script.Arrows, arrow)
}

// addStep gives the transition a step at which the root can stand, unless it has one.
func (x *transition) addStep(b *tree.Builder) {
	if x.step == nil {
		x.step = x.machine.newStep(b, x.place)
		x.step.Hear, x.step.Joined, x.step.Cancel = x.hear, x.joined, discardKept
	}
}

// compile compiles a transition's guard, its `do` and its targets.
func (x *transition) compile(b *tree.Builder, spec flow.Transition) {
	x.machine.transitions[x.place] = x
	x.guard = b.Condition(spec.When, spec.Source.At("when"))
	if hasSteps(spec.Do) {
		x.addStep(b)
		x.do = b.At(x.place.Add("do", "", spec.Source.At("do").Head())).Waiting(spec.Do)
	}
	if len(spec.To) == 0 {
		b.Errorf(flow.CodeMissingKey, x.place.Pos, "a transition needs `to`: a state, end or fail")
	}
	for _, to := range spec.To {
		s := x.machine.states.Find(to.State)
		if s == nil && to.State != end && to.State != fail {
			b.Unknown(to.Source.At("to").Start(), "state of "+x.machine.script.Name+" called", to.State, x.machine.states.Names, []string{end, fail})
		}
		x.addArrow(spec.Event, s)
		x.targets = append(x.targets, target{b.Condition(to.When, to.Source.At("when")), s, s == nil && to.State == fail})
	}
	x.Route, x.afterDo.Route = x.route, x.chooseTarget
	if x.do == nil && len(x.targets) > 0 && x.targets[0].guard == nil && x.targets[0].state != nil {
		x.To = &x.targets[0].state.MachineState
	}
}
