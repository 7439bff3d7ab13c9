package inspector_test

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/inspector"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

func holding(with ui.Modifiers, input inspector.Input) inspector.Input {
	input.Ctrl, input.Shift, input.Alt = with&ui.Ctrl != 0, with&ui.Shift != 0, with&ui.Alt != 0
	return input
}

// at returns the middle of a text on the screen.
func (u *user) at(text string) flow.Vec {
	u.t.Helper()
	return u.find(text).Centre()
}

// shortcut presses a key with modifiers, such as ui.Ctrl|ui.Shift.
func (u *user) shortcut(with ui.Modifiers, key ebiten.Key) {
	u.frame(holding(with, inspector.Input{Keys: []ebiten.Key{key}}))
	u.wait(1)
}

// write types a text, without Enter.
func (u *user) write(text string) {
	u.frame(inspector.Input{Text: []rune(text)})
	u.wait(1)
}

// fill replaces the text of the field that shows something, or has it as its placeholder, and presses Enter.
func (u *user) fill(shown, text string) {
	u.t.Helper()
	u.click(shown)
	u.shortcut(ui.Ctrl, ebiten.KeyA)
	u.press(ebiten.KeyBackspace)
	u.write(text)
	u.press(ebiten.KeyEnter)
}

func (u *user) clickWith(with ui.Modifiers, at flow.Vec) { u.dragWith(with, at, at) }

// dragWith is drag with modifiers, in several steps as a hand makes it.
func (u *user) dragWith(with ui.Modifiers, from, to flow.Vec) {
	u.carry(with, from, to)
	u.frame(holding(with, inspector.Input{Cursor: to}))
	u.wait(1)
}

// carry begins a drag and leaves the button held, so that a test can look at what shows meanwhile.
func (u *user) carry(with ui.Modifiers, from, to flow.Vec) {
	halfway := flow.Vec{X: (from.X + to.X) / 2, Y: (from.Y + to.Y) / 2}
	for _, at := range []flow.Vec{from, from, halfway, to} {
		u.frame(holding(with, inspector.Input{Cursor: at, Down: true}))
	}
}

// dragAndCancel presses Escape in the middle of a drag, and then lets go.
func (u *user) dragAndCancel(from, to flow.Vec) {
	u.carry(ui.Plain, from, to)
	u.frame(inspector.Input{Cursor: to, Down: true, Keys: []ebiten.Key{ebiten.KeyEscape}})
	u.frame(inspector.Input{Cursor: to})
	u.wait(1)
}

func (u *user) doubleClick(at flow.Vec) {
	for range 2 {
		u.frame(inspector.Input{Cursor: at, Down: true})
		u.frame(inspector.Input{Cursor: at})
	}
	u.wait(1)
}

func (u *user) rightClick(at flow.Vec) {
	u.frame(inspector.Input{Cursor: at, RightDown: true})
	u.frame(inspector.Input{Cursor: at})
	u.wait(1)
}

// hover rests the cursor until a tooltip shows.
func (u *user) hover(at flow.Vec) {
	for range 40 {
		u.frame(inspector.Input{Cursor: at})
	}
}

// choose clicks an item of the open menu, drop-down, palette or dialog, even if a view below shows the same text.
func (u *user) choose(label string) {
	u.t.Helper()
	for _, text := range slices.Backward(u.Widgets().Texts) {
		if text.Text == label && u.Widgets().PopupOpen() {
			u.drag(text.Area.Centre(), text.Area.Centre())
			u.wait(1)
			return
		}
	}
	u.t.Fatalf("no popup offers %q among %q", label, u.words())
}

// search types the label of an item into the open palette, and chooses it.
func (u *user) search(label string) {
	u.t.Helper()
	u.write(label)
	u.choose(label)
}
