package plugin_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

const duel = `
events: {Hit: {}, Jeer: {}, Died: {}}
entities:
  orc: {external: true, scripts: [Bounty]}
  guard: {scripts: [Guard]}
machines:
  Guard:
    states:
      Calm: {on: {Hit: Angry}}
      Angry: {class: Grudge}
trees:
  Bounty: {do: [{wait_for: Died}, {pay: {who: self}}]}
  Heal: {do: [{set: {orc.hp: orc.hp + 1}}, {log: "hp ${orc.hp}"}]}
sequences:
  Spot: {ambient: true, length: 9s, tracks: [{light: [{at: 0s, for: 9s, who: orc}]}]}
  Rage: {ambient: true, length: 9s, tracks: [{property: orc.anger, keys: [{at: 0s, value: 0}, {at: 10s, value: 600}]}]}
`

// duelGame notes what its code is handed: the orc, a handle that is not alive, or the zero one.
type duelGame struct {
	*plugin.Stage
	t     *testing.T
	world ecs.World
	orc   ecs.Entity
	angry plugin.State
	log   []string
}

func (g *duelGame) note(what string, e ecs.Entity) {
	switch {
	case e.IsZero():
		what += " zero"
	case e == g.orc:
		what += " orc"
	case !g.world.Alive(e):
		what += " dead"
	}
	g.log = append(g.log, what)
}

type duelHealth struct {
	points int
	anger  float64
}

func (g *duelGame) hp() *int {
	return &(*duelHealth)(g.world.Get(g.orc, ecs.ComponentID[duelHealth](&g.world))).points
}

type grudge struct {
	Foe  ecs.Entity
	game *duelGame
}

func (c *grudge) Enter(s plugin.State) { c.Foe = s.Event().Other; c.game.note("enter", c.Foe) }
func (c *grudge) Resume(s plugin.State) {
	c.game.note("resume", c.Foe)
	c.game.note("by", s.Event().Other)
}
func (c *grudge) Hear(s plugin.State, e plugin.Event) {
	c.game.angry = s
	c.game.note("jeer", e.Other)
}

func newDuel(t *testing.T) *duelGame {
	g := &duelGame{t: t, world: ecs.NewWorld()}
	g.Stage = plugin.New(&g.world, plugin.Options{
		Log: func(line string) { g.log = append(g.log, line) }, Diagnostics: func(d flow.Diagnostic) { t.Error(d) },
	})
	plugin.StateClass(g.Stage, "Grudge", grudge{game: g}, "Jeer")
	plugin.Action(g.Stage, "pay", func(_ plugin.Call, f struct{ Who ecs.Entity }) flow.Status {
		g.note("pay", f.Who)
		return flow.Done
	})
	plugin.Property(g.Stage, "hp", func(h *duelHealth) *int { return &h.points })
	plugin.Property(g.Stage, "anger", func(h *duelHealth) *float64 { return &h.anger })
	plugin.Track(g.Stage, "light", func(cue cinematics.Cue, f struct{ Who ecs.Entity }) {
		if cue.First || cue.Last || f.Who.IsZero() {
			g.note(fmt.Sprint("light ", cue.First), f.Who)
		}
	})
	g.Subscribe("Entity.Unspawned", func(e plugin.Event) { g.note("unspawned "+g.On(e.Target).Name(), e.Target) })
	g.ok(g.Load(fstest.MapFS{"game.yaml": {Data: []byte(duel)}}, "game.yaml"))
	return g
}

func (g *duelGame) ok(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}

func (g *duelGame) withOrc() *duelGame {
	g.orc = g.world.NewEntity(ecs.ComponentID[duelHealth](&g.world))
	g.ok(g.Attach("orc", g.orc, plugin.Actor{}))
	return g
}

func (g *duelGame) toGuard(event string, other ecs.Entity) {
	guard, _ := g.Named("guard")
	g.ok(g.Send(plugin.Event{Name: event, Target: guard, Other: other}))
}

// expect plays three ticks, and checks what they and all since the last check have noted.
func (g *duelGame) expect(want string) *duelGame {
	g.t.Helper()
	for range 3 {
		g.ok(g.Update())
	}
	if got := strings.Join(g.log, ", "); got != want {
		g.t.Fatalf("got %q, want %q", got, want)
	}
	g.log = nil
	return g
}

// reopened returns a fresh game with this one's save, and no orc.
func (g *duelGame) reopened() *duelGame {
	var file bytes.Buffer
	g.ok(g.Save(&file))
	next := newDuel(g.t)
	g.ok(next.Restore(&file))
	return next
}

func TestAnEntityRemovedJustBeforeASaveHasItsLastEventsAfterTheLoad(t *testing.T) {
	g := newDuel(t).withOrc().expect("")
	g.ok(g.On(g.orc).Emit("Died"))
	g.world.RemoveEntity(g.orc)
	g.reopened().reopened().expect("pay dead, unspawned orc dead")
}

func TestAStateClassIsNeverShownAZeroParty(t *testing.T) {
	g := newDuel(t).withOrc().expect("")
	g.toGuard("Hit", g.orc)
	g.toGuard("Jeer", g.orc)
	g = g.reopened().expect("").withOrc().expect("enter orc, jeer orc")
	g.world.RemoveEntity(g.orc)
	g.expect("unspawned orc orc").note("still by", g.angry.Event().Other)
	g.expect("still by orc").reopened().expect("resume dead, by dead")
}

func TestAKeyOfTheGamesTrackIsLiveWhileItsEntityIsThere(t *testing.T) {
	g := newDuel(t).withOrc()
	_, err := g.Play("Spot")
	g.ok(err)
	g = g.expect("light true orc").reopened().expect("").withOrc().expect("light true orc")
	g.world.RemoveEntity(g.orc)
	g.expect("unspawned orc orc, light false orc")
}

func TestAMissingEntityKeepsItsProperties(t *testing.T) {
	g := newDuel(t).withOrc()
	*g.hp() = 7
	g = g.expect("").reopened().expect("")
	_, err := g.Launch("Heal")
	g.ok(err)
	g = g.expect("hp 8").reopened().expect("").withOrc().expect("")
	if *g.hp() != 8 {
		t.Errorf("the orc comes back with %d hp", *g.hp())
	}
}

func TestAFloatTrackWritesToAnEntityThatIsMissing(t *testing.T) {
	anger := func(g *duelGame) float64 {
		return (*duelHealth)(g.world.Get(g.orc, ecs.ComponentID[duelHealth](&g.world))).anger
	}
	present := newDuel(t).withOrc()
	_, err := present.Play("Rage")
	present.ok(err)
	missing := present.expect("").reopened()
	for _, g := range []*duelGame{present, missing} {
		g.expect("").Stop("Rage")
	}
	if got, want := anger(missing.reopened().withOrc().expect("")), anger(present); got != want || want < 4 {
		t.Errorf("the track has left %v, and on an entity that was there %v", got, want)
	}
}
