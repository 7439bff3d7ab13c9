package host

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// Outline returns an entity's actor or volume as it was last sensed, for drawing, or nil if it has none.
// The figure's Pieces are relative to the pose.
func (h *Host) Outline(id flow.EntityID, side sense.Side) (*sense.Figure, sense.Pose) {
	proxy := dense.Get(h.proxies, core.Index(id))[side]
	if proxy == 0 || h.record(id) == nil {
		return nil, sense.Pose{}
	}
	_, pose, _ := h.field.Motion(side, proxy)
	return h.field.Figure(side, proxy), pose
}

// Range returns that of an interactable, enabled or not, or 0 for another entity.
func (h *Host) Range(id flow.EntityID) float64 {
	if c := h.Interactable(id); c != nil {
		return reach(c)
	}
	return 0
}
