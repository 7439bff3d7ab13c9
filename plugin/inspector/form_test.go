package inspector_test

import (
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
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
