package host

import (
	"slices"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// State is what the world adds to a core.State, whose ids it uses. Its exported fields are plain data, and all that
// another process needs. It holds only what differs from the declarations, so that an edit of them reaches all else.
type State struct {
	Guests []Member // the engine's other entities are the stage's own, stand-ins too
	Places []Place
	Orders []Order
	Asking []flow.EntityID // actors that interact in the next tick

	// What the handles in Places stand for. Element 0 is not used. They may be shared, and are never changed.
	Texts    []string
	Outlines []flow.Shape

	// Within one process, these spare the work of matching entities that have not changed.
	host    *Host
	version uint64
}

// Member is one of the game's own entities. One with neither a name nor a key is matched by its Place.
type Member struct {
	ID  flow.EntityID
	Key string

	entity ecs.Entity
}

// Place tells how an entity stands, moves and is sensed.
type Place struct {
	ID       flow.EntityID
	Moved    bool // whether Pose holds, rather than the declared one
	Pose     sense.Pose
	Velocity sense.Vec
	Spin     float64
	Edited   bool // whether Parts hold, rather than the declared ones
	Parts    Parts
	Trails   [2]Trail // as an actor, and as a volume
}

// Trail tells where an entity's next sweep starts. The zero Trail starts it at the entity's pose.
type Trail struct {
	Unseen     bool // it has its component only since the last tick, and the next sweeps nothing
	Behind     bool // it starts at From
	From       sense.Pose
	Swept      bool // the way from there is swept however long it is
	Teleported bool // it was teleported to the start
}

// over returns the pose and the parts that a place gives an entity of that kit.
func (p *Place) over(k *kit) (sense.Pose, *Parts) {
	pose, parts := k.pose, &k.parts
	if p.Moved {
		pose = p.Pose
	}
	if p.Edited {
		parts = &p.Parts
	}
	return pose, parts
}

// Capture fills a state, reusing its memory. It first tells the engine what the game has removed,
// so the engine's state is to be copied after it. The world must not be locked.
func (h *Host) Capture(s *State) {
	h.Reconcile()
	if s.host != h || s.version != h.version {
		s.host, s.version, s.Guests = h, h.version, s.Guests[:0]
		for i := range h.records {
			if rec := &h.records[i]; rec.flags&flagGuest != 0 {
				s.Guests = append(s.Guests, Member{ID: rec.id, Key: h.badges[rec.id].Key, entity: rec.entity})
			}
		}
	}
	s.Places = s.Places[:0]
	for _, id := range h.spatial() {
		if p := h.capture(id); p != (Place{ID: id}) {
			s.Places = append(s.Places, p)
		}
	}
	s.Places = append(s.Places, h.vacant()...)
	s.Orders, s.Asking = append(s.Orders[:0], h.orders...), append(s.Asking[:0], h.asking...)
	s.Texts, s.Outlines = slices.Clip(h.texts), slices.Clip(h.outlines)
}

// spatial lists the entities that have, or had when the game removed them, a position, a part or a body.
func (h *Host) spatial() []flow.EntityID {
	h.scratch = h.scratch[:0]
	if h.GetPosition != nil {
		for i := range h.records {
			if rec := &h.records[i]; rec.flags&flagMarked != 0 {
				h.scratch = append(h.scratch, rec.id)
			}
		}
	} else {
		query := h.world.Query(&h.find.spatial)
		for query.Next() {
			if runner := (*components.Runner)(query.Get(h.ids.runner)); runner.Self == query.Entity() && h.record(runner.ID) != nil {
				h.scratch = append(h.scratch, runner.ID)
			}
		}
	}
	for _, id := range h.Engine.Dying {
		if rec := h.record(id); rec != nil && rec.flags&flagLost != 0 {
			h.scratch = append(h.scratch, id)
		}
	}
	return h.scratch
}

func (h *Host) capture(id flow.EntityID) Place {
	p, pose, rec := Place{ID: id}, h.actual(id), h.record(id)
	kit, guest, b := h.kit(rec.template), rec.flags&flagGuest != 0, h.bodyOf(id)
	if h.present(rec) {
		if parts := h.partsOf(rec.entity); parts != kit.parts {
			p.Edited, p.Parts = true, parts
		}
		// Where the game's own entities start is the game's affair, so their poses always hold.
		p.Moved = guest && (b != nil || rec.flags&flagOwnPlace != 0 || h.transform(rec.entity) != nil)
	}
	if p.Moved = p.Moved || pose != kit.pose; p.Moved {
		p.Pose = pose
	}
	if b != nil {
		p.Velocity, p.Spin = b.Velocity(), b.AngularVelocity()
	}
	_, parts := p.over(kit)
	sensed := [2]bool{parts.HasActor && b == nil, parts.HasVolume}
	for side, proxy := range peek(h.proxies, core.Index(id)) {
		trail := &p.Trails[side]
		if trail.Unseen = proxy == 0 && sensed[side]; proxy != 0 {
			from, to, teleported := h.field.Motion(sense.Side(side), proxy)
			if trail.Teleported = teleported; from != pose {
				trail.Behind, trail.From, trail.Swept = true, from, to == pose
			}
		}
	}
	return p
}
