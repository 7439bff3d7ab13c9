package inspector

import (
	"cmp"
	"math"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// drawCurves draws the way to each key. Numbers rise and fall with their values; any other change rises from the foot
// of the row to its top.
func (t *timeline) drawCurves(keys []*timelineKey, r ui.Rect, by float64) {
	const leastWidth = 12
	timeOf := func(key *timelineKey) float64 {
		if key.lit {
			return key.start + by
		}
		return key.start
	}
	for i := firstEndingAfter(keys, t.from); i < len(keys); i++ {
		key := keys[i]
		before := cmp.Or(key.before, key)
		if before.start > t.from+t.span {
			return
		}
		left, right := t.x(timeOf(before)), t.x(timeOf(key))
		switch from, to := before.level, key.level; {
		case right-left < leastWidth:
			i += max(firstEndingAfter(keys[i:], key.start+leastWidth/t.scale)-1, 0)
		case !math.IsNaN(to):
			t.drawCurve(key, left, right, from, to, r)
		case key.label() != before.label():
			t.drawCurve(key, left, right, 0, 1, r)
		}
	}
}

// drawCurve draws a key's ease, which leads from one level to another, and shades the area under it.
func (t *timeline) drawCurve(key *timelineKey, left, right, from, to float64, r ui.Rect) {
	const mostSteps = 32
	u, ink := &t.in.ui, ui.Backdrop.Mix(trackInk(key.Track.Kind), 0.4)
	foot, height := r.Y+r.H-2, r.H-4
	first, last := max(left, r.X), min(right, r.X+r.W)
	steps := min(math.Ceil((last-first)/4), mostSteps)
	if key.Curve.Ease == "" {
		steps = min(steps, 1)
	}
	t.points = t.points[:0]
	for step := 0.0; step <= steps && steps > 0; step++ {
		x := first + (last-first)*step/steps
		level := from + (to-from)*key.easing.At(min((x-left)/(right-left), 0.999))
		t.points = append(t.points, flow.Vec{X: x, Y: foot - height*min(max(level, 0), 1)})
	}
	for i := 1; i < len(t.points); i++ {
		a, b := t.points[i-1], t.points[i]
		u.Fill([]flow.Vec{a, b, {X: b.X, Y: foot}, {X: a.X, Y: foot}}, ink.Alpha(0.3))
	}
	u.Line(1, ink, t.points...)
}
