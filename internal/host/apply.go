package host

import (
	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// stand makes an entity stand still at a pose.
func (h *Host) stand(still Still) {
	index := core.Index(still.ID)
	now, rec := h.ledger.stills.find(index), &h.records[index]
	switch {
	case now != nil && *now == still:
	case now != nil && h.onlyPlaced(index) && h.present(rec) && h.transform(rec.entity) != nil:
		// The mirrors will find this as they do the game's edits.
		*h.transform(rec.entity) = transformOf(still.Pose)
		h.remember(still.ID, still.Pose)
	default:
		h.apply(&Place{ID: still.ID, Moved: true, Pose: still.Pose})
	}
}

// translate returns a place with this host's handles.
func (s *State) translate(h *Host, p *Place) *Place {
	if s.host != h && p.Edited {
		own := *p
		p = &own
		for _, text := range []*components.Text{&p.Parts.Volume.Tag, &p.Parts.Interactable.Prompt} {
			*text = h.Text(dense.Get(s.Texts, *text))
		}
		for _, shape := range []*components.Shape{&p.Parts.Actor.Shape, &p.Parts.Volume.Shape} {
			if shape.Outline != 0 {
				shape.Outline = h.Shape(dense.Get(s.Outlines, shape.Outline)).Outline
			}
		}
	}
	return p
}

// apply makes an entity stand as a place says. A body that does so already is left alone, asleep if it sleeps.
func (h *Host) apply(p *Place) {
	id := p.ID
	rec := h.record(id)
	guest := rec.flags&flagGuest != 0
	pose, parts := p.over(h.kit(rec.template))
	if entity, ok := h.Entity(id); ok && !parts.heldBy(h, entity) {
		h.setParts(entity, parts)
	}
	if (p.Moved || !guest) && h.actual(id) != pose {
		h.put(id, pose)
	}
	if b := h.mobile(id); b != nil {
		if b.velocity = p.Velocity; b.Velocity() != p.Velocity || b.AngularVelocity() != p.Spin {
			b.propel(p.Velocity, p.Spin)
		}
	}
	h.introduce(id)
	h.rewind(id, &p.Trails)
	h.applyMode(id)
}

// rewind sets where an entity's next sweeps start.
func (h *Host) rewind(id flow.EntityID, trails *[2]Trail) {
	pose, b := h.actual(id), h.bodyOf(id)
	if b != nil {
		b.pose = pose
		h.solids.Move(b.solid, pose)
	}
	for i, proxy := range dense.Get(h.proxies, core.Index(id)) {
		side, trail, from := sense.Side(i), trails[i], pose
		if proxy == 0 || trail.Unseen && (side == sense.Volume || b == nil) {
			h.dropProbe(side, core.Index(id))
			continue
		}
		if trail.Behind {
			from = trail.From
		}
		h.probes[side][proxy].pose = from
		h.field.Place(side, proxy, from, trail.Teleported)
		if trail.Swept {
			h.follow(side, proxy, pose, false)
		} else if trail.Behind && b != nil {
			b.pose = from
		}
	}
}
