package machine

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dialogue"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// Set is the machines of one program. Declare them all before compiling any.
type Set struct {
	Classes core.Table[*Class]
	// AnyClass is set where the game is absent: a class that is not known then does nothing.
	AnyClass bool

	// Dialogue compiles and translates the texts of quests. Set it before compiling any machine.
	Dialogue *dialogue.Dialogue

	machines map[*core.Script]*Machine
	quests   []*Machine

	// AppendQuests uses this memory again.
	startedQuests []*Machine
	pastLines     []*journalLine
}

// Of returns the machine that a script is, or nil.
func (set *Set) Of(script *core.Script) *Machine { return set.machines[script] }

// Declare gives the builder's script its states.
func (set *Set) Declare(b *tree.Builder, spec *flow.Machine) {
	script := b.Place.Script
	m := &Machine{spec: spec, script: script}
	script.Body = &core.Block{Place: b.Place, Frame: &core.Layout{}}
	m.start = &transition{machine: m, place: b.Place.Add("start", "", spec.Source.At("start").Head())}
	for i := range spec.States {
		own := &spec.States[i]
		switch pos := own.Source.Head(); {
		case own.Name == "" || own.Name == end:
			b.Errorf(flow.CodeBadName, pos, "a state cannot be called %q; `to: end` ends the machine", own.Name)
		case m.states.Find(own.Name) != nil:
			b.Errorf(flow.CodeDuplicateName, pos, "%s already has a state %q", script.Name, own.Name)
		default:
			s := &state{machine: m, spec: own, step: m.newStep(b, b.Place.Add("state", own.Name, pos))}
			s.Step, s.Script = s.step, script
			s.step.State, s.step.Machine = own.Name, &s.MachineState
			s.resume = &transition{machine: m, targets: []target{{state: s}}}
			s.resume.Route = s.resume.route
			m.states.Add(own.Name, s)
		}
	}
	script.States = m.states.Names
	set.declareQuest(b, m)
	if set.machines == nil {
		set.machines = map[*core.Script]*Machine{}
	}
	set.machines[script] = m
}

// newStep returns a step at which the root can stand. It must be made before the steps of its children, so that
// the machine hears an event before they do.
func (m *Machine) newStep(b *tree.Builder, place *core.Place) *core.Step {
	step := b.Program.NewStep(m.script.Body, place, "")
	step.Restore = m.listen
	return step
}

// listen makes a machine's root hear all the events that the machine names.
func (m *Machine) listen(e *engine, t *thread) {
	if m.topic != 0 {
		e.Listen(t, m.topic)
	}
}

// link works out what a machine takes from its submachines: the events that they name, and their history.
func (set *Set) link(b *tree.Builder, m *Machine) {
	if m.linked {
		return
	}
	m.linked = true
	taken := map[*Machine]bool{}
	for _, s := range m.states.List {
		own := b.At(s.step.Place)
		s.addReactions(own)
		set.bindClass(own, s)
		set.findSub(own, s)
		if s.sub != nil {
			set.link(b, s.sub)
			if !taken[s.sub] {
				m.heard, taken[s.sub] = append(m.heard, s.sub.heard...), true
			}
			s.declareHistory(own)
		}
	}
	slices.SortFunc(m.heard, func(a, b *core.EventType) int { return int(a.Index - b.Index) })
	m.heard = slices.Compact(m.heard)
	topics := make([]core.Topic, len(m.heard))
	for i, typ := range m.heard {
		topics[i] = typ.Topic
	}
	m.topic = b.Program.AnyOf(topics)
}

// findSub finds the state's submachine, if it names one.
func (set *Set) findSub(b *tree.Builder, s *state) {
	spec := s.spec
	if spec.Machine == "" {
		if spec.History || len(spec.With) > 0 {
			b.Errorf(flow.CodeMissingKey, b.Place.Pos, "history and with are for a submachine, and the state %s has no machine", spec.Name)
		}
		return
	}
	pos := spec.Source.At("machine").Start()
	script := expr.Find(&b.Scope, &b.Program.Scripts, "machine", spec.Machine, pos)
	s.sub = set.Of(script)
	if s.sub != nil {
		b.Calls(script, pos)
	} else if script != nil {
		b.Errorf(flow.CodeTypeMismatch, pos, "%s is a %s, not a machine; a state starts it with run", script.Name, script.Kind)
	}
}

// addReactions gives the state a reaction for each event that it names.
func (s *state) addReactions(b *tree.Builder) {
	src := s.spec.Source
	for _, on := range slices.Concat(s.spec.On, s.machine.spec.On) {
		s.addReaction(b, on.Event, on.Source.Head())
	}
	for i, event := range s.spec.Defer {
		s.addReaction(b, event, src.At("defer").Item(i).Start()).defers = true
	}
	for _, handler := range s.spec.Internal {
		s.addReaction(b, handler.Event, handler.Source.Head())
	}
}

// addReaction returns the state's reaction to an event, which it adds if it is new. The pointer lasts until the next is.
func (s *state) addReaction(b *tree.Builder, event string, pos flow.Pos) *reaction {
	typ := b.Heard(event, pos)
	if at, named := slices.BinarySearch(s.types, typ.Index); !named {
		s.types, s.reactions = slices.Insert(s.types, at, typ.Index), slices.Insert(s.reactions, at, reaction{})
		s.machine.heard = append(s.machine.heard, typ)
	}
	return s.reactionTo(typ.Index)
}
