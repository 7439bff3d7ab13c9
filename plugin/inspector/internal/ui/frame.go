package ui

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
)

// Input is what the user does in one frame, with the cursor in units. Its fields are those of inspector.Input.
type Input struct {
	Keys   []ebiten.Key
	Held   []ebiten.Key
	Text   []rune
	Cursor flow.Vec
	Down   bool
	Wheel  float64

	RightDown, MiddleDown bool
	WheelX                float64
	Shift, Ctrl, Alt      bool
	Composing             string
}

// UI is a canvas with widgets.
type UI struct {
	Canvas
	Input
	Clipboard Clipboard

	pointer
	screen Rect
	frame  int64 // counts the calls of Begin
	hidden hiddenInput
	// dragOwner identifies the Drag that the left button's latest press belongs to.
	dragOwner *flow.Vec

	keysTaken bool // a field or a popup had the keyboard when this frame began
	keysUsed  bool // a shortcut has matched in this frame, or while Ctrl has been held

	focus       focus
	popup       popup
	modal       bool // a popup was open when this frame began
	picked      picked
	tooltip     tooltip
	explanation string

	// Memory that wrapping and curves use again.
	spans []span
	curve []flow.Vec
}

// hiddenInput keeps the real input while the views are shown none.
type hiddenInput struct {
	input   Input
	pointer pointer
	active  bool
}

// Begin starts a frame. While a popup is open, the widgets see no input until End.
func (u *UI) Begin(area Rect, in Input) {
	u.revealInput()
	u.frame++
	u.track(in)
	u.keysUsed = u.keysUsed && u.Ctrl && in.Ctrl || u.cancelling
	u.Input, u.screen = in, area
	u.Clear(area)

	u.focus.begin()
	u.modal = u.popup != nil
	u.keysTaken = u.modal || u.Typing()
	overCandidates := u.focus.candidates.covers(in.Cursor)
	if !u.modal && !overCandidates {
		u.noticeLeavingField()
	}
	switch {
	case u.modal || u.swallowed:
		u.hideInput()
	case overCandidates:
		u.hideInput()
		in.Cursor, in.Down, in.RightDown, in.MiddleDown, in.Wheel, in.WheelX = u.Cursor, false, false, false, 0, 0
		u.Input = in
	}
}

// End finishes a frame. It draws what floats above the views, and calls what the user chose in a popup.
func (u *UI) End() {
	u.revealInput()
	u.Clip(u.screen)
	u.showPopup()
	u.focus.end()
	u.showFieldPopups()
	u.showTooltip()
}

// Reset closes any popup, abandons any typing and empties the canvas.
func (u *UI) Reset() {
	u.popup, u.focus, u.hidden, u.pointer, u.Input = nil, focus{}, hiddenInput{}, pointer{}, Input{}
	u.Begin(u.screen, Input{})
}

// UsedMouse reports, after End, whether a game should ignore the frame's mouse.
func (u *UI) UsedMouse() bool {
	buttons := u.Down || u.RightDown || u.MiddleDown || u.wasDown || u.rightWasDown || u.middleWasDown
	return buttons || u.Wheel != 0 || u.WheelX != 0
}

// UsedKeys reports, after End, whether the frame's keys went to a field, a popup or a shortcut.
func (u *UI) UsedKeys() bool { return u.keysTaken || u.keysUsed || u.Typing() || u.popup != nil }

func (u *UI) hideInput() {
	if !u.hidden.active {
		nowhere := flow.Vec{X: -1e6, Y: -1e6}
		u.hidden = hiddenInput{u.Input, u.pointer, true}
		u.Input, u.pointer = Input{Cursor: nowhere}, pointer{}
	}
}

func (u *UI) revealInput() {
	if u.hidden.active {
		u.Input, u.pointer = u.hidden.input, u.hidden.pointer
		u.hidden.active = false
	}
}

// Modifiers is a set of the keys that are held with another.
type Modifiers uint8

// The modifiers. On macOS, Cmd counts as Ctrl.
const (
	Plain Modifiers = 0
	Ctrl  Modifiers = 1 << iota
	Shift
	Alt
)

func (u *UI) chord(with Modifiers, key ebiten.Key) bool {
	return u.Pressed(key) && u.Ctrl == (with&Ctrl != 0) && u.Shift == (with&Shift != 0) && u.Alt == (with&Alt != 0)
}

// Shortcut reports whether a key was pressed with exactly some modifiers, and then keeps it from the game. It is
// false while a field or a popup has the keyboard, and for the Escape that cancels a drag.
func (u *UI) Shortcut(with Modifiers, key ebiten.Key) bool {
	if u.keysTaken || u.Typing() || u.cancelling || !u.chord(with, key) {
		return false
	}
	u.keysUsed = true
	return true
}

// Pressed reports whether a key went down or repeated in this frame, even in a field. Commands use Shortcut.
func (u *UI) Pressed(key ebiten.Key) bool { return slices.Contains(u.Keys, key) }

func (u *UI) pressedEnter() bool {
	return u.Pressed(ebiten.KeyEnter) || u.Pressed(ebiten.KeyNumpadEnter)
}
