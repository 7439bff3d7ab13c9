package editor

import (
	"reflect"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/edit"
)

// Placement is where an entity stands, and the outline of its volume or, if it has none, of its shape.
type Placement struct {
	core.Pose
	Outline flow.Shape
}

// PlacementOf returns what an entity is declared with.
func PlacementOf(t *core.Template) Placement {
	p := Placement{Pose: t.Pose()}
	if hasOwnOutline(t.Spec.Volume) {
		p.Outline = t.Spec.Volume.Shape
	} else if t.Spec.Shape != nil {
		p.Outline = *t.Spec.Shape
	}
	return p
}

// hasOwnOutline reports whether there is a volume, and it does not take the outline of its entity's shape.
func hasOwnOutline(volume *flow.Volume) bool { return volume != nil && outlineKind(volume.Shape) != "" }

// Place changes the keys of a declared entity in which two placements differ.
func (s *Session) Place(t *core.Template, from, to Placement) (edit.Result, error) {
	entity := s.DeclarationOf(t)
	return s.UnlessMistaken(s.Prepare(entity.File, func(d *edit.Document) error {
		if err := SetPose(d, entity.Path, from.Pose, to.Pose); err != nil || reflect.DeepEqual(to.Outline, from.Outline) {
			return err
		}
		return setOutline(d, entity.Path, t.Spec.Volume, from.Outline, to.Outline)
	}))
}

// SetPose changes the `at` and the `rotation` of an entity or of a role that is spawned, where two poses differ.
func SetPose(d *edit.Document, of edit.Path, from, to core.Pose) (err error) {
	if to.At != from.At {
		err = d.Set(of.Key("at"), edit.Vec(to.At))
	}
	if err == nil && to.Rotation != from.Rotation {
		err = d.Set(of.Key("rotation"), edit.Number(to.Rotation))
	}
	return err
}

// setOutline changes an entity's outline where it is written. One that comes from a prefab is written out on the entity.
func setOutline(d *edit.Document, entity edit.Path, volume *flow.Volume, from, to flow.Shape) error {
	kind, value := outlineField(to)
	holder, oldKind := entity.Key("volume"), outlineKind(from)
	if !hasOwnOutline(volume) || isWritten(d, holder) && !isWritten(d, holder.Key(oldKind)) {
		holder, volume = entity.Key("shape"), nil
	}
	switch old := holder.Key(oldKind); {
	case !isWritten(d, old):
		fields := []edit.Value{edit.Entry(kind, value)}
		if to.Radius != 0 {
			fields = append(fields, edit.Entry("radius", edit.Number(to.Radius)))
		}
		if volume != nil && volume.Tag != "" {
			fields = append(fields, edit.Entry("tag", edit.String(volume.Tag)))
		}
		return d.Set(holder, edit.Map(fields...))
	case kind != oldKind:
		if err := d.Insert(holder.KeyAt(kind, indexOf(d, holder, oldKind)), value); err != nil {
			return err
		}
		return d.Delete(old)
	case Points(to) == nil:
		return d.Set(old, value)
	default:
		return setPoint(d, old, Points(from), Points(to))
	}
}

// setPoint moves, adds or deletes the one point in which two lists differ.
func setPoint(d *edit.Document, list edit.Path, before, after []flow.Vec) error {
	i := 0
	for i < min(len(before), len(after)) && before[i] == after[i] {
		i++
	}
	switch {
	case len(after) < len(before):
		return d.Delete(list.Item(i))
	case len(after) > len(before):
		return d.Insert(list.Item(i), edit.Vec(after[i]))
	}
	return d.Set(list.Item(i), edit.Vec(after[i]))
}

// Points returns the points of a polygon or a segment, and nil for another shape.
func Points(shape flow.Shape) []flow.Vec {
	if shape.Polygon != nil {
		return shape.Polygon
	}
	return shape.Segment
}

// WithPoints returns a polygon or a segment with other points.
func WithPoints(shape flow.Shape, points []flow.Vec) flow.Shape {
	if shape.Polygon != nil {
		shape.Polygon = points
	} else {
		shape.Segment = points
	}
	return shape
}

// outlineKind returns the key under which a shape is written, or "" for the zero Shape.
func outlineKind(shape flow.Shape) string {
	switch {
	case shape.Polygon != nil:
		return "polygon"
	case shape.Segment != nil:
		return "segment"
	case shape.Circle != 0:
		return "circle"
	case shape.Box != flow.Vec{}:
		return "box"
	}
	return ""
}

func outlineField(shape flow.Shape) (key string, value edit.Value) {
	switch key = outlineKind(shape); key {
	case "circle":
		return key, edit.Number(shape.Circle)
	case "box":
		return key, edit.Vec(shape.Box)
	}
	var points []edit.Value
	for _, point := range Points(shape) {
		points = append(points, edit.Vec(point))
	}
	return key, edit.List(points...)
}
