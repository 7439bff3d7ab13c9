package cpspace

import (
	"github.com/jakecoffman/cp/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/sense"
	"github.com/stagecraft/stagecraft/physics"
)

// maxSteps is for how many steps between two Updates contacts are kept. Later steps overwrite the last.
const maxSteps = 256

// recorder keeps the contacts of each step. cp forgets them at the next, and its collision handlers belong to the game,
// so the recorder reads them in the PostSolve of a constraint, which runs at the end of every step.
type recorder struct {
	space *Space
	hook  *cp.Constraint

	steps    [][]physics.Contact // one list for each step; the lists past the length are memory to use again
	recorded int                 // how many of them are since the last Sync
	ready    int                 // how many were before it, and have yet to be asked for
	solved   int                 // how many contacts of the last list cp has solved; the rest are of solids
	// incomplete is set if the last list may lack contacts: a body has joined since, or a step went unrecorded.
	incomplete bool

	// cp does not solve the contacts of kinematic bodies with static and kinematic ones, so solids finds those.
	solids       sense.Solids
	solidBodies  map[flow.EntityID]*body // nil until a kinematic body's contacts are first wanted
	anyKinematic bool
}

// solid is a static or kinematic body's entry in the recorder's solids.
type solid struct {
	handle sense.Solid
	pose   physics.Pose
}

func (r *recorder) start(s *Space) { r.space, r.solids.Collide = s, r.collide }

// RecordContacts implements physics.Space.
func (s *Space) RecordContacts(on bool) {
	r := &s.contacts
	if s.space == nil || on == (r.hook != nil && s.space.ContainsConstraint(r.hook)) || s.Locked() {
		return
	}
	if !on {
		s.space.RemoveConstraint(r.hook)
		return
	}
	r.hook = cp.NewSimpleMotor(newCPBody(cp.BODY_STATIC), newCPBody(cp.BODY_STATIC), 0)
	r.hook.SetMaxForce(0)
	r.hook.PostSolve = func(*cp.Constraint, *cp.Space) {
		r.recorded = min(r.recorded+1, maxSteps)
		r.read(r.recorded - 1)
	}
	s.space.AddConstraint(r.hook)
}

// endTick makes the steps that were recorded those of the tick that begins.
func (r *recorder) endTick(stepsTaken int) {
	r.incomplete = r.incomplete || r.recorded < min(stepsTaken, maxSteps)
	r.ready, r.recorded = r.recorded, 0
}

// Contacts implements physics.Space.
func (s *Space) Contacts() [][]physics.Contact {
	r := &s.contacts
	first, last := 0, r.ready-1
	switch {
	case r.ready == 0:
		// The lists before this one belong to steps that the next Sync will count.
		first, last = r.recorded, r.recorded
		r.read(last)
		r.incomplete = true // since solved no longer tells of the last of those
	case r.incomplete:
		r.read(last)
	default:
		// The game may have placed kinematic bodies since the step.
		r.steps[last] = r.appendUnsolved(r.steps[last][:r.solved])
	}
	r.ready = 0
	return r.steps[first : last+1]
}

// read fills one of the lists with the contacts that there are now.
func (r *recorder) read(step int) {
	r.ready = min(r.ready, step)
	if step == len(r.steps) {
		r.steps = append(r.steps, nil)
	}
	contacts := r.steps[step][:0]
	for _, b := range r.space.watched {
		if b.cp.GetType() == cp.BODY_DYNAMIC {
			b.cp.EachArbiter(func(arbiter *cp.Arbiter) { contacts = r.appendArbiter(contacts, b, arbiter) })
		}
	}
	r.solved, r.incomplete = len(contacts), false
	r.steps[step] = r.appendUnsolved(contacts)
}

func (r *recorder) appendArbiter(contacts []physics.Contact, b *body, arbiter *cp.Arbiter) []physics.Contact {
	_, against := arbiter.Bodies()
	other := r.space.joined[against]
	// Two dynamic bodies both list their contact, and the older one reports it.
	if other == nil || against.GetType() == cp.BODY_DYNAMIC && other.owner < b.owner || arbiter.Count() == 0 {
		return contacts
	}
	set := arbiter.ContactPointSet()
	var sum cp.Vector
	for _, point := range set.Points[:set.Count] {
		sum = sum.Add(point.PointA).Add(point.PointB)
	}
	return append(contacts, physics.Contact{
		A: b.owner, B: other.owner,
		Point: flow.Vec(sum.Mult(0.5 / float64(set.Count))), Normal: flow.Vec(set.Normal), Impulse: arbiter.TotalImpulse().Length(),
	})
}

// appendUnsolved appends the contacts of kinematic bodies with static and kinematic ones.
func (r *recorder) appendUnsolved(contacts []physics.Contact) []physics.Contact {
	if !r.anyKinematic {
		return contacts
	}
	if r.solidBodies == nil {
		r.solidBodies = map[flow.EntityID]*body{}
		for _, b := range r.space.joined {
			r.addSolid(b)
		}
	}
	for _, b := range r.space.watched {
		r.moveSolid(b)
	}
	return r.solids.Contacts(contacts)
}

func (r *recorder) addSolid(b *body) {
	r.anyKinematic = r.anyKinematic || b.kind == flow.Kinematic
	if r.solidBodies == nil || b.kind == flow.Dynamic {
		return
	}
	figure, pose := new(sense.Figure), b.Pose()
	figure.SetPieces(b.shapes.pieces)
	b.solid = solid{r.solids.Add(b.owner, figure, sense.PoseOf(pose), b.kind == flow.Kinematic), pose}
	r.solidBodies[b.owner] = b
}

func (r *recorder) moveSolid(b *body) {
	if b.solid.handle != (sense.Solid{}) && b.solid.pose != b.Pose() {
		b.solid.pose = b.Pose()
		r.solids.Move(b.solid.handle, sense.PoseOf(b.solid.pose))
	}
}

func (r *recorder) dropSolid(b *body) {
	r.solids.Remove(b.solid.handle)
	delete(r.solidBodies, b.owner)
	b.solid = solid{}
}

// collide applies cp's sensors and filters to the pieces of two solids.
func (r *recorder) collide(a flow.EntityID, pieceOfA int, b flow.EntityID, pieceOfB int) bool {
	one, other := r.solidBodies[a].shapes.shapes[pieceOfA], r.solidBodies[b].shapes.shapes[pieceOfB]
	return !one.Sensor() && !other.Sensor() && !one.Filter.Reject(other.Filter) && one.Space() != nil && other.Space() != nil
}
