package inspector

import (
	"cmp"
	"math"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// timelineHit is what the cursor is on, among the tracks.
type timelineHit struct {
	row  *timelineRow
	key  *timelineKey
	kind gripKind // what a drag would do with the key
}

const (
	arrowSize  = 8.0
	partIndent = 10.0
)

// drawCorner fills the area above the tracks' names.
func (t *timeline) drawCorner(corner ui.Rect) {
	u := &t.in.ui
	u.Rect(corner, ui.Panel)
	u.Label(corner.Bottom(markerRowHeight).Inset(margin, 0), "markers", ui.Faint)
	corner.Left(4)
	if t.root().editable() && u.ButtonLeft(&corner, "Add a track", false) {
		t.offerTracks(t.root())
	}
}

func (t *timeline) drawNames(area ui.Rect) {
	u := &t.in.ui
	u.Rect(area.Right(1), ui.Rule)
	u.List(area, &t.list, len(t.rows), trackHeight, func(i int, r ui.Rect) {
		row, s := t.rows[i], &t.selected
		part, inside := row.part, r.Inset(margin, 0)
		if u.Item(r, row.track != nil && row.track == s.track) || u.RightClicked(r) {
			t.choose(timelineSelection{part: part, track: row.track})
		}
		if part.editable() && u.RightClicked(r) {
			u.OpenMenu(t.rowMenu(row, max(part.inner(t.now), 0))...)
		}
		for range part.depth {
			u.Rect(ui.Rect{X: inside.Left(partIndent).X - 4, Y: r.Y, W: 2, H: r.H}, ui.Violet.Alpha(0.5))
		}
		if row.track == nil {
			t.drawOpenArrow(inside.Left(arrowSize+5), part.id)
			u.Label(inside, part.Spec.Name, ui.Violet)
			u.Tooltip(r, part.Spec.Name)
		} else if row.first {
			t.drawTrackName(row, inside)
		}
	})
}

func (t *timeline) drawTrackName(row *timelineRow, r ui.Rect) {
	u, ink := &t.in.ui, trackInk(row.track.Kind)
	r.W += margin / 2
	if row.part.editable() && t.in.smallButton(&r, "+", "Add a key at the playhead") {
		t.addKey(row.part, row.track, max(row.part.inner(t.now), 0))
	}
	if row.problem != "" {
		ink = ui.Red
	}
	u.Label(r, row.track.String(), ink)
	if row.problem != "" || u.Font.Width(row.track.String()) > r.W {
		u.Tooltip(r, cmp.Or(row.problem, row.track.String()))
	}
}

// drawOpenArrow draws the arrow that opens a sub-sequence in place, or closes it.
func (t *timeline) drawOpenArrow(area ui.Rect, id string) {
	u, centre := &t.in.ui, flow.Vec{X: area.X + arrowSize/2, Y: area.Centre().Y}
	tip, ink := flow.Vec{X: centre.X + arrowSize/2, Y: centre.Y}, ui.Violet
	if t.opened[id] {
		tip = flow.Vec{X: centre.X, Y: centre.Y + arrowSize/2}
	}
	if u.Over(area) {
		ink = ui.Bright
	}
	u.Head(centre, tip, arrowSize, ink)
	if u.Clicked(area) && !u.DoubleClicked(area) {
		t.toggleOpen(id)
	}
	t.overArrow = t.overArrow || u.Over(area)
}

func (t *timeline) toggleOpen(id string) { t.opened[id], t.script = !t.opened[id], nil }

// drawLanes draws the rows' keys, and takes the mouse's gestures on them.
func (t *timeline) drawLanes() {
	u := &t.in.ui
	u.Clip(t.lanes)
	t.findHit()
	first, last := max(t.rowAt(t.lanes.Y), 0), min(t.rowAt(t.lanes.Y+t.lanes.H), len(t.rows)-1)
	t.shadeOutside(t.lanes, math.Inf(-1), t.root().Length.Seconds+t.lengthOffset(t.root()))
	t.overArrow = false
	for i := first; i <= last; i++ {
		t.drawRow(i)
	}
	if len(t.rows) == 0 {
		t.drawEmpty()
	} else if below := t.rowArea(len(t.rows)); t.root().editable() && below.Y+below.H <= t.lanes.Y+t.lanes.H {
		u.Label(below.Inset(viewportMargin+margin, 0), "Double-click a track to add a key, and drag keys to move them. Right-click for more.", ui.Faint)
	}
	t.takeClicks()
	if t.draft == nil {
		return
	}
	if band, done := t.band.Select(u, t.lanes); done {
		t.selectBand(band)
	}
}

func (t *timeline) drawRow(i int) {
	u, row, r := &t.in.ui, t.rows[i], t.rowArea(i)
	if key := row.part.playing; key != nil {
		t.shadeOutside(r, key.start, key.end)
		u.Rect(ui.Rect{X: t.x(key.start), Y: r.Y, W: (key.end - key.start) * t.scale, H: r.H}.Intersect(r), ui.Violet.Alpha(0.06))
	}
	if i+1 == len(t.rows) || t.rows[i+1].track != row.track {
		u.Rect(ui.Rect{X: r.X, Y: r.Y + r.H - 1, W: r.W, H: 1}, ui.Rule.Alpha(0.5))
	}
	if row.track != nil {
		t.drawKeys(row, r)
		return
	}
	end := i + 1
	for end < len(t.rows) && t.rows[end].part.depth >= row.part.depth && (t.rows[end].track != nil || t.rows[end].part.depth > row.part.depth) {
		end++
	}
	t.drawMarkers(row.part, r, t.rowArea(end).Y)
}

// shadeOutside darkens the parts of an area that are before one time, and after another.
func (t *timeline) shadeOutside(area ui.Rect, from, to float64) {
	const shade ui.Ink = 0x00000058
	left, right := area, area
	t.in.ui.Rect(left.Left(t.x(from)-area.X), shade)
	t.in.ui.Rect(right.Right(area.X+area.W-t.x(to)), shade)
}

func (t *timeline) drawEmpty() {
	u := &t.in.ui
	u.Rect(t.lanes, ui.Backdrop)
	if !t.root().editable() {
		u.Centred(t.lanes, "This sequence has no tracks.", ui.Dim)
	} else if u.EmptyView(t.lanes, "This sequence has no tracks yet",
		"A track moves the camera or an actor, shows lines, plays sounds or runs steps. Dragging an actor in the picture adds one too.", "Add the first track") {
		t.offerTracks(t.root())
	}
}

// findHit finds the key under the cursor, and offers to drag it. The edges of a clip resize it.
func (t *timeline) findHit() {
	u := &t.in.ui
	t.hit = timelineHit{}
	i := t.rowAt(u.Cursor.Y)
	if !u.Over(t.lanes) || i < 0 || i >= len(t.rows) || t.drag.active != 0 {
		return
	}
	t.hit.row = t.rows[i]
	keys, at, reach := t.hit.row.keys, t.timeAt(u.Cursor.X), (keyRadius+2)/t.scale
	for _, key := range keys[firstEndingAfter(keys, at-reach):] {
		if key.start > at+reach {
			break
		}
		// Of keys at one time, the one that is drawn on top wins.
		if distance := max(key.start-at, at-key.end, 0); distance < reach || distance == reach && (t.hit.key == nil || !t.hit.key.lit) {
			t.hit.key, reach = key, distance
		}
	}
	key := t.hit.key
	if key == nil {
		return
	}
	grip := timelineGrip{kind: gripKeys, part: key.row.part, key: key, start: key.start, end: key.end}
	switch edge := min(keyRadius/t.scale, (key.end-key.start)/4); {
	case !key.Track.HasClips() || !grip.part.editable() || (key.end-key.start)*t.scale < 2*keyRadius && at < key.end:
	case at > key.end-edge:
		grip.kind, grip.start = gripClipEnd, key.end
	case at < key.start+edge:
		grip.kind = gripClipStart
	}
	t.hit.kind = grip.kind
	t.offer(t.lanes, grip)
	u.Tooltip(t.lanes, cmp.Or(key.problem, u.Join("at ", string(key.At.Written), ": ", key.label())))
}

func (t *timeline) takeClicks() {
	u, row, key := &t.in.ui, t.hit.row, t.hit.key
	right := u.RightClicked(t.lanes)
	if !right && !u.Clicked(t.lanes) || row != nil && row.track == nil { // a heading takes its own
		return
	}
	switch {
	case key != nil && right:
		t.grabKey(key)
	case key != nil:
		t.clickKey(key)
	case !u.Shift:
		t.chooseKeys()
	}
	double := u.DoubleClicked(t.lanes) && !u.Shift && !t.overArrow
	if row == nil {
		row = &timelineRow{part: t.root()}
	}
	switch part := row.part; {
	case key != nil && right:
		u.OpenMenu(t.keyMenu(key)...)
	case key != nil && double:
		t.enter(key)
	case !part.editable():
	case right:
		u.OpenMenu(t.rowMenu(row, t.cursorTime(part))...)
	case double && row.track != nil:
		t.addKey(part, row.track, t.cursorTime(part))
	case double:
		t.offerTracks(part)
	}
}

// enter shows what is inside a key: its sub-sequence, its steps or its ease. The playhead goes to any other.
func (t *timeline) enter(key *timelineKey) {
	switch {
	case key.opens != "":
		t.toggleOpen(key.opens)
		return
	case key.Track.Kind == "events" && key.Place != nil:
		t.showSteps(key)
		return
	case key.Track.HasCurve():
		t.ease.open = true
	}
	if t.previewing {
		t.in.scrubTo(key.start)
	}
}

// showSteps switches to the outline, at a key's first step.
func (t *timeline) showSteps(key *timelineKey) {
	place, v := key.Place, &t.in.scripts
	if len(place.Children) > 0 {
		place = place.Children[0]
	}
	if place.Script.Name != v.name {
		v.show(place.Script.Name, 0)
	}
	v.setOutline(true)
	t.in.selectPlace(place)
}
