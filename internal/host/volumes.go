package host

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// SenseVolumes tells the engine who has left and who has entered a volume.
func (h *Host) SenseVolumes() {
	h.followProgram()
	h.scan(sense.Actor)
	h.scan(sense.Volume)
	if h.occupantsStale {
		h.recallOccupants()
	}
	h.crossings = h.field.Step(h.crossings, h.admits)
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

func (h *Host) admit(actor flow.EntityID, volume sense.Proxy) bool {
	text := h.probes[sense.Volume][volume].Tag
	if text == 0 {
		return true
	}
	tag, known := h.tag(text)
	return known && h.Engine.HasTag(h.Engine.Entity(actor), tag)
}

// scan compares the Actor or the Volume components with what the field was told.
func (h *Host) scan(side sense.Side) {
	seen, probes, ids := 0, h.probes[side], h.ids
	h.scratch = h.scratch[:0]
	query := h.world.Query(&h.find.probes[side])
	for query.Next() {
		runner := (*components.Runner)(query.Get(ids.runner))
		if runner.Self != query.Entity() {
			continue
		}
		index := core.Index(runner.ID)
		if proxy := peek(h.proxies, index)[side]; proxy != 0 && probes[proxy].index == index {
			seen++
			p, t := &probes[proxy], (*components.Transform)(query.Get(ids.transform))
			same := t != nil && h.GetPosition == nil
			if side == sense.Volume {
				same = same && *(*components.Volume)(query.Get(ids.volume)) == p.Volume
			} else {
				same = same && (*components.Actor)(query.Get(ids.actor)).Shape == p.Shape
			}
			if same && p.pose == poseOf(t) {
				continue
			}
			if same && !query.Has(ids.body) {
				h.place(runner.ID).pose = poseOf(t)
				h.follow(side, proxy, poseOf(t), h.jumped(p.pose, poseOf(t), sense.Vec{}))
				continue
			}
		}
		h.scratch = append(h.scratch, runner.ID)
	}
	if seen != h.scanned[side] {
		h.dropBare(side)
	}
	for _, id := range h.scratch {
		h.reread(side, id)
	}
}

// dropBare drops the probes of entities that have lost their component.
func (h *Host) dropBare(side sense.Side) {
	for i := range h.probes[side] {
		if index := h.probes[side][i].index; index != 0 {
			h.reread(side, h.records[index].id)
		}
	}
}

// recallOccupants tells the field who is inside what, as the engine knows it.
func (h *Host) recallOccupants() {
	h.occupantsStale = false
	h.field.Vacate()
	for actor := int32(1); actor <= h.Engine.Entities.Last(); actor++ {
		for _, volume := range h.Engine.Inside.From(core.Left, actor) {
			if a, v := peek(h.proxies, actor)[sense.Actor], peek(h.proxies, volume)[sense.Volume]; a != 0 && v != 0 {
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
