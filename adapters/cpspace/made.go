package cpspace

import (
	"cmp"
	"math"

	"github.com/jakecoffman/cp/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/physics"
)

// blankBody is only ever copied. cp.NewBody counts bodies in an unguarded global, so stages on different goroutines
// could not call it.
var blankBody = *cp.NewBody(1, math.Inf(1))

func newCPBody(cpType int) *cp.Body {
	b := blankBody
	b.SetType(cpType)
	return &b
}

// NewBody implements physics.Space.
func (s *Space) NewBody(spec flow.Body, shape []physics.Piece, at physics.Pose) physics.Body {
	cpType := [...]int{flow.Dynamic: cp.BODY_DYNAMIC, flow.Kinematic: cp.BODY_KINEMATIC, flow.Static: cp.BODY_STATIC}[spec.Kind]
	b := &body{cp: newCPBody(cpType), space: s, spec: &spec}
	b.cp.SetAngle(at.Angle)
	b.cp.SetPosition(cp.Vector(at.At))
	b.cp.SetPositionUpdateFunc(b.updatePosition)
	b.cp.SetVelocityUpdateFunc(b.updateVelocity)
	// Of a static body only the shapes join the space, which would take as long to remove it as it has static bodies.
	if spec.Kind != flow.Static {
		s.space.AddBody(b.cp)
	}
	for _, piece := range shape {
		made := newShape(b.cp, piece)
		made.SetFriction(spec.Friction)
		made.SetElasticity(spec.Elasticity)
		s.space.AddShape(made)
		if spec.Kind == flow.Static {
			wakeAround(s.space, made)
		}
	}
	if spec.Kind == flow.Dynamic {
		b.applyMass()
	}
	return b
}

// applyMass gives a dynamic body that the stage made its declared mass and moment.
func (b *body) applyMass() {
	mass, area := cmp.Or(b.spec.Mass, 1), 0.0
	b.cp.EachShape(func(s *cp.Shape) { area += s.Area() })
	if b.spec.Rotates && area > 0 {
		// With the mass on its shapes, cp finds the centre of gravity and the moment.
		b.cp.EachShape(func(s *cp.Shape) { s.SetMass(mass * s.Area() / area) })
	} else {
		b.cp.SetMass(mass)
		b.cp.SetMoment(math.Inf(1))
	}
}

// updatePosition comes first in a step. It gives back the mass that SetType takes from a body which it makes dynamic,
// before the solver can divide by it.
func (b *body) updatePosition(own *cp.Body, dt float64) {
	if own.Mass() == 0 {
		b.applyMass()
	} else if own.Moment() == 0 {
		own.SetMoment(math.Inf(1))
	}
	cp.BodyUpdatePosition(own, dt)
}

// updateVelocity keeps a disabled body, which no floor holds, from falling out of the level.
func (b *body) updateVelocity(own *cp.Body, gravity cp.Vector, damping, dt float64) {
	if b.disabled {
		gravity = cp.Vector{}
	}
	cp.BodyUpdateVelocity(own, gravity, damping, dt)
}

// Remove leaves the space's own static body alone, since the shapes of more than one entity may hang on it.
func (b *body) Remove() {
	space := b.space.space
	if space == nil || b.cp == space.StaticBody {
		return
	}
	var joints []*cp.Constraint
	b.cp.EachConstraint(func(c *cp.Constraint) { joints = append(joints, c) })
	for _, joint := range joints {
		if space.ContainsConstraint(joint) {
			space.RemoveConstraint(joint)
		}
	}
	shapes := make([]*cp.Shape, 0, 8)
	b.cp.EachShape(func(s *cp.Shape) { shapes = append(shapes, s) })
	for _, shape := range shapes {
		if space.ContainsShape(shape) {
			space.RemoveShape(shape)
		}
	}
	if space.ContainsBody(b.cp) {
		space.RemoveBody(b.cp)
	}
}
