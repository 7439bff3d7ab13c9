package save

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/host"
)

// renumber returns a world's state with other ids, and without what belongs to the entities that get 0.
func renumber(world host.State, to func(flow.EntityID) flow.EntityID) host.State {
	world.Guests = renumbered(world.Guests, to, func(m *host.Member) *flow.EntityID { return &m.ID })
	world.Stills = renumbered(world.Stills, to, func(s *host.Still) *flow.EntityID { return &s.ID })
	world.Places = renumbered(world.Places, to, func(p *host.Place) *flow.EntityID { return &p.ID })
	world.Orders = renumbered(world.Orders, to, func(o *host.Order) *flow.EntityID { return &o.ID })
	world.Asking = renumbered(world.Asking, to, func(id *flow.EntityID) *flow.EntityID { return id })
	slices.SortFunc(world.Guests, func(a, b host.Member) int { return cmp.Compare(a.ID, b.ID) })
	slices.SortFunc(world.Stills, func(a, b host.Still) int { return cmp.Compare(a.ID, b.ID) })
	slices.SortFunc(world.Places, func(a, b host.Place) int { return cmp.Compare(a.ID, b.ID) })
	return world
}

func renumbered[T any](list []T, to func(flow.EntityID) flow.EntityID, id func(*T) *flow.EntityID) []T {
	kept := make([]T, 0, len(list))
	for _, item := range list {
		kept = append(kept, item)
		own := id(&kept[len(kept)-1])
		if *own = to(*own); *own == 0 {
			kept = kept[:len(kept)-1]
		}
	}
	return kept
}
