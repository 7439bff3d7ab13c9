package inspector

import (
	"math"
	"sort"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/journal"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

const (
	keyRadius = 5.0
	// In a row that has less than crowdedGap for each key in view, keys with less room than that are drawn as strokes,
	// one in each strokeGap.
	crowdedGap, strokeGap = 16.0, 6.0
)

func trackInk(kind string) ui.Ink {
	switch kind {
	case "events":
		return ui.Green
	case "sequences":
		return ui.Violet
	case "property", "camera", "fade":
		return ui.Blue
	case "audio":
		return ui.Green.Mix(ui.Blue, 0.5)
	case "subtitles":
		return ui.Dim
	case "animation":
		return ui.Violet.Mix(ui.Red, 0.4)
	default:
		return ui.Amber.Mix(ui.Dim, 0.55)
	}
}

// firstEndingAfter returns the index of the first of a row's keys that ends at a time or later.
func firstEndingAfter(keys []*timelineKey, seconds float64) int {
	return sort.Search(len(keys), func(i int) bool { return keys[i].end >= seconds })
}

// drawKeys draws a row's keys, with the lit ones on top and where a drag has carried them.
func (t *timeline) drawKeys(row *timelineRow, r ui.Rect) {
	by := t.drag.offset(gripKeys) + t.drag.offset(gripMarker)
	if row.track.HasCurve() {
		t.drawCurves(row.keys, r, by)
	}
	copying := t.drag.active == gripKeys && t.in.ui.Ctrl
	if len(row.lit) < len(row.keys) || copying {
		t.drawSomeKeys(row.keys, r, 0, false, copying)
	}
	if len(row.lit) > 0 {
		t.in.ui.Clip(t.lanes) // so that they cover the others' labels
		t.drawSomeKeys(row.lit, r, by, true, true)
	}
}

// drawSomeKeys draws those of some keys that are in view. Its work is bounded by the row's width, whatever their number.
func (t *timeline) drawSomeKeys(keys []*timelineKey, r ui.Rect, by float64, asLit, withLit bool) {
	u, right := &t.in.ui, r.X+r.W
	first := max(firstEndingAfter(keys, t.from-by)-1, 0) // the key before the view may have its label in it
	crowded := float64(firstEndingAfter(keys, t.from+t.span-by)-first)*crowdedGap > r.W
	for i := first; i < len(keys) && t.x(keys[i].start+by) < right+keyRadius; i++ {
		key := keys[i]
		start, end, next := t.x(key.start+by), t.x(key.end+by), right+keyRadius
		if i+1 < len(keys) {
			next = t.x(keys[i+1].start + by)
		}
		switch {
		case crowded && next-start < crowdedGap:
			ink := trackInk(key.Track.Kind)
			if asLit {
				ink = ui.Bright
			}
			u.Rect(ui.Rect{X: math.Round(start) - 1, Y: r.Centre().Y - keyRadius, W: 3, H: 2 * keyRadius}, ink)
			i += max(firstEndingAfter(keys[i:], key.start+strokeGap/t.scale)-1, 0)
		case key.lit && !withLit:
		case key.Track.HasClips():
			if asLit {
				start, end = start+t.drag.offset(gripClipStart)*t.scale, end+t.drag.offset(gripClipEnd)*t.scale
			}
			t.drawClip(key, ui.Rect{X: start, Y: r.Y + 2, W: max(end-start, 4), H: r.H - 5}, asLit)
		default:
			t.drawPoint(key, flow.Vec{X: math.Round(start) + 0.5, Y: r.Centre().Y}, t.nextStart(key, next, by, asLit), asLit)
		}
	}
}

// nextStart returns where the label of a key must end, given where the next key that is drawn with it starts.
func (t *timeline) nextStart(key *timelineKey, next, by float64, asLit bool) float64 {
	others, offset := key.row.lit, t.drag.offset(gripKeys)+t.drag.offset(gripMarker)
	if asLit {
		others, offset = key.row.keys, 0
	}
	const justAfter = 1e-6
	if at := firstEndingAfter(others, key.start+by-offset+justAfter); at < len(others) && others[at] != key {
		return min(next, t.x(others[at].start+offset))
	}
	return next
}

// inks returns the colours of a key and of its edge.
func (t *timeline) inks(key *timelineKey, lit bool) (ink, edge ui.Ink) {
	ink = trackInk(key.Track.Kind)
	if a := &t.in.scripts.activity; a.active[key.live] || a.waiting[key.live] != nil {
		ink = ui.Amber
	}
	if key.problem != "" {
		ink = ui.Red
	}
	switch {
	case lit && t.selected.marker != "":
		return ink, ui.Violet.Mix(ui.Bright, 0.4)
	case lit:
		return ink, ui.Bright
	case key == t.hit.key:
		return ink, ink.Mix(ui.Bright, 0.6)
	}
	return ink, ink
}

// drawPoint draws a key that is a point in time: a diamond, or for a cut a square.
func (t *timeline) drawPoint(key *timelineKey, at flow.Vec, next float64, lit bool) {
	u := &t.in.ui
	ink, edge := t.inks(key, lit)
	x, y, size, text := at.X, at.Y, keyRadius, ui.Dim
	if lit {
		size, text, ink = size+1, ui.Bright, ink.Mix(edge, 0.45)
	}
	if key.Curve.Ease == "step" {
		u.Box(ui.Around(at, size-0.5), 0, ink, edge, 1)
	} else {
		u.Shape([]flow.Vec{{X: x - size, Y: y}, {X: x, Y: y - size}, {X: x + size, Y: y}, {X: x, Y: y + size}}, ink, edge, 1.3)
	}
	t.markBreakpoint(key, flow.Vec{X: x - size, Y: y - size})
	if room := next - x - 17; room > 6 {
		u.Label(ui.Rect{X: x + 9, Y: y - ui.Row/2, W: room, H: ui.Row}, key.label(), text)
	}
}

func (t *timeline) drawClip(key *timelineKey, whole ui.Rect, lit bool) {
	u := &t.in.ui
	ink, edge := t.inks(key, lit)
	box, fill, width := whole.Intersect(t.lanes.Inset(-margin, -trackHeight)), 0.22, 1.0
	if box.W == 0 {
		return
	}
	if lit {
		fill, width = 0.36, 1.6
	}
	u.Box(box, 3, ui.Panel.Mix(ink, fill), edge, width)
	if key.sound != nil {
		t.drawWaveform(key, whole, ink.Alpha(0.42))
	}
	if t.hit.key == key && t.hit.kind != gripKeys && t.drag.active == 0 {
		side := ui.Rect{X: whole.X, Y: box.Y, W: 3, H: box.H}
		if t.hit.kind == gripClipEnd {
			side.X += whole.W - side.W
		}
		u.Rect(side, ui.Bright)
	}
	t.markBreakpoint(key, flow.Vec{X: box.X, Y: box.Y + 2})
	inside := box.Intersect(t.lanes.Inset(0, -trackHeight)).Inset(5, 0)
	if key.opens != "" && inside.W > 2*arrowSize {
		t.drawOpenArrow(inside.Left(arrowSize+5), key.opens)
	}
	if inside.W > 6 {
		u.Label(inside, t.fittingLabel(key, inside.W), ui.Bright)
	}
}

// fittingLabel returns the label of a clip. Where that is too wide, it leaves out whose clip it is, or the first words of a
// dotted name.
func (t *timeline) fittingLabel(key *timelineKey, width float64) string {
	label, value := key.label(), string(key.Value)
	switch {
	case t.in.ui.Font.Width(label) <= width:
	case key.opens != "":
		return value[strings.LastIndexByte(value, '.')+1:]
	case key.Who != "":
		return value
	}
	return label
}

func (t *timeline) markBreakpoint(key *timelineKey, at flow.Vec) {
	if key.live != nil && journal.Breaks(key.live) {
		t.in.ui.Disc(at, 4, ui.Red)
	}
}
