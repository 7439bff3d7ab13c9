package inspector_test

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/inspector"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

const marketScript = `variables: {gold: 10, has_pass: false}
entities:
  hero: {shape: {circle: 8}, body: dynamic, tags: [Player]}
  pedlar: {at: [100, 0], interactable: {}, scripts: [Pedlar]}
  wall: {at: [-50, 0], shape: {box: [10, 90]}, body: static}
trees:
  Pedlar:
    do:
      while: true
      do:
        - wait_for: Interact
        - ask:
            text: What will it be?
            options:
              - {text: A pass, when: gold >= 8, do: {set: {gold: gold - 8, has_pass: true}}}
              - {text: A hat, when: gold >= 5, do: {set: {gold: gold - 5}}}
              - text: Nothing
`

const marketTests = `goals:
  get the pass: has_pass
scenarios:
  walls stop:
    - push: {entity: hero, velocity: [-100, 0]}
    - tick: 2s
    - expect: position(hero).x > -50
  hats are free:
    - teleport: {entity: hero, to: pedlar}
    - interact: hero
    - tick: 1
    - answer: A hat
    - tick: 1
    - expect: gold == 10
`

// awaits lets frames pass until the inspector shows a text.
func (u *user) awaits(text string) {
	u.t.Helper()
	for start := time.Now(); time.Since(start) < time.Minute && !strings.Contains(strings.Join(u.words(), " "), text); {
		time.Sleep(time.Millisecond)
		u.frame(inspector.Input{})
	}
	u.sees(text)
}

func TestScenariosAndTheSearchRunAndAreWatchedApartFromTheGame(t *testing.T) {
	d := newDesigner(t, marketScript+marketTests)
	d.click("Pause")
	hash := d.Base.Hash()

	d.click("Tests", "Run the scenarios")
	d.awaits("1 passed, 1 failed")
	d.sees("Tests 1", "game.yaml:31:7: after tick 2: the condition gold == 10 does not hold")
	d.click("Watch it play")
	d.misses("It has failed")
	d.click("Hold")
	d.wait(400)
	d.misses("It has failed")
	d.click("Hold")
	lit := map[int]bool{}
	for range 600 {
		d.frame(inspector.Input{})
		lit[d.WatchedChoice()] = true
	}
	if !lit[1] || lit[2] {
		t.Errorf("the options %v were lit, and the second is picked", lit)
	}
	d.sees("It has failed")
	d.wait(1)
	d.sees("- answer: A hat", "(gold = 5)")
	d.press(ebiten.KeyEscape)

	d.click("Find soft-locks")
	d.awaits("1 finding; the search was complete")
	d.sees("Tests 2", `2. choose "A hat"`, "gold is 5")
	d.click("Watch it play", "Fast")
	d.awaits("The route ends here")
	d.click("Again")
	d.misses("The route ends here")
	d.click("All tests", "get the pass")
	d.sees(`2. choose "A pass"`)

	if d.Base.Hash() != hash {
		t.Error("the game has changed")
	}
	d.changed()
	d.editOutside("gold: 10", "gold: 13", "1 failed, before the last edit")
	d.editOutside("gold - 5", "glod - 5", "Running the last good version")
	d.click("Run the scenarios")
	d.awaits("The scripts do not load. game.yaml:16")
	d.click("hats are free", "Watch it play")
	d.sees("The scripts do not load")
}

func TestALongTestShowsItsProgressAndIsCancelled(t *testing.T) {
	d := newDesigner(t, `variables: {up: 0, down: 0}
goals: {never: up == down + 5000000}
entities:
  hero: {shape: {circle: 8}, tags: [Player]}
start: [Count]
trees:
  Count:
    do:
      while: true
      do: {ask: {options: [{text: a, do: {set: {up: up + 1}}}, {text: b, do: {set: {down: down + up}}}]}}
scenarios:
  a day: [tick: 5000000]
`)
	d.click("Tests", "Find soft-locks")
	d.awaits(`states so far, now for "never"`)
	d.click("Cancel")
	d.sees("Cancelled.")
	// The search would go on for a minute.
	stacks := make([]byte, 1<<20)
	for start := time.Now(); strings.Contains(string(stacks[:runtime.Stack(stacks, true)]), "explore.Run"); time.Sleep(5 * time.Millisecond) {
		if time.Since(start) > 30*time.Second {
			t.Fatal("the search has not stopped")
		}
	}
	d.click("Run the scenarios")
	d.awaits("Playing scenario 1 of 1")
	d.click("Cancel")
	d.wait(5)
	d.sees("Cancelled.")
	d.misses("passed")
}

