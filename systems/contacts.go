package systems

import "github.com/mlange-42/arche/ecs"

// Contacts senses which bodies have begun to touch, still do, or have parted.
type Contacts struct{ part }

// Update runs the system.
func (s *Contacts) Update(*ecs.World) {
	if s.stage().Engine.Ticking {
		s.stage().Host.SenseContacts()
	}
}
