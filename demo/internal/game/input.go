package game

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/plugin/view"
)

// The names of the game's own bindings.
const (
	lanternBinding = "Lantern"
	pauseBinding   = "Pause"
	escapeBinding  = "Escape"
	muteBinding    = "Mute"
	saveBinding    = "Save"
	loadBinding    = "Load"
)

// inspectorKey opens the inspector, which also takes the next two function keys.
const inspectorKey = ebiten.KeyF1

func binding(name string, key ebiten.Key, pad ...ebiten.StandardGamepadButton) view.Binding {
	return view.Binding{Name: name, Keys: []ebiten.Key{key}, Pad: pad}
}

func lantern() view.Binding {
	return binding(lanternBinding, ebiten.KeyL, ebiten.StandardGamepadButtonRightLeft)
}

func journal() view.Binding {
	return binding(view.Journal, ebiten.KeyJ, ebiten.StandardGamepadButtonCenterLeft)
}

// bindShortcuts adds the keys that work at any moment, in cutscenes and in the middle of a sentence too.
func bindShortcuts(v *view.View) {
	pause := binding(pauseBinding, ebiten.KeyP, ebiten.StandardGamepadButtonCenterRight)
	pause.Area = pauseButton
	for _, shortcut := range []view.Binding{
		pause,
		binding(escapeBinding, ebiten.KeyEscape),
		binding(muteBinding, ebiten.KeyM, ebiten.StandardGamepadButtonRightTop),
		binding(saveBinding, ebiten.KeyF5, ebiten.StandardGamepadButtonFrontTopLeft),
		binding(loadBinding, ebiten.KeyF9, ebiten.StandardGamepadButtonFrontTopRight),
	} {
		shortcut.WhileLocked = true
		v.Bind(shortcut)
	}
}

// devices are the player's keyboard, mouse, gamepads and touch screen. They are read once a tick, for two views.
type devices struct {
	read        func(*view.Input)
	now, before view.Input
	used        view.Input // what has left a playthrough or a menu, and is still down
}

func (d *devices) update() {
	d.before, d.now = d.now, d.before
	copyInput(&d.now, &view.Input{})
	d.read(&d.now)
	// The inspector's keys do not count as presses, so that a playthrough can be inspected.
	d.now.Keys = slices.DeleteFunc(d.now.Keys, func(key ebiten.Key) bool { return key >= inspectorKey && key <= ebiten.KeyF3 })

	d.used.Keys = keepCommon(d.used.Keys, d.now.Keys)
	d.used.Mouse = keepCommon(d.used.Mouse, d.now.Mouse)
	d.used.Pad = keepCommon(d.used.Pad, d.now.Pad)
	d.used.Touches = slices.DeleteFunc(d.used.Touches, func(t view.Touch) bool { return !hasFinger(&d.now, t) })
}

// useUp keeps all that is down from the story until it has been let go, so that one press does one thing.
func (d *devices) useUp() { copyInput(&d.used, &d.now) }

// unused fills in what is down, but for what has been used up.
func (d *devices) unused(in *view.Input) {
	copyInput(in, &d.now)
	in.Keys, in.Mouse, in.Pad = without(in.Keys, d.used.Keys), without(in.Mouse, d.used.Mouse), without(in.Pad, d.used.Pad)
	in.Touches = slices.DeleteFunc(in.Touches, func(t view.Touch) bool { return hasFinger(&d.used, t) })
}

// pressedAnything reports whether something is down, and nothing was a tick ago.
func (d *devices) pressedAnything() bool {
	idle := func(in *view.Input) bool { return len(in.Keys)+len(in.Mouse)+len(in.Pad)+len(in.Touches) == 0 }
	return idle(&d.before) && !idle(&d.now)
}

func copyInput(to, from *view.Input) {
	to.Keys, to.Mouse = append(to.Keys[:0], from.Keys...), append(to.Mouse[:0], from.Mouse...)
	to.Pad, to.Touches = append(to.Pad[:0], from.Pad...), append(to.Touches[:0], from.Touches...)
	to.Stick, to.Cursor = from.Stick, from.Cursor
}

func hasFinger(in *view.Input, finger view.Touch) bool {
	return slices.ContainsFunc(in.Touches, func(t view.Touch) bool { return t.ID == finger.ID })
}

func without[T comparable](list, unwanted []T) []T {
	return slices.DeleteFunc(list, func(x T) bool { return slices.Contains(unwanted, x) })
}

func keepCommon[T comparable](list, other []T) []T {
	return slices.DeleteFunc(list, func(x T) bool { return !slices.Contains(other, x) })
}

// readForStory gives the story's view the tour's input, or else the player's.
func (g *Game) readForStory(in *view.Input) {
	switch {
	case g.tour != nil && !g.world.stage.Paused():
		g.tour.read(in)
	case g.tour == nil && !g.menu.open:
		g.devices.unused(in)
	}
}

// readForMenu gives the menu's view the player's input, unless the inspector is using it.
func (g *Game) readForMenu(in *view.Input) {
	if !g.inspecting {
		copyInput(in, &g.devices.now)
	}
}
