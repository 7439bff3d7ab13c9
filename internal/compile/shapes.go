package compile

import (
	"math"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// Past these, geometry loses its precision or takes too long to split into convex parts.
const (
	maxCoordinate = 1e12
	maxPoints     = 10_000
	maxCrossings  = 1000
)

func sane(f float64) bool { return math.Abs(f) <= maxCoordinate }

func insane(v flow.Vec) bool { return !sane(v.X) || !sane(v.Y) }

// checkParts checks the numbers that an entity or a prefab gives itself.
func (c *compiler) checkParts(spec *flow.Entity) {
	refuse := func(key, message string) { c.Errorf(flow.CodeBadValue, spec.Source.At(key).Start(), "%s", message) }
	if spec.At != nil && insane(*spec.At) {
		refuse("at", "a position must be finite, and within 1e12")
	}
	if spec.Rotation != nil && !sane(*spec.Rotation) {
		refuse("rotation", "a rotation must be finite")
	}
	if spec.Shape != nil {
		if why := shapeProblem(*spec.Shape); why != "" {
			refuse("shape", why)
		}
	}
	if v := spec.Volume; v != nil && outlines(v.Shape) > 0 {
		if why := shapeProblem(v.Shape); why != "" {
			refuse("volume", why)
		}
	}
	if b := spec.Body; b != nil && (b.Kind > flow.Static || !sane(b.Mass+b.Friction+b.Elasticity) || min(b.Mass, b.Friction, b.Elasticity) < 0) {
		refuse("body", "a body's mass, friction and elasticity must be finite, and not negative")
	}
	if i := spec.Interactable; i != nil && (i.Range < 0 || !sane(i.Range)) {
		refuse("interactable", "a range must be finite, and not negative")
	}
}

// outlineVolume gives a volume without an outline the entity's shape, which then is no actor's unless it has a body.
func (c *compiler) outlineVolume(spec *flow.Entity) {
	if spec.Volume == nil || outlines(spec.Volume.Shape) > 0 {
		return
	}
	if spec.Shape != nil {
		spec.Volume = &flow.Volume{Shape: *spec.Shape, Tag: spec.Volume.Tag}
		if spec.Body == nil {
			spec.Shape = nil
		}
	} else {
		c.Errorf(flow.CodeMissingKey, spec.Source.At("volume").Start(), "the volume of %s needs a circle, a box, a polygon or a segment", spec.Name)
	}
}

func outlines(s flow.Shape) (count int) {
	for _, has := range []bool{s.Circle != 0, s.Box != flow.Vec{}, s.Polygon != nil, s.Segment != nil} {
		if has {
			count++
		}
	}
	return count
}

func shapeProblem(s flow.Shape) string {
	switch {
	case outlines(s) != 1:
		return "a shape is exactly one of circle, box, polygon and segment, with a size above 0"
	case !sane(s.Circle) || !sane(s.Radius) || insane(s.Box) || slices.ContainsFunc(s.Polygon, insane) || slices.ContainsFunc(s.Segment, insane):
		return "a shape's numbers must be finite, and within 1e12"
	case s.Circle < 0 || s.Radius < 0 || s.Box != flow.Vec{} && min(s.Box.X, s.Box.Y) <= 0:
		return "a shape's size must be above 0"
	case s.Polygon != nil && len(s.Polygon) < 3:
		return "a polygon needs at least three points"
	case s.Segment != nil && len(s.Segment) < 2:
		return "a segment needs at least two points"
	case len(s.Polygon)+len(s.Segment) > maxPoints:
		return "a shape may have at most 10,000 points"
	case tangled(s.Polygon):
		return "a polygon may cross itself at most 1,000 times; are its points in order?"
	}
	return ""
}

// tangled reports whether a polygon crosses itself more than maxCrossings times.
func tangled(polygon []flow.Vec) bool {
	parts := func(a, b, p, q flow.Vec) bool {
		side := func(p flow.Vec) float64 { return float64((b.X-a.X)*(p.Y-a.Y)) - float64((b.Y-a.Y)*(p.X-a.X)) }
		return side(p)*side(q) < 0
	}
	crossings := 0
	for i := 2; i < len(polygon) && crossings <= maxCrossings; i++ {
		a, b := polygon[i], polygon[(i+1)%len(polygon)]
		for j := 1; j < i; j++ {
			if p, q := polygon[j-1], polygon[j]; parts(a, b, p, q) && parts(p, q, a, b) {
				crossings++
			}
		}
	}
	return crossings > maxCrossings
}
