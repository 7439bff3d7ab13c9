package relevance

import (
	"fmt"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// listener is a place that hears a named input, or an event that only the game sends.
type listener struct {
	place   *place
	name    string
	targets []*core.Template // for an event: the entities at which it is heard. With none, it is heard as a broadcast
}

// anyInput is what is pressed for a script that does not ask which input it was.
const anyInput = "Any"

// linkListeners makes a place depend on whatever causes the events that it hears.
func (m *Model) linkListeners(p *place) {
	for _, use := range p.uses {
		if use.Kind != symbol.Event || use.Access != symbol.Hear {
			continue
		}
		at := m.targets(p, use)
		if !use.Computed() {
			m.hear(p, use.Text, at)
			continue
		}
		p.live.need(m.all[eventAnywhere])
		for _, name := range m.program.Events.Names {
			// Markers are a guess, which would otherwise spoil the verdict of every game that awaits "${signal}".
			isUnlikely := name == "Animation.Marker" && strings.HasPrefix(use.Text, "${") && !strings.HasSuffix(use.Text, "Marker") && !m.spellsMarkerEvent()
			if mayBecome(use.Text, name) && !isUnlikely {
				m.hear(p, name, at)
			}
		}
	}
}

// spellsMarkerEvent reports whether a variable's first value or a quoted text has the start of Animation.Marker in it.
func (m *Model) spellsMarkerEvent() bool {
	var texts []string
	variables := slices.Concat(m.program.Globals.List, m.program.EntityVars.List)
	for _, s := range m.program.Scripts.List {
		variables = append(variables, s.Locals.List...)
	}
	for _, v := range variables {
		texts = append(texts, v.Initial.String())
	}
	for _, t := range m.program.Templates {
		for _, preset := range t.Vars {
			texts = append(texts, preset.Value.String())
		}
	}
	for _, p := range m.places {
		for _, x := range p.expressions {
			texts = append(texts, x.text)
		}
	}
	return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, "Animation.") })
}

// mayBecome reports whether a text with ${...} in it can work out to a name, going by how it starts and ends.
func mayBecome(computed, name string) bool {
	start, _, _ := strings.Cut(computed, "${")
	end := computed[strings.LastIndexByte(computed, '}')+1:]
	return strings.HasPrefix(name, start) && strings.HasSuffix(name, end)
}

// anyEventUse reports whether some place has a use of an event for which a function is true.
func (m *Model) anyEventUse(access symbol.Access, wanted func(*place, *index.Use) bool) bool {
	return slices.ContainsFunc(m.places, func(p *place) bool {
		return slices.ContainsFunc(p.uses, func(use *index.Use) bool {
			return use.Kind == symbol.Event && use.Access == access && wanted(p, use)
		})
	})
}

// hear links a place that hears an event at some entities, or as a broadcast.
func (m *Model) hear(p *place, event string, at []*core.Template) {
	p.live.need(m.named(eventSent, event))
	if len(at) == len(m.program.Templates) {
		p.live.need(m.named(eventAnywhere, event))
	} else {
		for _, t := range at {
			p.live.need(m.fact(fact{kind: eventAt, name: event, template: t.Index}))
		}
	}
	family, _, _ := strings.Cut(event, ".")
	if !slices.Contains(m.program.Events.Names[:core.Builtins], event) {
		family = ""
	}
	switch family {
	case "Interact":
		for _, t := range at {
			if t.Spec.Interactable != nil {
				p.live.need(m.of(usable, t))
			}
		}
	case "Volume":
		p.live.need(m.crossings(p, at, m.othersAllowed(p))...)
	case "Actor":
		p.live.need(m.crossings(p, m.program.Templates, at)...)
	case "Collision":
		m.hearCollisions(p, at)
	case "Entity":
		p.live.need(m.ofEach(existence, at)...)
		if event == "Entity.Unspawned" && slices.ContainsFunc(at, func(t *core.Template) bool { return t.Spec.External && !m.isPlayer(t) && !m.removed[t] }) {
			p.live.need(m.guess(fmt.Sprintf("only the game removes its own entities (%s)", where(p))))
		}
	case "Level":
		m.hearLevels(p, event)
	case "Input":
		for _, name := range m.inputsHeard(p) {
			m.inputs = append(m.inputs, listener{place: p, name: name})
		}
		if event == "Input.Released" && m.hearsPressOf(namesAllowed(p)) {
			p.live.need(m.guess(fmt.Sprintf("an input is only tapped, and never held down (%s)", where(p))))
		}
	case "Sequence", "Script":
		for _, s := range m.Linked.Authored() {
			if names := namesAllowed(p); slices.Contains(names, s.Name) || names == nil && (family == "Script" || s.Kind == flow.KindSequence) {
				p.live.need(m.named(started, s.Name))
				m.watched[s.Name] = true
			}
		}
	case "Animation":
		if !m.sequencesMark(namesAllowed(p)) {
			p.live.need(m.guess(fmt.Sprintf("the markers of the game's own animations are not modelled (%s)", where(p))))
		}
	default:
		m.hearGameEvent(p, event, at)
	}
}

