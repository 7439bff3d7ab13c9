package ui

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
)

const (
	dragThreshold     = 4  // how far the cursor moves with a button held before that is a drag and not a click
	doubleClickFrames = 24 // the longest time between the two presses of a double click
)

// pointer is what the mouse has been doing.
type pointer struct {
	last flow.Vec // where the cursor was a frame ago

	// The left button.
	from        flow.Vec // where it went down
	wasDown     bool
	justPressed bool
	pressHeld   bool // the press is reported a frame late, so that a field can commit first
	pressFrame  int64
	presses     int // in quick succession at one place
	dragged     bool
	justDragged bool // this frame passed the threshold
	cancelling  bool // Escape ended the drag in this frame
	cancelled   bool
	swallowed   bool // the press closed a popup, and means nothing else

	// The right and middle buttons.
	otherFrom                   flow.Vec
	rightWasDown, middleWasDown bool
	otherPressed, otherDragged  bool
}

func far(a, b flow.Vec) bool { return math.Hypot(a.X-b.X, a.Y-b.Y) > dragThreshold }

// track compares a frame's input with that of the frame before, which is still in u.Input.
func (u *UI) track(in Input) {
	u.last, u.wasDown, u.rightWasDown, u.middleWasDown = u.Cursor, u.Down, u.RightDown, u.MiddleDown
	u.justPressed, u.pressHeld = u.pressHeld, false
	u.swallowed = u.swallowed && u.wasDown
	if far(in.Cursor, u.from) || u.frame-u.pressFrame > doubleClickFrames && !u.wasDown {
		u.presses = 0
	}
	if in.Down && !u.wasDown {
		u.from, u.last, u.pressFrame = in.Cursor, in.Cursor, u.frame
		u.justPressed, u.dragged, u.cancelled, u.dragOwner = true, false, false, nil
		u.presses++
	}
	u.justDragged = !u.dragged && in.Down && far(in.Cursor, u.from)
	u.dragged = u.dragged || u.justDragged

	u.Keys = in.Keys
	u.cancelling = u.wasDown && u.dragged && !u.cancelled && u.dragOwner != nil && u.Pressed(ebiten.KeyEscape)
	u.cancelled = u.cancelled || u.cancelling

	u.otherPressed = in.RightDown && !u.rightWasDown || in.MiddleDown && !u.middleWasDown
	if u.otherPressed {
		u.otherFrom, u.last, u.otherDragged = in.Cursor, in.Cursor, false
	}
	u.otherDragged = u.otherDragged || (in.RightDown || in.MiddleDown) && far(in.Cursor, u.otherFrom)
}

// Over reports whether the cursor is in an area.
func (u *UI) Over(r Rect) bool { return u.shows(r, u.Cursor) }

// shows reports whether a point is in the part of an area that is not clipped away.
func (u *UI) shows(r Rect, p flow.Vec) bool { return r.Has(p) && u.Area().Has(p) }

// PressedIn reports whether the left button went down in an area in this frame.
func (u *UI) PressedIn(r Rect) bool { return u.justPressed && u.shows(r, u.from) }

// Released reports whether the left button came up in this frame.
func (u *UI) Released() bool { return u.wasDown && !u.Down }

// Clicked reports whether a click ended in an area in this frame.
func (u *UI) Clicked(r Rect) bool { return u.Released() && !u.dragged && u.Over(r) }

// DoubleClicked reports whether a double click ended in an area in this frame. Each of its clicks is also Clicked.
func (u *UI) DoubleClicked(r Rect) bool { return u.presses == 2 && u.Clicked(r) }

// RightClicked reports whether a click of the right button ended in an area in this frame.
func (u *UI) RightClicked(r Rect) bool {
	return u.rightWasDown && !u.RightDown && !u.otherDragged && u.Over(r)
}

// Held reports whether the left button went down in an area, and still is.
func (u *UI) Held(r Rect) bool { return u.Down && r.Has(u.from) }

// Drag returns how far a drag that began in an area has moved in this frame, unless a [Drag] has taken it.
func (u *UI) Drag(r Rect) flow.Vec {
	if !u.Held(r) || !u.dragged || u.justPressed || u.dragOwner != nil {
		return flow.Vec{}
	}
	return u.movement()
}

// Pan is Drag for the middle and right buttons.
func (u *UI) Pan(r Rect) flow.Vec {
	if !u.RightDown && !u.MiddleDown || !u.otherDragged || !r.Has(u.otherFrom) {
		return flow.Vec{}
	}
	return u.movement()
}

func (u *UI) movement() flow.Vec { return flow.Vec{X: u.Cursor.X - u.last.X, Y: u.Cursor.Y - u.last.Y} }
