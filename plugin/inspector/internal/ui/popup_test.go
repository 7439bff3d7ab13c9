package ui_test

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

func TestAMenuTakesTheInputFromTheViewBelow(t *testing.T) {
	s, log := newScreen(t), ""
	s.view = func() {
		if s.Clicked(whole) || s.Shortcut(ui.Plain, ebiten.KeyEnter) {
			log += "view "
		}
		if s.RightClicked(whole) {
			s.OpenMenu(
				ui.Choice{Label: "Copy", Shortcut: "Ctrl+C", Do: func() { log += "copy " }},
				ui.Choice{Label: "Paste", Disabled: "Nothing is copied", Do: func() { log += "paste " }})
		}
	}
	open := []ui.Input{{Cursor: flow.Vec{X: 955, Y: 535}, RightDown: true}, up(955, 535)}
	s.frames(open...)
	equal(t, "on the screen", whole.Has(s.find("Ctrl+C")), true)
	s.click("Paste")
	s.find("Nothing is copied")
	s.click("Copy")
	s.frames(open...)
	s.frames(plain(ebiten.KeyArrowDown), plain(ebiten.KeyEnter))
	equal(t, "busy with the Enter that closed it", s.UsedKeys(), true)
	s.frames(open...)
	s.frames(down(5, 5), down(5, 5), up(5, 5), down(50, 5), up(50, 5))
	equal(t, "what happened", log, "copy copy view ")
}

func TestAPaletteLeadsToAPromptAndAConfirmation(t *testing.T) {
	s, made := newScreen(t), ""
	name := ui.Prompt{Title: "Name", Check: noSpaces, Do: func(name string) {
		s.Confirm("Replace it?", "Replace", func() { made = name })
	}}
	s.view = func() {
		if s.Shortcut(ui.Plain, ebiten.KeyEnter) {
			s.OpenPalette("Add", []ui.Choice{
				{Label: "move"}, {Label: "idle", Detail: "Wait for ever"}, {Label: "wait", Do: func() { s.OpenPrompt(name) }}})
		}
	}
	enter := plain(ebiten.KeyEnter)
	s.frames(enter, typed("WAI"))
	equal(t, "move is listed", s.index("move") >= 0, false)
	equal(t, "a name comes before a detail", s.index("wait") < s.index("idle"), true)
	s.frames(enter, typed("a "), enter)
	s.find("a name has no spaces")
	s.frames(plain(ebiten.KeyBackspace), enter, ui.Input{})
	equal(t, "before confirming", made, "")
	s.click("Replace")
	equal(t, "made", made, "a")
	equal(t, "busy afterwards", s.UsedKeys(), false)
}

func TestDropDownCheckboxAndTooltip(t *testing.T) {
	s, ease, looped := newScreen(t), "linear", false
	s.view = func() {
		ease, _ = s.DropDown(ui.Rect{W: 100, H: 24}, "ease", ease, []string{"linear", "bounce"})
		looped = looped != s.Checkbox(ui.Rect{Y: 200, W: 100, H: 24}, "Loop", looped)
		s.Tooltip(ui.Rect{X: 300, W: 20, H: 20}, "Help")
	}
	s.frames(ui.Input{})
	s.click("linear")
	s.click("bounce")
	s.click("Loop")
	equal(t, "the ease", ease, "bounce")
	equal(t, "looped", looped, true)
	s.frames(up(305, 5))
	equal(t, "a tooltip at once", s.index("Help") >= 0, false)
	for range 30 {
		s.frames(up(305, 5))
	}
	s.find("Help")
}

func TestDragBandAndSplitter(t *testing.T) {
	var drag ui.Drag[string]
	var band ui.Band
	var selected, pane ui.Rect
	s, log, splitter := newScreen(t), "", ui.Splitter{Size: 100}
	s.view = func() {
		rest := whole
		pane = splitter.Cut(&s.UI, &rest, ui.RightSide, 50)
		drag.Offer(&s.UI, ui.Rect{W: 50, H: 50}, "below")
		drag.Offer(&s.UI, ui.Rect{W: 20, H: 20}, "above")
		if r, done := band.Select(&s.UI, rest); done {
			selected = r
		}
		switch {
		case drag.Began(&s.UI):
			log += drag.Payload
		case drag.Dropped(&s.UI):
			log += " dropped, "
		case drag.Cancelled(&s.UI):
			log += " cancelled"
		}
	}
	escape := down(90, 90)
	escape.Keys = []ebiten.Key{ebiten.KeyEscape}
	s.frames(down(5, 5), down(7, 5), up(7, 5))
	s.frames(down(5, 5), down(90, 90), up(90, 90))
	s.frames(down(30, 30), down(90, 90), escape, down(95, 95), up(95, 95))
	equal(t, "drags", log, "above dropped, below cancelled")
	equal(t, "a band on a thing", selected, ui.Rect{})
	s.frames(down(300, 300), down(200, 250), up(200, 250))
	equal(t, "the band", selected, ui.Rect{X: 200, Y: 250, W: 100, H: 50})
	s.frames(down(857, 9), down(757, 9), up(757, 9))
	equal(t, "the pane", pane.W, 200)
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	choices := []ui.Choice{{Label: "a", Detail: "b", Disabled: "c"}}
	for name, prepare := range map[string]func(*screen){
		"field":   func(s *screen) { s.Focus("f"); s.frames(typed("not ga")) },
		"menu":    func(s *screen) { s.OpenMenu(choices...) },
		"palette": func(s *screen) { s.OpenPalette("p", choices) },
		"prompt":  func(s *screen) { s.OpenPrompt(ui.Prompt{Title: "p"}) },
		"confirm": func(s *screen) { s.Confirm("Sure?", "Yes", nil) },
	} {
		s := newScreen(t)
		s.view = func() {
			check := func(text string) error { return noSpaces(text + name) }
			s.TextField(ui.Rect{W: 200, H: 60}, "f", "", "", ui.FieldOptions{Check: check, Complete: completeName, Wrap: true})
			s.DropDown(ui.Rect{Y: 90, W: 99, H: 24}, "d", "a", []string{"a", "b"})
			s.EmptyView(whole, "Nothing", "Add something.", "Add")
			s.Arrow(2, ui.Blue, s.Wire(flow.Vec{}, flow.Vec{X: 99, Y: 99})...)
			s.Tooltip(whole, "Help")
		}
		s.frames(ui.Input{})
		prepare(s)
		equal(t, name, testing.AllocsPerRun(60, func() { s.frames(ui.Input{}) }), 0)
	}
}
