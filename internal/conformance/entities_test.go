package conformance

import (
	"slices"
	"testing"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/stage"
)

const den = `
events: {Hit: {}, Died: {}, Alarm: {}}
prefabs:
  Arrow: {variables: {damage: 3}}
  Orc: {shape: {circle: 4}, variables: {hp: 10}, scripts: [Orc, Killed]}
entities:
  hall: {volume: {circle: 100}}
  hero: {external: true, shape: {circle: 4}, variables: {xp: 0}}
levels:
  cave: {entities: {chest: {at: [500, 0], interactable: {}, scripts: [Chest]}}}
trees:
  Orc:
    do:
      while: true
      do:
        - race:
            - [{wait_for: Hit}, {log: "hit for ${event.other.damage}"}]
            - [{wait_for: Died}, {log: loot}]
            - [{wait_for: Alarm}, {log: alarmed}]
  Killed: {do: [{wait_for: Entity.Unspawned}, {log: "gone: ${event.cause}"}]}
  Chest: {do: [{wait_for: Hit}, {log: splinters}]}
`

func TestEventsSentBeforeARemovalAreDeliveredBeforeIt(t *testing.T) {
	onEveryWorld(t, func(t *testing.T, k kind, s setup) {
		g := k.make(t, s).load(den).hear("Died")
		newOrc := func() entity { return g.add("orc", stage.Actor{Prefab: "Orc"}, flow.Vec{}) }
		orc, arrow := newOrc(), g.add("", stage.Actor{Prefab: "Arrow"}, flow.Vec{})
		g.tick(1).ok(g.send("Hit", orc, arrow))
		g.ok(g.on(orc).Emit("Died"))
		g.ok(g.Emit("Alarm"))
		g.remove(arrow)
		g.remove(orc)
		g.tick(1).expect("hit for 3", "loot", "Died orc", "alarmed", "gone: removed")

		// This one comes and goes within a frame, and the next hears of an arrow that does.
		orc = newOrc()
		g.ok(g.on(orc).Emit("Died"))
		g.ok(g.on(orc).Despawn())
		g.tick(1).expect("loot", "Died orc", "gone: removed")
		orc, arrow = newOrc(), g.add("", stage.Actor{Prefab: "Arrow"}, flow.Vec{})
		g.ok(g.send("Hit", orc, arrow))
		g.remove(arrow)
		g.tick(1).expect("hit for 3")

		g.ok(g.LoadLevel("cave"))
		g.tick(1).ok(g.on(g.named("chest")).Emit("Hit"))
		g.ok(g.UnloadLevel("cave"))
		g.tick(1).expect("splinters")
	})
}

func TestOnlyWhatWasRemovedBeforeAnUnloadStaysDestroyed(t *testing.T) {
	onEveryWorld(t, func(t *testing.T, k kind, s setup) {
		for _, unload := range []func(*game) error{
			func(g *game) error { return g.UnloadLevel("cave") },
			func(g *game) error { return g.Do(flow.Unload{Level: "cave"}) },
		} {
			g := k.make(t, s).load(den)
			revisit := func(before, after func()) (chestIsBack bool) {
				g.ok(g.LoadLevel("cave"))
				g.tick(1)
				before()
				g.ok(unload(g))
				after()
				g.tick(1).ok(g.LoadLevel("cave"))
				return g.named("chest") != 0
			}
			nothing, smash := func() {}, func() { g.remove(g.named("chest")) }
			if !revisit(nothing, smash) || !revisit(nothing, g.reset) {
				t.Error("clearing the world after the unload has destroyed the chest")
			}
			if revisit(smash, nothing) {
				t.Error("a chest that was removed before the unload is back")
			}
		}
	})
}

func TestTheGamesEntityGoesWithItsLevel(t *testing.T) {
	onEveryWorld(t, func(t *testing.T, k kind, s setup) {
		g, inCave := k.make(t, s).load(den), stage.Actor{Prefab: "Orc", Level: "cave"}
		if g.attach("", g.create(flow.Vec{}), inCave) == nil {
			t.Error("an entity has joined a level that is not loaded")
		}
		before := g.tick(1).save()
		g.ok(g.LoadLevel("cave"))
		orc := g.add("", inCave, flow.Vec{})
		g.tick(1).ok(g.UnloadLevel("cave"))
		g.tick(1).expect("gone: unloaded")
		g.ok(g.LoadLevel("cave"))
		second := g.add("", inCave, flow.Vec{})
		if g.tick(1).restore(before); g.alive(orc) || g.alive(second) {
			t.Error("an orc has outlasted its level")
		}
	})
}

