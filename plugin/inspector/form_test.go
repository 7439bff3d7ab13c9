package inspector_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/inspector"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

const formScript = `variables: {rings: 0, keeper: Odo}
enums: {Tone: [low, high]}
start: [Bell]
trees:
  Bell:
    do:
      - wait: 999s
      - set: {rings: 1}
      - emit: Bell.Rung
      - say: Hello
`

// clickControl clicks the left end of the control beside a label of the form.
func (d *designer) clickControl(label string) {
	d.t.Helper()
	r := d.inForm(label)
	at := flow.Vec{X: r.X + 104, Y: r.Centre().Y}
	d.drag(at, at)
}

func TestAFormChangesAStep(t *testing.T) {
	d := newDesigner(t, formScript)
	d.click("wait 999s")
	d.fill("999s", "2s")
	d.changed("-      - wait: 999s", "+      - wait: 2s")

	d.click("say ")
	d.misses("who")
	d.click("More fields")
	d.clickControl("who")
	d.write("Ada")
	d.press(ebiten.KeyEnter)
	d.changed("-      - say: Hello", "+      - say: {text: Hello, who: Ada}")
}

func TestAFormCompletesAndChecksAsOneTypes(t *testing.T) {
	d := newDesigner(t, formScript)
	d.click("set ", "Add a name…")
	d.write("kee")
	d.press(ebiten.KeyTab)
	d.press(ebiten.KeyEnter)
	d.wait(2)
	d.write("Ada") // the new entry's value has the keyboard
	d.press(ebiten.KeyEnter)
	d.changed("-      - set: {rings: 1}", "+      - set: {rings: 1, keeper: Ada}")

	d.click("More fields")
	d.clickControl("when")
	d.write("rinks > 1")
	d.sees("did you mean")
	d.press(ebiten.KeyEscape)
	d.changed()
}

func TestAFormShowsThePoliciesOfAnEmit(t *testing.T) {
	d := newDesigner(t, formScript)
	d.click("emit ", "multiple")
	d.choose("keep_last")
	d.changed("-      - emit: Bell.Rung", "+      - emit: {event: Bell.Rung, queue: keep_last}")
	d.sees("emit Bell.Rung [queue: keep_last]")
	d.clickControl("substates")
	d.changed("-      - emit: {event: Bell.Rung, queue: keep_last}", "+      - emit: {event: Bell.Rung, queue: keep_last, substates: false}")
	d.clickControl("substates")
	d.changed("-      - emit: {event: Bell.Rung, queue: keep_last, substates: false}", "+      - emit: {event: Bell.Rung, queue: keep_last}")
}

// inForm returns where the last text that has some words stands. The form is drawn after the view.
func (d *designer) inForm(text string) ui.Rect {
	d.t.Helper()
	for _, shown := range slices.Backward(d.Texts()) {
		if shown.Text == text {
			return shown.Area
		}
	}
	d.t.Fatalf("%q is not among %q", text, d.words())
	return ui.Rect{}
}

func TestVariablesAreAddedRenamedAndDeleted(t *testing.T) {
	d := newDesigner(t, formScript)
	d.click("Variables", "Edit variables", "Add")
	d.choose("A whole number")
	d.write("coins")
	d.press(ebiten.KeyEnter)
	d.changed("-variables: {rings: 0, keeper: Odo}", "+variables: {rings: 0, keeper: Odo, coins: 0}")
	d.click("Delete")
	d.changed("-variables: {rings: 0, keeper: Odo, coins: 0}", "+variables: {rings: 0, keeper: Odo}")

	d.click("rings")
	d.clickControl("name")
	d.write("peals")
	d.press(ebiten.KeyEnter)
	d.wait(1)
	d.inForm("was")
	if text := d.text(); !strings.Contains(text, "set: {peals: 1}") {
		t.Errorf("the use has not followed in\n%s", text)
	}
}

func TestTriggersAreListedByPriorityAndANewOneAsksForItsFields(t *testing.T) {
	d := newDesigner(t, formScript+`sequences: {Dusk: {length: 1s}}
triggers:
  - {id: minor, kind: gameplay_event, event: Bell.Rung, sequence: Dusk}
  - {id: major, kind: gameplay_event, event: Bell.Rung, sequence: Dusk, priority: 5}
`)
	d.click("Triggers", "Edit triggers")
	if d.at("major").Y > d.at("minor").Y {
		t.Error("the higher priority is listed lower")
	}
	d.click("Add")
	d.choose("When an event comes")
	for _, text := range []string{"third", "Night", "Dusk"} {
		d.write(text)
		d.press(ebiten.KeyEnter)
		d.wait(2)
	}
	d.changed("+  - {id: third, kind: gameplay_event, event: Night, sequence: Dusk}")
}

func TestTheWordsOfAYarnLineChangeInPlace(t *testing.T) {
	d := newDesigner(t, formScript)
	d.file, d.seen = filepath.Join(filepath.Dir(d.file), "talk.yarn"), ""
	d.editOutside("", "title: Talk\n---\nOdo: Good day. #line:day\n===\n", "Talk")
	d.click("Talk", "day: say ")
	d.fill("Odo: Good day.", "Odo: Good night.")
	d.changed("-Odo: Good day. #line:day", "+Odo: Good night. #line:day")
	d.wait(1)
	d.inForm("Odo: Good night.")
}

func TestASteadyFormAllocatesNothing(t *testing.T) {
	d := newDesigner(t, formScript)
	d.click("Variables", "Edit variables", "keeper", "More fields")
	d.wait(3)
	if count := testing.AllocsPerRun(20, func() { d.UpdateWith(inspector.Input{}) }); count > 0 {
		t.Errorf("a frame allocates %v times", count)
	}
}

func (d *designer) text() string {
	data, err := os.ReadFile(d.file)
	d.must(err)
	return string(data)
}

func TestAScriptsOwnFieldsShowWhileNothingIsSelected(t *testing.T) {
	d := newDesigner(t, formScript+"sequences: {Dusk: {length: 7s}}\n")
	d.click("Dusk")
	d.clickControl("length")
	d.write("9s")
	d.press(ebiten.KeyEnter)
	d.clickControl("name")
	d.write("Night")
	d.press(ebiten.KeyEnter)
	d.wait(1)
	d.inForm("9s")
	d.changed("-sequences: {Dusk: {length: 7s}}", "+sequences: {Night: {length: 9s, was: Dusk}}")
}
