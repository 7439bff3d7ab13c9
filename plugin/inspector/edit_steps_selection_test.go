package inspector_test

import (
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/inspector"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// errands spells a tree in which each word is a log, "(" and ")" enclose a repeat, and a "!" switches the word before it off.
func errands(short string) string {
	script, indent := "trees:\n  Errands:\n    do:\n", "      "
	for word := range strings.FieldsSeq(short) {
		switch word {
		case "(":
			script += indent + "- repeat: 2\n" + indent + "  do:\n"
			indent += "    "
		case ")":
			indent = indent[4:]
		case "!":
			script += indent + "  enabled: false\n"
		default:
			script += indent + "- log: " + word + " # about " + word + "\n"
		}
	}
	return script
}

func TestCommandsActOnAllTheSelectedSteps(t *testing.T) {
	const before = "a b ( c d ) e"
	with := func(modifier ui.Modifiers, rows ...string) func(*designer) {
		return func(d *designer) {
			d.click(rows[0])
			for _, row := range rows[1:] {
				d.clickWith(modifier, d.at(row))
			}
		}
	}
	key := func(with ui.Modifiers, key ebiten.Key) func(*designer) {
		return func(d *designer) { d.shortcut(with, key) }
	}
	drag := func(row, to string, below float64) func(*designer) {
		return func(d *designer) { d.dragWith(ui.Plain, d.at(row), flow.Vec{X: d.at(to).X, Y: d.at(to).Y + below}) }
	}
	remove, down := key(ui.Plain, ebiten.KeyDelete), key(ui.Shift, ebiten.KeyArrowDown)
	type gestures = []func(*designer)
	for name, c := range map[string]struct {
		gestures gestures
		after    string
	}{
		"Ctrl adds":                {gestures{with(ui.Ctrl, "log e", "log a", "log c"), remove}, "b ( d )"},
		"Ctrl takes away":          {gestures{with(ui.Ctrl, "log a", "log b", "log e", "log b"), remove}, "b ( c d )"},
		"Shift takes a range":      {gestures{with(ui.Shift, "log c", "log b"), remove}, "a e"},
		"a range shrinks":          {gestures{with(ui.Shift, "log a", "log e", "log b"), remove}, "( c d ) e"},
		"Shift and an arrow":       {gestures{with(ui.Plain, "log a"), down, remove}, "( c d ) e"},
		"a click selects one":      {gestures{with(ui.Ctrl, "log a", "log b"), with(ui.Plain, "log a"), remove}, "b ( c d ) e"},
		"an arrow selects one":     {gestures{with(ui.Ctrl, "log a", "log b"), key(ui.Plain, ebiten.KeyArrowUp), remove}, "b ( c d ) e"},
		"duplicate":                {gestures{with(ui.Ctrl, "log a", "log b"), key(ui.Ctrl, ebiten.KeyD)}, "a b a b ( c d ) e"},
		"the copies are selected":  {gestures{with(ui.Ctrl, "log a", "log b"), key(ui.Ctrl, ebiten.KeyD), key(ui.Ctrl, ebiten.KeySlash)}, "a b a ! b ! ( c d ) e"},
		"off and on again":         {gestures{with(ui.Ctrl, "log a", "log d"), key(ui.Ctrl, ebiten.KeySlash), key(ui.Ctrl, ebiten.KeySlash)}, before},
		"cut and paste":            {gestures{with(ui.Ctrl, "log d", "log a"), key(ui.Ctrl, ebiten.KeyX), with(ui.Plain, "log e"), key(ui.Ctrl, ebiten.KeyV)}, "b ( c ) e a d"},
		"drag in from both sides":  {gestures{with(ui.Ctrl, "log a", "log e"), drag("log e", "log c", 8)}, "b ( c a e d )"},
		"drag out and then delete": {gestures{with(ui.Ctrl, "log b", "log c"), drag("log c", "log e", 8), remove}, "a ( d ) e"},
		"drag another":             {gestures{with(ui.Ctrl, "log a", "log b"), drag("log e", "log c", -8)}, "a b ( e c d )"},
		"drag into one of them":    {gestures{with(ui.Ctrl, "log a", "repeat"), drag("log a", "log c", 8)}, before},
		"wrap":                     {gestures{with(ui.Shift, "log a", "log b"), func(d *designer) { d.fromMenu("log b", "Wrap in…"); d.search("repeat") }}, "( a b ) ( c d ) e"},
		"no wrap with a gap": {gestures{with(ui.Ctrl, "log a", "log e"), func(d *designer) {
			d.rightClick(d.at("log a"))
			d.hover(d.at("Wrap in…"))
			d.sees("do not follow each other")
		}}, before},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesigner(t, errands(before))
			for _, gesture := range c.gestures {
				gesture(d)
			}
			if got := d.text(); got != errands(c.after) {
				t.Errorf("want %s, got\n%s", c.after, got)
			}
		})
	}
}

func TestASteadySelectionOfStepsAllocatesNothing(t *testing.T) {
	d := newDesigner(t, errands("a b c"))
	d.click("log a")
	d.clickWith(ui.Shift, d.at("log c"))
	d.wait(3)
	if count := testing.AllocsPerRun(20, func() { d.UpdateWith(inspector.Input{}) }); count > 0 {
		t.Errorf("a frame allocates %v times", count)
	}
}