func TestASearchThatIsStoppedShowsWhatItHasFound(t *testing.T) {
	d := newDesigner(t, `variables: {up: 0, down: 0, won: false}
goals: {win: won}
entities:
  hero: {shape: {circle: 8}, tags: [Player]}
start: [Riddle, Count]
trees:
  Riddle: {do: {ask: {options: [{text: right, do: {set: {won: true}}}, {text: wrong}]}}}
  Count:
    do:
      while: true
      do: [{wait_for: Input.Pressed}, {set: {down: down + up, up: up + 1}}, {log: "${100 / (down + 1)}"}]
`)
	d.click("Tests", "Find soft-locks")
	d.awaits(`now for "Count"`)
	d.click("Stop and show")
	d.awaits("was stopped after")
	d.sees("wrong")
}

func TestTestsCallNoneOfTheGamesCode(t *testing.T) {
	const script = `variables: {n: 0}
start: [T]
trees: {T: {do: [{wait: 99s}, {ring: {times: luck()}}, {set: {n: 1}}]}}
goals: {rung: n == 1}
scenarios: {it rings: [{tick: 100s}, {expect: n == 1}]}
`
	calls, folder := 0, t.TempDir()
	u := newUser(t, script, inspector.Options{Folder: folder}, func(w *stagetest.World) {
		plugin.Action(w.Stage, "ring", func(plugin.Call, struct{ Times int }) flow.Status { calls++; return flow.Done })
		plugin.Function(w.Stage, "luck", func(struct{}) int { calls++; return 1 })
	})
	u.must(os.CopyFS(folder, u.files))
	t.Cleanup(u.Close)
	u.SetOpen(true)
	u.wait(2)
	u.click("Pause", "Tests", "Run the scenarios")
	u.awaits("1 passed, 0 failed")
	u.click("Find soft-locks")
	u.awaits("proved")
	u.click("it rings", "Watch it play")
	u.awaits("It has passed")
	if calls > 0 {
		t.Errorf("the game was called %d times", calls)
	}
}

func TestAPlayIsKeptAsAScenarioAndAGoalIsAdded(t *testing.T) {
	d := newDesigner(t, marketScript)
	hero, _ := d.Stage.Named("hero")
	d.must(d.Stage.On(hero).Teleport(flow.Vec{X: 90}))
	d.must(d.Stage.On(hero).Interact())
	d.wait(3)
	d.Base.Answer(0)
	d.click("Pause", "Tests", "Keep what I played")
	d.enter("buy: a pass")
	d.awaits("Kept in game.yaml. It passes.")
	d.changed(
		"+scenarios:", `+  "buy: a pass":`, "+    - tick: 6", "+    - teleport: {entity: hero, to: [90, 0]}", "+    - interact: hero # pedlar",
		"+    - tick: 3", "+    - answer: A pass", "+    - tick: 3", "+    - expect: gold == 2", "+    - expect: has_pass",
	)
	stagetest.Run(t, stagetest.Config{FS: fstest.MapFS{"game.yaml": {Data: []byte(d.seen)}}, Root: "."})

	d.click("Keep what I played")
	d.enter("buy: a pass")
	d.sees("already")
	d.press(ebiten.KeyEscape)

	d.click("Add")
	d.enter("has_pass")
	d.changed("+goals:", "+  has_pass: has_pass")
	d.wait(1)
	d.click("has_pass", "Delete")
	d.sees("None yet. Add one")
}

func TestTheListScrollsToTheFirstFailure(t *testing.T) {
	script := "scenarios:\n"
	for i := range 60 {
		script += fmt.Sprintf("  number %d: [{expect: %d != 50}]\n", i, i)
	}
	d := newDesigner(t, script)
	d.click("Tests", "Run the scenarios")
	d.awaits("1 of 60 failed.")
	d.sees("number 49", "number 51")
}

func TestOnlyTheEditorHasTests(t *testing.T) {
	u := newUser(t, marketScript+marketTests, inspector.Options{})
	u.SetOpen(true)
	u.wait(2)
	u.misses("Tests")
}
