package inspector_test

import (
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/inspector"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

const sentryScript = `variables: {noise: 0}
events: {Hit: {}, Calm: {}}
start: [Sentry]
machines:
  Sentry:
    states:
      Patrol:
        on:
          Hit: Chase # at once
      Chase:
        on:
          Calm:
            - when: noise > 1
              to: Rest
            - to: Patrol
      Rest:
        machine: Nap
  Nap:
    states:
      Doze: {}
`

// inPicture returns the middle of the last text that reads so, which is in the picture and not in a header or a list.
func (d *designer) inPicture(text string) flow.Vec {
	d.t.Helper()
	for _, shown := range d.Texts() {
		if shown.Text == text && shown.Area.X > 200 && shown.Area.Y > 100 {
			return shown.Area.Centre()
		}
	}
	d.t.Fatalf("%q is not in the picture: %q", text, d.words())
	return flow.Vec{}
}

func (d *designer) dragInPicture(from, to string) {
	d.t.Helper()
	d.dragWith(ui.Plain, d.inPicture(from), d.inPicture(to))
}

func (d *designer) fromPicture(text, item string) {
	d.t.Helper()
	d.rightClick(d.inPicture(text))
	d.choose(item)
}

func TestEachGestureOnAMachineIsASmallEdit(t *testing.T) {
	nowhere := flow.Vec{X: 225, Y: 130}
	remove := func(d *designer, text string) { d.clickWith(ui.Plain, d.inPicture(text)); d.press(ebiten.KeyDelete) }
	for name, c := range map[string]struct {
		gesture func(d *designer)
		diff    []string
	}{
		"add a state": {
			func(d *designer) { d.click("Add a state"); d.answer("Rest"); d.sees("already has"); d.answer("Flee") }, []string{"+      Flee: {}"},
		},
		"rename": {
			func(d *designer) { d.fromPicture("Chase", "Rename…"); d.answer("Hunt") },
			[]string{"-          Hit: Chase # at once", "-      Chase:", "+          Hit: Hunt # at once", "+      Hunt:", "+        was: Chase"},
		},
		"delete a state": {
			func(d *designer) { remove(d, "Rest") },
			[]string{"-            - when: noise > 1", "-              to: Rest", "-            - to: Patrol", "-      Rest:", "-        machine: Nap", "+            - to: Patrol"},
		},
		"make the start":  {func(d *designer) { d.fromPicture("Rest", "Make it the start") }, []string{"+    start: Rest"}},
		"drag from start": {func(d *designer) { d.dragInPicture("start", "Chase") }, []string{"+    start: Chase"}},
		"on an event":     {func(d *designer) { d.dragInPicture("Patrol", "Rest"); d.search("Calm") }, []string{"+          Calm: Rest"}},
		"on the same event": {
			func(d *designer) { d.dragInPicture("Patrol", "Rest"); d.search("Hit") },
			[]string{"-          Hit: Chase # at once", "+          Hit: [Chase, {to: Rest}] # at once"},
		},
		"after": {
			func(d *designer) { d.dragInPicture("Rest", "Patrol"); d.choose("after…"); d.answer("3s") },
			[]string{"+        after:", "+          time: 3s", "+          to: Patrol"},
		},
		"when": {
			func(d *designer) {
				d.dragInPicture("Rest", "Chase")
				d.choose("when…")
				d.answer("noize > 5")
				d.sees("did you mean")
				d.answer("noise > 5")
			},
			[]string{"+        when:", "+          if: noise > 5", "+          to: Chase"},
		},
		"done, to a new state": {
			func(d *designer) {
				d.dragWith(ui.Plain, d.inPicture("Rest"), nowhere)
				d.choose("A new state…")
				d.answer("Wake")
				d.choose("done")
			},
			[]string{"+        done: Wake", "+      Wake: {}"},
		},
		"from any state": {
			func(d *designer) {
				d.rightClick(nowhere)
				d.choose("Add a transition from any state…")
				d.choose("fail")
				d.search("Calm")
			},
			[]string{"+    on:", "+      Calm: fail"},
		},
		"retarget":            {func(d *designer) { d.dragInPicture("Hit", "Rest") }, []string{"-          Hit: Chase # at once", "+          Hit: Rest # at once"}},
		"retarget the second": {func(d *designer) { d.dragInPicture("Calm", "Chase") }, []string{"-            - to: Patrol", "+            - to: Chase"}},
		"delete a transition": {func(d *designer) { remove(d, "Calm [when noise > 1]") }, []string{"-            - when: noise > 1", "-              to: Rest"}},
		"delete the only one": {
			func(d *designer) { remove(d, "Hit") }, []string{"-      Patrol:", "-        on:", "-          Hit: Chase # at once", "+      Patrol: {}"},
		},
		"add to run": {func(d *designer) { d.fromPicture("Rest", "Add a step to run"); d.search("wait") }, []string{"+        run:", "+          - wait: 1s"}},
		"add on the way": {
			func(d *designer) { d.fromPicture("Hit", "Add a step on the way"); d.search("wait") },
			[]string{"-          Hit: Chase # at once", "+          Hit: {to: Chase, do: [{wait: 1s}]} # at once"},
		},
		"open a submachine": {func(d *designer) { d.doubleClick(d.inPicture("Rest")); d.sees("Doze") }, nil},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesigner(t, sentryScript)
			c.gesture(d)
			d.wait(1)
			d.changed(c.diff...)
			d.misses("last good version")
			d.shortcut(ui.Ctrl, ebiten.KeyZ)
			d.fileIs("game.yaml", sentryScript)
		})
	}
}

