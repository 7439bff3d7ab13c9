package inspector

import (
	"math"
	"strconv"
	"strings"

	"cmp"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/diagram"
	"github.com/stagecraft/stagecraft/internal/director"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
	"slices"
)

// timeline is a sequence's tracks, with their keys in the order of time.
type timeline struct {
	rows   []director.Row
	length float64 // seconds
}

const trackHeight = 26.0

func (in *Inspector) newTimeline(script *core.Script) *timeline {
	t := &timeline{rows: director.Of(in.e).Rows(script), length: 0.1}
	for _, row := range t.rows {
		slices.SortStableFunc(row.Keys, func(a, b director.RowKey) int { return cmp.Compare(a.At, b.At) })
		for _, key := range row.Keys {
			t.length = max(t.length, key.End.Seconds())
		}
	}
	return t
}

func (in *Inspector) drawTimeline(area ui.Rect, script *core.Script) {
	u, v := &in.ui, &in.scripts
	if v.timeline == nil {
		v.timeline, v.lens = in.newTimeline(script), lens{}
	}
	t, l, whole := v.timeline, &v.lens, area
	head, playing := director.Of(in.e).Playhead(v.activity.id)
	t.length = max(t.length, head.Length.Seconds())
	names := area.Left(min(170, area.W/4))
	ruler := area.Top(ui.Row + 2)
	names.Top(ruler.H)

	// Only time is zoomed; the tracks keep their height.
	top := l.origin.Y + u.Drag(area).Y
	if l.steer(u, area, mostZoom); !l.held || l.fitting {
		*l, top = lens{origin: flow.Vec{X: area.X + lensMargin}, zoom: 1}, area.Y
	}
	l.origin.Y = min(max(top, area.Y+area.H-float64(len(t.rows))*trackHeight), area.Y)
	second := max(area.W-3*lensMargin, 1) / t.length * l.zoom
	if u.Clicked(area) {
		v.picked = nil
	}
	track := func(i int, in ui.Rect) ui.Rect {
		return ui.Rect{X: in.X, Y: math.Round(l.origin.Y + float64(i)*trackHeight), W: in.W, H: trackHeight}
	}
	u.Clip(names)
	u.Rect(names, ui.Panel)
	for i, row := range t.rows {
		u.Label(track(i, names).Inset(margin, 0), cmp.Or(row.Place.Text, row.Place.Kind), trackInk(row.Place.Kind))
	}
	u.Clip(ui.Rect{X: area.X, Y: whole.Y, W: area.W, H: whole.H})
	in.drawRuler(ruler, area.H, second)
	u.Clip(area)
	for i, row := range t.rows {
		if r := track(i, area); r.Meets(area) {
			in.drawTrack(row, r, second)
		}
	}
	if u.Clip(ui.Rect{X: area.X, Y: whole.Y, W: area.W, H: whole.H}); playing && !head.Queued {
		x := math.Round(l.origin.X + head.Time.Seconds()*second)
		u.Rect(ui.Rect{X: x - 1, Y: ruler.Y + ruler.H, W: 2, H: area.H}, ui.Amber)
		u.Head(flow.Vec{X: x, Y: ruler.Y}, flow.Vec{X: x, Y: ruler.Y + ruler.H + 3}, 12, ui.Amber)
	}
}

func (in *Inspector) drawRuler(ruler ui.Rect, depth, second float64) {
	u, origin := &in.ui, in.scripts.lens.origin.X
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
		u.Label(ui.Rect{X: x + 4, Y: ruler.Y, W: leastGap, H: ruler.H}, strconv.FormatFloat(n*step, 'g', 6, 64)+"s", ui.Dim)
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

func (in *Inspector) drawTrack(row director.Row, r ui.Rect, second float64) {
	u, origin := &in.ui, in.scripts.lens.origin.X
	u.Rect(ui.Rect{X: r.X, Y: r.Y + r.H - 1, W: r.W, H: 1}, ui.Rule.Alpha(0.5))
	drawn := math.Inf(-1)
	for i, key := range row.Keys {
		x, end, next := origin+key.At.Seconds()*second, origin+key.End.Seconds()*second, r.X+r.W
		if end < r.X-stepWidth || x > next || end-drawn < 1 && key.End == key.At {
			continue
		}
		if drawn = x; i+1 < len(row.Keys) {
			next = origin + row.Keys[i+1].At.Seconds()*second
		}
		ink, a := trackInk(row.Place.Kind), &in.scripts.activity
		if a.active[key.Place] || a.waiting[key.Place] != nil {
			ink = ui.Amber
		}
		// A key's text starts with its time, which the ruler shows.
		_, text, _ := strings.Cut(diagram.KeyText(key.Place), " ")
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
		in.offer(key.Place, box)
	}
}
