package inspector

import (
	"cmp"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/exact"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// easePane shows the ease of the selected key as a curve, whose two handles make it a bezier.
type easePane struct {
	open  bool
	drag  ui.Drag[int] // the index of a handle
	shown [2]flow.Vec  // where the handles were drawn
}

const (
	easePaneWidth = 190.0
	// easeOvershoot is how much of the way the plot has room for, below its start and above its end.
	easeOvershoot = 0.3
)

// handlesOf returns the handles of a key's bezier. For another ease they are those of a bezier that is close to it.
func handlesOf(key *timelineKey) [2]flow.Vec {
	switch h := key.Curve.Handles; {
	case len(h) == 4:
		return [2]flow.Vec{{X: h[0], Y: h[1]}, {X: h[2], Y: h[3]}}
	case key.Curve.Ease == "bezier":
		return [2]flow.Vec{{X: 0.25, Y: 0.1}, {X: 0.25, Y: 1}}
	case key.Curve.Ease == "step":
		return [2]flow.Vec{{X: 0.9}, {X: 1, Y: 0.1}}
	}
	// With its handles at a third and two thirds of the time, this bezier meets the ease at those times.
	a, b := 27*key.easing.At(1.0/3)-1, 27*key.easing.At(2.0/3)-8
	within := func(y float64) float64 { return min(max(y, -easeOvershoot), 1+easeOvershoot) }
	return [2]flow.Vec{{X: 1.0 / 3, Y: within((2*a - b) / 18)}, {X: 2.0 / 3, Y: within((2*b - a) / 18)}}
}

func (t *timeline) drawEasePane(pane ui.Rect) {
	u, key := &t.in.ui, t.selected.last()
	u.Rect(pane, ui.Panel)
	u.Rect(pane.Left(1), ui.Rule)
	if key == nil || !key.Track.HasCurve() || !key.row.part.editable() {
		pane = pane.Inset(margin, margin)
		u.Paragraph(&pane, "Click a key of a camera, fade or property track to shape the way to it here.", ui.Faint)
		return
	}
	if u.Button(pane.Top(barHeight).Inset(6, 0), cmp.Or(key.Curve.Ease, "linear"), false) {
		t.offerEases()
	}
	plot := pane.Inset(14, 6)
	plot = plot.Inset(0, plot.H*easeOvershoot/(1+2*easeOvershoot))
	if plot.W > 0 && plot.H > 0 {
		t.editEase(key, plot)
	}
}

// editEase draws an ease from the lower left corner of a plot to its upper right, and takes the drags of its handles.
func (t *timeline) editEase(key *timelineKey, plot ui.Rect) {
	const steps = 64
	u, e, handles := &t.in.ui, &t.ease, handlesOf(key)
	project := func(p flow.Vec) flow.Vec { return flow.Vec{X: plot.X + p.X*plot.W, Y: plot.Y + (1-p.Y)*plot.H} }
	start, end := project(flow.Vec{}), project(flow.Vec{X: 1, Y: 1})
	u.Box(plot, 0, ui.Backdrop, ui.Rule, 1)
	if before := key.before; before != nil && t.now > before.start && t.now < key.start {
		u.Rect(ui.Rect{X: plot.X + plot.W*(t.now-before.start)/(key.start-before.start), Y: plot.Y, W: 1, H: plot.H}, ui.Amber)
	}
	if e.drag.Moving(u) || e.drag.Dropped(u) {
		handle, by := &handles[e.drag.Payload], e.drag.Offset(u)
		handle.X, handle.Y = min(max(handle.X+by.X/plot.W, 0), 1), min(max(handle.Y-by.Y/plot.H, -1), 2)
		u.Line(2, ui.Blue, u.Curve(start, project(handles[0]), project(handles[1]), end)...)
	} else {
		t.points = t.points[:0]
		for i := 0.0; i <= steps; i++ {
			t.points = append(t.points, project(flow.Vec{X: i / steps, Y: key.easing.At(i / steps)}))
		}
		u.Line(2, ui.Blue, t.points...)
	}
	for i, from := range [...]flow.Vec{start, end} {
		shown := flow.Vec{X: handles[i].X, Y: min(max(handles[i].Y, -easeOvershoot), 1+easeOvershoot)}
		at, ink := project(shown), ui.Dim
		if u.Over(ui.Around(at, 8)) || e.drag.Moving(u) && e.drag.Payload == i {
			ink = ui.Bright
		}
		e.shown[i] = at
		u.Line(1, ink, from, at)
		u.Disc(at, 4, ink)
		e.drag.Offer(u, ui.Around(at, 8), i)
	}
	if e.drag.Dropped(u) {
		a, b := handles[0], handles[1]
		t.setCurve(cinematics.Curve{Ease: "bezier", Handles: []float64{exact.Round(a.X, 2), exact.Round(a.Y, 2), exact.Round(b.X, 2), exact.Round(b.Y, 2)}})
	}
}

// offerEases opens the palette of the eases that have names, for the selected keys.
func (t *timeline) offerEases() {
	details := map[string]string{
		"linear": "At an even speed.", "step": "Stay, and jump at the key. For a camera, a cut.", "spline": "A smooth path through the neighbouring keys.",
		"bezier": "A curve with two handles to drag.", "in_sine": "Start gently.", "out_sine": "End gently.", "in_out_sine": "Start and end gently.",
	}
	var choices []ui.Choice
	for _, ease := range cinematics.Eases() {
		choices = append(choices, ui.Choice{Label: ease, Detail: details[ease], Do: func() { t.setCurve(cinematics.Curve{Ease: ease}) }})
	}
	t.in.ui.OpenPalette("The ease of the way to the key", choices)
}

func (t *timeline) setCurve(curve cinematics.Curve) {
	if part, keys := t.selected.part, t.selected.editorKeys(); keys != nil {
		t.change("Change the ease", part, func(d *edit.Document) error { return part.SetCurve(d, keys, curve) })
	}
}
