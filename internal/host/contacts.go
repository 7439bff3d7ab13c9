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

// contacts turns the contacts that the space or the game has found into changes for the engine: which pairs of
// entities have begun to touch, still touch, or have separated. It finds them by comparing with the engine's Touching.
type contacts struct {
	engine *core.Engine
	mode   func(flow.EntityID) sense.Mode

	// reported are the contacts that the game's own collision code has found. They hold until it reports again.
	reported []physics.Contact
	// reporting is set from a tick's first report to that tick, so that further reports add to the first.
	reporting bool
	// After a restore, the space knows no contacts until it has been stepped, nor the game until it has reported.
	// Until then no contact ends, or each would end and begin again.
	stepped, awaitingReport bool
	everReported            bool
	// ofPreview is set while the space's contacts are those of a step that HoldBodies has taken back.
	ofPreview bool

	// touching lists the pairs of the engine's Touching. It may still hold some that the engine has ended on
	// removing an entity.
	touching      [][2]flow.EntityID
	touchingStale bool          // set by a restore, after which touching must be read from the engine again
	round         uint64        // counts the calls of compare
	seenIn        []uint64      // for each edge of Touching, the last round that found its contact
	changes       []core.Sensed // what this round has found, for sendChanges
}

// ReportContacts begins a report of the game's own contacts, and ReportContact adds one to it.
func (h *Host) ReportContacts() {
	c := &h.contacts
	if !c.reporting {
		c.reported = c.reported[:0]
	}
	c.reporting, c.everReported, c.awaitingReport = true, true, false
}

// ReportContact adds a contact to the report that ReportContacts has begun.
func (h *Host) ReportContact(contact physics.Contact) {
	h.contacts.reported = append(h.contacts.reported, contact)
}

// endReports makes the next report replace the contacts that have been reported, and not add to them.
func (c *contacts) endReports() { c.reporting = false }

// restored forgets what was known of the state that has been replaced.
func (c *contacts) restored() {
	c.reported, c.reporting = c.reported[:0], false
	c.touchingStale, c.stepped, c.awaitingReport = true, false, c.everReported
}

// wanted reports whether anything listens for a collision event.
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
		c.reloadTouching()
	}
	if h.bodies == 0 && len(c.reported) == 0 && len(c.touching) == 0 {
		return
	}
	h.RecordContacts()
	steps := [][]physics.Contact{nil}
	c.ofPreview = c.ofPreview && !c.stepped
	if h.bodies > 0 && c.wanted() && !c.ofPreview {
		steps = h.space.Contacts()
	}
	mayEnd := !c.awaitingReport && (c.stepped || h.bodies == 0 || !h.MakesBodies())
	for i, solved := range steps {
		// Collision.Stay comes once in a tick.
		stay := i == len(steps)-1 && c.engine.HasListeners(c.engine.Builtin(core.CollisionStay))
		c.compare(solved, stay, mayEnd)
	}
}

// compare checks the contacts of one step, and those that the game has reported, against the pairs that touch,
// and sends the differences to the engine. With stay it also sends the contacts that go on.
func (c *contacts) compare(solved []physics.Contact, stay, mayEnd bool) {
	c.round++
	c.changes = c.changes[:0]
	for _, list := range [...][]physics.Contact{solved, c.reported} {
		for _, contact := range list {
			c.addContact(contact, stay)
		}
	}
	c.touching = slices.DeleteFunc(c.touching, func(pair [2]flow.EntityID) bool { return c.hasEnded(pair, mayEnd) })
	c.sendChanges()
}

// addContact adds a contact to the changes if it is new or, with stay, if it goes on. It ignores a contact that is
// not finite, and one of an entity that is not sensed.
func (c *contacts) addContact(contact physics.Contact, stay bool) {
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
		*dense.At(&c.seenIn, edge) = c.round
		kind = core.SensedStay
		if !stay {
			return
		}
	}
	c.changes = append(c.changes, core.Sensed{Kind: kind, A: a, B: b, Point: contact.Point, Normal: flow.Vec(normal), Impulse: contact.Impulse})
}

// hasEnded reports whether a pair no longer touches, and adds that to the changes if the engine does not know yet.
func (c *contacts) hasEnded(pair [2]flow.EntityID, mayEnd bool) bool {
	a, b := pair[0], pair[1]
	edge := c.engine.Touching.Find(core.Index(a), core.Index(b))
	if edge == 0 || c.engine.Entity(a) == nil || c.engine.Entity(b) == nil {
		return true
	}
	mode := max(c.mode(a), c.mode(b))
	if dense.Get(c.seenIn, edge) == c.round || mode == sense.Held || mode == sense.On && !mayEnd {
		return false
	}
	c.changes = append(c.changes, core.Sensed{Kind: core.SensedSeparate, A: a, B: b})
	return true
}

// sendChanges gives the changes to the engine, sorted by entity. Several contacts of one pair become one: their
// impulses add up, and the strongest gives the point and the normal.
func (c *contacts) sendChanges() {
	slices.SortFunc(c.changes, func(x, y core.Sensed) int {
		if x.A != y.A || x.B != y.B {
			return cmp.Or(cmp.Compare(x.A, y.A), cmp.Compare(x.B, y.B))
		}
		return cmp.Or(cmp.Compare(y.Impulse, x.Impulse), cmp.Compare(x.Point.X, y.Point.X), cmp.Compare(x.Point.Y, y.Point.Y))
	})
	for i := 0; i < len(c.changes); {
		s := c.changes[i]
		for i++; i < len(c.changes) && c.changes[i].A == s.A && c.changes[i].B == s.B; i++ {
			s.Impulse += c.changes[i].Impulse
		}
		if s.Kind == core.SensedTouch {
			c.touching = append(c.touching, [2]flow.EntityID{s.A, s.B})
		}
		c.engine.Sense(s)
	}
}

// reloadTouching lists the pairs that touch, as the engine knows them after a restore.
func (c *contacts) reloadTouching() {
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
