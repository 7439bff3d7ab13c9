package inspector

import (
	"math"

	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// gripKind is what a drag on the timeline moves.
type gripKind uint8

const (
	gripKeys gripKind = iota + 1
	gripClipStart
	gripClipEnd
	gripMarker
	gripLength
	gripLoop
	gripLoopEdge // its end is the other edge, which stays
)

// timelineGrip is what a drag has taken hold of.
type timelineGrip struct {
	kind       gripKind
	part       *timelinePart
	key        *timelineKey
	marker     string
	start, end float64 // the time that is dragged, and the end of what starts there
	pressed    float64 // the time under the cursor when the button went down
}

// timelineDrag is a drag along the timeline. The text changes only when it is let go.
type timelineDrag struct {
	ui.Drag[timelineGrip]
	active           gripKind // 0 unless something is carried in this frame
	by               float64  // seconds
	least, most      float64  // the limits of by
	snapped          bool
	snappedTo        float64
	loopFrom, loopTo float64 // as they were before the drag
	note             string  // the time that will be written
}

// offset returns how far things of a kind are carried.
func (d *timelineDrag) offset(kind gripKind) float64 {
	if d.active != kind {
		return 0
	}
	return d.by
}

// offer lets a drag begin in an area.
func (t *timeline) offer(area ui.Rect, grip timelineGrip) {
	if grip.kind >= gripLoop || grip.part.editable() {
		grip.pressed = t.timeAt(t.in.ui.Cursor.X)
		t.drag.Offer(&t.in.ui, area, grip)
	}
}

// beginDrag selects what is dragged, and works out how far it can go.
func (t *timeline) beginDrag() {
	d, grip := &t.drag, &t.drag.Payload
	part, earliest := grip.part, grip.start
	d.most, d.note = math.Inf(1), ""
	d.loopFrom, d.loopTo, _ = t.in.loopRange()
	tick := part.Tick() / part.speed
	switch grip.kind {
	case gripKeys:
		t.grabKey(grip.key)
	case gripMarker:
		t.choose(timelineSelection{part: part, marker: grip.marker})
	case gripClipStart:
		t.chooseKeys(grip.key)
		earliest, d.most = grip.start-grip.key.EarliestStart()/part.speed, grip.key.end-grip.start-tick
	case gripClipEnd:
		t.chooseKeys(grip.key)
		earliest, d.most = part.origin+grip.start-grip.key.start-tick, grip.key.limit-grip.start
	case gripLength:
		earliest = grip.start - max(part.LastStart()/part.speed, tick)
	}
	if grip.kind == gripKeys || grip.kind == gripMarker {
		for _, key := range part.keys {
			if key.lit {
				earliest = min(earliest, key.start)
			}
		}
		for name := range t.selected.following {
			earliest = min(earliest, part.outer(part.marker(name).At.Seconds))
		}
	}
	d.least = part.origin - earliest
}

// updateDrag works out how far the cursor has carried what it holds.
func (t *timeline) updateDrag() {
	u, d, grip := &t.in.ui, &t.drag, &t.drag.Payload
	d.active, d.snapped = 0, false
	if d.Cancelled(u) && grip.kind >= gripLoop {
		t.in.setLoopRange(d.loopFrom, d.loopTo)
	}
	if grip.kind == 0 || !d.Moving(u) && !d.Dropped(u) {
		return
	}
	if d.Began(u) {
		t.beginDrag()
	}
	d.active = grip.kind
	by := t.timeAt(u.Cursor.X) - grip.pressed
	start, startSnaps := t.nearestTarget(grip.start+by, snapToUnmoved)
	end, endSnaps := t.nearestTarget(grip.end+by, snapToUnmoved)
	switch movesEnd := grip.kind == gripKeys || grip.kind == gripLoop; {
	case movesEnd && endSnaps && (!startSnaps || math.Abs(end-grip.end-by) < math.Abs(start-grip.start-by)):
		by, d.snapped, d.snappedTo = end-grip.end, true, end
	case startSnaps:
		by, d.snapped, d.snappedTo = start-grip.start, true, start
	default:
		by = t.roundTime(grip.part, grip.start+by) - grip.start
	}
	by = max(min(by, d.most), d.least)
	if by != d.by || d.note == "" {
		d.by = by
		d.note = t.dragNote()
	}
	u.Explain(d.note)
	switch grip.kind {
	case gripLoop:
		t.in.setLoopRange(grip.start+by, grip.end+by)
	case gripLoopEdge:
		t.in.setLoopRange(grip.start+by, grip.end)
	}
}

// dragNote returns the time that is dragged, as it would be written.
func (t *timeline) dragNote() string {
	grip, by := &t.drag.Payload, t.drag.by
	part, to := grip.part, grip.part.inner(grip.start+by)
	switch grip.kind {
	case gripKeys, gripClipStart:
		return part.Moved(grip.key.At, to)
	case gripClipEnd:
		return "for " + part.Spell(to-grip.key.At.Seconds)
	case gripMarker:
		return part.Moved(part.marker(grip.marker).At, to)
	case gripLength:
		return part.Moved(part.Length, to)
	}
	return part.Spell(to)
}

// finishDrag writes what has been let go. With Ctrl held, keys are copied there.
func (t *timeline) finishDrag() {
	u, grip, by := &t.in.ui, t.drag.Payload, t.drag.by
	if t.drag.active == 0 || !t.drag.Dropped(u) || math.Abs(by) < 1e-6 {
		return
	}
	part, key, to := grip.part, grip.key, grip.part.inner(grip.start+by)
	switch grip.kind {
	case gripKeys:
		if u.Ctrl {
			t.duplicateKeys(by * part.speed)
		} else {
			t.moveKeys(by * part.speed)
		}
	case gripClipStart, gripClipEnd:
		start, end := part.inner(key.start+t.drag.offset(gripClipStart)), part.inner(key.end+t.drag.offset(gripClipEnd))
		t.change("Resize the clip", part, func(d *edit.Document) error { return part.ResizeClip(d, key.Key, start, end, part.inner(key.end)) })
	case gripMarker:
		// It is refused if it would leave a clip whose `for` follows it with less than no time.
		result, err := t.in.editing.UnlessMistaken(t.prepare(part, func(d *edit.Document) error { return part.MoveMarker(d, part.marker(grip.marker), to) }))
		t.in.applyEdit("Move the marker", result, err)
	case gripLength:
		t.change("Change the length", part, func(d *edit.Document) error { return part.SetLength(d, to) })
	}
}
