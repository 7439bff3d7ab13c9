package view

import (
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/stagecraft/stagecraft/flow"
)

// Input is what the player holds in one tick. Positions are in the pixels of the game's screen.
type Input struct {
	Keys    []ebiten.Key
	Mouse   []ebiten.MouseButton
	Pad     []ebiten.StandardGamepadButton // of all gamepads together
	Stick   flow.Vec                       // the left stick that is pushed furthest, from -1 to 1
	Cursor  flow.Vec
	Touches []Touch

	pads    []ebiten.GamepadID
	fingers []ebiten.TouchID
}

// Touch is a finger on the screen.
type Touch struct {
	ID ebiten.TouchID
	At flow.Vec
}

// Read fills in from the real keyboard, mouse, gamepads and touch screen.
func (in *Input) Read() {
	in.clear()
	// A key that went down and up again between two ticks is only among those just pressed.
	in.Keys = inpututil.AppendJustPressedKeys(inpututil.AppendPressedKeys(in.Keys))
	for button := range ebiten.MouseButtonMax + 1 {
		if ebiten.IsMouseButtonPressed(button) || inpututil.IsMouseButtonJustPressed(button) {
			in.Mouse = append(in.Mouse, button)
		}
	}
	in.Cursor.X, in.Cursor.Y = ebiten.CursorPositionF()
	in.pads = ebiten.AppendGamepadIDs(in.pads[:0])
	for _, pad := range in.pads {
		in.Pad = inpututil.AppendPressedStandardGamepadButtons(pad, in.Pad)
		stick := flow.Vec{
			X: ebiten.StandardGamepadAxisValue(pad, ebiten.StandardGamepadAxisLeftStickHorizontal),
			Y: ebiten.StandardGamepadAxisValue(pad, ebiten.StandardGamepadAxisLeftStickVertical),
		}
		if length(stick) > length(in.Stick) {
			in.Stick = stick
		}
	}
	in.fingers = ebiten.AppendTouchIDs(in.fingers[:0])
	for _, id := range in.fingers {
		x, y := ebiten.TouchPositionF(id)
		in.Touches = append(in.Touches, Touch{id, flow.Vec{X: x, Y: y}})
	}
	in.Touches = appendMissedTaps(in.Touches)
}

func (in *Input) clear() {
	in.Keys, in.Mouse, in.Pad, in.Touches, in.Stick = in.Keys[:0], in.Mouse[:0], in.Pad[:0], in.Touches[:0], flow.Vec{}
}

// Device is a kind of thing to play with.
type Device uint8

// The devices.
const (
	Keyboard Device = iota // with the mouse
	Gamepad
	TouchScreen
)

// Device returns what the player used last. Before any press it is TouchScreen on a phone or a tablet, and else Keyboard.
func (v *View) Device() Device { return v.device }

func (v *View) noteDevice() {
	switch in := &v.input; {
	case len(in.Touches) > 0:
		v.device = TouchScreen
	case len(in.Keys)+len(in.Mouse) > 0:
		v.device = Keyboard
	case len(in.Pad) > 0 || length(in.Stick) > stickPress:
		v.device = Gamepad
	}
}

const (
	stickRest  = 0.2 // a stick at rest may read this much
	stickPress = 0.6 // and from here on it counts as a direction's button
)

// Move returns the way that the player steers, at most 1 long, from the direction bindings, the left stick or,
// with Options.TouchStick, a dragged finger. It is zero while input is locked.
func (v *View) Move() flow.Vec {
	if v.stage.InputLocked() {
		return flow.Vec{}
	}
	if stick, steers := v.touchStickNow(); steers {
		return stick.Push
	}
	move := v.input.Stick
	if length(move) < stickRest {
		move = flow.Vec{X: v.axis(Left, Right), Y: v.axis(Up, Down)}
	}
	return limited(move)
}

func (v *View) justPressed(key ebiten.Key) bool {
	return slices.Contains(v.input.Keys, key) && !slices.Contains(v.keysBefore, key)
}

func (v *View) axis(less, more string) (sum float64) {
	if v.Held(less) {
		sum--
	}
	if v.Held(more) {
		sum++
	}
	return sum
}

func length(v flow.Vec) float64 { return math.Hypot(v.X, v.Y) }

func limited(v flow.Vec) flow.Vec {
	over := max(length(v), 1)
	return flow.Vec{X: v.X / over, Y: v.Y / over}
}
