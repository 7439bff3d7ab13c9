package host

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// SenseVolumes tells the engine who has left and who has entered a volume.
func (h *Host) SenseVolumes() {
	h.followProgram()
	for side := range h.sensed {
		if !h.sensed[side].idle() {
			h.scan(sense.Side(side))
		}
	}
	if h.occupantsStale {
		h.recallOccupants()
	}
	h.crossings = h.field.Step(h.crossings, h.admits)
	if len(h.crossings) == 0 {
		return
	}
	slices.SortFunc(h.crossings, func(a, b sense.Crossing) int {
		switch {
		case a.Enter != b.Enter && a.Enter:
			return 1
		case a.Enter != b.Enter:
			return -1
		case a.Actor != b.Actor:
			return cmp.Compare(a.Actor, b.Actor)
		default:
			return cmp.Compare(a.Volume, b.Volume)
		}
	})
	for _, c := range h.crossings {
		if c.Enter {
			h.Engine.Sense(core.Sensed{Kind: core.SensedEnter, A: c.Actor, B: c.Volume, Teleported: c.Teleported})
		}
		if c.Exit {
			h.Engine.Sense(core.Sensed{Kind: core.SensedExit, A: c.Actor, B: c.Volume, Teleported: c.Teleported && !c.Enter})
		}
	}
	h.crossings = h.crossings[:0]
}

func (h *Host) admit(actor flow.EntityID, text uint32) bool {
	tag, known := h.tag(components.Text(text))
	return known && h.Engine.HasTag(h.Engine.Entity(actor), tag)
}

// recallOccupants tells the field who is inside what, as the engine knows it.
func (h *Host) recallOccupants() {
	h.occupantsStale = false
	h.field.Vacate()
	for actor := int32(1); actor <= h.Engine.Entities.Last(); actor++ {
		if h.Engine.Inside.First(core.Left, actor) == 0 {
			continue
		}
		for _, volume := range h.Engine.Inside.From(core.Left, actor) {
			if a, v := dense.Get(h.proxies, actor)[sense.Actor], dense.Get(h.proxies, volume)[sense.Volume]; a != 0 && v != 0 {
				h.field.Assume(a, v)
			} else {
				h.leave(actor, volume)
			}
		}
	}
}

// leave queues an exit that the field cannot find.
func (h *Host) leave(actor, volume int32) {
	entities := &h.Engine.Entities
	h.crossings = append(h.crossings, sense.Crossing{Actor: entities.At(actor).ID, Volume: entities.At(volume).ID, Exit: true})
}
