package view

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/internal/stageparts"
)

// captured is what was pressed for the inspector and is still down. It stays the inspector's until it is let go, so the
// Enter that ends typing, or the click that closes the inspector, does not reach the game a tick later.
type captured struct {
	keys  []ebiten.Key
	mouse bool
}

// dropCaptured takes what the stage's inspector is using out of this tick's input.
func (v *View) dropCaptured() {
	in, held, capture := &v.input, &v.captured, &stageparts.Of(v.stage).Capture

	held.keys = slices.DeleteFunc(held.keys, func(key ebiten.Key) bool { return !slices.Contains(in.Keys, key) })
	for _, key := range in.Keys {
		taken := capture.Keyboard || slices.Contains(capture.Keys, int(key))
		if taken && !slices.Contains(held.keys, key) {
			held.keys = append(held.keys, key)
		}
	}
	in.Keys = slices.DeleteFunc(in.Keys, func(key ebiten.Key) bool { return slices.Contains(held.keys, key) })

	held.mouse = (held.mouse || capture.Mouse) && slices.Contains(in.Mouse, ebiten.MouseButtonLeft)
	if held.mouse {
		in.Mouse = slices.DeleteFunc(in.Mouse, func(button ebiten.MouseButton) bool { return button == ebiten.MouseButtonLeft })
	}
	if capture.Mouse {
		// A press from before the inspector opened must not end as a click, nor the cursor select a choice.
		v.pointers.presses = slices.DeleteFunc(v.pointers.presses, func(p press) bool { return p.mouse })
		v.pointers.cursor = minus(in.Cursor, v.origin)
	}
}
