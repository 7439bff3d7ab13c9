package level

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/wording"
)

func (im *importer) entity(c *candidate, k *kind) flow.Entity {
	e := flow.Entity{
		Name: c.name, Key: c.ID, Prefab: k.prefab, At: &c.At, Object: c.Object, Tags: slices.Clip(c.Tags),
		Source: &flow.Source{Key: c.name, KeyPos: c.Pos, Pos: c.Pos},
	}
	if c.Rotation != 0 {
		e.Rotation = &c.Rotation
	}
	if k.prefab == "" {
		e.Body, e.Interactable = k.body, k.interactable
	}
	im.outline(&e, c, k)
	e.Variables = slices.Grow(e.Variables, len(c.Properties))
	for i := range c.Properties {
		if p := &c.Properties[i]; (!c.owner.ldtk || !isName(*p)) && !im.setting(&e, k, p) {
			im.flatten("", c.Properties[i:i+1], func(name string, p *flow.Property) {
				e.Variables = append(e.Variables, im.variable(c, name, p))
			})
		}
	}
	im.refuseClashes(e.Variables)
	if c.parallax && (k.shape != nil || k.body != nil || k.volume != nil || k.interactable != nil) {
		im.fail(flow.CodeUnsupported, c.Pos, "parallax is not supported on the layer %s: this %s would not be where it is drawn", wording.Quote(c.Layer), wording.Quote(c.Class))
	}
	return e
}

// outline gives the object's shape to the entity's body or else to its volume. What the designer has drawn
// replaces a prefab's shape; the mere box of a picture only stands in for one that is missing.
func (im *importer) outline(e *flow.Entity, c *candidate, k *kind) {
	// A volume without an outline takes the prefab's shape, which it shares only with a body.
	solid := k.body != nil || k.shape != nil && (k.volume == nil || !isEmpty(k.volume.Shape))
	var shape flow.Shape
	switch {
	case k.shape != nil:
		shape = *k.shape
	case !solid && k.volume != nil:
		shape = k.volume.Shape
	case !solid:
		return
	}
	switch {
	case !isEmpty(c.Shape) && (c.drawn || isEmpty(shape)):
		shape, e.Rotation = c.Shape, &c.Rotation
	case isEmpty(shape):
		im.fail(flow.CodeBadValue, c.Pos, "an object of the class %s needs a size, and this %s has none", wording.Quote(c.Class), c.Kind)
	case c.FlipX || c.FlipY:
		shape.Polygon, shape.Segment = mirror(shape.Polygon, c.Object), mirror(shape.Segment, c.Object)
	default:
		return
	}
	if solid {
		e.Shape = &shape
	}
	if !solid || k.volume != nil && isEmpty(k.volume.Shape) {
		e.Volume = &flow.Volume{Shape: shape, Tag: k.volume.Tag}
	}
}

func isEmpty(s flow.Shape) bool {
	return s.Circle == 0 && s.Box == flow.Vec{} && len(s.Polygon) == 0 && len(s.Segment) == 0
}

func mirror(points []flow.Vec, o *flow.Object) []flow.Vec {
	points = slices.Clone(points)
	for i := range points {
		if o.FlipX {
			points[i].X = -points[i].X
		}
		if o.FlipY {
			points[i].Y = -points[i].Y
		}
	}
	return points
}

// setting applies a property that sets a part of the entity. It returns false for one that is a variable.
func (im *importer) setting(e *flow.Entity, k *kind, p *flow.Property) bool {
	switch key := strings.ToLower(p.Name); {
	case key == "tags":
		e.Tags = append(e.Tags, im.words(e, key, p, func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) })...)
	case key == "scripts":
		e.Scripts = append(e.Scripts, im.words(e, key, p, func(r rune) bool { return r == ',' || r == ';' || r == '\n' })...)
	case key == "enabled":
		if v, ok := im.convert(p, flow.TypeBool); ok {
			*own(&e.Enabled, new(bool)) = v.Bool()
		}
	case key == "tag" && k.volume != nil:
		if v, ok := im.convert(p, flow.TypeText); ok && v.Text() != "" {
			own(&e.Volume, k.volume).Tag = strings.TrimSpace(v.Text())
		}
	case key == "prompt" && k.interactable != nil:
		if v, ok := im.convert(p, flow.TypeText); ok {
			own(&e.Interactable, k.interactable).Prompt = v.Text()
		}
	case key == "range" && k.interactable != nil:
		im.measure(&own(&e.Interactable, k.interactable).Range, p)
	case key == "mass" && k.body != nil:
		im.measure(&own(&e.Body, k.body).Mass, p)
	case key == "friction" && k.body != nil:
		im.measure(&own(&e.Body, k.body).Friction, p)
	case key == "elasticity" && k.body != nil:
		im.measure(&own(&e.Body, k.body).Elasticity, p)
	default:
		return false
	}
	return true
}

// own points *part at a copy that the entity may change: of what it has, or else of what it inherits.
func own[T any](part **T, inherited *T) *T {
	changed := *cmp.Or(*part, inherited)
	*part = &changed
	return &changed
}

func (im *importer) measure(field *float64, p *flow.Property) {
	if v, ok := im.convert(p, flow.TypeFloat); ok {
		if *field = v.Float(); *field < 0 {
			im.fail(flow.CodeBadValue, p.Pos, "%s cannot be negative", wording.Quote(p.Name))
		}
	}
}

// words returns the names in a text or in a list of texts, and notes in the entity's Source where they stand.
func (im *importer) words(e *flow.Entity, key string, p *flow.Property, separates func(rune) bool) (words []string) {
	e.Source.Parts = append(e.Source.Parts, flow.Source{Key: key, KeyPos: p.Pos, Pos: p.Pos})
	items := p.Items
	if !p.List {
		items = flow.Properties{*p}
	}
	for _, item := range items {
		item.Name = p.Name
		v, _ := im.convert(&item, flow.TypeText)
		for word := range strings.FieldsFuncSeq(v.Text(), separates) {
			if word = strings.TrimSpace(word); word != "" {
				words = append(words, word)
			}
		}
	}
	return words
}
