package inspector

import (
	"math"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// viewport pans and zooms a diagram. Until the user does either, it keeps the active part in view.
type viewport struct {
	origin    flow.Vec // where the diagram's top left corner is on the screen
	zoom      float64
	manual    bool
	fitAsked  bool
	pointedAt bool // the cursor was on a part of the diagram in the last frame
}

const (
	minZoom, maxZoom = 0.02, 40.0
	legibleZoom      = 0.8
	viewportMargin   = 14.0
)

func (l *viewport) fit() { l.fitAsked, l.manual = true, true }

// panAndZoom applies the user's drags and turns of the wheel in an area.
func (l *viewport) panAndZoom(u *ui.UI, area ui.Rect, most float64) {
	if drag := u.Drag(area); drag != (flow.Vec{}) {
		l.origin, l.manual = flow.Vec{X: l.origin.X + drag.X, Y: l.origin.Y + drag.Y}, true
	}
	if u.Wheel != 0 && u.Over(area) && l.zoom != 0 {
		by := min(max(l.zoom*math.Pow(1.15, u.Wheel), minZoom), most) / l.zoom
		l.origin = flow.Vec{X: u.Cursor.X + (l.origin.X-u.Cursor.X)*by, Y: u.Cursor.Y + (l.origin.Y-u.Cursor.Y)*by}
		l.zoom, l.manual = l.zoom*by, true
	}
}

// autoFrame fits the whole diagram into an area, if it is legible so or the user has asked for that. Otherwise it
// centres on the focus.
func (l *viewport) autoFrame(area ui.Rect, size, focus flow.Vec, outline bool) {
	// The diagram must not move away from under a click.
	hold := l.manual || l.pointedAt
	l.pointedAt = false
	if hold && !l.fitAsked {
		return
	}
	area = area.Inset(viewportMargin, viewportMargin)
	l.zoom = min(max(min(area.W/size.X, area.H/size.Y), minZoom), 1)
	if !l.fitAsked {
		l.zoom = max(l.zoom, legibleZoom)
		if outline {
			l.zoom = 1
		}
	}
	place := func(start, room, length, focus float64) float64 {
		if length <= room {
			return start + (room-length)/2
		}
		return start - min(max(focus-room/2, 0), length-room)
	}
	l.origin = flow.Vec{X: place(area.X, area.W, size.X*l.zoom, focus.X*l.zoom), Y: place(area.Y, area.H, size.Y*l.zoom, focus.Y*l.zoom)}
	l.fitAsked = false
	if outline {
		l.origin = flow.Vec{X: area.X, Y: min(l.origin.Y, area.Y)}
	}
}

// bringIntoView pans no further than it takes to have a part of the diagram inside an area, or else its top left corner.
func (l *viewport) bringIntoView(part, area ui.Rect) {
	r, room := l.rect(part), area.Inset(viewportMargin, viewportMargin)
	if area.Has(flow.Vec{X: r.X, Y: r.Y}) && area.Has(flow.Vec{X: r.X + r.W, Y: r.Y + r.H}) {
		return
	}
	l.origin.X += max(min(0, room.X+room.W-r.X-r.W), room.X-r.X)
	l.origin.Y += max(min(0, room.Y+room.H-r.Y-r.H), room.Y-r.Y)
}

func (l *viewport) point(p flow.Vec) flow.Vec {
	return flow.Vec{X: l.origin.X + p.X*l.zoom, Y: l.origin.Y + p.Y*l.zoom}
}

func (l *viewport) rect(r ui.Rect) ui.Rect {
	return ui.Rect{X: l.origin.X + r.X*l.zoom, Y: l.origin.Y + r.Y*l.zoom, W: r.W * l.zoom, H: r.H * l.zoom}
}
