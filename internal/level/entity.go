package level

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/wording"
)

// entity returns the entity that an object becomes.
func (im *importer) entity(c *candidate, k *kind) flow.Entity {
	e := flow.Entity{
		Name: c.name, Key: c.key, Prefab: k.prefab, At: &c.At, Object: c.Object, Tags: slices.Clip(c.Tags),
		Source: &flow.Source{Key: c.name, KeyPos: c.Pos, Pos: c.Pos},
	}
	if c.Rotation != 0 {
		e.Rotation = &c.Rotation
	}
	if k.prefab == "" {
		e.Body, e.Interactable = k.body, k.interactable
	}
	im.giveShape(&e, c, k)
	e.Variables = slices.Grow(e.Variables, len(c.Properties))
	for i := range c.Properties {
		if key := k.settingOf(c.Properties[i].Name); key != "" {
			im.applySetting(&e, k, key, &c.Properties[i])
		}
	}
	im.eachVariable(c, func(name string, p *flow.Property) {
		switch {
		case p.List:
			if list, ok := im.listVariable(c, name, p); ok {
				e.Variables = append(e.Variables, list)
			}
		case !strings.HasSuffix(name, itemsSuffix):
			e.Variables = append(e.Variables, im.variable(c, name, p))
		}
	})
	e.Variables = im.withoutClashes(e.Variables)
	if c.parallax && (k.shape != nil || k.body != nil || k.volume != nil || k.interactable != nil) {
		im.fail(flow.CodeUnsupported, c.Pos, "parallax is not supported on the layer %s: this %s would not be where it is drawn", wording.Quote(c.Layer), wording.Quote(c.Class))
	}
	return e
}

// giveShape gives the object's shape to the entity's body or else to its volume. What the designer has drawn
// replaces a prefab's shape; the mere box of a picture only stands in for one that is missing.
func (im *importer) giveShape(e *flow.Entity, c *candidate, k *kind) {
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

// mirror returns points flipped as a tile object is.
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

// settingOf returns, in lower case, the name of a property that sets a part of the entity, and "" for any other.
func (k *kind) settingOf(property string) string {
	key, applies := strings.ToLower(property), false
	switch key {
	case "tags", "scripts", "enabled", "reachable":
		applies = true
	case "tag":
		applies = k != nil && k.volume != nil
	case "prompt", "range":
		applies = k != nil && k.interactable != nil
	case "mass", "friction", "elasticity":
		applies = k != nil && k.body != nil
	}
	if !applies {
		return ""
	}
	return key
}

// applySetting applies a property that sets a part of the entity.
func (im *importer) applySetting(e *flow.Entity, k *kind, key string, p *flow.Property) {
	switch key {
	case "tags":
		e.Tags = append(e.Tags, im.words(e, key, p, func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) })...)
	case "scripts":
		e.Scripts = append(e.Scripts, im.words(e, key, p, func(r rune) bool { return r == ',' || r == ';' || r == '\n' })...)
	case "enabled":
		if v, ok := im.convert(p, flow.TypeBool); ok {
			*own(&e.Enabled, new(bool)) = v.Bool()
		}
	case "reachable":
		e.Source.Parts = append(e.Source.Parts, flow.Source{Key: key, KeyPos: p.Pos, Pos: p.Pos})
		if p.Value.Type() == flow.TypeBool {
			e.Reachable = flow.Expr(p.Value.String())
		} else if v, ok := im.convert(p, flow.TypeText); ok {
			e.Reachable = flow.Expr(strings.TrimSpace(v.Text()))
		}
	case "tag":
		if v, ok := im.convert(p, flow.TypeText); ok && v.Text() != "" {
			own(&e.Volume, k.volume).Tag = strings.TrimSpace(v.Text())
		}
	case "prompt":
		if v, ok := im.convert(p, flow.TypeText); ok {
			own(&e.Interactable, k.interactable).Prompt = v.Text()
		}
	case "range":
		im.setAmount(&own(&e.Interactable, k.interactable).Range, p)
	case "mass":
		im.setAmount(&own(&e.Body, k.body).Mass, p)
	case "friction":
		im.setAmount(&own(&e.Body, k.body).Friction, p)
	case "elasticity":
		im.setAmount(&own(&e.Body, k.body).Elasticity, p)
	}
}

// own points *part at a copy that the entity may change: of what it has, or else of what it inherits.
func own[T any](part **T, inherited *T) *T {
	changed := *cmp.Or(*part, inherited)
	*part = &changed
	return &changed
}

// setAmount sets a field to a property's number, which must not be negative.
func (im *importer) setAmount(field *float64, p *flow.Property) {
	if v, ok := im.convert(p, flow.TypeFloat); ok {
		*field = v.Float()
		if *field < 0 {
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
			word = strings.TrimSpace(word)
			if word != "" {
				words = append(words, word)
			}
		}
	}
	return words
}
