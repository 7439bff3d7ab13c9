package host

import (
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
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

// scan compares the Actor or the Volume components with what the field was told.
func (h *Host) scan(side sense.Side) {
	filter := &h.find.probes[side]
	if h.stillEmpty(filter) {
		return
	}
	h.scratch, h.sightings = h.scratch[:0], h.sightings[:0]
	query := h.world.Query(&filter.CachedFilter)
	seen := query.Count()
	h.noteCount(filter, seen)
	rows := resize(&h.rows[side], seen)
	for n := 0; ; n++ {
		if n += passUnchanged(&query, rows[n:], side, h.ids.transform, h.ids.part(side)); n == len(rows) {
			break
		}
		if rows[n].entity = 0; !h.inspect(side, &query, n) {
			seen--
		}
	}
	query.Close()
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

// inspect follows the entity that a query is at, or lists it for afterwards. It tells whether that has been scanned before.
func (h *Host) inspect(side sense.Side, query *ecs.Query, n int) bool {
	runner := (*components.Runner)(query.Get(h.ids.runner))
	if runner.Self != query.Entity() {
		return false
	}
	proxy := dense.Get(h.proxies, core.Index(runner.ID))[side]
	if proxy == 0 || h.probes[side][proxy].index == 0 {
		h.scratch = append(h.scratch, runner.ID)
		return false
	}
	p, t := &h.probes[side][proxy], (*components.Transform)(query.Get(h.ids.transform))
	pose := p.pose
	if t != nil {
		pose = poseOf(t)
	}
	var edited bool
	if side == sense.Volume {
		volume := (*components.Volume)(query.Get(h.ids.volume))
		edited = volume.Tag != p.Tag || !sameShape(&volume.Shape, &p.Shape)
	} else {
		edited = !sameShape(&(*components.Actor)(query.Get(h.ids.actor)).Shape, &p.Shape)
	}
	switch {
	case !edited && h.GetPosition == nil && pose == p.pose:
		p.row = int32(n)
		h.rows[side][n] = rowOf(runner.Self, p)
	case edited || query.Has(h.ids.body):
		h.scratch = append(h.scratch, runner.ID)
	case h.GetPosition != nil:
		h.sightings = append(h.sightings, sighting{id: runner.ID, entity: runner.Self, pose: pose})
	default:
		h.notice(side, runner.ID, pose)
	}
	return true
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
	component := h.ids.part(side)
	for i := range h.probes[side] {
		if index := h.probes[side][i].index; index != 0 {
			if rec := &h.records[index]; h.present(rec) && !h.world.Has(rec.entity, component) {
				h.dropProbe(side, index)
			}
		}
	}
}
