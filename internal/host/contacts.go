package host

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
	"github.com/stagecraft/stagecraft/internal/sense"
	"github.com/stagecraft/stagecraft/physics"
)

// contacts tells the engine which pairs have begun to touch, still do, or have parted.
type contacts struct {
	engine *core.Engine
	mode   func(flow.EntityID) sense.Mode

	// reported are the contacts that the game's own collision code has found. They hold until it reports again.
	reported []physics.Contact
	// reporting is set from a tick's first report to that tick, so that further reports add to the first.
	reporting bool
	// After a restore, the space knows no contacts until it has been stepped, nor the game until it has reported.
	// Until then nothing parts.
	stepped, reportDue bool
	everReported       bool

	touching      [][2]flow.EntityID // the pairs of the engine's Touching, and those that it has ended by itself
	touchingStale bool
	seenIn        []uint64 // by edge of Touching: the last round that found it
	round         uint64
	news          []core.Sensed
}

// ReportContacts begins a report of the game's own contacts, and ReportContact adds one to it.
func (h *Host) ReportContacts() {
	c := &h.contacts
	if !c.reporting {
		c.reported = c.reported[:0]
	}
	c.reporting, c.everReported, c.reportDue = true, true, false
}

// ReportContact adds a contact to the report that ReportContacts has begun.
func (h *Host) ReportContact(contact physics.Contact) {
	h.contacts.reported = append(h.contacts.reported, contact)
}

func (c *contacts) endReports() { c.reporting = false }

// restored forgets what was known of the state that has been replaced.
func (c *contacts) restored() {
	c.reported, c.reporting = c.reported[:0], false
	c.touchingStale, c.stepped, c.reportDue = true, false, c.everReported
}

func (c *contacts) wanted() bool {
	e := c.engine
	return e.HasListeners(e.Builtin(core.CollisionBegin)) || e.HasListeners(e.Builtin(core.CollisionStay)) || e.HasListeners(e.Builtin(core.CollisionEnd))
}

// RecordContacts has the space keep each step's contacts, if anything listens for them.
func (h *Host) RecordContacts() {
	if h.space != nil {
		h.space.RecordContacts(h.contacts.wanted())
	}
}

// Contacts returns the contacts that there are now, for drawing.
func (h *Host) Contacts() []physics.Contact {
	if h.space == nil {
		return h.contacts.reported
	}
	steps := h.space.Contacts()
	if len(h.contacts.reported) == 0 {
		return steps[len(steps)-1]
	}
	return slices.Concat(steps[len(steps)-1], h.contacts.reported)
}

// SenseContacts tells the engine what has become of the contacts in each step of the space since the last tick.
func (h *Host) SenseContacts() {
	c := &h.contacts
	c.endReports()
	if c.touchingStale {
		c.recall()
	}
	if h.bodies == 0 && len(c.reported) == 0 && len(c.touching) == 0 {
		return
	}
	h.RecordContacts()
	steps := [][]physics.Contact{nil}
	if h.bodies > 0 && c.wanted() {
		steps = h.space.Contacts()
	}
	mayPart := !c.reportDue && (c.stepped || h.bodies == 0 || !h.MakesBodies())
	for i, solved := range steps {
		// Collision.Stay comes once in a tick.
		stay := i == len(steps)-1 && c.engine.HasListeners(c.engine.Builtin(core.CollisionStay))
		c.sense(solved, stay, mayPart)
	}
}

// sense compares the contacts of one step, and those that the game has reported, with the pairs that touch.
func (c *contacts) sense(solved []physics.Contact, stay, mayPart bool) {
	c.round++
	c.news = c.news[:0]
	for _, list := range [...][]physics.Contact{solved, c.reported} {
		for _, contact := range list {
			c.note(contact, stay)
		}
	}
	c.touching = slices.DeleteFunc(c.touching, func(pair [2]flow.EntityID) bool { return c.parted(pair, mayPart) })
	c.tell()
}

func (c *contacts) note(contact physics.Contact, stay bool) {
	a, b, normal := contact.A, contact.B, sense.Vec(contact.Normal)
	if a > b {
		a, b, normal = b, a, sense.Vec{}.Sub(normal)
	}
	finite := sense.Pose{At: sense.Vec(contact.Point).Add(normal), Angle: contact.Impulse}.Finite()
	if a == b || !finite || c.mode(a) != sense.On || c.mode(b) != sense.On {
		return
	}
	kind := core.SensedTouch
	if edge := c.engine.Touching.Find(core.Index(a), core.Index(b)); edge != 0 {
		*dense.At(&c.seenIn, edge), kind = c.round, core.SensedStay
		if !stay {
			return
		}
	}
	c.news = append(c.news, core.Sensed{Kind: kind, A: a, B: b, Point: contact.Point, Normal: flow.Vec(normal), Impulse: contact.Impulse})
}

// parted reports whether a pair no longer touches, and queues the news if the engine does not know.
func (c *contacts) parted(pair [2]flow.EntityID, mayPart bool) bool {
	a, b := pair[0], pair[1]
	edge := c.engine.Touching.Find(core.Index(a), core.Index(b))
	if edge == 0 || c.engine.Entity(a) == nil || c.engine.Entity(b) == nil {
		return true
	}
	mode := max(c.mode(a), c.mode(b))
	if dense.Get(c.seenIn, edge) == c.round || mode == sense.Held || mode == sense.On && !mayPart {
		return false
	}
	c.news = append(c.news, core.Sensed{Kind: core.SensedPart, A: a, B: b})
	return true
}

// tell passes the news on, by entity. Of a pair's several contacts, the hardest gives the point and the normal.
func (c *contacts) tell() {
	slices.SortFunc(c.news, func(x, y core.Sensed) int {
		if x.A != y.A || x.B != y.B {
			return cmp.Or(cmp.Compare(x.A, y.A), cmp.Compare(x.B, y.B))
		}
		return cmp.Or(cmp.Compare(y.Impulse, x.Impulse), cmp.Compare(x.Point.X, y.Point.X), cmp.Compare(x.Point.Y, y.Point.Y))
	})
	for i := 0; i < len(c.news); {
		s := c.news[i]
		for i++; i < len(c.news) && c.news[i].A == s.A && c.news[i].B == s.B; i++ {
			s.Impulse += c.news[i].Impulse
		}
		if s.Kind == core.SensedTouch {
			c.touching = append(c.touching, [2]flow.EntityID{s.A, s.B})
		}
		c.engine.Sense(s)
	}
}

// recall lists the pairs that touch, as the engine knows them after a restore.
func (c *contacts) recall() {
	c.touching, c.touchingStale = c.touching[:0], false
	entities, pairs := &c.engine.Entities, &c.engine.Touching
	for older := int32(1); older <= entities.Last(); older++ {
		if pairs.First(core.Left, older) == 0 {
			continue
		}
		for _, younger := range pairs.From(core.Left, older) {
			c.touching = append(c.touching, [2]flow.EntityID{entities.At(older).ID, entities.At(younger).ID})
		}
	}
}
