package inspector_test

import (
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// besideRow returns the middle of a sign, such as a button's, on the form's row that shows a text.
func (d *designer) besideRow(text, sign string) flow.Vec {
	d.t.Helper()
	d.wait(1) // until a new form has settled
	row := d.inForm(text).Centre()
	for _, shown := range d.Texts() {
		if at := shown.Area.Centre(); shown.Text == sign && at.X > row.X && at.Y > row.Y-8 && at.Y < row.Y+8 {
			return at
		}
	}
	d.t.Fatalf("there is no %q beside %q among %q", sign, text, d.words())
	return flow.Vec{}
}

// dragRow drags a row of the form by its grip to a little below the middle of another, or for a negative distance above it.
func (d *designer) dragRow(text, to string, below float64) {
	d.t.Helper()
	grip := d.besideRow(text, "≡")
	d.dragWith(ui.Plain, grip, flow.Vec{X: grip.X, Y: d.inForm(to).Centre().Y + below})
}

func TestRowsAreDraggedIntoAnotherOrder(t *testing.T) {
	d := newDesigner(t, `variables: {x: 0, y: 0}
trees:
  Shop:
    do:
      - ask:
          tags: [calm, slow]
          options:
            - Buy # the usual
            - text: Sell
              do: {log: sold}
            - Leave
      - set: {x: 1, y: x}
`)
	d.click("ask")
	d.dragRow("Leave", "Buy", -6)
	d.has("options:\n            - Leave\n            - Buy # the usual\n            - text: Sell\n")
	d.dragRow("Buy", "Sell", 34)
	d.has("{log: sold}\n            - Buy # the usual\n      - set")
	d.dragRow("calm", "Sell", 0) // which is in another list
	d.changed()
	d.dragRow("calm", "slow", 6)
	d.changed("-          tags: [calm, slow]", "+          tags: [slow, calm]")

	d.click("set ")
	d.dragRow("y", "1", -6)
	d.changed("-      - set: {x: 1, y: x}", "+      - set: {y: x, x: 1}")
}

// clickCheckbox clicks the box beside the key of a mapping's entry.
func (d *designer) clickCheckbox(key string) {
	d.t.Helper()
	r := d.inForm(key)
	d.clickWith(ui.Plain, flow.Vec{X: r.X + 84, Y: r.Centre().Y})
}

const pickersScript = `enums: {Tone: [low, high]}
variables: {open: false, tone: {type: Tone, value: low}}
events: {Rung: {pitch: Tone, loud: bool}}
entities: {b: {variables: {torn: false}}}
trees:
  Bell:
    do:
      - set: {open: true, tone: low, b.torn: true}
      - emit: {event: Rung, data: {pitch: low, loud: true}}
      - run: {script: Peal, with: {key: low, twice: true}}
  Peal:
    inputs: {key: Tone, twice: bool}
    do: []
`

func TestBoolsAndEnumsThatAStepAssignsHavePickers(t *testing.T) {
	for _, c := range []struct{ step, enum, flag string }{
		{"set ", "tone", "open"}, {"set ", "tone", "b.torn"}, {"emit ", "pitch", "loud"}, {"run Peal", "key", "twice"},
	} {
		d := newDesigner(t, pickersScript)
		d.click(c.step)
		d.clickWith(ui.Plain, d.besideRow(c.enum, "low"))
		d.choose("high")
		d.has(c.enum + ": high")
		d.clickCheckbox(c.flag)
		d.misses("last good version")
		if strings.Contains(d.text(), c.flag+": true") {
			t.Errorf("%s is still true in\n%s", c.flag, d.text())
		}
	}
}

func TestAPickerGivesWayToAnExpression(t *testing.T) {
	d := newDesigner(t, pickersScript)
	d.click("set ")
	d.clickWith(ui.Plain, d.besideRow("open", "="))
	d.write("not open")
	d.press(ebiten.KeyEnter)
	d.has("set: {open: not open, ")
	d.clickWith(ui.Plain, d.besideRow("open", "not open"))
	d.shortcut(ui.Ctrl, ebiten.KeyA)
	d.enter("false")
	d.clickCheckbox("open")
	d.has("set: {open: true, ")
}

func TestMergedFieldsShowAndAreOverriddenInPlace(t *testing.T) {
	d := newDesigner(t, `x-odo: &odo {who: Odo, tags: [dry]}
x-quiet: &quiet {enabled: false}
x-reset: &reset {gold: 7}
x-pause: &pause {wait: 4s}
variables: {gold: 0, lives: 0}
trees:
  Talk:
    do:
      - say: {<<: *odo, text: Hello}
      - {<<: *quiet, log: psst}
      - set: {<<: *reset, lives: 3}
      - <<: *pause
`)
	d.click("say ")
	d.sees("merged in from line 1")
	d.inForm("dry")
	d.clickControl("who")
	d.shortcut(ui.Ctrl, ebiten.KeyA)
	d.enter("Ada")
	d.changed("-      - say: {<<: *odo, text: Hello}", "+      - say: {<<: *odo, text: Hello, who: Ada}")
	d.clickControl("who")
	d.shortcut(ui.Ctrl, ebiten.KeyA)
	d.press(ebiten.KeyBackspace)
	d.press(ebiten.KeyEnter)
	d.changed("-      - say: {<<: *odo, text: Hello, who: Ada}", "+      - say: {<<: *odo, text: Hello}")
	d.inForm("Odo")

	d.click("log psst")
	d.clickControl("enabled") // the default must be written out, or the merged value would hold
	d.changed("-      - {<<: *quiet, log: psst}", "+      - {<<: *quiet, log: psst, enabled: true}")

	d.click("set ")
	d.misses("<<")
	d.clickWith(ui.Plain, d.besideRow("gold", "7"))
	d.shortcut(ui.Ctrl, ebiten.KeyA)
	d.enter("9")
	d.changed("-      - set: {<<: *reset, lives: 3}", "+      - set: {<<: *reset, lives: 3, gold: 9}")

	d.click("wait 4s")
	d.inForm("4s")
	d.sees("merged in from line 4")
}
