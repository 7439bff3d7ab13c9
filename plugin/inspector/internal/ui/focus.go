package ui

import "slices"

// focus is the one field that has the keyboard, and all the state of its editing.
type focus struct {
	id       string // empty if no field has the keyboard
	shown    bool   // the field has been drawn in this frame
	area     Rect   // where it was drawn
	leaving  bool   // the user has turned to something else
	original string
	live     bool // the owner has each change at once
	problem  string
	buffer
	candidates candidates

	lines      []span
	scroll     float64 // sideways for one line, and down for several
	caretArea  Rect
	movedFrame int64 // when the caret last moved; it blinks from then
	selectAll  bool  // the press that gave the keyboard selects everything, unless it becomes a drag

	requested string   // the field to get the keyboard in the next frame
	arriving  string   // the field that gets it in this frame
	order     []string // the fields drawn in this frame, for Tab
	tabFrom   string
	tabStep   int
}

func (f *focus) begin() {
	if !f.shown {
		f.release()
	}
	f.shown, f.leaving, f.order = false, false, f.order[:0]
	f.arriving, f.requested = f.requested, ""
}

func (f *focus) end() {
	if at := slices.Index(f.order, f.tabFrom); f.tabStep != 0 && at >= 0 {
		f.requested = f.order[(at+f.tabStep+len(f.order))%len(f.order)]
	}
	f.tabStep, f.arriving = 0, ""
}

func (f *focus) take(id, text string) {
	f.id, f.original, f.buffer = id, text, newBuffer(text)
	f.problem, f.scroll, f.leaving, f.candidates = "", 0, false, candidates{}
}

func (f *focus) release() { f.id, f.problem, f.candidates = "", "", candidates{} }

// noticeLeavingField looks for a press outside the focused field, or a turn of the wheel that might scroll unsaved
// text away. It holds that input back for the frame, so that the field commits while it is still drawn.
func (u *UI) noticeLeavingField() {
	f := &u.focus
	if f.id == "" {
		return
	}
	if u.justPressed && !f.area.Has(u.from) {
		f.leaving, u.justPressed, u.pressHeld = true, false, true
	}
	if u.otherPressed || f.arriving != "" && f.arriving != f.id {
		f.leaving, f.requested, f.arriving = true, f.arriving, ""
	}
	if u.Wheel != 0 && !f.live && f.text != f.original {
		f.leaving, u.Wheel = true, 0
	}
}

// Typing reports whether a field has the keyboard, or is about to.
func (u *UI) Typing() bool {
	return u.focus.id != "" || u.focus.requested != "" || u.focus.arriving != ""
}

// Focused reports whether the field with an id has the keyboard.
func (u *UI) Focused(id string) bool { return u.focus.id == id }

// Focus gives the keyboard to the field with an id, with its text selected, if it is drawn in the next frame.
func (u *UI) Focus(id string) { u.focus.requested = id }

// Caret returns where the caret is, for an input method's window.
func (u *UI) Caret() Rect { return u.focus.caretArea }
