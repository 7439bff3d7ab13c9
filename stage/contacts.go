package stage

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/physics"
)

// Contact tells that two entities touch. Only A and B are needed.
type Contact[E comparable] struct {
	A, B    E
	Point   flow.Vec
	Normal  flow.Vec // from A to B
	Impulse float64
}

// ReportContacts is for a game that has collision code of its own. Call it before each Update with all the pairs that
// touch, or with none. The stage compares them with the last tick's, and raises Collision.Begin, Collision.Stay and
// Collision.End. Several calls before one Update add up, and without a call the last report holds.
//
// A pair may come twice, and in either order. Entities that are not on the stage, or are disabled, are passed over.
// So is a whole report while the editor shows a preview.
func (s *Stage[E]) ReportContacts(contacts ...Contact[E]) {
	if s.Previewing() {
		return // they touch only where the preview shows them
	}
	s.host.ReportContacts()
	for _, c := range contacts {
		if a, b := s.entities.ID(c.A), s.entities.ID(c.B); a != 0 && b != 0 {
			s.host.ReportContact(physics.Contact{A: a, B: b, Point: c.Point, Normal: c.Normal, Impulse: c.Impulse})
		}
	}
}
