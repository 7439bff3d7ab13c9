package host

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// SenseVolumes tells the engine who has left and who has entered a volume.
func (h *Host) SenseVolumes() {
	h.world.FindEdits(Sensed)
	s := &h.sensors
	for _, id := range s.stale {
		if h.roster.find(id) != nil {
			h.updateSensors(id)
		}
	}
	for _, id := range s.stale {
		s.entries[core.Index(id)].staleAs = 0
	}
	s.stale = s.stale[:0]
	s.step()
}

// markStale has the sensors follow an entity's placement in the next tick. Until then, reading it changes nothing.
func (h *Host) markStale(id flow.EntityID) {
	parts := h.Placement(id).Parts
	if !parts.HasActor && !parts.HasVolume && !h.sensors.entry(id).sensed() {
		return
	}
	if entry := h.sensors.touch(id); entry.staleAs != id {
		entry.staleAs = id
		h.sensors.stale = append(h.sensors.stale, id)
	}
}

// updateSensors gives the sensors an entity's parts and pose, as its placement has them.
func (h *Host) updateSensors(id flow.EntityID) {
	placement, hasBody, s := h.Placement(id), h.body(id) != nil, &h.sensors
	if placement.Parts == nil {
		return
	}
	for _, side := range [...]sense.Side{sense.Actor, sense.Volume} {
		if side == sense.Actor && hasBody {
			continue
		}
		volume, sensed := placement.Parts.sensed(side)
		if !sensed {
			s.drop(side, id)
			continue
		}
		s.add(side, id, placement.Pose, h.mode(id))
		s.setShape(side, id, volume, h.declared(h.roster.find(id).template))
		proxy := s.entry(id).proxies[side]
		if _, last, _ := s.field.Motion(side, proxy); last != placement.Pose {
			s.moveProxy(side, proxy, placement.Pose, h.jumped(last, placement.Pose, sense.Vec{}))
		}
	}
}

// Refresh follows a change of an entity's tags or enabled.
func (h *Host) Refresh(id flow.EntityID) {
	if h.Placement(id).Parts == nil {
		return
	}
	h.noteSolid(id)
	if h.sensors.entry(id).sensed() {
		h.sensors.setMode(id, h.mode(id))
	}
	if b := h.body(id); b != nil {
		b.SetSolid(h.mode(id) != sense.Off)
	}
}

// mode tells whether an entity is sensed.
func (h *Host) mode(id flow.EntityID) sense.Mode {
	switch entity := h.Engine.Entity(id); {
	case entity == nil || entity.Flags&core.EntityDisabled != 0:
		return sense.Off
	case h.orders.hidden(id) || h.LacksEntities() && h.IsMissing(id):
		return sense.Held
	default:
		return sense.On
	}
}

// Outline returns an entity's actor or volume as it was last sensed, for drawing, or nil if it has none.
// The figure's Pieces are relative to the pose.
func (h *Host) Outline(id flow.EntityID, side sense.Side) (*sense.Figure, sense.Pose) {
	proxy := h.sensors.entry(id).proxies[side]
	if proxy == 0 || h.roster.find(id) == nil {
		return nil, sense.Pose{}
	}
	_, pose, _ := h.sensors.field.Motion(side, proxy)
	return h.sensors.field.Figure(side, proxy), pose
}
