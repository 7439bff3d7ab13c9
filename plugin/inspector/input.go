package inspector

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/stagecraft/stagecraft/flow"
)

// Input is what the user does in one tick.
type Input struct {
	Keys   []ebiten.Key // those that went down, or repeat, in this tick
	Text   []rune       // what was typed
	Cursor flow.Vec     // in the pixels of the screen that Draw is given
	Down   bool         // whether the left mouse button is held
	Wheel  float64      // how far the wheel has turned, away from the user
}

// A held key repeats after so many ticks, once in so many.
const repeatAfter, repeatEvery = 24, 3

// Read fills in from the real keyboard and mouse.
func (in *Input) Read() {
	in.Keys = inpututil.AppendJustPressedKeys(in.Keys[:0])
	for _, key := range [...]ebiten.Key{ebiten.KeyBackspace, keyStep} {
		if held := inpututil.KeyPressDuration(key); held > repeatAfter && held%repeatEvery == 0 {
			in.Keys = append(in.Keys, key)
		}
	}
	in.Text = ebiten.AppendInputChars(in.Text[:0])
	in.Cursor.X, in.Cursor.Y = ebiten.CursorPositionF()
	in.Down = ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft) || inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft)
	_, in.Wheel = ebiten.Wheel()
	// A browser tells pixels where a desktop tells notches.
	in.Wheel = min(max(in.Wheel, -1), 1)
}
