package host

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// scan tells the field what the game has done to the Actors or the Volumes.
func (h *Host) scan(side sense.Side) {
	m := &h.sensed[side]
	m.compare(h)
	for _, id := range m.changed {
		h.reread(side, id)
	}
	if h.GetPosition != nil {
		h.askPositions(side)
		return
	}
	for _, moved := range m.moved {
		h.notice(side, moved.id, moved.to)
	}
}

// askPositions follows the positions that the game keeps itself, of which no mirror can tell.
func (h *Host) askPositions(side sense.Side) {
	for _, s := range h.sensed[side].shelves {
		for row, runner := range s.runners.was {
			proxy := dense.Get(h.proxies, core.Index(runner.ID))[side]
			if proxy == 0 {
				continue
			}
			was := h.probes[side][proxy].pose
			pose, placed := s.pose(row)
			if !placed {
				pose = was
			}
			if at, ok := h.GetPosition(runner.Self); ok {
				pose.At = sense.Vec(at)
			}
			if pose != was {
				h.notice(side, runner.ID, pose)
			}
		}
	}
}

// notice follows a move that the game has made, if there was one and no body overrides it.
func (h *Host) notice(side sense.Side, id flow.EntityID, pose sense.Pose) {
	proxy := dense.Get(h.proxies, core.Index(id))[side]
	if proxy == 0 || h.probes[side][proxy].pose == pose {
		return
	}
	if known := h.place(id); known.body == nil {
		known.pose = pose
		h.follow(side, proxy, pose, h.jumped(h.probes[side][proxy].pose, pose, sense.Vec{}))
	}
}
