package nav

import "github.com/stagecraft/stagecraft/flow"

// strayLimit is how far a walker may be pushed off its path before the route is planned again.
const strayLimit = 0.5

// Goal is where a route leads: to a point or, if Target is set, up to a solid shape that stands there.
type Goal struct {
	At     flow.Vec
	Target *Target
}

// Progress tells how a walk stands.
type Progress uint8

// The ways in which a walk can stand.
const (
	Underway Progress = iota
	LastStep          // the step ends at the goal
	NoWay
)

// Route leads a walker along a path, one step at a time. It keeps the path only to save time, so it need not be saved:
// a new Route goes on in the same way. It allocates only for a path that is longer than any before.
// The zero Route is ready to use.
type Route struct {
	mesh   *Mesh
	goal   Goal
	points []vec // from where the walker stood when they were planned
	// The last step led from the leg that starts at points[leg] to the one that starts at points[lastLeg].
	leg, lastLeg int
}

// Reset forgets the path, and keeps its memory.
func (r *Route) Reset() { *r = Route{points: r.points[:0]} }

// Step returns the point that a walker at a position reaches by going at most stride further towards a goal.
// It plans again if the mesh is another one, the goal has moved, or the walker has been pushed aside.
func (r *Route) Step(mesh *Mesh, at flow.Vec, goal Goal, stride float64) (flow.Vec, Progress) {
	if goal.Target != nil && goal.Target.Touches(at, goal.At) {
		return at, LastStep
	}
	// While the goal is far, a small move of it makes little difference to the way.
	moved := distance(goal.At, r.goal.At)
	if mesh == r.mesh && goal.Target == r.goal.Target && moved <= distance(at, goal.At)/16 && r.findLeg(at) {
		next, progress := r.advance(at, stride)
		if progress == Underway || moved == 0 {
			return next, progress
		}
	}
	if !r.plan(mesh, at, goal) {
		return at, NoWay
	}
	return r.advance(at, stride)
}

func (r *Route) plan(mesh *Mesh, at vec, goal Goal) (found bool) {
	r.Reset()
	r.points = append(r.points, at)
	if goal.Target != nil {
		r.points, found = mesh.PathTo(r.points, at, goal.Target, goal.At)
	} else {
		r.points, found = mesh.Path(r.points, at, goal.At)
	}
	if found {
		r.mesh, r.goal = mesh, goal
	}
	return found
}

// findLeg finds how far the walker has really come with its last step, and reports whether it is still on the path.
func (r *Route) findLeg(at vec) bool {
	least, first := strayLimit, r.leg
	r.leg = none
	for leg := first; leg <= r.lastLeg; leg++ {
		if off := distance(at, closestOnSegment(at, r.points[leg], r.points[leg+1])); off <= least+noise {
			r.leg, least = leg, off
		}
	}
	return r.leg != none
}

// advance goes stride further along the path, round as many bends as that takes.
func (r *Route) advance(at vec, stride float64) (vec, Progress) {
	for r.lastLeg = r.leg; ; r.lastLeg++ {
		bend := r.points[r.lastLeg+1]
		left := distance(at, bend)
		switch {
		case left > stride+slack:
			return towards(at, bend, stride), Underway
		case r.lastLeg+2 == len(r.points):
			return bend, LastStep
		}
		at, stride = bend, max(stride-left, 0)
	}
}
