package host

import (
	"slices"

	"github.com/jakecoffman/cp/v2"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// body is an entity's physics body, with what was last seen of it.
type body struct {
	*cp.Body
	id        flow.EntityID
	pose      sense.Pose
	velocity  sense.Vec             // with which it goes into the next step, unless the game changes it
	transform *components.Transform // of its entity, while Host.transformsKnown
	actor     sense.Proxy           // if set, a move of it concerns nothing else
	cpType    uint8
	kind      flow.BodyKind
	made      bool  // it goes with its entity, whoever removes that
	drawn     bool  // figure is that of shapes
	ghost     bool  // its entity is disabled
	watch     int32 // 1 + its position in Host.watched
	solid     sense.Solid
	shapes    sense.Shapes
	figure    *sense.Figure
	filters   []shapeFilter // those that its shapes had before it became a ghost
}

type shapeFilter struct {
	shape  *cp.Shape
	filter cp.ShapeFilter
}

func kindOf(b *cp.Body) flow.BodyKind {
	switch b.GetType() {
	case cp.BODY_STATIC:
		return flow.Static
	case cp.BODY_KINEMATIC:
		return flow.Kinematic
	default:
		return flow.Dynamic
	}
}

func (b *body) read() sense.Pose { return sense.Pose{At: b.Position(), Angle: level(b.Angle())} }

// level drops the few denormal bits by which contacts turn a body whose moment is cp.INFINITY, which is finite.
func level(angle float64) float64 {
	if angle < 1e-100 && angle > -1e-100 {
		return 0
	}
	return angle
}

// outline returns the figure of a body's shapes. That of a static one is seldom needed.
func (b *body) outline() *sense.Figure {
	if b.figure == nil {
		b.figure = new(sense.Figure)
	}
	if !b.drawn {
		b.figure.SetBody(b.Body)
		b.drawn = true
	}
	return b.figure
}

func (b *body) write(pose sense.Pose) {
	b.SetAngle(pose.Angle)
	b.SetPosition(pose.At)
}

func (b *body) propel(velocity sense.Vec, spin float64) {
	b.velocity = velocity
	b.SetVelocityVector(velocity)
	b.SetAngularVelocity(spin)
}

// reindex tells the space that a static body has moved, and wakes what rested on it.
func (b *body) reindex() {
	if b.GetType() != cp.BODY_STATIC {
		return
	}
	b.ActivateStatic(nil)
	b.EachShape(func(s *cp.Shape) {
		if space := s.Space(); space != nil {
			space.ReindexShape(s)
		}
	})
}

// setSolid switches a body's collisions by its shapes' filters, which unlike removing them is safe at any time.
func (b *body) setSolid(solid bool) {
	if solid && !b.ghost {
		return
	}
	if b.ghost = !solid; solid {
		for _, saved := range b.filters {
			saved.shape.SetFilter(saved.filter)
		}
		b.filters = slices.Delete(b.filters, 0, len(b.filters))
		return
	}
	b.EachShape(func(s *cp.Shape) {
		if s.Filter != cp.SHAPE_FILTER_NONE {
			b.filters = append(b.filters, shapeFilter{s, s.Filter})
			s.SetFilter(cp.SHAPE_FILTER_NONE)
		}
	})
	if b.GetType() == cp.BODY_STATIC {
		b.ActivateStatic(nil)
	}
}
