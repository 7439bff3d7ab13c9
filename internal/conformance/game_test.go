package conformance

import (
	"bytes"
	"fmt"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/jakecoffman/cp/v2"

	"github.com/stagecraft/stagecraft/adapters/cpspace"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/physics"
	"github.com/stagecraft/stagecraft/stage"
)

// entity stands for one of a game's handles, whatever their type, so that the tests need not be generic. 0 is the zero handle.
type entity int

// game is a stage with the game around it.
type game struct {
	*stage.Base
	t      testing.TB
	space  *cp.Space // nil without physics
	bodies *cpspace.Space
	log    []string

	create func(at flow.Vec) entity
	remove func(entity)
	alive  func(entity) bool
	place  func(entity) *flow.Vec
	count  func() int
	reset  func()
	during func(func())

	attach    func(name string, e entity, actor stage.Actor) error
	spawn     func(prefab string, p stage.Placement) (entity, error)
	named     func(name string) entity
	tagged    func(tag string) []entity
	on        func(entity) stage.Subject
	send      func(event string, target, other entity) error
	subscribe func(event string, hear func(target, other entity))
	touch     func(pairs ...[2]entity)
	action    func(name string, do func(self, who entity, resumed bool) flow.Status, options ...stage.ActionOption)
	function  func(name string, f func(who entity) int)
	class     func(name string, told func(what string, self entity))
}

// setup is what a test may give a game before its stage is made.
type setup struct {
	physics  bool
	warnings *flow.Diagnostics // takes what would otherwise fail the test
	recreate func(stage.Missing) entity
	walk     func(who entity, step flow.Vec) bool
	gone     func(entity)
}

type kind struct {
	name string
	make func(t testing.TB, s setup) *game
}

func kindOf[E comparable](name string, newWorld func() world[E]) kind {
	return kind{name, func(t testing.TB, s setup) *game { return newGame(t, newWorld(), s) }}
}

// tellingState is a state class that tells when it is entered or resumed.
type tellingState[E comparable] struct{ told func(string, E) }

func (c *tellingState[E]) Enter(s stage.State[E])  { c.told("enter", s.Entity()) }
func (c *tellingState[E]) Resume(s stage.State[E]) { c.told("resume", s.Entity()) }

