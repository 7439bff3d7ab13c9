package relevance

import (
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// Filter is a slice as tables by the program's indices, for a search to consult in every state.
type Filter struct {
	Globals    []Variable
	EntityVars []Variable // by slot, so some do not count
	Scripts    []Script
	Steps      []Step
	Templates  []Template
	Places     []Place // in the order of Places
	Levels     []bool

	Inputs []Input
	Events []GameEvent
	// Thresholds are the numbers that random draws are compared with. DrawsAreCompared is set if nothing else is done with any.
	Thresholds       []float64
	DrawsAreCompared bool

	Geometry  bool // it matters where the player is
	Polls     bool // a condition is looked at again in each tick
	EveryTick bool // a script runs in each tick

	slice *Slice
}

// Variable tells how much of a variable counts.
type Variable struct {
	Slot      int32
	Counts    bool
	OnlySet   bool  // only whether it has a value counts
	Deadline  bool  // it is a time on the second clock, at which a trigger's cooldown ends
	Low, High int64 // an int outside this range is as good as the bound
}

// Script tells how much of a script's runs counts.
type Script struct {
	Counts     bool // every run does, and not only those that another script waits for
	Locals     []Variable
	ReadsEvent bool // `event` may be read after the step that heard it
	Draws      bool // its random draws may matter
}

// Step tells how much of a thread that stands at a step counts.
type Step struct {
	// Background, if not 0, numbers the loop that the thread will never leave, and in which nothing counts.
	Background int
	// Omitted is set if it does not even count whether there is such a thread.
	Omitted bool
	// Cooldown is set for a wait after which the script only listens for the player again.
	Cooldown    bool
	Frame, Data []Variable
}

// Template tells how much of an entity counts.
type Template struct {
	Counts, Position          bool
	Usable, Volume, Touchable bool
	// MayAppear is set if a script may switch it on.
	MayAppear bool
	// Waypoints are those of its patrol, if that is left out.
	Waypoints []flow.Vec
}

// Place tells whether a key or a track of a sequence counts, and whether it does in every tick.
type Place struct{ Counts, Animated bool }

// Input is a named input, and a script that listens for it.
type Input struct {
	Name   string
	Script int32
}

// Tag reports whether it counts who has a tag.
func (f *Filter) Tag(name string) bool {
	for above := range tagsAbove(name) {
		if f.slice.holds(tag, above) {
			return true
		}
	}
	return f.slice.holds(tag, name)
}

// Event reports whether it counts that an event is on its way.
func (f *Filter) Event(name string) bool { return f.slice.holds(eventSent, name) }

// Filter returns the slice as tables.
func (s *Slice) Filter() *Filter {
	m, all := s.model, s.usage()
	f := &Filter{slice: s, Geometry: s.holds(geometry, ""), Polls: s.holds(polling, ""), EveryTick: s.holds(everyTick, "")}
	if s.whole {
		f.EveryTick = len(m.everyTickListeners()) > 0
	}
	f.Thresholds, f.DrawsAreCompared = all.thresholds()
	f.Events, _ = s.gameEvents(all)
	for _, l := range m.inputs {
		if s.has(l.place.live) {
			f.Inputs = append(f.Inputs, Input{l.name, l.place.Script.Index})
		}
	}
	for _, name := range m.program.Levels.Names {
		f.Levels = append(f.Levels, s.holds(level, name))
	}
	for _, t := range m.program.Templates {
		f.Templates = append(f.Templates, s.template(t))
	}
	for _, p := range m.places {
		animated := p.Kind == "property" && s.matters(p) && (f.Polls || m.sequences[p.Script.Name].Ambient || !strings.HasSuffix(p.Text, ".position"))
		f.Places = append(f.Places, Place{Counts: s.has(p.live) && !s.onlyNests(p), Animated: animated})
	}
	variables := variableFilter{Slice: s, usages: all, layouts: map[*core.Layout][]Variable{}}
	f.Globals = variables.of(&m.program.Globals, nil)
	for _, v := range m.program.EntityVars.List {
		f.EntityVars = append(f.EntityVars, variables.declared(v, "."+v.Name, s.holds(entityVariable, v.Name)))
	}
	f.Scripts = s.scripts(&variables)
	for _, step := range m.program.Steps {
		f.Steps = append(f.Steps, s.step(step, &variables))
	}
	return f
}

func (m *Model) everyTickListeners() []*place {
	wanted := m.facts[fact{kind: everyTick}]
	return slices.DeleteFunc(slices.Clone(m.places), func(p *place) bool { return !slices.Contains(p.live.needs, wanted) })
}

// onlyNests reports whether a place is a key that plays a sub-sequence whose start and end nothing notices. The keys
// inside that count for themselves.
func (s *Slice) onlyNests(p *place) bool {
	if p.Kind != "key" || p.Parent.Kind != "sequences" {
		return false
	}
	return !slices.ContainsFunc(p.uses, func(use *index.Use) bool {
		sub := s.model.program.Scripts.Find(use.Text)
		return use.Kind == symbol.Script && sub != nil && (s.model.watched[sub.Name] || s.matters(s.model.byPlace[sub.Place]))
	})
}

// matters reports whether a place changes something that counts.
func (s *Slice) matters(p *place) bool { return slices.ContainsFunc(p.writes, s.has) }

func (s *Slice) template(t *core.Template) Template {
	m := s.model
	own := Template{
		Counts: s.holdsFor(existence, t.Index), MayAppear: m.enabled[t],
		Usable: s.holdsFor(usable, t.Index), Volume: s.holdsFor(volume, t.Index), Touchable: s.holdsFor(touchable, t.Index),
	}
	if s.holdsFor(exactMotion, t.Index) {
		own.Position = m.moved[t] || m.waypoints[t] != nil
	} else if m.waypoints[t] != nil {
		own.Waypoints = append(slices.Clip(m.waypoints[t]), t.Pose().At)
	}
	own.Position = own.Position || !t.Declared && s.holdsFor(motion, t.Index)
	return own
}

func (s *Slice) scripts(variables *variableFilter) []Script {
	m := s.model
	scripts := make([]Script, m.program.Scripts.Len())
	for _, p := range m.places {
		own := &scripts[p.Script.Index]
		own.Draws = own.Draws || s.has(p.live) && (p.Kind == "random" || p.Kind == "line_group" || p.Kind == "node_group")
		for _, x := range p.expressions {
			if s.has(x.node) {
				own.ReadsEvent = own.ReadsEvent || slices.Contains(x.words, "event") && !isGate(p, x) || p.Script.Kind == flow.KindGraph && !isGate(p, x) && slices.ContainsFunc(x.occurrences, occurrence.isMember)
				own.Draws = own.Draws || m.draws(x)
			}
		}
	}
	for i, script := range m.program.Scripts.List {
		scripts[i].Counts = s.holds(started, script.Name)
		scripts[i].Locals = variables.of(&script.Locals, script)
		// Choosers stand outside all scripts, and any may use them.
		scripts[i].Draws = scripts[i].Draws || scripts[0].Draws && s.has(m.byPlace[script.Place].live)
	}
	return scripts
}

func (m *Model) draws(x *expression) bool {
	for _, call := range x.calls {
		if name := call.Callee.String(); slices.Contains(randomFunctions, name) || m.program.Functions.Find(name) != nil {
			return true
		}
	}
	return false
}

func (s *Slice) step(step *core.Step, variables *variableFilter) (own Step) {
	p := s.model.byPlace[step.Place]
	if p == nil || p.unit == nil {
		return own
	}
	if p.unit.background && !s.has(p.unit.node) {
		return Step{Background: p.unit.node.id, Omitted: p.unit.root.Spec == nil}
	}
	own.Cooldown = !s.whole && p.Kind == "wait" && s.onlyListensAfter(step)
	own.Frame = variables.of(step.Block.Frame, p.Script)
	for _, v := range step.Data.List {
		_, isCall := p.Spec.(flow.Call)
		isLine := p.Kind == "say" || p.Kind == "ask"
		switch {
		case isLine && (v.Name == "offered" || v.Name == "floor"):
			own.Data = append(own.Data, Variable{Slot: v.Slot, Counts: true, OnlySet: true})
		case isLine && v.Name != "answered", isCall, v.Name == "jumps":
		default:
			own.Data = append(own.Data, exactly(v))
		}
	}
	return own
}

// onlyListensAfter reports whether a script goes from a step straight to waiting for the player to use something.
func (s *Slice) onlyListensAfter(step *core.Step) bool {
	const farthest = 16
	for range farthest {
		step = step.Done
		if step == nil || step.Place == nil {
			return false
		}
		p := s.model.byPlace[step.Place]
		if wait, isWait := p.Spec.(flow.WaitFor); isWait {
			return wait.Event == "Interact"
		}
		if !isEndless(p.Place) && (p.structural || s.matters(p) || len(p.Children) > 0 || p.Kind == "say") {
			return false
		}
	}
	return false
}
