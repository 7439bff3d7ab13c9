package inspector

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/stagecraft/stagecraft/flow"
)

// Input is what the user does in one tick.
type Input struct {
	Keys   []ebiten.Key // those that went down, or repeat, in this tick
	Held   []ebiten.Key // those that are down
	Text   []rune       // what was typed
	Cursor flow.Vec     // in the pixels of the screen that Draw is given
	Down   bool         // whether the left mouse button is held
	Wheel  float64      // how far the wheel has turned, away from the user

	RightDown, MiddleDown bool    // whether those mouse buttons are held
	WheelX                float64 // how far the wheel has turned sideways
	Shift, Ctrl, Alt      bool    // whether they are held; Cmd counts as Ctrl
	Composing             string  // what an input method shows at the caret, before it becomes Text
}

// A held key starts to repeat after repeatAfter ticks, and then repeats once in repeatEvery ticks.
const repeatAfter, repeatEvery = 24, 3

var repeatingKeys = [...]ebiten.Key{
	ebiten.KeyBackspace, ebiten.KeyDelete, ebiten.KeyTab, ebiten.KeyPageUp, ebiten.KeyPageDown,
	ebiten.KeyArrowLeft, ebiten.KeyArrowRight, ebiten.KeyArrowUp, ebiten.KeyArrowDown, keyStep,
}

// Read fills in from the real keyboard and mouse.
func (in *Input) Read() {
	in.Shift, in.Alt = keyDown(ebiten.KeyShift), keyDown(ebiten.KeyAlt)
	in.Ctrl = keyDown(ebiten.KeyControl) || keyDown(ebiten.KeyMeta)
	in.readKeys()
	in.Text, in.Composing = ebiten.AppendInputChars(in.Text[:0]), ""
	in.Cursor.X, in.Cursor.Y = ebiten.CursorPositionF()
	in.Down = buttonDown(ebiten.MouseButtonLeft)
	in.RightDown, in.MiddleDown = buttonDown(ebiten.MouseButtonRight), buttonDown(ebiten.MouseButtonMiddle)
	x, y := ebiten.Wheel()
	// A browser reports the wheel in pixels and a desktop in notches, so a tick counts for at most one notch.
	in.WheelX, in.Wheel = min(max(x, -1), 1), min(max(y, -1), 1)
}

func (in *Input) readKeys() {
	in.Keys = inpututil.AppendJustPressedKeys(in.Keys[:0])
	in.Held = inpututil.AppendPressedKeys(in.Held[:0])
	for _, key := range in.Held {
		if in.repeats(key) {
			in.Keys = append(in.Keys, key)
		}
	}
	if in.Ctrl {
		for i, key := range in.Keys {
			in.Keys[i] = byLetter(key)
		}
	}
}

// repeats reports whether a held key acts again in this tick: one that edits or moves, or undo, redo or paste.
func (in *Input) repeats(key ebiten.Key) bool {
	held := inpututil.KeyPressDuration(key)
	if held <= repeatAfter || held%repeatEvery != 0 {
		return false
	}
	return slices.Contains(repeatingKeys[:], key) ||
		in.Ctrl && slices.Contains([]ebiten.Key{ebiten.KeyZ, ebiten.KeyY, ebiten.KeyV}, byLetter(key))
}

// byLetter returns the key that a US keyboard has for the letter printed on a key, so that Ctrl+Z is where a German or
// French user expects it.
func byLetter(key ebiten.Key) ebiten.Key {
	name := ebiten.KeyName(key)
	if len(name) == 1 && name[0] >= 'a' && name[0] <= 'z' {
		return ebiten.KeyA + ebiten.Key(name[0]-'a')
	}
	return key
}

// keyDown counts a key that was pressed and let go within one tick.
func keyDown(key ebiten.Key) bool { return ebiten.IsKeyPressed(key) || inpututil.IsKeyJustPressed(key) }

// buttonDown is keyDown for the mouse.
func buttonDown(button ebiten.MouseButton) bool {
	return ebiten.IsMouseButtonPressed(button) || inpututil.IsMouseButtonJustPressed(button)
}

// trackTypedKeys keeps the keys that went down in a field until they are let go, and reports whether there were any.
// The Enter that ends typing is still down in the ticks after it, and is not meant for the game then either.
func (in *Inspector) trackTypedKeys(input Input, typing bool) bool {
	hadKeys := len(in.typedKeys) > 0
	in.typedKeys = slices.DeleteFunc(in.typedKeys, func(key ebiten.Key) bool { return !slices.Contains(input.Held, key) })
	for _, key := range input.Keys {
		if typing && !slices.Contains(in.typedKeys, key) {
			in.typedKeys = append(in.typedKeys, key)
		}
	}
	return hadKeys
}

// capture tells the stage's view which input to ignore.
func (in *Inspector) capture(typing bool) {
	capture := &in.parts.Capture
	capture.Keyboard, capture.Mouse, capture.Keys = typing, in.open, capture.Keys[:0]
	for _, key := range in.options.Keys {
		capture.Keys = append(capture.Keys, int(key))
	}
	if in.open {
		capture.Keys = append(capture.Keys, int(keyPause), int(keyStep))
	}
}
