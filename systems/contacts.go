package systems

import (
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/physics"
)

// Contacts senses which bodies have begun to touch, still do, or have parted.
type Contacts struct {
	part
	bodies, placedBodies ecs.CachedFilter
}

func newContacts(p part) Contacts {
	w := p.entities
	return Contacts{part: p, bodies: w.onStageWith(w.ids.body), placedBodies: w.onStageWith(w.ids.body, w.ids.transform)}
}

// Update runs the system.
func (s *Contacts) Update(*ecs.World) { s.set.stage.Tick.Contacts() }

// followBodies copies the bodies' poses into their Transforms, at the start of a tick. The game's own position
// component follows only the bodies that the stage made.
func (s *Contacts) followBodies(all []physics.Reading, moved []flow.EntityID) {
	w := s.entities
	if !s.bodiesAddUp() {
		for i := range all {
			if id := all[i].Owner; w.Alive(id) {
				w.SetBody(id, w.host.Body(id))
			}
		}
	}
	query := w.world.Query(&s.placedBodies)
	for query.Next() {
		if known := w.host.Placement((*components.Runner)(query.Get(w.ids.runner)).ID); known.Parts != nil {
			*(*components.Transform)(query.Get(w.ids.transform)) = transformOf(known.Pose)
		}
	}
	if w.keepsPositions() {
		for _, id := range moved {
			w.SetPose(id, w.host.Placement(id).Pose)
		}
	}
}

// bodiesAddUp reports whether there are as many Body components as bodies. The game may have taken one away.
func (s *Contacts) bodiesAddUp() bool {
	query := s.entities.world.Query(&s.bodies)
	defer query.Close()
	return query.Count() == s.entities.host.CountBodies()
}
