package view

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
)

// Binding gives a name to keys and buttons. Scripts hear it as Input.Pressed and Input.Released with that name.
type Binding struct {
	Name  string
	Keys  []ebiten.Key
	Mouse []ebiten.MouseButton
	Pad   []ebiten.StandardGamepadButton
	Stick flow.Vec // a direction of the left stick, 1 long, that counts as a press
	// Area is a button on the screen, which the game draws. A finger or a click that comes down in it holds the binding
	// until it is lifted, and neither taps, steers nor skips.
	Area image.Rectangle

	// WhileLocked lets it be pressed during cutscenes and dialogue too, as for a pause key or a quick-time event.
	WhileLocked bool
}

// The names of the view's own bindings.
const (
	Interact = "Interact" // E, Space or Enter; A on a gamepad
	Confirm  = "Confirm"  // the same; it moves a dialogue on
	Skip     = "Skip"     // Escape; B on a gamepad. Held, it skips a cutscene
	Up       = "Up"       // the arrows or WASD; the pad or the left stick
	Down     = "Down"
	Left     = "Left"
	Right    = "Right"
	Journal  = "Journal" // J; Back on a gamepad. It is added when the first quest has started
)

func defaultBindings() []Binding {
	type keys = []ebiten.Key
	type pad = []ebiten.StandardGamepadButton
	use, a := keys{ebiten.KeyE, ebiten.KeySpace, ebiten.KeyEnter}, pad{ebiten.StandardGamepadButtonRightBottom}
	return []Binding{
		{Name: Interact, Keys: use, Pad: a},
		{Name: Confirm, Keys: use, Pad: a},
		{Name: Skip, Keys: keys{ebiten.KeyEscape}, Pad: pad{ebiten.StandardGamepadButtonRightRight}},
		{Name: Up, Keys: keys{ebiten.KeyW, ebiten.KeyArrowUp}, Pad: pad{ebiten.StandardGamepadButtonLeftTop}, Stick: flow.Vec{Y: -1}},
		{Name: Down, Keys: keys{ebiten.KeyS, ebiten.KeyArrowDown}, Pad: pad{ebiten.StandardGamepadButtonLeftBottom}, Stick: flow.Vec{Y: 1}},
		{Name: Left, Keys: keys{ebiten.KeyA, ebiten.KeyArrowLeft}, Pad: pad{ebiten.StandardGamepadButtonLeftLeft}, Stick: flow.Vec{X: -1}},
		{Name: Right, Keys: keys{ebiten.KeyD, ebiten.KeyArrowRight}, Pad: pad{ebiten.StandardGamepadButtonLeftRight}, Stick: flow.Vec{X: 1}},
	}
}

// A button is a binding and its state.
type button struct {
	Binding
	down, fresh   bool // whatever the lock
	held, pressed bool // as the game and its scripts see it
}

// Bind adds a binding, or replaces the one of the same name. One with no keys or buttons is never pressed.
func (v *View) Bind(b Binding) {
	if old := v.button(b.Name); old != nil {
		old.Binding = b
		return
	}
	v.buttons = append(v.buttons, button{Binding: b})
}

// Held reports whether the binding is down. Locking input releases it, unless it is bound WhileLocked.
func (v *View) Held(name string) bool {
	b := v.button(name)
	return b != nil && b.held
}

// Pressed reports whether the binding went down in the last Update, and input was not locked against it.
func (v *View) Pressed(name string) bool {
	b := v.button(name)
	return b != nil && b.pressed
}

func (v *View) button(name string) *button {
	for i := range v.buttons {
		if v.buttons[i].Name == name {
			return &v.buttons[i]
		}
	}
	return nil
}

func (v *View) updateButtons() {
	in, locked := &v.input, v.stage.InputLocked()
	for i := range v.buttons {
		b := &v.buttons[i]
		usable := !locked || b.WhileLocked
		if usable {
			v.pointers.takeFor(b.Name, b.Area)
		}
		down := v.pointers.holds(b.Name) || overlap(b.Keys, in.Keys) || overlap(b.Mouse, in.Mouse) || overlap(b.Pad, in.Pad) ||
			b.Stick.X*in.Stick.X+b.Stick.Y*in.Stick.Y > stickPress
		b.down, b.fresh = down, down && !b.down
		// A direction that is kept down through a cutscene walks on after it,
		// but the press that closed a dialogue must not open it again.
		held := down && usable && (b.held || b.fresh || steers(b.Name))
		b.pressed = held && !b.held
		switch {
		case b.pressed:
			_ = v.stage.Press(b.Name) // it fails only on a stage that cannot run, which its Update reports
		case b.held && !held:
			_ = v.stage.Release(b.Name)
		}
		b.held = held
	}
}

func steers(name string) bool { return name == Up || name == Down || name == Left || name == Right }

func overlap[T comparable](a, b []T) bool {
	return slices.ContainsFunc(a, func(x T) bool { return slices.Contains(b, x) })
}

// Label returns what to call a binding on screen for the device in use, such as "E", "A" or "Tap".
// A key is called what the player's keyboard layout has printed on it.
func (v *View) Label(name string) string {
	padLabels := [...]string{"A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Back", "Start", "LS", "RS", "Up", "Down", "Left", "Right", "Home"}
	switch b := v.button(name); {
	case b == nil:
		return ""
	case v.device == TouchScreen:
		return v.stage.Translated(v.Theme.TapText)
	case len(b.Pad) > 0 && (v.device == Gamepad || len(b.Keys)+len(b.Mouse) == 0) && uint(b.Pad[0]) < uint(len(padLabels)):
		return padLabels[b.Pad[0]]
	case len(b.Keys) > 0:
		return v.keyLabel(b.Keys[0])
	case len(b.Mouse) > 0:
		return v.stage.Translated(v.Theme.ClickText)
	}
	return ""
}

// keyLabel returns what is printed on a key. An ebiten.Key is a place on the keyboard, named for the American layout, so
// KeyQ is the A of a French one. Labels are kept until the next key goes down, which a change of layout takes.
func (v *View) keyLabel(key ebiten.Key) string {
	label, known := v.keyLabels[key]
	if known {
		return label
	}
	name := key.String()
	switch {
	case key == ebiten.KeyEscape:
		label = "Esc"
	case strings.HasPrefix(name, "Digit") || strings.HasPrefix(name, "Numpad"):
		// Layouts that need Shift for digits still have them printed there.
	default:
		label = strings.ToUpper(strings.TrimSpace(ebiten.KeyName(key)))
	}
	label = cmp.Or(label, strings.TrimPrefix(strings.TrimPrefix(name, "Digit"), "Arrow"))
	v.keyLabels[key] = label
	return label
}
