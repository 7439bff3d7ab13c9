package inspector

import (
	"math"

	"github.com/stagecraft/stagecraft/internal/sequence"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// The least and the most seconds that can be in view.
const leastTimeSpan, mostTimeSpan = 0.1, 1e6

// extent returns until when there is something to see.
func (t *timeline) extent() float64 {
	root := t.root()
	extent := max(root.Length.Seconds, 1)
	if len(t.edges) > 0 {
		extent = max(extent, t.edges[len(t.edges)-1].at)
	}
	if len(root.markers) > 0 {
		extent = max(extent, root.markers[len(root.markers)-1].At.Seconds)
	}
	return extent
}

// frame brings some times into view, with room on both sides.
func (t *timeline) frame(from, to float64) {
	const left, right = viewportMargin, 3 * viewportMargin
	t.span = min(max((to-from)*t.lanes.W/max(t.lanes.W-left-right, 1), leastTimeSpan), mostTimeSpan)
	t.from = from - t.span*left/max(t.lanes.W, 1)
}

// navigate zooms and pans, and keeps a playhead that moves in view.
func (t *timeline) navigate(header, scrollbar ui.Rect) {
	u, fitAsked := &t.in.ui, &t.in.scripts.viewport.fitAsked
	// A view that has shown the whole sequence goes on doing so when that grows.
	outgrown := t.from <= 0 && t.from+t.span >= t.lastExtent && t.from+t.span < t.extent()
	if t.span == 0 || *fitAsked || outgrown {
		t.frame(0, t.extent())
	}
	*fitAsked, t.lastExtent = false, t.extent()
	width, area := max(t.lanes.W, 1), header
	area.H += t.lanes.H
	pan := u.Pan(area)
	if t.draft == nil {
		pan = plus(pan, u.Drag(area)) // there is nothing else to do with the left button
	}
	switch {
	case !u.Over(area):
	case u.Shift || u.WheelX != 0:
		pan.X += 40 * (u.Wheel + u.WheelX)
	case u.Wheel != 0:
		span := min(max(t.span*math.Pow(1.2, -u.Wheel), leastTimeSpan), mostTimeSpan)
		t.from, t.span = t.from+(t.span-span)*(u.Cursor.X-area.X)/width, span
	}
	if t.drag.Moving(u) || t.previewing && u.Held(header) { // a drag beyond the edge scrolls
		pan.X -= (u.Cursor.X - min(max(u.Cursor.X, area.X), area.X+area.W-viewportMargin)) / 4
	}
	t.from -= pan.X * t.span / width
	t.list.Scroll -= pan.Y
	t.followPlayhead()
	t.drawScrollbar(scrollbar)
	t.from, t.scale = min(max(t.from, -t.span*viewportMargin/width), mostTimeSpan), width/t.span
}

func (t *timeline) followPlayhead() {
	was := t.now
	t.now, _ = t.runTime()
	if t.previewing {
		t.now = t.in.playhead()
	}
	inView := func(seconds float64) bool { return seconds >= t.from && seconds <= t.from+t.span }
	if inView(was) && !inView(t.now) && !t.in.ui.Down {
		t.from = t.now - t.span/10
	}
}

// runTime returns where the sequence's run in the game stands, if it has one that plays.
func (t *timeline) runTime() (float64, bool) {
	head, running := sequence.Of(t.in.engine).Playhead(t.in.scripts.activity.id)
	return head.Time.Seconds(), running && !head.Queued
}

func (t *timeline) drawScrollbar(bar ui.Rect) {
	u := &t.in.ui
	u.Rect(bar, ui.Panel)
	total := max(t.extent()*1.1, t.span)
	if t.thumb.Moving(u) {
		t.from = min(t.thumb.Payload+t.thumb.Offset(u).X/bar.W*total, total-t.span)
	}
	if total == t.span || t.from <= 0 && t.span >= t.extent() {
		return
	}
	thumb := ui.Rect{Y: bar.Y + 2, W: max(bar.W*t.span/total, 16), H: bar.H - 4}
	thumb.X = bar.X + (bar.W-thumb.W)*min(max(t.from/(total-t.span), 0), 1)
	t.thumb.Offer(u, bar, t.from)
	u.Box(thumb, 2, ui.Faint, ui.Faint, 1)
}
