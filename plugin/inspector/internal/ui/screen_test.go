package ui_test

import (
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

var whole = ui.Rect{W: 960, H: 540}

// screen runs a view, one input a frame.
type screen struct {
	ui.UI
	t    *testing.T
	view func()
}

func newScreen(t *testing.T) *screen {
	s := &screen{t: t}
	s.Font, s.Scale = ui.NewFont(nil), 1
	return s
}

func (s *screen) frames(inputs ...ui.Input) {
	for _, in := range inputs {
		s.Begin(whole, in)
		s.view()
		s.End()
	}
}

func key(with ui.Modifiers, key ebiten.Key) ui.Input {
	return ui.Input{Keys: []ebiten.Key{key}, Ctrl: with&ui.Ctrl != 0, Shift: with&ui.Shift != 0}
}

func plain(k ebiten.Key) ui.Input { return key(ui.Plain, k) }
func typed(text string) ui.Input  { return ui.Input{Text: []rune(text)} }
func down(x, y float64) ui.Input  { return ui.Input{Cursor: flow.Vec{X: x, Y: y}, Down: true} }
func up(x, y float64) ui.Input    { return ui.Input{Cursor: flow.Vec{X: x, Y: y}} }

func (s *screen) index(text string) int {
	return slices.IndexFunc(s.Texts, func(shown ui.Text) bool { return shown.Text == text })
}

func (s *screen) find(text string) flow.Vec {
	s.t.Helper()
	if s.index(text) < 0 {
		s.t.Fatalf("%q is not among %v", text, s.Texts)
	}
	return s.Texts[s.index(text)].Area.Centre()
}

func (s *screen) click(text string) {
	s.t.Helper()
	at := s.find(text)
	s.frames(down(at.X, at.Y), up(at.X, at.Y), ui.Input{})
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %#v, want %#v", what, got, want)
	}
}
