package ui

import "github.com/hajimehoshi/ebiten/v2"

// FieldOptions adapt a text field. The zero FieldOptions give one line that takes any text. The functions are called
// only when the text changes, and are not kept, so closures cost no allocation.
type FieldOptions struct {
	// Check tells what is wrong with a text. The error shows under the field, and Enter and Tab do not commit it.
	Check func(text string) error
	// Lenient commits a text even if Check finds an error.
	Lenient bool
	// Complete offers what could be typed at the caret, which counts bytes.
	Complete func(text string, caret int) Completion
	// Wrap fills the whole area with as many lines as the text needs. See WrappedHeight.
	Wrap bool
	// Newlines lets Shift+Enter break a line in a field that wraps.
	Newlines bool

	live   bool // the owner takes each change at once
	pinned bool // the field of a popup keeps the keyboard whatever happens
}

// Edit is what happened to a field in a frame.
type Edit struct {
	Text      string // as it stands, whether or not it is committed
	Committed bool   // the user has changed it and then pressed Enter or Tab, or turned to something else
	Entered   bool   // the user pressed Enter, with or without a change
	Left      bool   // the field has lost the keyboard, in any way
}

// TextField shows a text and lets the user edit a copy, which the caller takes when it is Committed. Escape abandons
// the copy. The id must be the same in each frame, and unlike that of any other field.
func (u *UI) TextField(strip Rect, id, text, placeholder string, options FieldOptions) Edit {
	f, box := &u.focus, strip.Inset(2, max(strip.H-22, 2)/2)
	if options.Wrap {
		box = strip.Inset(2, 1)
	}
	f.order = append(f.order, id)
	if f.id != id && (u.PressedIn(box) || f.arriving == id || options.pinned) {
		f.take(id, text)
		f.live, f.movedFrame, f.selectAll = options.live, u.frame, u.PressedIn(box) && !options.Wrap
		if text == "" {
			f.candidates.ask(&f.buffer, options.Complete)
		}
	}
	edit := Edit{Text: text}
	if f.id == id {
		f.shown, f.area = true, box
		edit = u.editField(box, options)
	}
	if f.id == id {
		u.drawFocusedField(box, placeholder, options.Wrap)
	} else {
		u.drawField(box, edit.Text, placeholder, options.Wrap)
	}
	return edit
}

// Field is a TextField that changes a line as the user types, such as a filter. It reports whether they pressed Enter.
func (u *UI) Field(strip Rect, id string, line *string, placeholder string) (entered bool) {
	edit := u.TextField(strip, id, *line, placeholder, FieldOptions{live: true})
	*line = edit.Text
	return edit.Entered
}

// editField applies the frame's input to the focused field.
func (u *UI) editField(box Rect, options FieldOptions) Edit {
	f := &u.focus
	before := f.selection
	u.layOutField(box, options.Wrap)
	usedKeys := u.chooseCandidate()
	if !usedKeys {
		u.selectByMouse(box, options.Wrap)
		u.editByKeys(box, options)
	}
	changed := f.text != before.text
	switch {
	case changed && !usedKeys || u.chord(Ctrl, ebiten.KeySpace):
		f.candidates.ask(&f.buffer, options.Complete)
	case f.selection != before:
		f.candidates = candidates{}
	}
	if f.selection != before {
		f.movedFrame = u.frame
	}
	if changed && options.Check != nil {
		f.problem = message(options.Check(f.text))
	}
	if usedKeys {
		return Edit{Text: f.text}
	}
	return u.finishField(options)
}

// finishField commits or abandons the text, if the user asks for that.
func (u *UI) finishField(options FieldOptions) Edit {
	f := &u.focus
	entered := u.pressedEnter() && (!options.Newlines || !u.Shift)
	tabbed := u.Pressed(ebiten.KeyTab) && !u.Alt && !u.Ctrl
	refused := f.problem != "" && !options.Lenient
	switch {
	case options.pinned:
		return Edit{Text: f.text, Entered: entered}
	case u.Pressed(ebiten.KeyEscape) || f.leaving && refused:
		f.release()
		return Edit{Text: f.original, Left: true}
	case refused || !entered && !tabbed && !f.leaving:
		return Edit{Text: f.text}
	}
	if tabbed {
		f.tabFrom, f.tabStep = f.id, 1
		if u.Shift {
			f.tabStep = -1
		}
	}
	f.release()
	return Edit{Text: f.text, Committed: f.text != f.original, Entered: entered, Left: true}
}

func message(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}
