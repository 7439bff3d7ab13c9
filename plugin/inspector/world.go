package inspector

import (
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/sense"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// worldView is what is drawn over the game's own picture.
type worldView struct {
	canvas  ui.Canvas
	camera  ebiten.GeoM
	area    ui.Rect // the part of the screen that the panels leave free
	targets []target
	labels  []ui.Rect
	corners []flow.Vec
	culling culling
	sketch  sketch
	hidden  [len(layers{})]bool
}

// target is where a click picks an entity.
type target struct {
	id   flow.EntityID
	area ui.Rect
}

// The things that the overlay shows.
const (
	layerVolumes = iota
	layerActors
	layerRanges
	layerContacts
	layerNames
)

type layers [layerNames + 1]string

// The overlay draws at most this many shapes and names. More would not fit on a screen.
const (
	maxTargets = 1500
	maxLabels  = 60
)

func (w *worldView) project(p flow.Vec) flow.Vec {
	x, y := w.camera.Apply(p.X, p.Y)
	return flow.Vec{X: x / w.canvas.Scale, Y: y / w.canvas.Scale}
}

func (w *worldView) zoom() float64 {
	m := &w.camera
	return math.Sqrt(math.Abs(m.Element(0, 0)*m.Element(1, 1)-m.Element(0, 1)*m.Element(1, 0))) / w.canvas.Scale
}

// scene returns the state and the poses of the moment that is shown.
func (in *Inspector) scene() (*core.State, core.World) {
	if in.past != nil {
		return &in.past.state, &in.past.world
	}
	shown := in.shownParts()
	return &shown.Engine.State, shown.Host
}

// drawOverlay draws the overlay, and notes what can be clicked.
func (in *Inspector) drawOverlay() {
	w := &in.world
	w.canvas.Clear(w.area)
	w.targets, w.labels = w.targets[:0], w.labels[:0]
	if w.area.W == 0 || in.preview.playing { // a sequence that plays is seen as the player will see it
		w.culling.key = cullingKey{}
		return
	}
	state, world := in.scene()
	at := func(index int32) flow.Vec { return w.project(world.Pose(state.Entities.At(index).ID).At) }
	near := in.nearby()
	for layer, side := range [...]sense.Side{layerVolumes: sense.Volume, layerActors: sense.Actor} {
		for _, id := range near {
			if !w.hidden[layer] && state.Entity(id) != nil {
				in.drawShape(id, side, at)
			}
		}
	}
	for _, id := range near {
		if entity, reach := state.Entity(id), in.shownParts().Host.Range(id); entity != nil && reach > 0 && !w.hidden[layerRanges] {
			in.drawRange(entity, at(core.Index(id)), reach*w.zoom())
		}
	}
	shaped := w.targets
	for _, id := range near {
		// An entity without a position is reported at the origin, and gets no dot.
		entity, p := state.Entity(id), world.Pose(id).At
		if entity != nil && (p != flow.Vec{} || in.shownParts().Engine.TemplateOf(entity).Spec.At != nil) && w.addTarget(id, ui.Around(w.project(p), 7)) {
			w.canvas.Rect(ui.Around(w.project(p), 1.5), ui.Bright)
		}
	}
	if !w.hidden[layerContacts] {
		in.drawContacts(at)
	}
	in.drawNames(shaped)
	w.drawSketch()
}

// addTarget makes an area pick an entity when it is clicked. It reports false if the area is not to be drawn.
func (w *worldView) addTarget(id flow.EntityID, area ui.Rect) bool {
	if len(w.targets) == maxTargets || !area.Meets(w.area) {
		return false
	}
	w.targets = append(w.targets, target{id, area})
	return true
}

func (in *Inspector) drawShape(id flow.EntityID, side sense.Side, at func(index int32) flow.Vec) {
	w, c, ink, fill := &in.world, &in.world.canvas, ui.Amber, 0.1
	state, world := in.scene()
	figure, pose := in.shownParts().Host.Outline(id, side)
	if figure == nil || len(w.targets) == maxTargets {
		return
	}
	if in.past != nil {
		then := world.Pose(id)
		pose = sense.Pose{At: sense.Vec(then.At), Angle: then.Rotation * math.Pi / 180}
	}
	occupied := side == sense.Volume && state.Inside.First(core.Right, core.Index(id)) != 0
	switch {
	case state.Entity(id).Flags&core.EntityDisabled != 0:
		ink = ui.Faint
	case occupied:
		ink, fill = ui.Green, 0.2
	case side == sense.Volume:
		ink = ui.Blue
	}
	sin, cos := math.Sincos(pose.Angle)
	drawn := false
	for corners, radius := range figure.Pieces {
		w.corners = w.corners[:0]
		for _, corner := range corners {
			w.corners = append(w.corners, w.project(flow.Vec(corner.Rotate(sense.Vec{X: cos, Y: sin}).Add(pose.At))))
		}
		radius *= w.zoom()
		if w.addTarget(id, ui.Bounds(w.corners).Inset(-radius, -radius)) {
			c.Shape(c.Grow(w.corners, radius), ink.Alpha(fill), ink, 1.5)
			drawn = true
		}
	}
	if !drawn || !occupied {
		return
	}
	for _, actor := range state.Inside.From(core.Right, core.Index(id)) {
		if p := at(actor); w.addTarget(state.Entities.At(actor).ID, ui.Around(p, 3)) {
			c.Line(1, ui.Green, w.project(flow.Vec(pose.At)), p)
			c.Disc(p, 3, ui.Green)
		}
	}
}

func (in *Inspector) drawRange(entity *core.Entity, at flow.Vec, radius float64) {
	w, ink := &in.world, ui.Violet
	if entity.Flags&core.EntityDisabled != 0 {
		ink = ui.Faint
	}
	if w.addTarget(entity.ID, ui.Around(at, radius)) {
		w.canvas.Shape(w.canvas.Grow([]flow.Vec{at}, radius), ink.Alpha(0.07), ink, 1)
	}
}

// drawContacts draws each point of contact with its normal. Where only the pair is known, as in the past, it joins
// the two with a line.
func (in *Inspector) drawContacts(at func(index int32) flow.Vec) {
	w, c, left := &in.world, &in.world.canvas, maxTargets
	mark := func(p, towards flow.Vec) {
		if w.area.Has(p) && left > 0 {
			left--
			c.Line(1.5, ui.Red, p, towards)
			c.Disc(p, 3, ui.Red)
		}
	}
	join := func(a, b int32) {
		from, to := at(a), at(b)
		mark(from, to)
		mark(to, from)
	}
	if in.past == nil {
		for _, contact := range in.shownParts().Host.Contacts() {
			// A game that reports its own contacts need not say where they are.
			if contact.Point == (flow.Vec{}) && contact.Normal == (flow.Vec{}) {
				if in.shownParts().Engine.Entity(contact.A) != nil && in.shownParts().Engine.Entity(contact.B) != nil {
					join(core.Index(contact.A), core.Index(contact.B))
				}
				continue
			}
			tip := sense.Vec(contact.Point).Add(sense.Vec(contact.Normal).Mult(14 / w.zoom()))
			mark(w.project(contact.Point), w.project(flow.Vec(tip)))
		}
		return
	}
	for older := range in.past.state.Entities.Last() + 1 {
		for _, younger := range in.past.state.Touching.From(core.Left, older) {
			join(older, younger)
		}
	}
}

// drawNames labels the followed entity and the one under the cursor, and then named shapes where there is room.
func (in *Inspector) drawNames(shaped []target) {
	w := &in.world
	state, world := in.scene()
	w.canvas.Clip(w.area)
	var hovered flow.EntityID
	if w.area.Has(in.ui.Cursor) {
		hovered = in.pick(in.ui.Cursor)
	}
	for _, id := range [...]flow.EntityID{in.followed, hovered} {
		if state.Entity(id) != nil {
			at := w.project(world.Pose(id).At)
			w.canvas.Shape(w.canvas.Grow([]flow.Vec{at}, 9), 0, ui.Bright, 2)
			in.drawName(id, at, ui.Bright)
		}
	}
	for _, t := range shaped {
		if !w.hidden[layerNames] && len(w.labels) < maxLabels && state.Entity(t.id).Name != "" {
			in.drawName(t.id, w.project(world.Pose(t.id).At), ui.Dim)
		}
	}
}

func (in *Inspector) drawName(id flow.EntityID, at flow.Vec, ink ui.Ink) {
	w, text := &in.world, in.label(id)
	state, _ := in.scene()
	count := 0
	for _, actor := range state.Inside.From(core.Right, core.Index(id)) {
		ink = ui.Green
		if count == 3 {
			text = w.canvas.Join(text, ", …")
			break
		}
		text = w.canvas.Join(text, [...]string{" holds ", ", "}[min(count, 1)], in.label(state.Entities.At(actor).ID))
		count++
	}
	width := w.canvas.Font.Width(text) + 10
	r := ui.Rect{X: max(min(at.X-width/2, w.area.X+w.area.W-width), w.area.X), Y: at.Y + 11, W: width, H: 17}
	if w.area.Has(at) && !slices.ContainsFunc(w.labels, r.Meets) {
		w.labels = append(w.labels, r)
		w.canvas.Rect(r, ui.Backdrop.Alpha(0.8))
		w.canvas.Centred(r, text, ink)
	}
}

// pick returns the entity with the smallest target under a point, or 0.
func (in *Inspector) pick(at flow.Vec) (id flow.EntityID) {
	least := math.Inf(1)
	for _, t := range in.world.targets {
		centre := t.area.Centre()
		if size := t.area.W + t.area.H + math.Hypot(centre.X-at.X, centre.Y-at.Y); t.area.Has(at) && size < least {
			id, least = t.id, size
		}
	}
	return id
}
