package save_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

func TestTimeWaitedCountsAgainstANewDuration(t *testing.T) {
	for name, script := range map[string]string{
		"wait":    "trees: {T: {do: [{wait: 3s}, {log: up}]}}",
		"timeout": "trees: {T: {do: {selector: [{timeout: 3s, do: {wait: 1m}}, {log: up}]}}}",
		"after":   "machines: {T: {states: {A: {after: {time: 3s, to: B}}, B: {enter: {log: up}}}}}",
	} {
		for duration, ticksLeft := range map[string]int{"4s": 180, "0.5s": 1, "3": 120} {
			t.Run(name+" "+duration, func(t *testing.T) {
				bothWays(t, "start: [T]\n"+script, 61, []string{"3s", duration}, func(t *testing.T, w *stagetest.World) {
					must(t, w.Tick(ticksLeft-1))
					logged(t, w, "")
					must(t, w.Tick(1))
					logged(t, w, "up")
					reported(t, w)
				})
			})
		}
	}
}

func TestALineThatIsUpShowsItsNewWords(t *testing.T) {
	const script = "variables: {gold: 7}\nstart: [T]\ntrees: {T: {do: [{say: Wellcome}, {log: on}]}}"
	w := game(t, script, 0)
	var shown []string
	w.Stage.OnLine(func(line cinematics.Line) { shown = append(shown, line.Text) })
	must(t, w.Tick(2), w.Stage.Reload(files(edited(t, script, "Wellcome", "'Welcome, with ${gold} gold'")), "game.yaml"), w.Tick(1))
	w.Stage.Answer(0)
	must(t, w.Tick(1))
	logged(t, w, "on")
	if got := strings.Join(shown, "|"); got != "Wellcome|Welcome, with 7 gold|" {
		t.Error(got)
	}
}

func TestAMachineWhoseStateIsGoneGoesToItsStartWithoutEnter(t *testing.T) {
	const script = `
events: {Go: {}}
start: [M]
machines:
  M:
    states:
      First: {enter: {log: paid}, after: {time: 0.1s, to: Gone}}
      Gone: {}
      Last: {enter: {log: last}}
`
	bothWays(t, script, 30, []string{"      Gone: {}\n", "", "to: Gone", "to: Last"}, func(t *testing.T, w *stagetest.World) {
		reported(t, w, `M was at "state Gone", which is no longer there; it goes to its start`)
		must(t, w.Tick(7))
		logged(t, w, "last")
	})
}

func TestAMachineGoesOnWhenWhatItWaitedInIsRemoved(t *testing.T) {
	const script = `
start: [M]
machines:
  M:
    states:
      A: {enter: {log: a}, run: {wait: 1s}, done: {do: {wait: 2s}, to: B}}
      B: {enter: {log: b}}
`
	for name, c := range map[string]struct {
		tick  int
		edits []string
	}{
		"its state's run":     {30, []string{"run: {wait: 1s}, ", "", "do: {wait: 2s}, ", ""}},
		"its transition's do": {90, []string{"do: {wait: 2s}, ", ""}},
		"its transition":      {90, []string{"done: {do: {wait: 2s}, to: B}", "after: {time: 1ms, to: B}"}},
	} {
		t.Run(name, func(t *testing.T) {
			bothWays(t, script, c.tick, c.edits, func(t *testing.T, w *stagetest.World) {
				must(t, w.Tick(2))
				logged(t, w, "b")
			})
		})
	}
}

func TestStepsMovedWithinAStateRunOnceInThatStay(t *testing.T) {
	const script = "start: [M]\nmachines: {M: {states: {A: {enter: [{log: a}, {log: b}], run: [{wait: 1s}], done: A}}}}"
	edits := []string{"enter: [{log: a}, {log: b}], run: [{wait: 1s}]", "run: [{wait: 1s}, {log: a}], exit: {log: b}"}
	bothWays(t, script, 30, edits, func(t *testing.T, w *stagetest.World) {
		must(t, w.Tick(60))
		logged(t, w, "")
		must(t, w.Tick(60))
		logged(t, w, "a b")
	})
}

func TestAnUnchangedScriptUnderANewNameIsTheSame(t *testing.T) {
	const script = "start: [Over, Waits]\ntrees: {Over: {do: {log: once}}, Waits: {do: [{log: paid}, {wait: 1s}, {log: done}]}}"
	bothWays(t, script, 30, []string{"Over, Waits", "A, B", "Over:", "A:", "Waits:", "B:"}, func(t *testing.T, w *stagetest.World) {
		must(t, w.Tick(31))
		logged(t, w, "done")
		reported(t, w)
	})
}

