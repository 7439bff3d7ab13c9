package save_test

import (
	"strings"
	"testing"

	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

// bothWays carries a game over to an edit of its script, by a save and by a reload.
func bothWays(t *testing.T, script string, ticks int, edits []string, check func(t *testing.T, w *stagetest.World)) {
	patched := edited(t, script, edits...)
	t.Run("save", func(t *testing.T) {
		w := game(t, patched, 0)
		must(t, w.Stage.Restore(saved(t, game(t, script, ticks).Stage)))
		check(t, w)
	})
	t.Run("reload", func(t *testing.T) {
		w := game(t, script, ticks)
		w.TakeLog()
		must(t, w.Stage.Reload(files(patched), "game.yaml"))
		check(t, w)
	})
}

func reported(t *testing.T, w *stagetest.World, want ...string) {
	t.Helper()
	for i, d := range w.Diagnostics {
		if i >= len(want) || !strings.Contains(d.String(), want[i]) {
			t.Fatalf("want %q, got\n%v", want, w.Diagnostics)
		}
	}
	if len(w.Diagnostics) < len(want) {
		t.Fatalf("want %q, got\n%v", want, w.Diagnostics)
	}
}

func TestVariablesGoByName(t *testing.T) {
	const script = `
variables: {gone: 1, gold: 0, speed: 0, title: none, spent: 1, maybe: 1}
prefabs: {Rat: {}}
start: [Quest]
trees:
  Quest:
    variables: {tries: 0}
    do:
      - set: {gold: 7, speed: 3, title: sir, tries: 2, spent: 0}
      - unset: maybe
      - {spawn: {prefab: Rat, name: rat, at: [1, 1]}, as: pet}
      - wait: 2s
      - log: "${tries} ${pet}"
`
	bothWays(t, script, 60, []string{
		"gone: 1, gold: 0, speed: 0, title: none,", "added: 5, speed: 0.5, gold: 100, title: 9,", "title: sir, ", "",
		"{tries: 0}", "{first: true, tries: 0}", "at: [1, 1]", "at: [2, 2]",
	}, func(t *testing.T, w *stagetest.World) {
		holds(t, w, "added == 5 && speed / 2 == 1.5 && gold == 7 && title == 9 && spent == 0 && !has(maybe)")
		reported(t, w, "value-dropped: title was text and is int now")
		must(t, w.Tick(61))
		logged(t, w, "2 rat")
	})
}

func TestOnlyAReloadTunesAnUntouchedVariable(t *testing.T) {
	w, patched := game(t, "variables: {speed: 3}", 1), game(t, "variables: {speed: 5}", 0)
	must(t, patched.Stage.Restore(saved(t, w.Stage)), w.Stage.Reload(files("variables: {speed: 5}"), "game.yaml"))
	holds(t, patched, "speed == 3")
	holds(t, w, "speed == 5")
}

func TestEntitiesFollowTheirDeclarations(t *testing.T) {
	const script = `
entities:
  hero: {shape: {circle: 1}, tags: [Old], variables: {hp: 3, armour: 1}}
  pond: {volume: {circle: 9}, scripts: [Ripple]}
  rock: {at: [50, 0]}
  coin: {}
start: [Quest]
trees:
  Quest: {do: [{set: {hero.hp: 2}}, {despawn: coin}, {wait_for: {event: Actor.Exit, at: hero}}, {log: out}]}
  Ripple: {do: {wait: 9s}}
  Hello: {do: {log: "hello-${self}"}}
`
	bothWays(t, script, 5, []string{
		"  pond: {volume: {circle: 9}, scripts: [Ripple]}", "  well: {at: [7, 7], scripts: [Hello]}", "  Ripple: {do: {wait: 9s}}\n", "",
		"tags: [Old], variables: {hp: 3, armour: 1}", "tags: [New], variables: {hp: 9, armour: 4, mana: 6}, scripts: [Hello]",
		"at: [50, 0]", "at: [60, 0], enabled: false",
	}, func(t *testing.T, w *stagetest.World) {
		must(t, w.Tick(1))
		logged(t, w, "hello-hero out hello-well")
		holds(t, w, "hero.hp == 2 && hero.armour == 4 && hero.mana == 6 && tagged(hero, 'New') && !tagged(hero, 'Old')")
		holds(t, w, "position(well).x == 7 && position(rock).x == 60 && !enabled(rock) && !alive(coin) && !alive(entity('pond'))")
		reported(t, w)
	})
}

func TestLevelsRememberAcrossAPatch(t *testing.T) {
	const script = `
levels:
  cave:
    entities: {chest: {variables: {open: false, loot: 1}}, vase: {}, bat: {}}
  attic:
    entities: {box: {}}
    start: [Dust]
start: [cave, attic, Quest]
trees:
  Dust: {do: {do: {wait: 9s}, finally: {log: swept}}}
  Quest: {do: [{set: {chest.open: true}}, {despawn: vase}, {despawn: bat}, {wait: 0.1s}, {unload: cave}, {wait: 1s}, {load: cave}]}
`
	bothWays(t, script, 30, []string{
		"{chest: {variables: {open: false, loot: 1}}, vase: {}, bat: {}}", "{torch: {}, vase: {}, chest: {variables: {loot: 5, open: false}}}",
		"{despawn: bat}, ", "", "  attic:\n    entities: {box: {}}\n    start: [Dust]", "  yard:\n    entities: {tree: {}}", "attic, Quest", "yard, Quest",
	}, func(t *testing.T, w *stagetest.World) {
		must(t, w.Tick(60))
		holds(t, w, "chest.open && chest.loot == 5 && alive(torch) && !alive(vase) && alive(tree) && !alive(entity('box')) && !running('Dust')")
		logged(t, w, "swept")
		reported(t, w)
	})
}

func TestAChangedTickRateKeepsTheSeconds(t *testing.T) {
	const script = `
settings: {tick_rate: 60}
start: [Wait, Scene]
trees: {Wait: {do: [{wait: 3s}, {log: waited}]}}
sequences: {Scene: {length: 4s, tracks: [{events: [{at: 0.5s, do: {log: early}}, {at: 2s, do: {log: key}}]}]}}
`
	bothWays(t, script, 61, []string{"60", "20"}, func(t *testing.T, w *stagetest.World) {
		for _, want := range []string{"key", "waited"} {
			must(t, w.Tick(19))
			logged(t, w, "")
			must(t, w.Tick(1))
			logged(t, w, want)
		}
	})
}

func TestMachinesAndGraphsOutliveEditsElsewhere(t *testing.T) {
	const script = `
events: {Go: {}, Talk: {}}
start: [Guard, Bell, Driver]
trees: {Driver: {do: [{emit: Go}, {emit: Talk}]}}
machines:
  Guard:
    start: Idle
    states:
      Idle: {on: {Go: Busy}}
      Busy: {defer: [Talk], run: [{wait: 1s}, {log: ran}], done: Free}
      Free: {internal: {Talk: {log: talk}}}
graphs:
  Bell:
    nodes:
      go: {on: Go}
      count: {counter: 0}
      rest: {wait: 2s}
      ring: {log: "ring${count.value}"}
    wires: [go -> count, count -> rest, rest -> ring]
`
	bothWays(t, script, 30, []string{
		"      Idle:", "      New: {run: {wait: 1s}}\n      Idle:", "[{wait: 1s}, {log: ran}]", "[{log: no}, {wait: 1s}, {log: ran}]",
		"      go:", "      other: {counter: 7}\n      go:", "rest: {wait: 2s}", "rest: {wait: 5s}",
	}, func(t *testing.T, w *stagetest.World) {
		must(t, w.Tick(270))
		logged(t, w, "ran talk")
		must(t, w.Tick(1))
		logged(t, w, "ring1")
		reported(t, w)
	})
}

const scene = `
variables: {glow: 5.0, gold: 0}
prefabs: {Elder: {tags: [Elder]}}
start: [Story]
trees:
  Story: {do: [{play: Scene}, {log: over}]}
sequences:
  Scene:
    length: 2s
    roles: {elder: {spawn: Elder}}
    tracks:
      - events: [{at: 0s, do: {log: first}}, {at: 0.5s, hold: true, do: {wait: 1s}}, {at: 1s, do: {log: last}}]
`

func TestATrackCanBeAddedToASequenceThatPlays(t *testing.T) {
	track := "    tracks:\n      - {property: glow, end: restore, keys: [{at: 2s, value: glow + 4}]}\n"
	bothWays(t, scene, 40, []string{"    tracks:\n", track}, func(t *testing.T, w *stagetest.World) {
		must(t, w.Tick(81))
		holds(t, w, "glow == 7")
		must(t, w.Tick(60))
		holds(t, w, "glow == 5")
		logged(t, w, "last over")
	})
}

func TestASequenceGoesOnWhateverBecomesOfTheKeyThatHoldsIt(t *testing.T) {
	for name, c := range map[string]struct {
		edits []string
		want  string
	}{
		"its wait edited":  {[]string{"wait: 1s", "wait: 0.1s"}, "last over"},
		"its wait removed": {[]string{"hold: true, do: {wait: 1s}", "do: {log: instead}"}, "instead last over"},
		"the key removed":  {[]string{"{at: 0.5s, hold: true, do: {wait: 1s}}, ", ""}, "last over"},
		"made ambient":     {[]string{"length: 2s", "length: 2s\n    ambient: true"}, "last over"},
	} {
		t.Run(name, func(t *testing.T) {
			bothWays(t, scene, 40, c.edits, func(t *testing.T, w *stagetest.World) {
				must(t, w.Tick(2))
				holds(t, w, "count_tagged('Elder') == 1")
				must(t, w.Tick(150))
				holds(t, w, "count_tagged('Elder') == 0 && !input_locked()")
				logged(t, w, c.want)
			})
		})
	}
}

func TestOnlyWhatCannotCarryOnStartsAgain(t *testing.T) {
	const script = `
start: [Pays, Changes]
trees:
  Pays: {do: [{log: paid}, {wait_for: Level.Shutdown}, {wait: 1s}]}
  Changes: {do: {wait: 9s}}
`
	patched := edited(t, script, "{wait_for: Level.Shutdown}, ", "", "  Changes: {do: {wait: 9s}}", "machines: {Changes: {states: {A: {enter: {log: anew}}}}}")
	for _, c := range []struct {
		option        plugin.RestoreOption
		want, outcome string
	}{{plugin.Restart("Pays"), "", "its run ends"}, {plugin.Restart("Changes"), "anew", "starts again"}, {plugin.RestartAny(), "anew", "starts again"}} {
		w := game(t, patched, 0)
		must(t, w.Stage.Restore(saved(t, game(t, script, 30).Stage), c.option), w.Tick(2))
		logged(t, w, c.want)
		reported(t, w, `Pays was at "wait_for Level.Shutdown"`, c.outcome)
	}
}

func TestAStateOrANodeThatHoldsAnotherScriptStartsThatOne(t *testing.T) {
	const script = `
start: [Top, Wires]
machines:
  Top: {states: {Only: {machine: One, exit: {log: exit}}}}
  One: {states: {A: {}}}
  Two: {states: {A: {enter: {log: two}}}}
graphs:
  Wires: {nodes: {part: {graph: Left}}}
  Left: {nodes: {in: {input: in}}}
  Right: {nodes: {in: {input: in}, n: {counter: 1}}}
`
	bothWays(t, script, 5, []string{"machine: One", "machine: Two", "graph: Left", "graph: Right"}, func(t *testing.T, w *stagetest.World) {
		must(t, w.Tick(1))
		logged(t, w, "two")
		holds(t, w, "running('Right') && !running('Left') && !running('One')")
		reported(t, w)
	})
}

func TestWhatALostScriptHeldIsGivenBack(t *testing.T) {
	const script = `
prefabs: {Elder: {tags: [Elder]}}
entities:
  hero: {shape: {circle: 1}}
  pond: {at: [50, 0], volume: {circle: 9}}
start: [Story, Pond]
trees:
  Story: {do: {parallel: [{play: Scene}, {run: Side}]}}
  Side: {do: {do: {wait: 9s}, finally: {log: tidy}}}
  Pond: {do: [{wait_for: {event: Volume.Enter, at: pond}}, {log: splash}]}
sequences:
  Scene: {length: 2s, tracks: [{sequences: [{at: 0s, play: Part}]}, {property: hero.position, keys: [{at: 0.1s, value: [50, 0]}]}]}
  Part: {length: 1s, roles: {elder: {spawn: Elder}}}
`
	scene := script[strings.Index(script, "  Scene:"):strings.Index(script, "  Part:")]
	bothWays(t, script, 30, []string{"{parallel: [{play: Scene}, {run: Side}]}", "{log: anew}", scene, ""}, func(t *testing.T, w *stagetest.World) {
		must(t, w.Tick(1))
		logged(t, w, "tidy anew splash")
		holds(t, w, "count_tagged('Elder') == 0 && !input_locked() && !running('Part')")
		reported(t, w, `Story was at "play Scene", which is no longer there; it goes on at "log anew"`, `"run Side"`)
	})
}

func TestANewNodeOfARunningGraphStarts(t *testing.T) {
	const script = `
variables: {first: 4, who: {type: entity, value: bell}}
entities: {bell: {}}
start: [Wires, Driver]
trees: {Driver: {do: [{stop: Part}, {wait: 1s}, {emit: {event: Ring, to: bell}}]}}
graphs:
  Part: {nodes: {in: {input: in}}}
  Wires:
    nodes:
      part: {graph: Part}
`
	added := "graph: Part}\n      ring: {on: Ring, at: who}\n      n: {counter: first * 2}\n      tell: {log: '${n.value}'}\n    wires: [ring -> n, n -> tell]"
	bothWays(t, script, 5, []string{"graph: Part}", added}, func(t *testing.T, w *stagetest.World) {
		must(t, w.Tick(60))
		logged(t, w, "9")
		holds(t, w, "!running('Part')")
	})
}
