package inspector

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/editor"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// overviewView shows which script starts, signals or unlocks which, in the place of one script.
type overviewView struct {
	open     bool
	of       *draft // what it was made from
	overview *editor.Overview
	picture  *picture
	viewport viewport
	points   []flow.Vec
	pointed  int // the node that the cursor was on in the last frame, or -1
}

func (in *Inspector) drawOverview(page ui.Rect) {
	u, v := &in.ui, &in.editing.overview
	if v.of != in.editing.draft {
		v.of, v.overview, v.pointed = in.editing.draft, editor.NewOverview(in.editing.Project.Index), -1
		v.picture = &picture{Diagram: &v.overview.Diagram}
		v.picture.arrange(u.Font)
		for _, box := range v.picture.Layout.Nodes {
			v.picture.boxes.add(ui.Rect(box))
		}
	}
	bar := page.Top(barHeight)
	u.Rect(bar, ui.Panel)
	u.Rect(bar.Bottom(1), ui.Rule)
	bar = bar.Inset(margin, 0)
	if u.ButtonRight(&bar, "Back", false) {
		v.open = false
	}
	if u.ButtonRight(&bar, "Fit", false) {
		v.viewport.fit()
	}
	u.Write(&bar, "Which script starts, signals or unlocks which.", ui.Bright)
	u.Label(bar, "Click one to open it.", ui.Dim)

	u.Clip(page)
	v.viewport.panAndZoom(u, page, 2.5)
	v.viewport.autoFrame(page, v.picture.Size, flow.Vec{}, false)
	in.drawOverviewArrows(page)
	v.pointed = -1
	for i := range v.picture.boxes.visible(&v.viewport, page) {
		in.drawOverviewNode(i)
	}
	u.Clip(in.screen)
}

// drawOverviewArrows draws the arrows and their labels, those of the node under the cursor lit.
func (in *Inspector) drawOverviewArrows(page ui.Rect) {
	u, v := &in.ui, &in.editing.overview
	p := v.picture
	inkOf := func(edge int, unlit ui.Ink) ui.Ink {
		if p.Edges[edge].From == v.pointed || p.Edges[edge].To == v.pointed {
			return ui.Blue
		}
		return unlit
	}
	for i := range p.arrows.visible(&v.viewport, page) {
		v.points = v.points[:0]
		for _, point := range p.curves[i] {
			v.points = append(v.points, v.viewport.point(point))
		}
		u.Arrow(1.4, inkOf(i, ui.Faint), v.points...)
	}
	for i := range p.captions.visible(&v.viewport, page) {
		r := v.viewport.rect(ui.Rect(p.Labels[i]))
		u.Rect(r, ui.Backdrop)
		v.write(u, r.Inset(4*v.viewport.zoom, 0), p.texts[i], inkOf(i, ui.Dim))
	}
}

func (v *overviewView) write(u *ui.UI, area ui.Rect, lines []string, ink ui.Ink) {
	const leastZoom = 0.3 // at which text can be made out
	for _, line := range lines {
		if v.viewport.zoom >= leastZoom {
			u.Zoomed(area.Top(lineHeight*v.viewport.zoom), line, ink, v.viewport.zoom)
		}
	}
}

func (in *Inspector) drawOverviewNode(i int) {
	u, v := &in.ui, &in.editing.overview
	node, zoom := &v.picture.Diagram.Nodes[i], v.viewport.zoom
	r, fill, edge, radius := v.viewport.rect(ui.Rect(v.picture.Layout.Nodes[i])), ui.Panel, ui.Rule, 11.0
	if node.Place != nil {
		edge, radius = kindInk(node.Place.Script.Kind), 4
		if in.isRunning(node.Place.Script) {
			fill = ui.Raised.Mix(edge, 0.15)
		}
	}
	if u.Over(r) {
		v.pointed, edge = i, ui.Bright
	}
	u.Box(r, radius*zoom, fill, edge, 1.2)
	rows := r.Inset(boxPadding*zoom, 4*zoom)
	v.write(u, rows.Top(lineHeight*zoom), []string{node.Title}, ui.Bright)
	v.write(u, rows, node.Lines, ui.Dim)
	if u.Clicked(r) {
		in.goToName(v.overview.Names[i])
	}
}