const withNames = `
variables: {gold: {value: 0}}
prefabs: {Rat: {tags: [Vermin]}}
entities: {door: {variables: {open: {value: false}}}}
levels: {cave: {entities: {chest: {variables: {loot: 1}}}}}
start: [cave, Quest, Guard, Wires]
triggers: [{id: Once, kind: gameplay_event, event: Go, sequence: Scene, consume: true}]
sequences: {Scene: {length: 0.1s, tracks: [{events: [{at: 0s, do: {log: scene}}]}]}}
trees:
  Quest:
    variables: {tries: {value: 0}}
    do: [{set: {gold: 5, tries: 2, door.open: true, chest.loot: 9}}, {spawn: Rat}, {emit: Go}, {wait: 1s}, {emit: Go}, {log: "${tries}"}]
machines: {Guard: {states: {Idle: {on: {Go: Alert}}, Alert: {internal: {Go: {log: alert}}}}}}
graphs: {Wires: {nodes: {go: {on: Go}, count: {counter: 0}, tell: {log: "${count.value}"}}, wires: [go -> count, count -> tell]}}
`

func renamedEverything(withWas bool) []string {
	script := withNames
	for _, names := range [][3]string{
		{"gold", "coins", ": {"}, {"Rat", "Mouse", ": {"}, {"door", "gate", ": {"}, {"open", "ajar", ": {"}, {"cave", "grotto", ": {"},
		{"tries", "goes", ": {"}, {"Guard", "Sentry", ": {"}, {"Alert", "Wary", ": {"}, {"count:", "tally:", " {"}, {"Once", "Single", ", "}, {"Quest", "Task", ":\n    "},
	} {
		script = strings.ReplaceAll(script, names[0], names[1])
		was := "was: " + strings.TrimSuffix(names[0], ":") + map[bool]string{true: "\n    ", false: ", "}[names[0] == "Quest"]
		if withWas {
			script = strings.Replace(script, names[1]+names[2], names[1]+names[2]+was, 1)
		}
	}
	return []string{withNames, strings.NewReplacer("count.", "tally.", "> count, count", "> tally, tally").Replace(script)}
}

func TestWasCarriesProgressOverToANewName(t *testing.T) {
	bothWays(t, withNames, 30, renamedEverything(true), func(t *testing.T, w *stagetest.World) {
		must(t, w.SaveAndRestore(), w.Tick(60))
		logged(t, w, "2 alert 2")
		holds(t, w, "coins == 5 && gate.ajar && chest.loot == 9 && count_tagged('Vermin') == 1")
		reported(t, w)
	})
}

func TestProgressWithNowhereToGoIsNamed(t *testing.T) {
	bothWays(t, withNames, 30, renamedEverything(false), func(t *testing.T, w *stagetest.World) {
		for _, lost := range []string{"variable gold was 5", "main/door", "cave/chest", "prefab Rat", "trigger Once", "tree Quest", "machine Guard", "node count"} {
			if !strings.Contains(w.Diagnostics.Error(), lost) || w.Diagnostics.Err() != nil {
				t.Errorf("no warning names the %s:\n%v", lost, w.Diagnostics)
			}
		}
	})
}

func TestAMapsObjectIsKnownByItsIDBeforeItsName(t *testing.T) {
	const script = `
levels: {cave: cave.tmx}
start: [cave]
events: {Go: {}}
prefabs: {Chest: {scripts: [Loot]}}
trees: {Loot: {do: [{wait_for: Go}, {log: "${position(self).x}"}]}}
`
	withChests := func(names ...string) *stagetest.World {
		objects := ""
		for i, name := range names {
			objects += fmt.Sprintf(`<object id="%d" name="%s" type="Chest" x="%[1]d" y="0"><point/></object>`, i+1, name)
		}
		project := files(script)
		project["cave.tmx"] = &fstest.MapFile{Data: []byte(`<map orientation="orthogonal" width="9" height="9" tilewidth="16" tileheight="16"><objectgroup>` + objects + `</objectgroup></map>`)}
		w, err := stagetest.New(stagetest.Config{FS: project, Root: "game.yaml"})
		must(t, err)
		return w
	}
	for _, c := range [][3]string{{"chest", "chest,chest", "2"}, {"", "chest", ""}, {"chset", "chest", ""}, {"chest", "box,chest", "2"}} {
		old, patched := withChests(c[0]), withChests(strings.Split(c[1], ",")...)
		must(t, old.Tick(2), old.Stage.Emit("Go"), old.Tick(1))
		must(t, patched.Stage.Restore(saved(t, old.Stage)), patched.Tick(2), patched.Stage.Emit("Go"), patched.Tick(1))
		logged(t, patched, c[2])
	}
}

func TestASaveOfFormat1OutlivesAPatch(t *testing.T) {
	const pay = "      - set: {gold: gold + 100, title: squire}\n"
	g := newOldGame(t, "trees", pay, "", `      - log: "${title}`, pay+`      - log: "${title}`, "wait: 3s", "wait: 4s", "Side", "Aside", "  Side:", "  Aside:\n    was: Side")
	must(t, g.Stage.Restore(bytes.NewReader(format1File(t, "trees.save"))))
	g.playTo(t, format1LastTick)
	log := strings.Join(g.log, "|")
	if !strings.Contains(log, "240 squire has 110") || !strings.Contains(log, "241 three seconds") || strings.Contains(log, "at once") {
		t.Error(log, g.Diagnostics)
	}
}
