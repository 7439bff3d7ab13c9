package ui

import "github.com/stagecraft/stagecraft/flow"

// Drag carries something with the left button. A view keeps one for each kind of thing that can be dragged, calls
// Offer for each such thing that it draws, and asks what has become of the drag.
type Drag[T any] struct {
	Payload T
	Start   flow.Vec // where the button went down
}

// Offer lets a drag begin in an area. Of several offers under the cursor the last wins, as it is drawn on top.
func (d *Drag[T]) Offer(u *UI, area Rect, payload T) {
	if u.PressedIn(area) {
		d.Payload, d.Start, u.dragOwner = payload, u.from, &d.Start
	}
}

func (d *Drag[T]) owns(u *UI) bool { return u.dragOwner == &d.Start && u.dragged }

// Began reports whether this is the first frame in which the drag is Moving.
func (d *Drag[T]) Began(u *UI) bool { return d.owns(u) && u.justDragged }

// Moving reports whether the payload is being carried.
func (d *Drag[T]) Moving(u *UI) bool { return d.owns(u) && u.Down && !u.cancelled }

// Dropped reports whether the payload was let go, at the cursor, in this frame.
func (d *Drag[T]) Dropped(u *UI) bool { return d.owns(u) && u.Released() && !u.cancelled }

// Cancelled reports whether Escape ended the drag in this frame.
func (d *Drag[T]) Cancelled(u *UI) bool { return d.owns(u) && u.cancelling }

// Offset returns how far the cursor is from where the drag began.
func (d *Drag[T]) Offset(u *UI) flow.Vec {
	return flow.Vec{X: u.Cursor.X - d.Start.X, Y: u.Cursor.Y - d.Start.Y}
}

// Band is a rubber band: the rectangle that a drag on empty space selects.
type Band struct{ Drag[struct{}] }

// Select lets a band begin wherever in an area no other Drag does, and draws it. It returns the band's rectangle
// while it is Moving, and once more, with done, when it is let go.
func (b *Band) Select(u *UI, area Rect) (band Rect, done bool) {
	if u.dragOwner == nil {
		b.Offer(u, area, struct{}{})
	}
	if !b.Moving(u) && !b.Dropped(u) {
		return Rect{}, false
	}
	band = Bounds([]flow.Vec{b.Start, u.Cursor})
	u.Box(band, 0, Blue.Alpha(0.12), Blue, 1)
	return band, b.Dropped(u)
}

// Side is a side of an area.
type Side int

// The sides.
const (
	LeftSide Side = iota
	RightSide
	TopSide
	BottomSide
)

// Splitter is the border of a pane, which the user drags to resize it.
type Splitter struct {
	Size float64 // of the pane; set it to the size to start with
	drag Drag[float64]
}

// Cut takes a pane and its border off one side of an area, and returns the pane. Where there is room, neither the
// pane nor the rest gets smaller than least.
func (s *Splitter) Cut(u *UI, area *Rect, side Side, least float64) (pane Rect) {
	const thickness = 5
	room, moved := area.W, s.drag.Offset(u).X
	if side == TopSide || side == BottomSide {
		room, moved = area.H, s.drag.Offset(u).Y
	}
	if side == RightSide || side == BottomSide {
		moved = -moved
	}
	least = min(least, room/2)
	limited := func(size float64) float64 { return max(min(size, room-least-thickness), least) }
	if s.drag.Moving(u) {
		s.Size = limited(s.drag.Payload + moved)
	} else if s.drag.Cancelled(u) {
		s.Size = s.drag.Payload
	}
	size := limited(s.Size)
	pane = area.cut(side, size)
	border, ink := area.cut(side, thickness), Rule
	s.drag.Offer(u, border, size)
	if s.drag.Moving(u) || u.Over(border) && !u.Down {
		ink = Blue
	}
	u.Rect(border, Panel)
	u.Rect(border.Inset(2, 2), ink)
	return pane
}

func (r *Rect) cut(side Side, size float64) Rect {
	switch side {
	case LeftSide:
		return r.Left(size)
	case RightSide:
		return r.Right(size)
	case TopSide:
		return r.Top(size)
	default:
		return r.Bottom(size)
	}
}
