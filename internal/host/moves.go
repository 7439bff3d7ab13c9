package host

import "github.com/mlange-42/arche/ecs"

// moves follows some of the game's components, so that pointers to them can be kept while they stay where they are.
type moves struct {
	followed ecs.Mask
	stamp    uint64
}

// TrackLayout makes Layout cover a component.
func (h *Host) TrackLayout(component ecs.ID) { h.moves.followed.Set(component, true) }

// Layout returns a number, never 0, that stays the same only as long as no followed component has moved in memory.
// Without the listener, or after a Reset, nothing tells of that, so each call gives another.
func (h *Host) Layout() uint64 {
	if !h.listener.witness.stands() {
		h.moves.stamp++
	}
	return h.moves.stamp + 1
}

// hear takes the components of an entity that has changed, which moves those of the archetypes that it leaves and joins.
func (m *moves) hear(touched *ecs.Mask) {
	if touched.ContainsAny(&m.followed) {
		m.stamp++
	}
}