func (g *game) expectValue(e entity, variable string, want int64) {
	g.t.Helper()
	if got := g.on(e).Get(variable); got != flow.Int(want) {
		g.t.Fatalf("tick %d: %s is %v, want %d", g.Tick(), variable, got, want)
	}
}

func TestAnEntityRebuiltUnderItsKeyKeepsItsState(t *testing.T) {
	onEveryWorld(t, func(t *testing.T, k kind, s setup) {
		g, keyed := k.make(t, s).load(den), stage.Actor{Prefab: "Orc", Key: "chief"}
		orc := g.add("", keyed, flow.Vec{X: 5})
		g.tick(1).hear("Volume.Enter", "Volume.Exit").ok(g.on(orc).Set("hp", flow.Int(3)))
		g.remove(orc)
		orc = g.add("", keyed, flow.Vec{X: 6})
		g.tick(2).expect()
		old := orc
		orc = g.add("", keyed, flow.Vec{X: 7})
		g.remove(old)
		g.tick(2).expect()
		g.expectValue(orc, "hp", 3)
		*g.place(orc) = flow.Vec{X: 150}
		g.tick(1).expect("Volume.Exit hall ")

		// After a tick without it, it is a new orc.
		g.remove(orc)
		g.tick(1).expect("gone: removed")
		g.expectValue(g.add("", keyed, flow.Vec{X: 150}), "hp", 10)
	})
}

func TestTheGamesEntitiesKeepTheirStateThroughAQuickload(t *testing.T) {
	onEveryWorld(t, func(t *testing.T, k kind, s setup) {
		g := k.make(t, s).load(den)
		hero := g.add("hero", stage.Actor{}, flow.Vec{X: 9})
		orcs := []entity{g.add("", stage.Actor{Prefab: "Orc"}, flow.Vec{X: 1}), g.add("", stage.Actor{Prefab: "Orc"}, flow.Vec{X: 2})}
		g.ok(g.on(hero).Set("xp", flow.Int(900)))
		for i, orc := range orcs {
			g.ok(g.on(orc).Set("hp", flow.Int(int64(i))))
		}
		file := g.tick(1).hear("Volume.Enter", "Volume.Exit").save()
		*g.place(orcs[0]), *g.place(orcs[1]) = flow.Vec{X: 30}, flow.Vec{X: 40}
		g.tick(3).restore(file)
		// The game's own loading rebuilds the hero.
		g.remove(hero)
		hero = g.add("hero", stage.Actor{}, flow.Vec{})
		g.tick(2).expect()
		g.expectValue(hero, "xp", 900)
		for i, orc := range orcs {
			g.expectValue(orc, "hp", int64(i))
		}
		if *g.place(hero) != (flow.Vec{X: 9}) || *g.place(orcs[1]) != (flow.Vec{X: 2}) {
			t.Errorf("the hero is at %v, and an orc at %v", *g.place(hero), *g.place(orcs[1]))
		}
	})
}

const errands = `
events: {Next: {}}
variables: {near: false}
entities:
  hall: {volume: {circle: 100}}
  npc: {external: true, shape: {circle: 4}, variables: {xp: 0}, scripts: [Errand, Moods]}
start: [Watch, Later]
trees:
  Errand: {do: {go_to: {who: npc}}}
  Later: {do: [{wait: 0.1s}, {go_to: {who: npc}}]}
  Watch: {do: [{wait_until: mood(npc) > 0}, {log: cheered}]}
machines:
  Moods:
    states:
      Calm: {class: Mood, after: {time: 0.1s, to: Busy}}
      Busy: {class: Mood, enter: {wave: {who: self}}}
`

