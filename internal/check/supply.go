package check

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// A ledger holds what a project supplies, and what it counts on being supplied.
type ledger struct {
	sent, given, started *names
	broadcast            *names // the events that a step emits with no target
	awaited, required    []demand
	hasActor             bool
}

type demand struct {
	name string
	place
	aimed   bool // it names the entity whose event it waits for
	ofActor bool // it is asked of who enters or interacts
}

// supplyAndDemand warns of events that nothing sends, tags that nothing gives and sequences that nothing plays.
func (c *checker) supplyAndDemand() {
	l := &ledger{sent: newNames(), given: newNames(), started: newNames(), broadcast: newNames()}
	l.sent.addAll(core.NewProgram(flow.Settings{}).Events.Names)
	c.eachScript(l.visitor)
	for i := range c.Scenarios {
		walk(&c.Scenarios[i], visitor{step: l.supply}) // a scenario may well expect that something is not there
	}
	l.declarations(c)
	l.listeners(c)
	c.unheard(l)

	for _, d := range l.awaited {
		if l.sent.lacks(d.name) {
			c.warn(flow.CodeNeverSent, d.place, "nothing sends the event %q%s", d.name,
				l.sent.hint(d.name, "if the game does, declare it under events"))
		}
	}
	for _, d := range l.required {
		// Where scripts know of no actor at all, the actors and their tags are the game's.
		if l.given.lacks(d.name) && (l.hasActor || !d.ofActor) {
			c.warn(flow.CodeNeverTagged, d.place, "nothing has or is given the tag %q%s", d.name,
				l.given.hint(d.name, "if the game gives it, list it on an external entity or give it in a scenario"))
		}
	}
	for _, s := range c.Sequences {
		if l.started.lacks(s.Name) {
			c.warn(flow.CodeNeverPlayed, place{s.Source.Head(), s.Name},
				"nothing plays the sequence %q; if the game does, launch it in a scenario", s.Name)
		}
	}
}

// tagTest finds the literal tag in a call of tagged or count_tagged.
var tagTest = regexp.MustCompile(`\b(?:count_)?tagged\(\s*(?:[\pL\pN_.]+\s*,\s*)?['"]([^'"\\]+)['"]\s*[,)]`)

func (l *ledger) visitor(script string) visitor {
	return visitor{
		step: func(step flow.Step) {
			l.supply(step)
			switch step := step.(type) {
			case flow.WaitFor:
				l.await(step.Event, cmp.Or(step.At, step.Tagged), step.Source.At("wait_for", "event").Start(), script)
				l.require(string(step.Tagged), step.Source.At("wait_for", "tagged").Start(), script)
			case flow.Each:
				l.require(string(step.Tagged), step.Source.At("each", "tagged").Start(), script)
			}
		},
		expr: func(text string, near *flow.Source) {
			if strings.Contains(text, "tagged(") {
				for _, match := range tagTest.FindAllStringSubmatch(text, -1) {
					l.require(match[1], near.Start(), script)
				}
			}
		},
	}
}

func (l *ledger) supply(step flow.Step) {
	switch step := step.(type) {
	case flow.Emit:
		l.sent.add(string(step.Event))
		if step.To == "" {
			l.broadcast.add(string(step.Event))
		}
	case flow.Tag:
		l.given.addTag(string(step.Tag))
	case flow.Play:
		l.started.add(string(step.Script))
	case flow.Launch:
		l.started.add(string(step.Script))
	}
}

func (l *ledger) await(event string, at flow.Expr, pos flow.Pos, script string) {
	l.awaited = append(l.awaited, demand{name: event, place: place{pos, script}, aimed: at != ""})
}

func (l *ledger) require(tag string, pos flow.Pos, script string) {
	l.required = append(l.required, demand{name: tag, place: place{pos, script}})
}

func (l *ledger) requireOfActor(tag string, pos flow.Pos) {
	l.required = append(l.required, demand{name: tag, place: place{pos: pos}, ofActor: true})
}

func (l *ledger) declarations(c *checker) {
	for _, event := range c.Events {
		l.sent.add(event.Name)
	}
	for _, start := range c.Start {
		l.started.addAll(start.Names)
	}
	for _, level := range c.Levels {
		l.started.addAll(level.Start)
	}
	for e := range c.entitiesAndPrefabs {
		l.started.addAll(e.Scripts)
		for _, tag := range e.Tags {
			l.given.addTag(tag)
		}
		if e.Volume != nil && e.Volume.Tag != "" {
			l.requireOfActor(e.Volume.Tag, e.Source.At("volume", "tag").Start())
		}
		l.hasActor = l.hasActor || e.External || e.Shape != nil && (e.Body == nil || e.Body.Kind != flow.Static)
	}
	for _, chooser := range c.Choosers {
		walk(&chooser, l.visitor(""))
	}
	for _, sequence := range c.Sequences {
		for _, key := range subsequences(&sequence) {
			l.started.add(key.Play)
		}
	}
}

func (l *ledger) listeners(c *checker) {
	for _, m := range c.Machines {
		for _, t := range m.On {
			l.await(t.Event, "", t.Source.Head(), m.Name)
		}
		for _, state := range m.States {
			for _, t := range state.On {
				l.await(t.Event, "", t.Source.Head(), m.Name)
			}
			for _, h := range state.Internal {
				l.await(h.Event, "", h.Source.Head(), m.Name)
			}
			for i, event := range state.Defer {
				l.await(event, "", state.Source.At("defer").Item(i).Start(), m.Name)
			}
		}
	}
	for _, g := range c.Graphs {
		for _, n := range g.Nodes {
			if on, ok := byValue(n.Is).(flow.OnNode); ok {
				l.await(on.Event, cmp.Or(on.At, on.Tagged), n.Source.At("on").Start(), g.Name)
				l.require(string(on.Tagged), n.Source.At("tagged").Start(), g.Name)
			}
		}
	}
	for _, t := range c.Triggers {
		walk(&t, l.visitor(""))
		l.started.add(t.Sequence)
		l.require(t.RequiredTag, t.Source.At("required_tag").Start(), "")
		l.requireOfActor(t.ActorTag(), t.Source.At("by").Start())
		if t.Kind == cinematics.GameplayEvent {
			l.await(t.Event, "", t.Source.At("event").Start(), "")
		}
	}
}

func (c *checker) entitiesAndPrefabs(yield func(*flow.Entity) bool) {
	lists := [][]flow.Entity{c.Entities}
	for _, level := range c.Levels {
		lists = append(lists, level.Entities)
	}
	for _, list := range lists {
		for i := range list {
			if !yield(&list[i]) {
				return
			}
		}
	}
	for i := range c.Prefabs {
		if !yield((*flow.Entity)(&c.Prefabs[i])) {
			return
		}
	}
}
