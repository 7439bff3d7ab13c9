package sense

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/physics"
)

// Solid is the handle of a body in Solids. The zero Solid is none.
type Solid struct{ mover, obstacle Proxy }

// Solids finds where kinematic bodies touch static and kinematic ones. Their figures come from SetPieces.
type Solids struct {
	// Collide reports whether a piece of one body can touch a piece of another, as their filters tell. It must be set.
	Collide func(a flow.EntityID, pieceOfA int, b flow.EntityID, pieceOfB int) bool

	broadphase
}

const mover, obstacle = Actor, Volume

// Add makes a solid. Only a kinematic one looks for contacts.
func (s *Solids) Add(owner flow.EntityID, figure *Figure, at Pose, kinematic bool) Solid {
	solid := Solid{obstacle: s.add(obstacle, owner, at)}
	s.proxies[obstacle][solid.obstacle].setFigure(figure)
	if kinematic {
		s.proxies[obstacle][solid.obstacle].alsoActor = true
		solid.mover = s.add(mover, owner, at)
		s.proxies[mover][solid.mover].setFigure(figure)
	}
	s.Move(solid, at)
	return solid
}

// Remove forgets a solid.
func (s *Solids) Remove(solid Solid) {
	for side, id := range [2]Proxy{solid.mover, solid.obstacle} {
		if id != 0 {
			s.remove(Side(side), id)
		}
	}
}

// Move follows a change of a solid's pose or figure.
func (s *Solids) Move(solid Solid, to Pose) {
	for side, id := range [2]Proxy{solid.mover, solid.obstacle} {
		if id == 0 {
			continue
		}
		p := &s.proxies[side][id]
		p.from = p.to
		p.moveTo(to)
		// The way it came only tells how to pad its box, for which a jump is of no use.
		if !p.from.Finite() || !p.from.At.Near(to.At, p.outline.extent()) {
			p.from = to
		}
		s.updateBounds(Side(side), id, shortPadding)
	}
}

// Contacts appends the contacts of all kinematic solids, in no order. Of two kinematic ones, A is the older.
func (s *Solids) Contacts(contacts []physics.Contact) []physics.Contact {
	// Pairs are sifted first, by a loop in which the processor can fetch many at once.
	movers, obstacles, near := s.proxies[mover], s.proxies[obstacle], s.visits[:0]
	for n := range s.pairs {
		if ends := &s.pairs[n].ends; ends[mover] != 0 && movers[ends[mover]].bounds.meets(&obstacles[ends[obstacle]].bounds) {
			near = append(near, int32(n))
		}
	}
	for _, n := range near {
		if a, b := &movers[s.pairs[n].ends[mover]], &obstacles[s.pairs[n].ends[obstacle]]; a.placed && b.placed {
			if contact, ok := s.touch(a, b); ok {
				contacts = append(contacts, contact)
			}
		}
	}
	s.visits = near
	return contacts
}

// touch returns the deepest contact of two solids. Unlike an overlap, it may have no depth.
func (s *Solids) touch(a, b *proxy) (contact physics.Contact, ok bool) {
	f, deepest := a.frame().within(b.frame()), minOverlap
	anyPieces(a.figure, f, Vec{}, minOverlap, b.figure, func(pa, pb *piece) bool {
		g := gapBetween(pa, f, pb)
		if g.width >= deepest || !s.Collide(a.owner, pa.source, b.owner, pb.source) {
			return false
		}
		deepest, ok = g.width, true
		contact = physics.Contact{
			A: a.owner, B: b.owner,
			Point:  flow.Vec(b.frame().point(contactPoint(pa, f, pb, g))),
			Normal: flow.Vec(g.normal.Rotate(b.turn).Neg()),
		}
		return false
	})
	return contact, ok
}

// contactPoint returns the middle of where the faces that two pieces turn to each other overlap.
func contactPoint(a *piece, f frame, b *piece, g gap) Vec {
	along := g.normal.Perp()
	aLow, aHigh, _ := face(a, f, g.normal.Neg(), along)
	bLow, bHigh, height := face(b, frame{turn: Vec{X: 1}}, g.normal, along)
	middle := (max(aLow, bLow) + min(aHigh, bHigh)) / 2
	return along.Mult(middle).Add(g.normal.Mult(height + b.radius + g.width/2))
}

// face returns from where to where the corners of p that are furthest out reach along an axis, and how far out they are.
func face(p *piece, f frame, out, along Vec) (low, high, height float64) {
	height = f.at.Dot(out) - lowest(p.corners, out.Unrotate(f.turn).Neg())
	first := true
	for _, corner := range p.corners {
		if corner = f.point(corner); corner.Dot(out) >= height-lineRadius {
			if x := corner.Dot(along); first {
				low, high, first = x, x, false
			} else {
				low, high = min(low, x), max(high, x)
			}
		}
	}
	return low, high, height
}
