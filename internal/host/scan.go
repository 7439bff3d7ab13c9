package host

import (
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// sighting is an entity that a query came by, of which the game is to be asked afterwards.
type sighting struct {
	id     flow.EntityID
	entity ecs.Entity
	pose   sense.Pose // by its Transform, if it has one
	reach  float64    // of an interactable
}

// locate returns the pose of a sighted entity that has no body.
func (h *Host) locate(s *sighting) sense.Pose {
	if at, ok := h.GetPosition(s.entity); ok {
		return sense.Pose{At: sense.Vec(at), Angle: s.pose.Angle}
	}
	return s.pose
}

// scan compares the Actor or the Volume components with what the field was told. Since nothing tells of an edit,
// this loop is what a volume costs in a tick in which nothing happens to it.
func (h *Host) scan(side sense.Side) {
	seen, probes, proxies, ids, ask := 0, h.probes[side], h.proxies, h.ids, h.GetPosition != nil
	h.scratch, h.sightings = h.scratch[:0], h.sightings[:0]
	query := h.world.Query(&h.find.probes[side])
	for query.Next() {
		runner := (*components.Runner)(query.Get(ids.runner))
		if runner.Self != query.Entity() {
			continue
		}
		index := core.Index(runner.ID)
		if int(index) >= len(proxies) || len(probes) == 0 || probes[proxies[index][side]].index != index {
			h.scratch = append(h.scratch, runner.ID)
			continue
		}
		seen++
		p, t := &probes[proxies[index][side]], (*components.Transform)(query.Get(ids.transform))
		var same bool
		if side == sense.Volume {
			volume := (*components.Volume)(query.Get(ids.volume))
			same = sameShape(&volume.Shape, &p.Shape) && volume.Tag == p.Tag
		} else {
			same = sameShape(&(*components.Actor)(query.Get(ids.actor)).Shape, &p.Shape)
		}
		if same && !ask && t != nil && t.Position == flow.Vec(p.pose.At) && t.Angle == p.pose.Angle {
			continue
		}
		s := sighting{id: runner.ID, entity: runner.Self, pose: p.pose}
		if t != nil {
			s.pose = poseOf(t)
		}
		switch {
		case !same || query.Has(ids.body):
			h.scratch = append(h.scratch, s.id)
		case ask:
			h.sightings = append(h.sightings, s)
		default:
			h.notice(side, s.id, s.pose)
		}
	}
	if seen != h.scanned[side] {
		h.dropBare(side)
	}
	for i := range h.sightings {
		h.notice(side, h.sightings[i].id, h.locate(&h.sightings[i]))
	}
	for _, id := range h.scratch {
		h.reread(side, id)
	}
}

// sameShape is ==, which for a struct of this size would be a call.
func sameShape(a, b *components.Shape) bool {
	return a.Size == b.Size && a.Radius == b.Radius && a.Outline == b.Outline
}

// notice follows a move that the game has made, if there was one.
func (h *Host) notice(side sense.Side, id flow.EntityID, pose sense.Pose) {
	proxy := h.proxies[core.Index(id)][side]
	if was := h.probes[side][proxy].pose; proxy != 0 && was != pose {
		h.place(id).pose = pose
		h.follow(side, proxy, pose, h.jumped(was, pose, sense.Vec{}))
	}
}

// dropBare drops the probes of entities that have lost their component.
func (h *Host) dropBare(side sense.Side) {
	component := [...]ecs.ID{sense.Actor: h.ids.actor, sense.Volume: h.ids.volume}[side]
	for i := range h.probes[side] {
		if index := h.probes[side][i].index; index != 0 {
			if rec := &h.records[index]; h.present(rec) && !h.world.Has(rec.entity, component) {
				h.dropProbe(side, index)
			}
		}
	}
}
