package host

import (
	"cmp"
	"slices"

	"github.com/jakecoffman/cp/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// contacts is what it takes to tell which contacts are new and which have ended.
type contacts struct {
	solids    sense.Solids
	kinematic bool // whether any body has been
	solidsOn  bool // from when a kinematic body's contacts are first wanted
	found     []sense.Contact
	news      []core.Sensed
	nearest   cp.PointQueryInfo

	touching      [][2]flow.EntityID // a list of the engine's Touching, and of what it has ended by itself
	touchingStale bool
	seen          []uint64 // by edge of Touching: the last round that found it
	round         uint64
}

func (h *Host) addSolid(b *body) {
	h.kinematic = h.kinematic || b.kind == flow.Kinematic
	if h.solidsOn && b.kind != flow.Dynamic {
		b.solid, b.actor = h.solids.Add(b.id, b.outline(), b.pose, b.kind == flow.Kinematic), 0
	}
}

func (h *Host) dropSolid(b *body) {
	h.solids.Remove(b.solid)
	b.solid = sense.Solid{}
}

// Contacts returns the contacts between entities, the older one first, in no order: one for each pair of shapes
// that cp solves, and one for each pair of bodies that it does not. The list lasts until the next call.
func (h *Host) Contacts() []sense.Contact {
	h.found = h.found[:0]
	pressed := h.pressed
	if !h.pressedKnown || !h.spaceStamp.CanUint() || h.spaceStamp.Uint() != h.steps {
		pressed = h.watched
	}
	for _, b := range pressed {
		if b.kind == flow.Dynamic && b.watch != 0 {
			b.EachArbiter(func(arbiter *cp.Arbiter) { h.readArbiter(b, arbiter) })
		}
	}
	if h.kinematic && !h.solidsOn {
		h.solidsOn = true
		for i := range h.places {
			if b := h.places[i].body; b != nil {
				h.addSolid(b)
			}
		}
	}
	h.found = h.solids.Contacts(h.found)
	for i := range h.found {
		if c := &h.found[i]; c.A > c.B {
			c.A, c.B, c.Normal = c.B, c.A, sense.Vec{}.Sub(c.Normal)
		}
	}
	return h.found
}

func (h *Host) readArbiter(b *body, arbiter *cp.Arbiter) {
	_, against := arbiter.Bodies()
	other := h.bodies[against]
	if other == nil || other.kind == flow.Dynamic && other.id < b.id || arbiter.Count() == 0 {
		return
	}
	set := arbiter.ContactPointSet()
	var sum sense.Vec
	for _, point := range set.Points[:set.Count] {
		sum = sum.Add(point.PointA).Add(point.PointB)
	}
	h.found = append(h.found, sense.Contact{
		A: b.id, B: other.id, Point: sum.Mult(0.5 / float64(set.Count)), Normal: set.Normal, Impulse: arbiter.TotalImpulse().Length(),
	})
}

// SenseContacts tells the engine which bodies have begun to touch, still do, or have parted.
func (h *Host) SenseContacts() {
	e := h.Engine
	if h.touchingStale {
		h.recallContacts()
	}
	if len(h.bodies) == 0 && len(h.touching) == 0 {
		return
	}
	stay := e.HasListeners(e.Builtin(core.CollisionStay))
	h.contactsWanted = stay || e.HasListeners(e.Builtin(core.CollisionBegin)) || e.HasListeners(e.Builtin(core.CollisionEnd))
	h.round++
	h.news = h.news[:0]
	if h.contactsWanted {
		for _, c := range h.Contacts() {
			h.note(c, stay)
		}
	}
	h.touching = slices.DeleteFunc(h.touching, h.parted)
	h.tellContacts()
}

func (h *Host) note(c sense.Contact, stay bool) {
	if h.mode(c.A) != sense.On || h.mode(c.B) != sense.On || !(sense.Pose{At: c.Point.Add(c.Normal), Angle: c.Impulse}).Finite() {
		return
	}
	kind := core.SensedTouch
	if edge := h.Engine.Touching.Find(core.Index(c.A), core.Index(c.B)); edge != 0 {
		if *dense.At(&h.seen, edge), kind = h.round, core.SensedStay; !stay {
			return
		}
	}
	h.news = append(h.news, core.Sensed{Kind: kind, A: c.A, B: c.B, Point: flow.Vec(c.Point), Normal: flow.Vec(c.Normal), Impulse: c.Impulse})
}

// parted tells whether a pair no longer touches, and queues the news if the engine does not know.
func (h *Host) parted(pair [2]flow.EntityID) bool {
	a, b := pair[0], pair[1]
	edge := h.Engine.Touching.Find(core.Index(a), core.Index(b))
	if edge == 0 || h.Engine.Entity(a) == nil || h.Engine.Entity(b) == nil {
		return true
	}
	// A restored space knows no contacts until it has been stepped.
	if mode := max(h.mode(a), h.mode(b)); dense.Get(h.seen, edge) == h.round || mode == sense.Held || mode == sense.On && !h.solved {
		return false
	}
	h.news = append(h.news, core.Sensed{Kind: core.SensedPart, A: a, B: b})
	return true
}

// tellContacts passes the news on by entity. Of a pair's several contacts the hardest gives the point and the normal.
func (h *Host) tellContacts() {
	slices.SortFunc(h.news, func(x, y core.Sensed) int {
		if x.A != y.A || x.B != y.B {
			return cmp.Or(cmp.Compare(x.A, y.A), cmp.Compare(x.B, y.B))
		}
		return cmp.Or(cmp.Compare(y.Impulse, x.Impulse), cmp.Compare(x.Point.X, y.Point.X), cmp.Compare(x.Point.Y, y.Point.Y))
	})
	for i := 0; i < len(h.news); {
		s := h.news[i]
		for i++; i < len(h.news) && h.news[i].A == s.A && h.news[i].B == s.B; i++ {
			s.Impulse += h.news[i].Impulse
		}
		if s.Kind == core.SensedTouch {
			h.touching = append(h.touching, [2]flow.EntityID{s.A, s.B})
		}
		h.Engine.Sense(s)
	}
}

func (h *Host) recallContacts() {
	h.touching, h.touchingStale = h.touching[:0], false
	entities := &h.Engine.Entities
	for older := int32(1); older <= entities.Last(); older++ {
		if h.Engine.Touching.First(core.Left, older) == 0 {
			continue
		}
		for _, younger := range h.Engine.Touching.From(core.Left, older) {
			h.touching = append(h.touching, [2]flow.EntityID{entities.At(older).ID, entities.At(younger).ID})
		}
	}
}
