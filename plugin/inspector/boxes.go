package inspector

import (
	"cmp"
	"math"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/diagram"
	"github.com/stagecraft/stagecraft/internal/journal"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

func (in *Inspector) drawPicture(area ui.Rect, script *core.Script) {
	if in.showsGraph(script) {
		in.editGraph(area, script)
		return
	}
	u, v := &in.ui, &in.scripts
	if v.picture == nil {
		if in.editing != nil {
			in.learn(script) // which adds the steps that are switched off
		}
		v.picture = in.newPicture(script)
	}
	p := v.picture
	if len(p.Diagram.Nodes) == 0 {
		return
	}
	v.viewport.panAndZoom(u, area, 2.5)
	focus := ui.Rect(p.Layout.Nodes[p.nodeOf(cmp.Or(v.picked, in.drawnPlace(cmp.Or(v.activity.focus, v.activity.failure.Place))))])
	v.viewport.autoFrame(area, p.Size, focus.Centre(), p.outline)
	if u.Clicked(area) {
		in.selectPlace(nil)
	}
	if p.outline {
		in.drawBranches(area)
	}
	for i := range p.arrows.visible(&v.viewport, area) {
		in.drawArrow(i)
	}
	for i := range p.captions.visible(&v.viewport, area) {
		in.drawLabel(i)
	}
	for i := range p.boxes.visible(&v.viewport, area) {
		in.drawNode(p.Diagram.Nodes[i], v.viewport.rect(ui.Rect(p.Layout.Nodes[i])))
	}
	if p.outline && in.editing != nil {
		in.editSteps(area)
	}
	in.editMachine(area)
}

// drawBranches draws the lines of an outline: those to the steps in view, those that pass through the view to steps
// below it, and in amber those to the active steps.
func (in *Inspector) drawBranches(area ui.Rect) {
	v := &in.scripts
	var lowest *core.Place
	for i := range v.picture.boxes.visible(&v.viewport, area) {
		lowest = v.picture.Diagram.Nodes[i].Place
		in.drawBranch(lowest, ui.Rule, 1)
	}
	for place := lowest; place != nil; place = place.Parent {
		if n := len(place.Children); n > 0 {
			in.drawBranch(place.Children[n-1], ui.Rule, 1)
		}
	}
	for place := range v.activity.active {
		in.drawBranch(in.drawnPlace(place), ui.Amber, 2)
	}
	for place := range v.activity.waiting {
		in.drawBranch(in.drawnPlace(place), ui.Amber, 2)
	}
}

// drawBranch joins a step of an outline to what holds it.
func (in *Inspector) drawBranch(place *core.Place, ink ui.Ink, width float64) {
	u, v := &in.ui, &in.scripts
	if place == nil || place.Parent == nil {
		return
	}
	p := v.picture
	from, to := v.viewport.rect(ui.Rect(p.Layout.Nodes[p.index[place.Parent]])), v.viewport.rect(ui.Rect(p.Layout.Nodes[p.index[place]]))
	x, y, top := math.Round(from.X+indent/2*v.viewport.zoom), math.Round(to.Centre().Y), from.Y+from.H
	if y < u.Area().Y || top > u.Area().Y+u.Area().H {
		return
	}
	u.Rect(ui.Rect{X: x + 1 - width, Y: top, W: width, H: y - top}, ink)
	u.Rect(ui.Rect{X: x + 1 - width, Y: y - 1, W: to.X - x, H: width}, ink)
}

// arrowInk returns how an arrow is lit, and the tick in which it was last followed, or -1.
func (in *Inspector) arrowInk(edge diagram.Edge) (ink ui.Ink, tick int64) {
	a, nodes := &in.scripts.activity, in.scripts.picture.Diagram.Nodes
	place := in.livePlace(edge.Place)
	entry, followed := a.last[place]
	switch {
	case in.errorAt(edge.Place) != "":
		return ui.Red, -1
	case in.editing != nil && edge.Place != nil && edge.Place == in.editing.machine.pointed:
		return ui.Blue, -1
	case edge.Data:
		if pulled, ok := a.pulled[output{in.livePlace(nodes[edge.From].Place), edge.Pin}]; ok {
			return ui.Faint.Mix(ui.Violet, 0.4+in.glow(pulled.tick)), -1
		}
	case a.waiting[place] != nil:
		return ui.Amber, -1
	case place != nil && place == a.transition.Place && in.livePlace(nodes[edge.To].Place) == a.entered:
		return ui.Green, a.transition.Tick
	case followed && edge.Place.Kind == "wire":
		return ui.Dim.Mix(ui.Green, in.glow(entry.Tick)*2), entry.Tick
	}
	return ui.Faint, -1
}

func (in *Inspector) drawArrow(i int) {
	u, v := &in.ui, &in.scripts
	edge, points := v.picture.Edges[i], in.arrowPoints(i)
	ink, tick := in.arrowInk(edge)
	width, last := 1.4, len(points)-1
	if ink == ui.Green || ink == ui.Amber {
		width = 2.4
	}
	if !edge.Data {
		u.Line(width, ink, points...)
	}
	for at := 0; edge.Data && at < last; at += 2 {
		u.Line(width, ink, points[at], points[at+1])
	}
	u.Head(points[max(last-1, 0)], points[last], 8*v.viewport.zoom, ink)
	in.drawTravellingEvent(points, tick)
}

// drawTravellingEvent draws a dot on an arrow that was followed in a tick, or in none for -1. An event crosses a wire
// instantly, so the dot replays that over the next few ticks.
func (in *Inspector) drawTravellingEvent(points []flow.Vec, tick int64) {
	if travelled := 0.15 + 1.6*(1-in.glow(tick)); tick >= 0 && travelled < 1 {
		in.ui.Disc(points[int(travelled*float64(len(points)-1))], 4.5*in.scripts.viewport.zoom, ui.Green)
	}
}

func (in *Inspector) drawLabel(i int) {
	u, v := &in.ui, &in.scripts
	p, zoom := v.picture, v.viewport.zoom
	r := v.viewport.rect(ui.Rect(p.Labels[i]))
	if p.texts[i] == nil {
		return
	}
	ink, _ := in.arrowInk(p.Edges[i])
	if ink == ui.Faint {
		ink = ui.Dim
	}
	u.Rect(r, ui.Backdrop)
	in.selectable(p.Edges[i].Place, r)
	for _, line := range p.texts[i] {
		row := r.Top(lineHeight*zoom).Inset(4*zoom, 0)
		u.Zoomed(row.Inset(max(row.W-u.Font.Width(line)*zoom, 0)/2, 0), line, ink, zoom)
	}
}

func (in *Inspector) drawNode(node diagram.Node, r ui.Rect) {
	u, v := &in.ui, &in.scripts
	p, zoom, l := v.picture, v.viewport.zoom, in.styleOf(node.Place)
	if zoom < 0.3 {
		u.Rect(r, l.edge)
		return
	}
	if p.outline && l.note != "" {
		// A long step is cut short to leave room for its note.
		room := u.Area().X + u.Area().W - r.X - (u.Font.Width(l.note)+2*margin)*zoom
		r.W = min(r.W, max(room, stepWidth/2*zoom))
	} else if !p.outline && node.Place == p.Script.Place {
		l = in.styleOf(nil)
	}
	if node.Place != nil && node.Place.Spec != nil && node.Place.Spec.Common().Disabled {
		l.ink, l.note, l.noteInk = ui.Faint, "switched off", ui.Faint
	}
	radius := [...]float64{diagram.Box: 3, diagram.Rounded: 7, diagram.Terminal: 11, diagram.Query: 3}[node.Shape]
	if node.Shape == diagram.Query {
		l.edge = ui.Rule.Mix(ui.Violet, 0.6)
	}
	u.Box(r, radius*zoom, l.fill, l.edge, 1.2)
	in.selectable(node.Place, r)
	if p.outline {
		u.Zoomed(r.Inset(boxPadding*zoom, 0), node.Title, l.ink, zoom)
		x := r.X + r.W + margin*zoom
		u.Zoomed(ui.Rect{X: x, Y: r.Y, W: u.Area().X + u.Area().W - x - 4, H: r.H}, l.note, l.noteInk, zoom)
		return
	}
	rows := r.Inset(boxPadding*zoom, 4*zoom)
	row := func(text string, ink ui.Ink) float64 { return u.Zoomed(rows.Top(lineHeight*zoom), text, ink, zoom) }
	aside := rows
	aside.Left(row(node.Title, ui.Bright) + margin*zoom)
	aside.Left(aside.W - u.Font.Width(l.note)*zoom)
	u.Zoomed(aside.Top(lineHeight*zoom), l.note, l.noteInk, zoom)
	for _, text := range node.Lines {
		row(text, ui.Dim.Mix(l.ink, 0.5))
	}
	for _, name := range p.outputs[node.Place] {
		if pulled, ok := v.activity.pulled[output{in.livePlace(node.Place), name}]; ok {
			row(strings.TrimPrefix(u.Join(name, " = ", in.format(pulled.value)), "value "), ui.Violet)
		} else {
			row(u.Join(name, " not pulled yet"), ui.Faint)
		}
	}
	for _, variable := range p.data[node.Place] {
		if run := v.activity.run; run != nil {
			row(u.Join(variable.Name, " = ", in.format(*in.engine.Slot(in.engine.Threads.At(run.Root), variable))), ui.Blue)
		}
	}
}

// selectable lets a click in an area pick a place, and marks it if it is picked or has a breakpoint.
func (in *Inspector) selectable(place *core.Place, r ui.Rect) {
	u, v := &in.ui, &in.scripts
	place = in.drawnPlace(place)
	if place == nil {
		return
	}
	if u.Over(r) {
		v.viewport.pointedAt = true
	}
	if u.Clicked(r) {
		in.selectPlace(place)
		v.viewport.manual = true
	}
	if v.picked == place {
		u.Box(r.Inset(-2, -2), 6, 0, ui.Blue, 1.6)
	}
	if live := in.livePlace(place); live != nil && journal.Breaks(live) {
		u.Disc(flow.Vec{X: r.X, Y: r.Y + min(r.H/2, 12)}, 4.5, ui.Red)
	}
}
