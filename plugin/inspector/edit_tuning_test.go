package inspector_test

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/plugin/inspector"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

const taggedScript = `start: [Talk]
trees:
  Talk:
    do:
      - wait: 999s # a while
        id: rest
      - ask:
          text: Well?
          id: well
          timeout: 5s
          default: stay
          options:
            - {text: Stay, id: stay}
            - {text: Go, id: go, do: {say: {text: Bye, id: bye}}}
      - log: done
`

func TestACopyOfAStepLeavesOutTheIDsThatAreInUse(t *testing.T) {
	d := newDesigner(t, taggedScript)
	d.click("rest: wait")
	d.shortcut(ui.Ctrl, ebiten.KeyD)
	d.changed("+      - wait: 999s # a while")

	d.fromMenu("ask ", "Copy")
	d.fromMenu("log done", "Paste")
	d.changed("+      - ask:", "+          text: Well?", "+          timeout: 5s", "+          default: stay", "+          options:",
		"+            - {text: Stay, id: stay}", "+            - {text: Go, do: {say: {text: Bye}}}")
	d.misses("last good version")
}

func TestAStepThatIsCutKeepsItsID(t *testing.T) {
	d := newDesigner(t, "start: [Talk]\ntrees:\n  Talk:\n    - {wait: 999s, id: rest}\n    - log: done\n")
	d.fromMenu("rest: wait", "Cut")
	d.changed("-    - {wait: 999s, id: rest}")
	d.fromMenu("log done", "Paste")
	d.changed("+    - {wait: 999s, id: rest}")
}

const timedStateScript = `events: {Noise: {}}
start: [Sentry]
machines:
  Sentry:
    states:
      Idle:
        on: {Noise: Alert}
      Alert:
        after: {time: 5s, to: Idle}
  Search:
    states: {Look: {}}
`

func TestAFormGivesAStateATimeoutASubmachineAndAnInternalHandler(t *testing.T) {
	d := newDesigner(t, timedStateScript)
	d.click("Sentry", "Alert")
	d.fill("5s", "2s")
	d.changed("-        after: {time: 5s, to: Idle}", "+        after: {time: 2s, to: Idle}")

	d.click("More fields")
	d.clickControl("machine")
	d.enter("Search")
	d.changed("+        machine: Search")

	d.clickControl("internal")
	d.enter("Noise")
	d.wait(2)
	d.changed("+        internal: {Noise: {}}")
	d.click("Steps", "internal Noise", "Add a step")
	d.search("log")
	d.changed("-        internal: {Noise: {}}", "+        internal: {Noise: [{log: Hello.}]}")
	d.misses("last good version")
}

func TestAnEditWorksWhilePausedOrScrubbedBack(t *testing.T) {
	for _, buttons := range [][]string{{"Pause"}, {"Pause", "Back", "Back"}} {
		d := newDesigner(t, bellScript)
		d.wait(120)
		d.click(buttons...)
		d.click("wait 999s")
		d.fill("999s", "500s")
		d.changed("-      - wait: 999s", "+      - wait: 500s")
		if !d.Stage.Paused() {
			t.Errorf("after %q, an edit resumes the game", buttons)
		}
		d.press(ebiten.KeyF2)
		d.wait(10)
		d.sees("wait 500s", "waiting ")
		d.misses("last good version")
	}
}

func TestPickingAStepMovesNoButtonAndAllocatesNothingMore(t *testing.T) {
	d := newDesigner(t, bellScript)
	d.click("Pause")
	allocations := func() float64 { return testing.AllocsPerRun(20, func() { d.UpdateWith(inspector.Input{}) }) }
	button, before := d.find("Add a step"), allocations()
	d.click("set rings")
	if d.find("Add a step") != button {
		t.Error("picking a step moves the button that adds one")
	}
	d.find("game.yaml:6:9") // without the folder
	if after := allocations(); after > before {
		t.Errorf("a frame allocates %v times with a step picked, and %v times without", after, before)
	}
}

func TestAStepIsAddedToAHandlerThatHasOne(t *testing.T) {
	d := newDesigner(t, "machines:\n  Sentry:\n    states:\n      Idle:\n        internal:\n          Talk:\n            log: Move.\n")
	d.click("Sentry", "Steps", "internal Talk", "Add a step")
	d.search("log")
	d.changed("-            log: Move.", "+            - log: Move.", "+            - log: Hello.")
}