func TestNothingIsHandedAMissingEntityHoweverLateItIsAttached(t *testing.T) {
	onEveryWorld(t, func(t *testing.T, k kind, s setup) {
		var g *game
		var npc entity
		start := func() {
			g, npc = k.make(t, s), 0
			told := func(what string, e entity) {
				if e == 0 || e != npc {
					t.Errorf("%s is handed entity %d, and the npc is %d", what, e, npc)
				}
				g.log = append(g.log, what)
			}
			g.action("go_to", func(_, who entity, resumed bool) flow.Status {
				told(map[bool]string{false: "go", true: "go on"}[resumed], who)
				return flow.Waiting
			}, stage.Waits())
			g.action("wave", func(self, who entity, _ bool) flow.Status { told("wave", min(self, who)); return flow.Done })
			g.function("mood", func(who entity) int {
				if who != npc || who == 0 {
					t.Errorf("mood is handed entity %d", who)
				}
				return int(g.Tick() / 15)
			})
			g.class("Mood", told)
			g.load(errands).hear("Volume.Enter", "Volume.Exit", "Entity.Unspawned", "Next")
		}
		start()
		npc = g.add("npc", stage.Actor{}, flow.Vec{X: 7})
		g.ok(g.on(npc).Set("xp", flow.Int(900)))
		file := g.tick(2).save()

		start()
		g.restore(file).tick(20).ok(g.AppendMissing(nil)[0].Emit("Next"))
		g.tick(1).expect()
		again := g.save()
		npc = g.add("npc", stage.Actor{Key: "a patch has added this"}, flow.Vec{})
		g.tick(2).expect("wave", "Next npc", "go on", "go", "enter", "cheered")
		g.expectValue(npc, "xp", 900)
		if *g.place(npc) != (flow.Vec{X: 7}) || !g.on(npc).Inside(g.on(g.named("hall"))) {
			t.Errorf("the npc is at %v, or not in the hall", *g.place(npc))
		}

		// A save that was made meanwhile has not lost it either.
		start()
		g.restore(again)
		npc = g.add("npc", stage.Actor{}, flow.Vec{})
		g.tick(1).expectValue(npc, "xp", 900)
	})
}

func TestAnEntityThatStaysMissingIsReportedOnce(t *testing.T) {
	var warnings flow.Diagnostics
	old := kinds[2].make(t, setup{}).load(den)
	old.add("hero", stage.Actor{}, flow.Vec{})
	g := kinds[2].make(t, setup{warnings: &warnings}).load(den).restore(old.tick(1).save()).tick(1300)
	if len(warnings) != 1 || warnings[0].Tick != 601 || len(g.AppendMissing(nil)) != 1 {
		t.Errorf("reported %v", warnings)
	}
}

func TestRecreateBringsBackWhatASaveHas(t *testing.T) {
	onEveryWorld(t, func(t *testing.T, k kind, s setup) {
		old := k.make(t, s).load(den)
		old.ok(old.LoadLevel("cave"))
		old.add("hero", stage.Actor{}, flow.Vec{X: 1})
		old.ok(old.on(old.add("", stage.Actor{Prefab: "Orc", Level: "cave"}, flow.Vec{X: 2})).Set("hp", flow.Int(4)))

		var g *game
		var asked []string
		var last entity
		s.recreate = func(m stage.Missing) entity {
			asked, last = append(asked, m.Name()+m.Prefab+m.Level+flow.Vector(m.Position()).String()), g.create(flow.Vec{})
			return last
		}
		g = k.make(t, s).load(den)
		g.restore(old.tick(1).save()).tick(1).expect()
		g.expectValue(last, "hp", 4)
		if want := []string{"hero[1, 0]", "Orccave[2, 0]"}; !slices.Equal(asked, want) || g.place(last).X != 2 {
			t.Errorf("asked for %q, want %q; the orc is at %v", asked, want, *g.place(last))
		}
	})
}

func TestAnActionIsNotCalledWithAnEntityThatHasGone(t *testing.T) {
	onEveryWorld(t, func(t *testing.T, k kind, s setup) {
		var errors flow.Diagnostics
		s.warnings = &errors
		g := k.make(t, s)
		g.action("greet", func(entity, entity, bool) flow.Status { t.Error("greet was called"); return flow.Done })
		g.load(`
variables: {friend: {type: entity}}
entities: {hero: {external: true}}
trees: {ByName: {do: {greet: {who: hero}}}, ByVariable: {do: {greet: {who: friend}}}}`)
		hero := g.add("hero", stage.Actor{}, flow.Vec{})
		g.ok(g.Set("friend", flow.Ref(g.on(hero).ID())))
		g.remove(hero)
		g.tick(1)
		for i, script := range []string{"ByName", "ByVariable"} {
			run, err := g.Launch(script)
			if g.ok(err); run.Status() != flow.Failed || len(errors) != i+1 || errors[i].Code != flow.CodeBadValue {
				t.Errorf("%s is %v, with %v", script, run.Status(), errors)
			}
		}
	})
}