func newGame[E comparable](t testing.TB, w world[E], s setup) *game {
	var none E
	handles, numbers := []E{none}, map[E]entity{none: 0}
	number := func(e E) entity {
		if _, known := numbers[e]; !known {
			numbers[e], handles = entity(len(handles)), append(handles, e)
		}
		return numbers[e]
	}
	g := &game{t: t, count: w.count, reset: w.reset, during: w.during}
	options := stage.Options[E]{Quiet: true, OwnCollisions: true, Log: func(line string) { g.log = append(g.log, line) }}
	options.Diagnostics = func(d flow.Diagnostic) { t.Error(d) }
	if s.warnings != nil {
		options.Diagnostics = func(d flow.Diagnostic) { *s.warnings = append(*s.warnings, d) }
	}
	if s.physics {
		g.space = cp.NewSpace()
		g.bodies = cpspace.New(g.space)
		options.Physics = g.bodies
	}
	if s.recreate != nil {
		options.Recreate = func(m stage.Missing) (E, physics.Body) { return handles[s.recreate(m)], nil }
	}
	if s.walk != nil {
		options.Walk = func(walk stage.Walk[E]) bool { return s.walk(number(walk.Entity), walk.Step) }
	}
	if s.gone != nil {
		options.Gone = func(e E) { s.gone(number(e)) }
	}
	typed := stage.New(w.World, options)
	g.Base = typed.Base

	g.create = func(at flow.Vec) entity { return number(w.create(at)) }
	g.remove = func(e entity) { w.remove(handles[e]) }
	g.alive = func(e entity) bool { return w.alive(handles[e]) }
	g.place = func(e entity) *flow.Vec { return w.place(handles[e]) }
	g.attach = func(name string, e entity, actor stage.Actor) error { return typed.Attach(name, handles[e], actor) }
	g.on = func(e entity) stage.Subject { return typed.On(handles[e]) }
	g.spawn = func(prefab string, p stage.Placement) (entity, error) {
		e, err := typed.Spawn(prefab, p)
		return number(e), err
	}
	g.named = func(name string) entity {
		e, _ := typed.Named(name)
		return number(e)
	}
	g.tagged = func(tag string) (all []entity) {
		for _, e := range typed.AppendTagged(nil, tag) {
			all = append(all, number(e))
		}
		return all
	}
	g.send = func(event string, target, other entity) error {
		return typed.Send(stage.Event[E]{Name: event, Target: handles[target], Other: handles[other]})
	}
	g.subscribe = func(event string, hear func(target, other entity)) {
		typed.Subscribe(event, func(e stage.Event[E]) { hear(number(e.Target), number(e.Other)) })
	}
	g.touch = func(pairs ...[2]entity) {
		var contacts []stage.Contact[E]
		for _, pair := range pairs {
			contacts = append(contacts, stage.Contact[E]{A: handles[pair[0]], B: handles[pair[1]], Normal: flow.Vec{X: 1}})
		}
		typed.ReportContacts(contacts...)
	}
	g.action = func(name string, do func(self, who entity, resumed bool) flow.Status, options ...stage.ActionOption) {
		stage.Action(typed, name, func(c stage.Call[E], p struct{ Who E }) flow.Status {
			return do(number(c.Entity()), number(p.Who), c.Resumed())
		}, options...)
	}
	g.function = func(name string, f func(entity) int) {
		stage.Function(typed, name, func(p struct{ Who E }) int { return f(number(p.Who)) })
	}
	g.class = func(name string, told func(string, entity)) {
		stage.StateClass(typed, name, tellingState[E]{func(what string, e E) { told(what, number(e)) }})
	}
	return g
}

// onEveryWorld runs a test on each kind of world, without physics and with it.
func onEveryWorld(t *testing.T, test func(t *testing.T, k kind, s setup)) {
	for _, k := range kinds {
		for _, physics := range []bool{false, true} {
			t.Run(fmt.Sprintf("%s, cp %v", k.name, physics), func(t *testing.T) { test(t, k, setup{physics: physics}) })
		}
	}
}

func (g *game) load(script string) *game {
	g.t.Helper()
	g.ok(g.Load(fstest.MapFS{"game.yaml": {Data: []byte(script)}}, "game.yaml"))
	return g
}

func (g *game) ok(err error) {
	if err != nil {
		g.t.Helper()
		g.t.Fatal(err)
	}
}

func (g *game) tick(n int) *game {
	for range n {
		if g.space != nil {
			g.space.Step(1.0 / 60)
		}
		g.ok(g.Update())
	}
	return g
}

// add makes and attaches one of the game's own entities.
func (g *game) add(name string, actor stage.Actor, at flow.Vec) entity {
	g.t.Helper()
	e := g.create(at)
	g.ok(g.attach(name, e, actor))
	return e
}

func (g *game) save() []byte {
	var file bytes.Buffer
	g.ok(g.Save(&file))
	return file.Bytes()
}

func (g *game) restore(file []byte) *game {
	g.t.Helper()
	g.ok(g.Restore(bytes.NewReader(file)))
	return g
}

// expect checks all that was logged since the last check.
func (g *game) expect(lines ...string) {
	g.t.Helper()
	if !slices.Equal(g.log, lines) {
		g.t.Fatalf("tick %d: the log is %q, want %q", g.Tick(), g.log, lines)
	}
	g.log = nil
}

// hear logs events with the names of their parties, which must be readable.
func (g *game) hear(events ...string) *game {
	for _, event := range events {
		g.subscribe(event, func(target, other entity) {
			line := event
			for _, party := range []entity{target, other} {
				if party != 0 {
					line += " " + g.on(party).Name()
				}
			}
			g.log = append(g.log, line)
		})
	}
	return g
}
