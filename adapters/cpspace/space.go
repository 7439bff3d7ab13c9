// Package cpspace lets a stage of any world use the game's own cp space.
//
//	bodies := cpspace.New(space)
//	s := stage.New(world, stage.Options[Entity]{Physics: bodies})
//	err := s.Attach("hero", hero, stage.Actor{Body: bodies.Wrap(body)})
//
// [Space.Wrap] and [Unwrap] convert between cp's bodies and the stage's, and [Space.Owner] finds a body's entity.
//
// The adapter never steps the space, sets a collision handler or writes UserData, and the game's bodies move bit for
// bit as they do without it. While scripts listen for collisions it keeps one constraint in the space, which exerts
// no force and joins two bodies of its own.
package cpspace

import (
	"reflect"
	"slices"

	"github.com/jakecoffman/cp/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/physics"
)

// Space is a physics.Space on cp.
type Space struct {
	space *cp.Space // may be nil

	joined   map[*cp.Body]*body
	watched  []*body // all that are joined, but for the static ones that only the stage can reach
	readings []physics.Reading
	// unindexed are the bodies that were moved or made solid while the space was locked.
	unindexed []*body

	// cp tells neither whether it is inside a step nor how many it has taken, so these read its two counters.
	lock, stamp reflect.Value
	stepsSeen   uint64

	contacts recorder
	nearest  cp.PointQueryInfo // kept here, since cp would have it allocated for each query
}

// New returns the adapter of a space. With nil, the stage makes no bodies, but still reads those that the game attaches.
func New(space *cp.Space) *Space {
	s := &Space{space: space, joined: map[*cp.Body]*body{}}
	s.contacts.start(s)
	if space != nil {
		fields := reflect.ValueOf(space).Elem()
		s.lock, s.stamp = fields.FieldByName("locked"), fields.FieldByName("stamp")
	}
	return s
}

// Fresh returns another space, which is empty and has no gravity, and the function that steps it by some seconds.
// The editor plays scenarios in such spaces, apart from the game's.
func (*Space) Fresh() (fresh physics.Space, step func(seconds float64)) {
	space := cp.NewSpace()
	return New(space), space.Step
}

// Wrap returns one of the game's bodies as the stage takes it. It returns nil for nil.
func (s *Space) Wrap(b *cp.Body) physics.Body {
	if b == nil {
		return nil
	}
	if known := s.joined[b]; known != nil {
		return known
	}
	return &body{cp: b, space: s}
}

// Unwrap returns the cp body behind one of the stage's, or nil. Since the game may then move it, reshape it or change
// its type, the stage watches it from then on.
func Unwrap(wrapped physics.Body) *cp.Body {
	b, ok := wrapped.(*body)
	if !ok {
		return nil
	}
	if b.owner != 0 {
		b.space.watch(b)
		// SetType only works on a body that is in the space, and of a static one the stage has added only the shapes.
		if b.spec != nil && !b.space.space.ContainsBody(b.cp) && b.kind == flow.Static {
			b.space.space.AddBody(b.cp)
		}
	}
	return b.cp
}

// Owner returns the entity that has a body, or 0. The stage's Entity method gives the game's handle of it.
func (s *Space) Owner(b *cp.Body) flow.EntityID {
	if known := s.joined[b]; known != nil {
		return known.owner
	}
	return 0
}

// Locked implements physics.Space.
func (s *Space) Locked() bool { return s.lock.CanInt() && s.lock.Int() != 0 }

// MakesBodies implements physics.Space.
func (s *Space) MakesBodies() bool { return s.space != nil }

// Sync implements physics.Space.
func (s *Space) Sync() (elapsed float64, bodies []physics.Reading) {
	for _, b := range s.unindexed {
		b.reindex()
	}
	s.unindexed = slices.Delete(s.unindexed, 0, len(s.unindexed))

	s.readings = slices.Grow(s.readings[:0], len(s.watched))[:len(s.watched)]
	for first := 0; first < len(s.watched); first += readBatch {
		end := min(first+readBatch, len(s.watched))
		readBodies(s.watched[first:end], s.readings[first:end])
	}
	steps := s.countSteps()
	s.contacts.endTick(steps)
	if steps > 0 {
		elapsed = float64(steps) * s.space.TimeStep()
	}
	return elapsed, s.readings
}

// readBatch is about as many bodies as stay in the processor's nearest cache.
const readBatch = 32

// readBodies is mostly waiting for memory, and two short loops let the processor fetch several bodies at once.
func readBodies(bodies []*body, readings []physics.Reading) {
	readings = readings[:len(bodies)]
	for i, b := range bodies {
		r := &readings[i]
		r.Owner, r.Pose, r.Velocity, r.Changed = b.owner, b.Pose(), flow.Vec(b.cp.Velocity()), kindOf(b.cp) != b.kind
	}
	for i, b := range bodies {
		if r := &readings[i]; r.Changed || !b.shapes.unchanged(b.cp) {
			b.readShapes()
			r.Changed = true
		}
	}
}

// Forget implements physics.Space.
func (s *Space) Forget() {
	s.countSteps()
	s.contacts.recorded, s.contacts.ready = 0, 0
}

// countSteps returns how many steps the game has taken since the last call.
func (s *Space) countSteps() int {
	if !s.stamp.CanUint() {
		return 0
	}
	steps := s.stamp.Uint() - s.stepsSeen
	s.stepsSeen += steps
	return int(steps)
}

func (s *Space) watch(b *body) {
	if b.watched == 0 {
		s.watched = append(s.watched, b)
		b.watched = len(s.watched)
	}
}

func (s *Space) unwatch(b *body) {
	if b.watched == 0 {
		return
	}
	last := len(s.watched) - 1
	s.watched[b.watched-1] = s.watched[last]
	s.watched[b.watched-1].watched = b.watched
	s.watched, b.watched = slices.Delete(s.watched, last, last+1), 0
}
