package host

import (
	"maps"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/sense"
	"github.com/stagecraft/stagecraft/physics"
)

// displacement is where an entity really is, while a preview shows it elsewhere. The game may keep a position of its
// own beside the body's, which need not be the same.
type displacement struct {
	placement sense.Pose
	inWorld   sense.Pose
	body      physics.Pose
}

// Displace shows an entity at a pose until PutBack. Nothing senses that, so no tick may run meanwhile.
func (h *Host) Displace(id flow.EntityID, to sense.Pose) {
	if !h.Present(id) {
		return
	}
	if _, known := h.displaced[id]; !known {
		pose := h.pose(id)
		inWorld, _ := h.world.Pose(id, pose)
		if h.displaced == nil {
			h.displaced = map[flow.EntityID]displacement{}
		}
		h.displaced[id] = displacement{h.Placement(id).Pose, inWorld, pose.Physics()}
	}
	h.show(id, displacement{to, to, to.Physics()})
}

// PutBack undoes Displace. It does nothing for an entity that is where it should be.
func (h *Host) PutBack(id flow.EntityID) {
	if was, known := h.displaced[id]; known {
		delete(h.displaced, id)
		h.show(id, was)
	}
}

// PutAllBack is PutBack for every entity, oldest first.
func (h *Host) PutAllBack() {
	for _, id := range slices.Sorted(maps.Keys(h.displaced)) {
		h.PutBack(id)
	}
}

func (h *Host) show(id flow.EntityID, at displacement) {
	if !h.Present(id) {
		return
	}
	if b := h.body(id); b != nil && b.Pose() != at.body {
		b.SetPose(at.body)
	}
	if _, held := h.world.Pose(id, at.inWorld); held {
		h.world.SetPose(id, at.inWorld)
	}
	h.placements.of(id).Pose = at.placement
	h.noteSolid(id)
}
