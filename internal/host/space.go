package host

import (
	"cmp"
	"math"

	"github.com/jakecoffman/cp/v2"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// blankBody is only ever copied. cp.NewBody counts bodies in an unguarded global, so stages on different
// goroutines could not call it.
var blankBody = *cp.NewBody(1, math.Inf(1))

// newBody adds a body to the space.
func (h *Host) newBody(spec *flow.Body, shape components.Shape, pose sense.Pose) *cp.Body {
	made := blankBody
	b := &made
	b.SetAngle(pose.Angle)
	b.SetPosition(pose.At)
	switch spec.Kind {
	case flow.Static:
		// Only its shapes join the space, which would take as long to remove it as it has static bodies.
		b.SetType(cp.BODY_STATIC)
	case flow.Kinematic:
		b.SetType(cp.BODY_KINEMATIC)
		h.space.AddBody(b)
	default:
		b.SetMass(cmp.Or(spec.Mass, 1))
		h.space.AddBody(b)
	}
	var own sense.Figure
	var shapes []*cp.Shape
	area := 0.0
	for corners, radius := range h.figure(shape, &own).Pieces {
		s := newShape(b, corners, radius)
		s.SetFriction(spec.Friction)
		s.SetElasticity(spec.Elasticity)
		shapes, area = append(shapes, h.space.AddShape(s)), area+s.Area()
	}
	if spec.Kind != flow.Dynamic {
		return b
	}
	if spec.Rotates && area > 0 {
		// With the mass on its shapes, cp finds the centre of gravity and the moment.
		mass := b.Mass()
		for _, s := range shapes {
			s.SetMass(mass * s.Area() / area)
		}
	}
	if h.space.Gravity() != (cp.Vector{}) {
		b.SetVelocityUpdateFunc(h.fall)
	}
	return b
}

// fall keeps a disabled body, which no floor holds, from falling out of the level.
func (h *Host) fall(b *cp.Body, gravity cp.Vector, damping, dt float64) {
	solid := true
	b.EachShape(func(s *cp.Shape) { solid = solid && s.Filter != cp.SHAPE_FILTER_NONE })
	if !solid && h.bodies[b] != nil && h.bodies[b].ghost {
		gravity = cp.Vector{}
	}
	cp.BodyUpdateVelocity(b, gravity, damping, dt)
}

func newShape(b *cp.Body, corners []sense.Vec, radius float64) *cp.Shape {
	switch len(corners) {
	case 1:
		return cp.NewCircle(b, radius, corners[0])
	case 2:
		return cp.NewSegment(b, corners[0], corners[1], radius)
	default:
		return cp.NewPolyShapeRaw(b, len(corners), corners, radius)
	}
}

// evict takes a body out of the space with its joints and shapes, as far as the game has not.
// The space's own static body stays, since more than one entity's shapes may hang on it.
func (h *Host) evict(b *cp.Body) {
	if h.space == nil || b == h.space.StaticBody {
		return
	}
	var joints []*cp.Constraint
	b.EachConstraint(func(c *cp.Constraint) { joints = append(joints, c) })
	for _, c := range joints {
		if h.space.ContainsConstraint(c) {
			h.space.RemoveConstraint(c)
		}
	}
	shapes := make([]*cp.Shape, 0, 8)
	b.EachShape(func(s *cp.Shape) { shapes = append(shapes, s) })
	for _, s := range shapes {
		if h.space.ContainsShape(s) {
			h.space.RemoveShape(s)
		}
	}
	if h.space.ContainsBody(b) {
		h.space.RemoveBody(b)
	}
}
