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
}

// A held key starts to repeat after repeatAfter ticks, and then repeats once in repeatEvery ticks.
const repeatAfter, repeatEvery = 24, 3

// Read fills in from the real keyboard and mouse.
func (in *Input) Read() {
	in.Keys = inpututil.AppendJustPressedKeys(in.Keys[:0])
	for _, key := range [...]ebiten.Key{ebiten.KeyBackspace, keyStep} {
		if held := inpututil.KeyPressDuration(key); held > repeatAfter && held%repeatEvery == 0 {
			in.Keys = append(in.Keys, key)
		}
	}
	in.Held = inpututil.AppendPressedKeys(in.Held[:0])
	in.Text = ebiten.AppendInputChars(in.Text[:0])
	in.Cursor.X, in.Cursor.Y = ebiten.CursorPositionF()
	in.Down = ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft) || inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft)
	_, in.Wheel = ebiten.Wheel()
	// A browser reports the wheel in pixels and a desktop in notches, so a tick counts for at most one notch.
	in.Wheel = min(max(in.Wheel, -1), 1)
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