// hearsPressOf reports whether some place hears that one of some inputs is pressed, or for nil any at all.
func (m *Model) hearsPressOf(inputs []string) bool {
	return m.anyEventUse(symbol.Hear, func(p *place, use *index.Use) bool {
		if use.Text != "Input.Pressed" {
			return false
		}
		pressed := namesAllowed(p)
		return inputs == nil || pressed == nil || slices.ContainsFunc(pressed, func(name string) bool { return slices.Contains(inputs, name) })
	})
}

func (m *Model) hearLevels(p *place, event string) {
	if event == "Level.Update" {
		p.live.need(m.named(everyTick, ""))
		return
	}
	names := namesAllowed(p)
	for _, name := range m.program.Levels.Names {
		if names == nil || slices.Contains(names, name) {
			p.live.need(m.named(level, name))
		}
	}
}

// hearGameEvent notes a listener if its event is declared, and no script sends it.
func (m *Model) hearGameEvent(p *place, event string, at []*core.Template) {
	typ := m.program.Events.Find(event)
	isSent := slices.ContainsFunc(m.index.Of(symbol.Name{Kind: symbol.Event, Text: event}, symbol.Emit), func(use *index.Use) bool { return !use.Disabled })
	if typ == nil || !typ.Declared || isSent {
		return
	}
	if m.anyEventUse(symbol.Emit, func(_ *place, use *index.Use) bool { return use.Computed() && mayBecome(use.Text, event) }) {
		p.live.need(m.guess(fmt.Sprintf("the game is taken to send %s, but it may only come from an emit whose name is worked out (%s)", event, where(p))))
	}
	if slices.ContainsFunc(gates(p), func(condition ast.Node) bool { return strings.Contains(condition.String(), "event.other") }) {
		p.live.need(m.guess(fmt.Sprintf("only the game knows who event.other is in the event %s (%s)", event, where(p))))
	}
	m.guessOther(p, event)
	if len(at) == len(m.program.Templates) {
		at = slices.DeleteFunc(slices.Clone(at), func(t *core.Template) bool { return !m.mayExist(t) })
	}
	m.events = append(m.events, listener{p, event, at})
	p.live.need(m.ofEach(existence, at)...)
}

func (m *Model) hearCollisions(p *place, at []*core.Template) {
	others := m.othersAllowed(p)
	for _, t := range at {
		if t.Spec.Body == nil {
			continue
		}
		if m.isPlayer(t) {
			for _, other := range m.program.Templates {
				if other.Spec.Body != nil && !m.isPlayer(other) {
					p.live.need(m.of(touchable, other))
				}
			}
			continue
		}
		p.live.need(m.of(touchable, t))
		moves := func(body *core.Template) bool {
			return body.Spec.Body != nil && !m.isPlayer(body) && m.mayExist(body) && body.Spec.Body.Kind == flow.Dynamic
		}
		if others != nil && slices.ContainsFunc(m.program.Templates, moves) {
			p.live.need(m.guess(fmt.Sprintf("only the player's own collisions are modelled (%s)", where(p))))
		}
	}
}