func TestAMachineShowsWhicheverLineIsLostOrDoubled(t *testing.T) {
	lines := strings.SplitAfter(sentryScript, "\n")
	d := newDesigner(t, sentryScript)
	for i := 4; i < len(lines); i++ {
		for _, changed := range []string{"", lines[i] + lines[i]} {
			d.Rewrite(d.file, strings.Join(lines[:i], "")+changed+strings.Join(lines[i+1:], ""))
			d.wait(1)
			d.rightClick(flow.Vec{X: 225, Y: 130})
			d.press(ebiten.KeyEscape)
		}
	}
	d.Rewrite(d.file, strings.NewReplacer("Hit: Chase", "Hit: Chaze", "- to: Patrol", "- do: {log: lost}").Replace(sentryScript))
	d.click("Sentry")
	d.sees("Chaze", "last good version")
	d.dragInPicture("Hit", "Chase")
	d.wait(1)
	d.misses("Chaze")
}

func TestDeletingAStateMendsTheStartAndTheTargetsThatLedToIt(t *testing.T) {
	d := newDesigner(t, `machines:
  Door:
    start: Ajar
    on: {Interact: Ajar}
    states:
      Ajar: {}
      Shut:
        done:
          to:
            - {when: "false", to: Ajar}
            - to: end
`)
	d.fromPicture("Ajar", "Delete")
	d.fileIs("game.yaml", `machines:
  Door:
    start: Shut
    states:
      Shut:
        done:
          to:
            - to: end
`)
	d.fromPicture("Shut", "Delete")
	d.sees("at least one state")
}

func TestTheFormEditsWhatIsSelectedInAMachine(t *testing.T) {
	d := newDesigner(t, sentryScript)
	set := func(label, text string) {
		t.Helper()
		d.clickControl(label)
		d.write(text)
		d.press(ebiten.KeyEnter)
		d.wait(2)
	}
	d.clickWith(ui.Plain, d.inPicture("Calm"))
	d.click("More fields")
	set("when", "noise == 0")
	d.changed("+              when:", "+                - noise == 0")

	d.clickWith(ui.Plain, d.inPicture("start"))
	d.click("More fields")
	set("quest", "Keep watch")
	d.changed("+    quest: Keep watch")

	d.clickWith(ui.Plain, d.inPicture("Patrol"))
	d.click("More fields")
	set("defer", "Calm")
	d.changed("+        defer: [Calm]")
}

func TestAMachineAndTheOverviewAllocateNothingMoreThanAnOutline(t *testing.T) {
	d := newDesigner(t, sentryScript)
	d.click("Pause")
	allocations := func(cursor flow.Vec) float64 {
		return testing.AllocsPerRun(20, func() { d.UpdateWith(inspector.Input{Cursor: cursor}) })
	}
	machine := allocations(d.inPicture("Hit"))
	d.click("Steps")
	outline := allocations(flow.Vec{})
	d.click("Overview")
	if overview := allocations(d.inPicture("Nap")); machine > outline || overview > 0 {
		t.Errorf("a frame allocates %v times for a machine, %v for its outline and %v for the overview", machine, outline, overview)
	}
}
