package inspector

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/diagram"
	"github.com/stagecraft/stagecraft/internal/sequence"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// timeline is a sequence's tracks, with their keys in the order of time.
type timeline struct {
	rows    []sequence.Row
	markers []sequence.Marker
	ends    [][]float64            // by row and key, the latest end up to that key
	texts   map[*core.Place]string // of the keys that have been shown
	length  float64                // seconds
}

const trackHeight = 26.0

func (in *Inspector) newTimeline(script *core.Script) *timeline {
	t := &timeline{rows: sequence.Of(in.engine).Rows(script), length: 0.1, texts: map[*core.Place]string{}}
	t.markers = sequence.Of(in.engine).Markers(script)
	for _, marker := range t.markers {
		t.length = max(t.length, marker.At.Seconds())
	}
	for _, row := range t.rows {
		slices.SortStableFunc(row.Keys, func(a, b sequence.RowKey) int { return cmp.Compare(a.At, b.At) })
		ends, latest := make([]float64, len(row.Keys)), 0.0
		for i, key := range row.Keys {
			latest = max(latest, key.End.Seconds())
			ends[i] = latest
		}
		t.ends, t.length = append(t.ends, ends), max(t.length, latest)
	}
	return t
}

// text returns what a key does, without its time, which the ruler shows.
func (t *timeline) text(key sequence.RowKey) string {
	text, known := t.texts[key.Place]
	if !known {
		text = strings.TrimSpace(strings.TrimPrefix(diagram.KeyText(key.Place), key.Written))
		t.texts[key.Place] = text
	}
	return text
}

func (in *Inspector) drawTimeline(area ui.Rect, script *core.Script) {
	u, v := &in.ui, &in.scripts
	if v.timeline == nil {
		v.timeline = in.newTimeline(script)
	}
	t, l, whole := v.timeline, &v.viewport, area
	head, playing := sequence.Of(in.engine).Playhead(v.activity.id)
	t.length = max(t.length, head.Length.Seconds())
	names := area.Left(min(170, area.W/4))
	ruler := area.Top(ui.Row + 2)
	names.Top(ruler.H)

	// Only time is zoomed; the tracks keep their height.
	top := l.origin.Y + u.Drag(area).Y
	l.panAndZoom(u, area, maxZoom)
	if !l.manual || l.fitAsked {
		*l, top = viewport{origin: flow.Vec{X: area.X + viewportMargin}, zoom: 1}, area.Y
	}
	l.origin.Y = min(max(top, area.Y+area.H-float64(len(t.rows))*trackHeight), area.Y)
	second := max(area.W-3*viewportMargin, 1) / t.length * l.zoom
	if u.Clicked(area) {
		in.selectPlace(nil)
	}
	track := func(i int, in ui.Rect) ui.Rect {
		return ui.Rect{X: in.X, Y: math.Round(l.origin.Y + float64(i)*trackHeight), W: in.W, H: trackHeight}
	}
	u.Clip(names)
	u.Rect(names, ui.Panel)
	first := int((area.Y - l.origin.Y) / trackHeight)
	end := min(first+int(area.H/trackHeight)+2, len(t.rows))
	for i := first; i < end; i++ {
		place := t.rows[i].Place
		u.Label(track(i, names).Inset(margin, 0), cmp.Or(place.Text, place.Kind), trackInk(place.Kind))
	}
	u.Clip(ui.Rect{X: area.X, Y: whole.Y, W: area.W, H: whole.H})
	in.drawRuler(ruler, area.H, second)
	in.drawMarkers(t.markers, area, second)
	u.Clip(area)
	for i := first; i < end; i++ {
		in.drawTrack(t.rows[i], t.ends[i], track(i, area), second)
	}
	u.Clip(ui.Rect{X: area.X, Y: whole.Y, W: area.W, H: whole.H})
	if playing && !head.Queued {
		x := math.Round(l.origin.X + head.Time.Seconds()*second)
		u.Rect(ui.Rect{X: x - 1, Y: ruler.Y + ruler.H, W: 2, H: area.H}, ui.Amber)
		u.Head(flow.Vec{X: x, Y: ruler.Y}, flow.Vec{X: x, Y: ruler.Y + ruler.H + 3}, 12, ui.Amber)
	}
}

