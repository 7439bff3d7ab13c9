package host

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
	"github.com/stagecraft/stagecraft/internal/sense"
	"github.com/stagecraft/stagecraft/physics"
)

// Catalog holds what entities share: texts and outlines, each once and by handle, and what their templates declare.
// It only grows.
type Catalog struct {
	texts       []string
	textHandles map[string]Text
	outlines    []flow.Shape
	figures     []*sense.Figure // by outline
	outlineKeys map[string]Outline

	engine      *core.Engine
	makesBodies bool

	// What follows is worked out from one program.
	program      *core.Program
	declarations []*declaration // by template
	tags         []int32        // by text: 1 + the index of that tag
}

// declaration is what a template gives an entity.
type declaration struct {
	parts    Parts
	bodiless Parts // for an entity that lacks the declared body: its shape still enters volumes
	placed   bool  // whether it has a place at all
	pose     sense.Pose
	shape    Shape

	// These are made when they are first needed.
	figures    [2]*sense.Figure // by side
	bodyPieces []physics.Piece
}

func (c *Catalog) start(engine *core.Engine, makesBodies bool) {
	*c = Catalog{
		texts: []string{""}, textHandles: map[string]Text{"": 0},
		outlines: make([]flow.Shape, 1), figures: make([]*sense.Figure, 1), outlineKeys: map[string]Outline{},
		engine: engine, makesBodies: makesBodies,
	}
}

// Text returns the handle of a string.
func (c *Catalog) Text(s string) Text {
	handle, ok := c.textHandles[s]
	if !ok {
		handle = Text(len(c.texts))
		c.texts, c.textHandles[s] = append(c.texts, s), handle
	}
	return handle
}

// TextOf returns the string that a handle stands for.
func (c *Catalog) TextOf(handle Text) string { return dense.Get(c.texts, handle) }

// Shape returns a shape as Parts hold it.
func (c *Catalog) Shape(s flow.Shape) Shape {
	if len(s.Polygon) == 0 && len(s.Segment) == 0 {
		return Shape{Size: s.Box, Radius: s.Circle + s.Radius}
	}
	key := binary.AppendUvarint(nil, uint64(len(s.Polygon)))
	for _, p := range slices.Concat(s.Polygon, s.Segment, []flow.Vec{{X: s.Radius}}) {
		key = binary.LittleEndian.AppendUint64(key, math.Float64bits(p.X))
		key = binary.LittleEndian.AppendUint64(key, math.Float64bits(p.Y))
	}
	handle, ok := c.outlineKeys[string(key)]
	if !ok {
		handle = Outline(len(c.outlines))
		s.Polygon, s.Segment = slices.Clone(s.Polygon), slices.Clone(s.Segment)
		figure := new(sense.Figure)
		figure.SetShape(s)
		c.outlines, c.figures, c.outlineKeys[string(key)] = append(c.outlines, s), append(c.figures, figure), handle
	}
	return Shape{Outline: handle}
}

// ShapeOf undoes Shape.
func (c *Catalog) ShapeOf(s Shape) flow.Shape {
	switch {
	case s.Outline != 0:
		return dense.Get(c.outlines, s.Outline)
	case s.Size == flow.Vec{}:
		return flow.Shape{Circle: s.Radius}
	default:
		return flow.Shape{Box: s.Size, Radius: s.Radius}
	}
}

// figure returns the figure of a shape: an outline's, which is shared, or else own, after setting it.
func (c *Catalog) figure(s Shape, own *sense.Figure) *sense.Figure {
	if s.Outline == 0 {
		own.SetBox(sense.Vec(s.Size), s.Radius)
		return own
	}
	if shared := dense.Get(c.figures, s.Outline); shared != nil {
		return shared
	}
	own.SetBox(sense.Vec{}, 0)
	return own
}

func (c *Catalog) followProgram() {
	if c.program != c.engine.Program {
		c.program, c.declarations, c.tags = c.engine.Program, nil, nil
	}
}

// tag returns the program's index of a tag, if anything has ever mentioned it.
func (c *Catalog) tag(text Text) (index int32, ok bool) {
	c.followProgram()
	if known := dense.Get(c.tags, text); known != 0 {
		return known - 1, true
	}
	index, ok = c.program.Tags.Index(c.TextOf(text))
	if ok {
		*dense.At(&c.tags, text) = index + 1
	}
	return index, ok
}

func (c *Catalog) declared(template int32) *declaration {
	c.followProgram()
	known := dense.At(&c.declarations, template)
	if *known == nil {
		*known = c.declare(c.program.Templates[template])
	}
	return *known
}

func (c *Catalog) declare(t *core.Template) *declaration {
	spec := &t.Spec
	d := &declaration{pose: radians(t.Pose())}
	if spec.Shape != nil {
		d.shape = c.Shape(*spec.Shape)
	}
	if v := spec.Volume; v != nil {
		d.parts.HasVolume, d.parts.Volume = true, Volume{Shape: c.Shape(v.Shape), Tag: c.Text(v.Tag)}
	}
	if i := spec.Interactable; i != nil {
		d.parts.HasInteractable, d.parts.Interactable = true, Interactable{Range: i.Range, Prompt: c.Text(i.Prompt)}
	}
	d.bodiless = d.parts
	if spec.Shape != nil && (spec.Body == nil || spec.Body.Kind != flow.Static) {
		d.bodiless.HasActor, d.bodiless.Actor.Shape = true, d.shape
	}
	if spec.Body == nil || !c.makesBodies {
		d.parts = d.bodiless
	}
	d.placed = spec.At != nil || spec.Rotation != nil || spec.Shape != nil || spec.Body != nil || d.parts != Parts{}
	return d
}

// pieces returns the declared shape as a body takes it.
func (d *declaration) pieces(c *Catalog) []physics.Piece {
	if d.bodyPieces == nil {
		d.bodyPieces = c.figure(d.shape, new(sense.Figure)).BodyPieces()
	}
	return d.bodyPieces
}

// sharedFigure returns the figure that all of a template's entities have on one side, or nil for another shape.
func (d *declaration) sharedFigure(c *Catalog, side sense.Side, shape Shape) *sense.Figure {
	if declared := [...]Shape{sense.Actor: d.shape, sense.Volume: d.parts.Volume.Shape}; shape != declared[side] {
		return nil
	}
	if d.figures[side] == nil {
		d.figures[side] = c.figure(shape, new(sense.Figure))
	}
	return d.figures[side]
}