// othersAllowed returns the entities that may be event.other for a place to act: none if it asks for the player.
func (m *Model) othersAllowed(p *place) []*core.Template {
	isPlayer := func(condition ast.Node) []string {
		call, isCall := condition.(*ast.CallNode)
		asks := isCall && call.Callee.String() == "tagged" && argument(call, 0).String() == "event.other" && constant(argument(call, 1)).Text() == PlayerTag
		if others := equalTo(condition, "event.other"); len(others) == 1 {
			asks = slices.ContainsFunc(m.declared[others[0].String()], m.isPlayer)
		}
		if asks {
			return []string{PlayerTag}
		}
		return nil
	}
	if allowed(gates(p), isPlayer) != nil {
		return nil
	}
	return m.program.Templates
}

// namesAllowed returns the only values of event.name on which a place acts, or nil if there may be any.
func namesAllowed(p *place) []string {
	return allowed(gates(p), func(condition ast.Node) (names []string) {
		for _, other := range equalTo(condition, "event.name") {
			if constant(other).Type() != flow.TypeText {
				return nil
			}
			names = append(names, constant(other).Text())
		}
		return names
	})
}

// Inputs returns the named inputs that scripts listen for, in alphabetical order.
func (m *Model) Inputs() (names []string) {
	for _, l := range m.inputs {
		names = append(names, l.name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// inputsHeard returns the named inputs that a place may tell apart.
func (m *Model) inputsHeard(p *place) []string {
	if names := namesAllowed(p); names != nil {
		return names
	}
	names := []string{anyInput}
	for at := range p.Script.Place.All {
		for _, x := range m.byPlace[at].expressions {
			for _, use := range x.occurrences {
				if use.name == ".name" && use.compared.Type() == flow.TypeText {
					names = append(names, use.compared.Text())
				} else if use.name == ".name" {
					x.node.need(m.guess(fmt.Sprintf("the names of inputs are not written out (%s)", where(m.byPlace[at]))))
				}
			}
		}
	}
	return names
}

// sequencesMark reports whether the clips of sequences have each of some markers, or for nil any at all.
func (m *Model) sequencesMark(names []string) bool {
	var marked []string
	for _, sequence := range m.Linked.Specs.Sequences {
		for _, track := range sequence.Tracks {
			clips, _ := track.(cinematics.AnimationTrack)
			for _, key := range clips.Keys {
				for _, marker := range key.Markers {
					marked = append(marked, marker.Name)
				}
			}
		}
	}
	return marked != nil && !slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(marked, name) })
}

// linkTriggers links each trigger to its sequence, to what sets it off, and to the triggers that it competes with.
func (m *Model) linkTriggers() {
	specs, places := m.Linked.Specs.Triggers, m.triggerPlaces()
	for i, spec := range specs {
		p := places[i]
		m.write(p, m.named(started, spec.Sequence))
		p.live.need(m.named(started, spec.Sequence), m.named(tag, spec.RequiredTag), m.named(tag, spec.ActorTag()))
		p.live.stateful = true
		subjects := m.resolve(p.Script, spec.Subject())
		switch spec.Kind {
		case cinematics.AreaEnter:
			p.live.need(m.crossings(p, subjects, m.mayHave(spec.ActorTag()))...)
		case cinematics.Interact:
			m.hear(p, "Interact", subjects)
		default:
			p.live.need(m.named(eventAnywhere, spec.Event))
			m.hear(p, spec.Event, nil)
			if m.needsInstigator(spec) {
				m.hearGameEvent(p, spec.Event, m.mayHave(spec.ActorTag()))
			}
		}
		for j, rival := range specs {
			if rival.Kind == spec.Kind && rival.Subject() == spec.Subject() {
				p.live.need(places[j].live)
			}
		}
	}
}

// needsInstigator reports whether it can matter to a trigger which entity its event is sent to.
func (m *Model) needsInstigator(trigger cinematics.Trigger) bool {
	texts := fmt.Sprint(trigger.When)
	for _, sequence := range m.Linked.Specs.Sequences {
		if sequence.Name == trigger.Sequence {
			texts += fmt.Sprint(sequence.Roles)
		}
	}
	return trigger.ActorTag() != "" || trigger.RequiredTag != "" || strings.Contains(texts, "instigator") || strings.Contains(texts, "event.target")
}

// triggerPlaces returns the places of the triggers, in the order of their specs.
func (m *Model) triggerPlaces() []*place {
	return slices.DeleteFunc(slices.Clone(m.places), func(p *place) bool { return p.Kind != "trigger" || p.Script.Index != 0 })
}
