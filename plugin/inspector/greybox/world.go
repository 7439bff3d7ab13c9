package greybox

import (
	"cmp"
	"math"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/sense"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

const (
	floorInk ui.Ink = 0x2b2f36ff
	gridInk  ui.Ink = 0x343942ff
	wallInk  ui.Ink = 0x6b7280ff
	solidInk ui.Ink = 0xb89b72ff // of one that has a name and is no line, such as a gate

	markerSize = 5.0 // of an entity that has no shape
	maxLabels  = 150
)

// thing is an entity that is in view.
type thing struct {
	*core.Entity
	pose   core.Pose
	static bool
	bounds ui.Rect // of what has been drawn of it
}

func (s *Scene) project(p flow.Vec) flow.Vec {
	x, y := s.camera.Apply(p.X, p.Y)
	return flow.Vec{X: x, Y: y}
}

func (s *Scene) zoom() float64 { return s.camera.Element(0, 0) }

// drawWorld draws the floor, the volumes, the solids, what stands or moves among them, and the names.
func (s *Scene) drawWorld(area ui.Rect) {
	s.drawFloor(area)
	s.findThings(area)
	for i := range s.things {
		if volume, _ := s.parts.Shown().Host.Outline(s.things[i].ID, sense.Volume); volume != nil {
			s.drawFigure(&s.things[i], volume, ui.Blue.Alpha(0.1), ui.Blue.Alpha(0.55))
		}
	}
	for _, static := range [...]bool{true, false} {
		for i := range s.things {
			if s.things[i].static == static {
				s.drawThing(&s.things[i])
			}
		}
	}
	if j := s.jump; j.ticksLeft > 0 {
		s.canvas.Arrow(1.5, ui.Green.Alpha(0.7*float64(j.ticksLeft)/jumpTicks), s.project(j.from), s.project(j.to))
	}
	s.labels = s.labels[:0]
	for _, named := range [...]bool{true, false} { // names have the first claim to room
		for i := range s.things {
			if (s.things[i].Name != "") == named {
				s.drawLabel(&s.things[i], area)
			}
		}
	}
}

// drawFloor draws a grid, by which the eye sees that the camera moves. Its cells are a power of two wide.
func (s *Scene) drawFloor(area ui.Rect) {
	c, origin := &s.canvas, s.project(flow.Vec{})
	c.Rect(area, floorInk)
	cell := math.Exp2(math.Ceil(math.Log2(40/s.zoom()))) * s.zoom()
	for x := math.Mod(origin.X, cell); x < area.W; x += cell {
		c.Rect(ui.Rect{X: x, W: 1, H: area.H}, gridInk)
	}
	for y := math.Mod(origin.Y, cell); y < area.H; y += cell {
		c.Rect(ui.Rect{Y: y, W: area.W, H: 1}, gridInk)
	}
}

// findThings lists the entities that have a place, and reach into an area.
func (s *Scene) findThings(area ui.Rect) {
	e, host := s.parts.Shown().Engine, s.parts.Shown().Host
	s.things = s.things[:0]
	for entity := range e.Entities.All() {
		if entity.ID == 0 || host.Placement(entity.ID).Parts == nil {
			continue
		}
		t := thing{Entity: entity, pose: host.Pose(entity.ID)}
		if body := e.TemplateOf(entity).Spec.Body; body != nil {
			t.static = body.Kind == flow.Static
		}
		volume, _ := host.Outline(entity.ID, sense.Volume)
		radius := max(volume.Radius(), s.shapeOf(entity.ID).Radius())*s.zoom() + markerSize
		if ui.Around(s.project(t.pose.At), radius).Meets(area) {
			s.things = append(s.things, t)
		}
	}
}

// shapeOf returns an entity's outline, which lasts until the next call, or nil.
func (s *Scene) shapeOf(id flow.EntityID) *sense.Figure {
	if actor, _ := s.parts.Shown().Host.Outline(id, sense.Actor); actor != nil {
		return actor
	}
	switch solid := s.parts.Shown().Host.SolidOf(id); {
	case solid.Pieces != nil:
		s.figure.SetPieces(solid.Pieces)
	case solid.Shape.Circle > 0 || solid.Shape.Box != flow.Vec{} || solid.Shape.Polygon != nil || solid.Shape.Segment != nil:
		s.figure.SetShape(solid.Shape)
	default:
		return nil
	}
	return &s.figure
}

// drawThing draws an entity's shape, or a marker if it has neither that nor a volume.
func (s *Scene) drawThing(t *thing) {
	ink := ui.Amber
	switch {
	case t.ID == s.player:
		ink = ui.Green
	case s.parts.Shown().Host.Range(t.ID) > 0:
		ink = ui.Violet
	case t.static && (t.Name == "" || s.isLine(t)):
		ink = wallInk
	case t.static:
		ink = solidInk
	}
	at, shape := s.project(t.pose.At), s.shapeOf(t.ID)
	switch {
	case shape != nil && ink == wallInk:
		s.drawFigure(t, shape, ink, ink)
	case shape != nil:
		s.drawFigure(t, shape, floorInk.Mix(ink, 0.55), ink)
		if t.pose.Rotation != 0 && !t.static {
			sin, cos := math.Sincos(t.pose.Rotation * math.Pi / 180)
			length := min(t.bounds.W, t.bounds.H) / 2
			s.canvas.Line(1.5, ink, at, flow.Vec{X: at.X + cos*length, Y: at.Y + sin*length})
		}
	case t.bounds == ui.Rect{} || ink == ui.Violet:
		if ink == ui.Amber {
			ink = ui.Dim
		}
		s.corners = append(s.corners[:0],
			flow.Vec{X: at.X, Y: at.Y - markerSize}, flow.Vec{X: at.X + markerSize, Y: at.Y},
			flow.Vec{X: at.X, Y: at.Y + markerSize}, flow.Vec{X: at.X - markerSize, Y: at.Y})
		s.drawOutline(t, s.corners, floorInk.Mix(ink, 0.55), ink)
		t.bounds = ui.Around(at, markerSize)
	}
}

func (s *Scene) isLine(t *thing) bool {
	shape := s.parts.Shown().Engine.TemplateOf(t.Entity).Spec.Shape
	return shape != nil && shape.Segment != nil
}

func (s *Scene) drawFigure(t *thing, figure *sense.Figure, fill, edge ui.Ink) {
	sin, cos := math.Sincos(t.pose.Rotation * math.Pi / 180)
	t.bounds = ui.Rect{}
	for corners, radius := range figure.Pieces {
		s.corners = s.corners[:0]
		for _, corner := range corners {
			s.corners = append(s.corners, s.project(flow.Vec(corner.Rotate(sense.Vec{X: cos, Y: sin}).Add(sense.Vec(t.pose.At)))))
		}
		radius = max(radius*s.zoom(), 0)
		if len(corners) < 3 {
			radius = max(radius, 1) // a line with no thickness still shows
		}
		if bounds := ui.Bounds(s.corners).Inset(-radius, -radius); bounds.Meets(s.canvas.Area()) {
			s.drawOutline(t, s.canvas.Grow(s.corners, radius), fill, edge)
			t.bounds = bounds
		}
	}
}

// drawOutline draws a convex part of a thing. Of one that is switched off only a faint edge shows.
func (s *Scene) drawOutline(t *thing, points []flow.Vec, fill, edge ui.Ink) {
	if t.Flags&core.EntityDisabled != 0 {
		fill, edge = 0, ui.Faint.Alpha(0.5)
	}
	s.canvas.Shape(points, fill, edge, 1.5)
}

// drawLabel writes an entity's name or prefab under it, with the animation that a sequence gives it, if there is room.
func (s *Scene) drawLabel(t *thing, area ui.Rect) {
	c, host := &s.canvas, s.parts.Shown().Host
	label, ink := t.Name, ui.Dim
	if parts := host.Placement(t.ID).Parts; s.Inspected && label != "" && (!t.static && s.shapeOf(t.ID) != nil || parts.HasVolume || parts.HasInteractable) {
		label = ""
	} else if label == "" && t.ID == s.player {
		label = "the player"
	} else if label == "" && (!t.static || parts.HasInteractable) {
		label, ink = host.Prefab(t.ID), ui.Faint
	}
	if t.Flags&core.EntityDisabled != 0 {
		ink = ui.Faint
	}
	if clip, animated := s.stage.Frame().ClipOf(t.ID); animated {
		r := ui.Rect{X: t.bounds.X + t.bounds.W + 4, Y: t.bounds.Centre().Y - 8, W: area.W, H: 16}
		c.Label(r, cmp.Or(clip.Name, "animation"), ui.Amber)
	}
	if label == "" || t.bounds == (ui.Rect{}) || len(s.labels) == maxLabels {
		return
	}
	width := c.Font.Width(label) + 8
	r := ui.Rect{X: t.bounds.Centre().X - width/2, Y: t.bounds.Y + t.bounds.H + 3, W: width, H: 16}
	if slices.ContainsFunc(s.labels, r.Meets) {
		r.Y = t.bounds.Y - r.H - 3
	}
	if !slices.ContainsFunc(s.labels, r.Meets) {
		s.labels = append(s.labels, r)
		c.Rect(r, floorInk.Alpha(0.8))
		c.Centred(r, label, ink)
	}
}
