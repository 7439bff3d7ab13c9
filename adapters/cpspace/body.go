package cpspace

import (
	"math"
	"slices"

	"github.com/jakecoffman/cp/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/physics"
)

// body is a physics.Body, with what was last seen of it.
type body struct {
	cp     *cp.Body
	owner  flow.EntityID
	kind   flow.BodyKind
	shapes shapeList

	space    *Space
	watched  int        // 1 + its position in Space.watched, or 0
	spec     *flow.Body // set if the stage made it
	disabled bool
	filters  []savedFilter // those that its shapes had before it was disabled
	solid    solid
}

type savedFilter struct {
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

func (b *body) Join(owner flow.EntityID) {
	b.owner, b.space.joined[b.cp] = owner, b
	b.readShapes()
	if b.spec == nil || b.kind != flow.Static {
		b.space.watch(b)
	}
	b.space.contacts.incomplete = true
}

func (b *body) Leave() {
	b.SetSolid(true)
	b.space.contacts.dropSolid(b)
	b.space.unwatch(b)
	delete(b.space.joined, b.cp)
	b.owner = 0
}

// Owner looks the body up, since the game may have wrapped it twice before attaching it.
func (b *body) Owner() flow.EntityID { return b.space.Owner(b.cp) }

// readShapes takes in the body's kind and shapes as they are now.
func (b *body) readShapes() {
	b.kind = kindOf(b.cp)
	b.shapes.read(b.cp)
	if b.disabled {
		b.clearFilters()
	}
	b.space.contacts.dropSolid(b)
	b.space.contacts.addSolid(b)
}

func (b *body) Kind() flow.BodyKind { return kindOf(b.cp) }

func (b *body) Shape() []physics.Piece { return b.shapes.pieces }

func (b *body) Pose() physics.Pose {
	angle := b.cp.Angle()
	// cp.INFINITY is finite, so contacts turn a body with that moment by a few denormal bits.
	if math.Abs(angle) < 1e-100 {
		angle = 0
	}
	return physics.Pose{At: flow.Vec(b.cp.Position()), Angle: angle}
}

func (b *body) SetPose(pose physics.Pose) {
	b.cp.SetAngle(pose.Angle)
	b.cp.SetPosition(cp.Vector(pose.At))
	if b.Kind() == flow.Static {
		b.space.contacts.moveSolid(b)
		b.reindex()
	}
}

func (b *body) Velocity() (flow.Vec, float64) {
	return flow.Vec(b.cp.Velocity()), b.cp.AngularVelocity()
}

func (b *body) SetVelocity(velocity flow.Vec, spin float64) {
	b.cp.SetVelocityVector(cp.Vector(velocity))
	b.cp.SetAngularVelocity(spin)
}

func (b *body) Stop() {
	b.SetVelocity(flow.Vec{}, 0)
	// An update of no time drops the push with which the solver was parting it from what it touched.
	cp.BodyUpdatePosition(b.cp, 0)
}

// SetSolid switches collisions by the shapes' filters, which unlike removing the shapes is safe at any time.
func (b *body) SetSolid(solid bool) {
	if b.disabled != solid {
		return
	}
	b.disabled = !solid
	if solid {
		for _, saved := range b.filters {
			saved.shape.SetFilter(saved.filter)
		}
		b.filters = slices.Delete(b.filters, 0, len(b.filters))
	} else {
		b.clearFilters()
	}
	b.reindex()
}

func (b *body) clearFilters() {
	b.cp.EachShape(func(s *cp.Shape) {
		if s.Filter != cp.SHAPE_FILTER_NONE {
			b.filters = append(b.filters, savedFilter{s, s.Filter})
			s.SetFilter(cp.SHAPE_FILTER_NONE)
		}
	})
}

// reindex tells the space where a static body is. It wakes the bodies that rested on it and those that it now
// overlaps, since cp tests no sleeping body against a static one.
func (b *body) reindex() {
	if b.Kind() != flow.Static {
		return
	}
	if b.space.Locked() {
		b.space.unindexed = append(b.space.unindexed, b)
		return
	}
	b.cp.ActivateStatic(nil)
	b.cp.EachShape(func(shape *cp.Shape) {
		if space := shape.Space(); space != nil {
			space.ReindexShape(shape)
			wakeAround(space, shape)
		}
	})
}

func wakeAround(space *cp.Space, shape *cp.Shape) {
	if space.SleepTimeThreshold != cp.INFINITY {
		space.BBQuery(shape.BB(), shape.Filter, func(other *cp.Shape, _ any) { other.Body().Activate() }, nil)
	}
}

func (b *body) Touching() (touching bool) {
	b.cp.EachArbiter(func(*cp.Arbiter) { touching = true })
	return touching
}

// Slide is needed because cp moves a body before it solves its contacts, so a velocity that is set anew in each tick
// would go through anything.
func (b *body) Slide(wanted, goal flow.Vec, routed bool) (slid flow.Vec, goalOccupied bool) {
	const negligible = 1e-6
	velocity, nearest := cp.Vector(wanted), &b.space.nearest
	for pass := range 2 {
		b.cp.EachArbiter(func(arbiter *cp.Arbiter) {
			_, wall := arbiter.Shapes()
			normal := arbiter.Normal()
			into := velocity.Dot(normal)
			if wall.Body().GetType() == cp.BODY_DYNAMIC || into <= negligible {
				return
			}
			if routed && wall.Body().GetType() == cp.BODY_STATIC && b.space.Owner(wall.Body()) != 0 {
				return
			}
			velocity = velocity.Sub(normal.Mult(into))
			// If sliding along one wall leads into another, or backwards, the body is in a corner.
			if pass == 1 || velocity.Dot(cp.Vector(wanted)) < 0 {
				velocity = cp.Vector{}
			}
			wall.Class.PointQuery(cp.Vector(goal), nearest)
			bodyReach := arbiter.ContactPointSet().Points[0].PointA.Sub(b.cp.Position()).Dot(normal)
			goalOccupied = goalOccupied || nearest.Distance <= bodyReach
		})
	}
	nearest.Shape = nil
	return flow.Vec(velocity), goalOccupied
}
