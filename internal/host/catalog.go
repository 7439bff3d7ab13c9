package host

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// catalog holds what components cannot: texts and outlines, each once, by handle. It only grows.
type catalog struct {
	texts       []string
	textHandles map[string]components.Text
	outlines    []flow.Shape
	figures     []*sense.Figure
	outlineKeys map[string]components.Outline

	// What follows is worked out from one program.
	program *core.Program
	kits    []*kit  // by template
	tags    []int32 // by text: 1 + the index of that tag
}

// kit is what a template gives an entity.
type kit struct {
	parts    Parts
	bodiless Parts // for an entity that lacks the declared body: its shape still enters volumes
	pose     sense.Pose
	shape    components.Shape
	figures  [2]*sense.Figure // by side, from when they are first needed
	spatial  bool
}

func (c *catalog) openCatalog() {
	c.texts, c.textHandles = []string{""}, map[string]components.Text{"": 0}
	c.outlines, c.figures, c.outlineKeys = make([]flow.Shape, 1), make([]*sense.Figure, 1), map[string]components.Outline{}
}

// Text returns the handle of a string.
func (c *catalog) Text(s string) components.Text {
	handle, ok := c.textHandles[s]
	if !ok {
		handle = components.Text(len(c.texts))
		c.texts, c.textHandles[s] = append(c.texts, s), handle
	}
	return handle
}

// String returns the string that a handle stands for.
func (c *catalog) String(handle components.Text) string { return dense.Get(c.texts, handle) }

// Shape returns a shape as components hold it.
func (c *catalog) Shape(s flow.Shape) components.Shape {
	if len(s.Polygon) == 0 && len(s.Segment) == 0 {
		return components.Shape{Size: s.Box, Radius: s.Circle + s.Radius}
	}
	key := binary.AppendUvarint(nil, uint64(len(s.Polygon)))
	for _, p := range slices.Concat(s.Polygon, s.Segment, []flow.Vec{{X: s.Radius}}) {
		key = binary.LittleEndian.AppendUint64(key, math.Float64bits(p.X))
		key = binary.LittleEndian.AppendUint64(key, math.Float64bits(p.Y))
	}
	handle, ok := c.outlineKeys[string(key)]
	if !ok {
		handle = components.Outline(len(c.outlines))
		s.Polygon, s.Segment = slices.Clone(s.Polygon), slices.Clone(s.Segment)
		figure := new(sense.Figure)
		figure.SetShape(s)
		c.outlines, c.figures, c.outlineKeys[string(key)] = append(c.outlines, s), append(c.figures, figure), handle
	}
	return components.Shape{Outline: handle}
}

// Describe undoes Shape.
func (c *catalog) Describe(s components.Shape) flow.Shape {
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
func (c *catalog) figure(s components.Shape, own *sense.Figure) *sense.Figure {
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

func (h *Host) followProgram() {
	if h.program != h.Engine.Program {
		h.program, h.kits, h.tags = h.Engine.Program, nil, nil
	}
}

// tag returns the program's index of a tag, if anything has ever mentioned it.
func (h *Host) tag(text components.Text) (index int32, ok bool) {
	if known := dense.Get(h.tags, text); known != 0 {
		return known - 1, true
	}
	if index, ok = h.Engine.Program.Tags.Index(h.String(text)); ok {
		*dense.At(&h.tags, text) = index + 1
	}
	return index, ok
}

func (h *Host) kit(template int32) *kit {
	if int(template) < len(h.kits) && h.kits[template] != nil && h.program == h.Engine.Program {
		return h.kits[template]
	}
	return h.newKit(template)
}

func (h *Host) newKit(template int32) *kit {
	h.followProgram()
	t := h.program.Templates[template]
	spec := &t.Spec
	k := &kit{pose: radians(t.Pose())}
	if spec.Shape != nil {
		k.shape = h.Shape(*spec.Shape)
	}
	if v := spec.Volume; v != nil {
		k.parts.HasVolume, k.parts.Volume = true, components.Volume{Shape: h.Shape(v.Shape), Tag: h.Text(v.Tag)}
	}
	if i := spec.Interactable; i != nil {
		k.parts.HasInteractable, k.parts.Interactable = true, components.Interactable{Range: i.Range, Prompt: h.Text(i.Prompt)}
	}
	k.bodiless = k.parts
	if spec.Shape != nil && (spec.Body == nil || spec.Body.Kind != flow.Static) {
		k.bodiless.HasActor, k.bodiless.Actor.Shape = true, k.shape
	}
	if spec.Body == nil || h.space == nil {
		k.parts = k.bodiless
	}
	k.spatial = spec.At != nil || spec.Rotation != nil || spec.Shape != nil || spec.Body != nil || k.parts != Parts{}
	*dense.At(&h.kits, template) = k
	return k
}