func (in *Inspector) drawRuler(ruler ui.Rect, depth, second float64) {
	u, origin := &in.ui, in.scripts.viewport.origin.X
	u.Rect(ruler, ui.Raised)
	const leastGap = 55
	step := math.Pow(10, math.Floor(math.Log10(leastGap/second)))
	for _, factor := range [...]float64{2, 2.5, 2} {
		if step*second < leastGap {
			step *= factor
		}
	}
	for n := max(math.Floor((ruler.X-origin)/second/step), 0); origin+n*step*second < ruler.X+ruler.W; n++ {
		x := math.Round(origin + n*step*second)
		u.Rect(ui.Rect{X: x, Y: ruler.Y, W: 1, H: ruler.H + depth}, ui.Rule.Alpha(0.6))
		u.Label(ui.Rect{X: x + 4, Y: ruler.Y, W: leastGap, H: ruler.H}, u.Join(u.Decimal(n*step, 'g', 6), "s"), ui.Dim)
	}
}

// drawMarkers draws a line down the tracks at each marker, with its name at the foot.
func (in *Inspector) drawMarkers(markers []sequence.Marker, area ui.Rect, second float64) {
	const mostWidth = 120
	u, origin := &in.ui, in.scripts.viewport.origin.X
	for i, marker := range markers {
		x, width := math.Round(origin+marker.At.Seconds()*second), float64(mostWidth)
		if i+1 < len(markers) {
			width = min(width, (markers[i+1].At-marker.At).Seconds()*second)
		}
		u.Rect(ui.Rect{X: x, Y: area.Y, W: 1, H: area.H}, ui.Violet)
		u.Label(ui.Rect{X: x + 4, Y: area.Y + area.H - ui.Row, W: width - 4, H: ui.Row}, marker.Name, ui.Violet)
	}
}

func trackInk(kind string) ui.Ink {
	switch kind {
	case "events":
		return ui.Green
	case "sequences":
		return ui.Violet
	case "property", "camera", "fade":
		return ui.Blue
	default:
		return ui.Dim
	}
}

func (in *Inspector) drawTrack(row sequence.Row, ends []float64, r ui.Rect, second float64) {
	u, origin := &in.ui, in.scripts.viewport.origin.X
	u.Rect(ui.Rect{X: r.X, Y: r.Y + r.H - 1, W: r.W, H: 1}, ui.Rule.Alpha(0.5))
	// To bound the work, keys that end left of the view or within a pixel of the last one drawn are skipped.
	from := r.X - stepWidth
	for i := 0; i < len(row.Keys); i++ {
		passed, _ := slices.BinarySearch(ends[i:], (from-origin)/second)
		i += passed
		if i == len(row.Keys) {
			return
		}
		key := row.Keys[i]
		x, end, next := origin+key.At.Seconds()*second, origin+key.End.Seconds()*second, r.X+r.W
		if x > next {
			return
		}
		if end < from {
			continue
		}
		from = max(from, x+1)
		if i+1 < len(row.Keys) {
			next = origin + row.Keys[i+1].At.Seconds()*second
		}
		ink, a := trackInk(row.Place.Kind), &in.scripts.activity
		if a.active[key.Place] || a.waiting[key.Place] != nil {
			ink = ui.Amber
		}
		text := in.scripts.timeline.text(key)
		box := ui.Rect{X: x, Y: r.Y + 3, W: end - x, H: r.H - 7}
		if key.End > key.At {
			u.Box(box, 3, ui.Panel.Mix(ink, 0.25), ink, 1)
			u.Label(ui.Rect{X: max(x, r.X) + 5, Y: box.Y, W: min(end, max(next, x)) - max(x, r.X) - 8, H: box.H}, text, ui.Bright)
		} else {
			y := box.Centre().Y
			box = around(flow.Vec{X: x, Y: y}, 7)
			u.Shape([]flow.Vec{{X: x - 5, Y: y}, {X: x, Y: y - 5}, {X: x + 5, Y: y}, {X: x, Y: y + 5}}, ink, ink, 1)
			u.Label(ui.Rect{X: x + 9, Y: box.Y, W: next - x - 16, H: box.H}, text, ui.Dim)
		}
		in.selectable(key.Place, box)
	}
}
