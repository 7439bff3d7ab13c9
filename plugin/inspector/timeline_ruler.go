package inspector

import (
	"math"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// The strips above and below the tracks.
const (
	loopStripHeight  = 9.0
	rulerHeight      = 19.0
	markerRowHeight  = 18.0
	timeHeaderHeight = loopStripHeight + rulerHeight + markerRowHeight
	scrollbarHeight  = 9.0
)

// labelStep returns how many seconds lie between the ruler's labels.
func (t *timeline) labelStep() float64 {
	const leastGap = 50
	step := math.Pow(10, math.Floor(math.Log10(leastGap/t.scale)))
	for _, factor := range [...]float64{2, 2.5, 2} {
		if step*t.scale < leastGap {
			step *= factor
		}
	}
	return step
}

// drawHeader draws the loop's strip, the ruler with its lines down the tracks, and the open sequence's markers.
func (t *timeline) drawHeader(header ui.Rect) {
	u, step := &t.in.ui, t.labelStep()
	u.Clip(ui.Rect{X: header.X, Y: header.Y, W: header.W, H: header.H + t.lanes.H})
	strip, ruler := header.Top(loopStripHeight), header.Top(rulerHeight)
	u.Rect(strip, ui.Raised)
	u.Rect(ruler, ui.Raised)
	u.Rect(header, ui.Panel)
	for n := max(math.Floor(t.from/step), 0); n*step < t.from+t.span; n++ {
		x := math.Round(t.x(n * step))
		u.Rect(ui.Rect{X: x, Y: ruler.Y + 3, W: 1, H: ruler.H - 3}, ui.Faint)
		u.Rect(ui.Rect{X: math.Round(t.x((n + 0.5) * step)), Y: ruler.Y + ruler.H - 4, W: 1, H: 4}, ui.Faint)
		u.Rect(ui.Rect{X: x, Y: t.lanes.Y, W: 1, H: t.lanes.H}, ui.Rule.Alpha(0.45))
		u.Label(ui.Rect{X: x + 4, Y: ruler.Y - 2, W: step*t.scale - 6, H: ruler.H}, u.Join(u.Decimal(n*step, 'g', 6), "s"), ui.Dim)
	}
	if t.previewing {
		t.drawLoop(strip)
		if u.Held(ruler) {
			t.in.scrubTo(t.snap(t.root(), t.timeAt(u.Cursor.X), snapToAll))
			t.now = t.in.playhead()
		}
	}
	if t.root().editable() && (u.RightClicked(strip) || u.RightClicked(ruler)) {
		u.OpenMenu(t.timeMenu(t.root(), t.cursorTime(t.root()))...)
	}
	if t.root().editable() && len(t.root().markers) == 0 {
		u.Tooltip(header, "Double-click to add a marker, which names a time that keys can follow.")
	}
	t.drawMarkers(t.root(), header, t.lanes.Y+t.lanes.H)
}

// drawLoop draws the range that the preview repeats, and lets it be dragged out, moved and resized.
func (t *timeline) drawLoop(strip ui.Rect) {
	const reach = 5
	u, root := &t.in.ui, t.root()
	groove := ui.Backdrop
	if u.Over(strip) {
		groove = groove.Mix(ui.Green, 0.2)
	}
	u.Box(strip.Inset(1, 1), 3, groove, ui.Rule, 1)
	u.Tooltip(strip, "Drag here to choose a range to loop. Double-click to clear it.")
	if u.PressedIn(strip) {
		at := t.snap(root, t.timeAt(u.Cursor.X), snapToAll)
		t.offer(strip, timelineGrip{kind: gripLoopEdge, part: root, start: at, end: at})
	}
	from, to, loops := t.in.loopRange()
	if !loops {
		return
	}
	bar := ui.Rect{X: t.x(from), Y: strip.Y, W: (to - from) * t.scale, H: strip.H}
	u.Box(bar.Inset(0, 1), 2, ui.Green.Mix(ui.Panel, 0.5), ui.Green, 1)
	u.Rect(ui.Rect{X: bar.X, Y: strip.Y + strip.H, W: bar.W, H: rulerHeight}, ui.Green.Alpha(0.12))
	u.Rect(ui.Rect{X: bar.X, Y: t.lanes.Y, W: bar.W, H: t.lanes.H}, ui.Green.Alpha(0.04))
	t.offer(bar, timelineGrip{kind: gripLoop, part: root, start: from, end: to})
	t.offer(ui.Rect{X: bar.X - reach, Y: bar.Y, W: 2 * reach, H: bar.H}, timelineGrip{kind: gripLoopEdge, part: root, start: from, end: to})
	t.offer(ui.Rect{X: bar.X + bar.W - reach, Y: bar.Y, W: 2 * reach, H: bar.H}, timelineGrip{kind: gripLoopEdge, part: root, start: to, end: from})
	if u.DoubleClicked(strip) {
		t.in.setLoopRange(0, 0)
	}
}

// drawPlayheads draws the playhead. While that is the preview's, a green line shows where the game's own run stands.
func (t *timeline) drawPlayheads(header ui.Rect) {
	u := &t.in.ui
	header.Top(loopStripHeight)
	area := ui.Rect{X: header.X, Y: header.Y, W: header.W, H: header.H + t.lanes.H}
	u.Clip(area)
	line := func(seconds, width float64, ink ui.Ink) {
		x := math.Round(t.x(seconds)) + 0.5
		u.Rect(ui.Rect{X: x - width/2, Y: area.Y, W: width, H: area.H}, ink)
	}
	run, running := t.runTime()
	if running && t.previewing && run != t.now {
		line(run, 1, ui.Green)
	}
	if running || t.previewing {
		x, y := math.Round(t.x(t.now))+0.5, area.Y
		line(t.now, 1, ui.Amber)
		u.Shape([]flow.Vec{{X: x - 4, Y: y}, {X: x + 4, Y: y}, {X: x + 4, Y: y + 10}, {X: x, Y: y + 15}, {X: x - 4, Y: y + 10}}, ui.Amber, ui.Amber, 1)
	}
	if t.drag.snapped {
		line(t.drag.snappedTo, 1, ui.Bright)
	}
}
