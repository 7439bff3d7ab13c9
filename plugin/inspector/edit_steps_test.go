package inspector_test

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/editor"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

const choresScript = `variables: {gold: 0}
actions: {jingle: {}}
start: [Chores]
trees:
  Chores:
    do:
      - wait: 9s # to wake up
      - if: gold > 1
        then: {log: rich}
      - log: done
`

func (d *designer) fromMenu(row, item string) {
	d.t.Helper()
	d.rightClick(d.at(row))
	d.choose(item)
}

func (d *designer) undoAll() {
	d.t.Helper()
	for range 10 {
		d.shortcut(ui.Ctrl, ebiten.KeyZ)
	}
}

func TestEachGestureOnAStepIsASmallEdit(t *testing.T) {
	below := func(d *designer, row string) flow.Vec { return flow.Vec{X: d.at(row).X, Y: d.at(row).Y + 8} }
	for name, c := range map[string]struct {
		gesture func(d *designer)
		diff    []string
	}{
		"add at the end": {func(d *designer) { d.click("Add a step"); d.search("wait") }, []string{"+      - wait: 1s"}},
		"add an action":  {func(d *designer) { d.click("wait 9s"); d.press(ebiten.KeyA); d.search("jingle") }, []string{"+      - jingle: {}"}},
		"add to else": {
			func(d *designer) { d.fromMenu("if gold", "Add a step to else"); d.search("say") },
			[]string{"+        else:", "+          - say: Hello."},
		},
		"delete":              {func(d *designer) { d.click("log done"); d.press(ebiten.KeyDelete) }, []string{"-      - log: done"}},
		"delete the only one": {func(d *designer) { d.fromMenu("log rich", "Delete") }, []string{"-        then: {log: rich}", "+        then: []"}},
		"duplicate":           {func(d *designer) { d.click("log done"); d.shortcut(ui.Ctrl, ebiten.KeyD) }, []string{"+      - log: done"}},
		"switch off":          {func(d *designer) { d.fromMenu("log done", "Switch off"); d.sees("switched off") }, []string{"+        enabled: false"}},
		"switch on again":     {func(d *designer) { d.fromMenu("wait 9s", "Switch off"); d.fromMenu("wait 9s", "Switch on") }, nil},
		"gate": {func(d *designer) {
			d.fromMenu("log done", "Add a gate…")
			d.write("gols")
			d.sees("did you mean")
			d.press(ebiten.KeyBackspace)
			d.enter("d > 2")
		}, []string{"+        when: gold > 2"}},
		"wrap": {
			func(d *designer) { d.fromMenu("log done", "Wrap in…"); d.search("repeat") },
			[]string{"-      - log: done", "+      - repeat: 2", "+        do:", "+          - log: done"},
		},
		"unwrap": {func(d *designer) { d.fromMenu("if gold", "Unwrap") }, []string{"-      - if: gold > 1", "-        then: {log: rich}", "+      - {log: rich}"}},
		"copy and paste": {func(d *designer) {
			d.fromMenu("wait 9s", "Copy")
			d.click("log done")
			d.shortcut(ui.Ctrl, ebiten.KeyV)
		}, []string{"+      - wait: 9s # to wake up"}},
		"drag into": {
			func(d *designer) { d.dragWith(ui.Plain, d.at("log done"), below(d, "log rich")) },
			[]string{"-        then: {log: rich}", "-      - log: done", "+        then:", "+          - {log: rich}", "+          - log: done"},
		},
		"drag up": {
			func(d *designer) { d.dragWith(ui.Plain, d.at("log done"), below(d, "wait 9s")) },
			[]string{"-      - if: gold > 1", "-        then: {log: rich}", "-      - log: done", "+      - log: done", "+      - if: gold > 1", "+        then: {log: rich}"},
		},
		"drag into itself": {func(d *designer) { d.dragWith(ui.Plain, d.at("if gold"), below(d, "log rich")) }, nil},
		"cancel a drag":    {func(d *designer) { d.dragAndCancel(d.at("log done"), d.at("wait 9s")) }, nil},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesigner(t, choresScript)
			c.gesture(d)
			d.changed(c.diff...)
			d.misses("last good version")
			d.undoAll()
			d.seen = choresScript
			d.changed()
		})
	}
}

func TestAnAddedStepRunsAtOnce(t *testing.T) {
	d := newDesigner(t, choresScript)
	d.click("wait 9s")
	d.Clipboard().Write("- set: {gold: 7}\n- log: pasted\n")
	d.shortcut(ui.Ctrl, ebiten.KeyV)
	d.changed("+      - set: {gold: 7}", "+      - log: pasted")
	d.wait(9 * 60)
	if gold := d.Stage.Get("gold").Int(); gold != 7 {
		t.Errorf("gold is %d", gold)
	}
}

func TestEveryStepOfThePaletteCanBeAddedAndShows(t *testing.T) {
	d := newDesigner(t, choresScript)
	for _, step := range editor.NewSteps(nil) {
		d.click("log done", "Add a step")
		d.search(step.Name)
		if !d.HasPicked() {
			t.Errorf("%s is not selected among %q", step.Name, d.words())
		}
		d.shortcut(ui.Ctrl, ebiten.KeyZ)
	}
	d.changed()
}

func TestWhatIsTypedNextGoesIntoANewStep(t *testing.T) {
	d := newDesigner(t, choresScript)
	d.click("log done", "Add a step")
	d.search("wait")
	d.wait(1)
	d.enter("4s")
	d.changed("+      - wait: 4s")
}

func TestUndoAndRedoStayUnderThePointer(t *testing.T) {
	d := newDesigner(t, choresScript)
	for _, step := range []string{"log done", "wait 9s"} {
		d.click(step)
		d.press(ebiten.KeyDelete)
	}
	undo, redo := d.at("Undo"), d.at("Redo")
	for range 3 {
		d.tap(undo)
	}
	d.changed()
	for range 3 {
		d.tap(redo)
	}
	d.misses("log done")
	d.misses("wait 9s")
}
