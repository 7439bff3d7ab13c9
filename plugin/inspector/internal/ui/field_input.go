package ui

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
)

// selectByMouse places the caret by a press, and selects by a drag. A double click selects a word, and a triple all.
func (u *UI) selectByMouse(box Rect, wrap bool) {
	f := &u.focus
	pressed := u.PressedIn(box)
	if !pressed && (!u.Held(box) || !u.dragged) {
		f.selectAll = f.selectAll && u.Down
		return
	}
	if pressed {
		u.dragOwner = &u.from // no list scrolls by this drag
	}
	at := u.offsetAt(box, u.Cursor, wrap)
	switch {
	case !pressed && f.selectAll:
		f.anchor, f.caret, f.selectAll = u.offsetAt(box, u.from, wrap), at, false
	case !pressed:
		f.moveTo(at, true)
	case f.selectAll || u.presses > 2:
		f.anchor, f.caret = 0, len(f.text)
	case u.presses == 2:
		f.anchor, f.caret = f.skipBack(at, true), f.skip(at, true)
	default:
		f.moveTo(at, u.Shift)
	}
}

func (u *UI) editByKeys(box Rect, options FieldOptions) {
	// Some systems send a letter with Ctrl as text too. Ctrl with Alt is how Windows reports AltGr.
	if len(u.Text) > 0 && (!u.Ctrl || u.Alt || pasteArrivesAsText) {
		u.typeText(string(u.Text), options)
	}
	for _, key := range u.Keys {
		u.layOutField(box, options.Wrap)
		if u.Ctrl && !u.Alt {
			u.fieldCommand(key, options)
		}
		u.fieldKey(key, box, options)
	}
}

func (u *UI) typeText(text string, options FieldOptions) {
	if text = typeable(text, options.Newlines); text != "" {
		u.focus.replace(u.focus.span(), text)
	}
}

// fieldCommand carries out what a key means with Ctrl.
func (u *UI) fieldCommand(key ebiten.Key, options FieldOptions) {
	f := &u.focus
	selected := f.span()
	switch {
	case key == ebiten.KeyA:
		f.moveTo(0, false)
		f.moveTo(len(f.text), true)
	case (key == ebiten.KeyC || key == ebiten.KeyX) && selected.start < selected.end:
		u.Clipboard.Write(selected.of(f.text))
		if key == ebiten.KeyX {
			f.replace(selected, "")
		}
	case key == ebiten.KeyV && (!pasteArrivesAsText || !u.Clipboard.System):
		u.typeText(u.Clipboard.Read(), options)
	case key == ebiten.KeyY || key == ebiten.KeyZ && u.Shift:
		f.travel(&f.redo, &f.undo)
	case key == ebiten.KeyZ:
		f.travel(&f.undo, &f.redo)
	}
}

// fieldKey moves the caret or erases. Ctrl and Alt both go by words, since systems differ in which they use.
func (u *UI) fieldKey(key ebiten.Key, box Rect, options FieldOptions) {
	f := &u.focus
	selected, byWord := f.span(), u.Ctrl || u.Alt
	line := f.lines[f.lineOf(f.caret)]
	if u.Ctrl {
		line = span{0, len(f.text)}
	}
	switch key {
	case ebiten.KeyArrowLeft, ebiten.KeyArrowRight:
		back := key == ebiten.KeyArrowLeft
		switch {
		case selected.start == selected.end || u.Shift || byWord:
			f.moveTo(f.step(back, byWord), u.Shift)
		case back:
			f.moveTo(selected.start, false)
		default:
			f.moveTo(selected.end, false)
		}
	case ebiten.KeyHome:
		f.moveTo(line.start, u.Shift)
	case ebiten.KeyEnd:
		f.moveTo(line.end, u.Shift)
	case ebiten.KeyArrowUp, ebiten.KeyArrowDown:
		if options.Wrap {
			caret := u.placeOf(box, f.text, f.caret, true)
			to := flow.Vec{X: caret.X, Y: caret.Y + fieldLine/2 + fieldLine*float64(u.arrowStep())}
			f.moveTo(u.offsetAt(box, to, true), u.Shift)
		}
	case ebiten.KeyBackspace, ebiten.KeyDelete:
		if selected.start == selected.end {
			to := f.step(key == ebiten.KeyBackspace, byWord)
			selected = span{min(to, f.caret), max(to, f.caret)}
		}
		f.replace(selected, "")
	case ebiten.KeyEnter, ebiten.KeyNumpadEnter:
		if options.Newlines && u.Shift {
			f.replace(selected, "\n")
		}
	}
}

// arrowStep returns -1 for the up arrow, 1 for the down arrow, and otherwise 0.
func (u *UI) arrowStep() int {
	switch {
	case u.Pressed(ebiten.KeyArrowUp):
		return -1
	case u.Pressed(ebiten.KeyArrowDown):
		return 1
	}
	return 0
}
