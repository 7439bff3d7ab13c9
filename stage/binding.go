package stage

import (
	"math"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
	"github.com/stagecraft/stagecraft/internal/host"
	"github.com/stagecraft/stagecraft/internal/sense"
	"github.com/stagecraft/stagecraft/physics"
)

// binding is the host's view of a World.
type binding[E comparable] struct {
	world   World[E]
	host    *host.Host
	handles host.Handles[E]
	offered unbound[E]

	watched   watchList[E]
	roundings []rounding // by the index of the id
}

// rounding is the position that the stage last gave an entity, and what the game made of it. While the game's stays
// the same, the stage goes on from its own, so that a slow walk gets on even where positions are whole numbers.
type rounding struct{ given, kept flow.Vec }

func newBinding[E comparable](world World[E]) *binding[E] {
	world.check()
	return &binding[E]{world: world, handles: host.Handles[E]{Number: world.Number}}
}

func (b *binding[E]) Connect(h *host.Host) {
	b.host = h
	if b.world.OnRemove == nil {
		return
	}
	b.world.OnRemove(Removals[E]{
		Removed: func(entity E) { b.lose(b.handles.Find(entity)) },
		Cleared: func() {
			for id := range b.handles.All {
				b.watched.remove(id)
				h.LostUnseen(id)
			}
		},
	})
}

func (b *binding[E]) lose(id flow.EntityID) {
	if id != 0 {
		b.watched.remove(id)
		b.host.Lost(id)
	}
}

func (b *binding[E]) Locked() bool { return b.world.Locked != nil && b.world.Locked() }

func (b *binding[E]) Handles() *host.Handles[E] { return &b.handles }

func (b *binding[E]) Remember(id flow.EntityID) func() { return b.handles.Remember(id) }

func (b *binding[E]) ID(entity E) flow.EntityID {
	var none E
	if entity == none || !b.world.Alive(entity) {
		return 0
	}
	if id := b.handles.Find(entity); !b.host.IsLost(id) {
		return id
	}
	return 0
}

func (b *binding[E]) Entity(id flow.EntityID) (E, bool) {
	// Alive comes before IsLost, since that is where an adapter finds out that its world has been reset.
	if entity, ok := b.handles.Get(id); ok && b.world.Alive(entity) && !b.host.IsLost(id) {
		return entity, true
	}
	var none E
	return none, false
}

func (b *binding[E]) FillEntities(into []E, indices []uint32) {
	for i, index := range indices {
		id, _ := b.handles.At(int32(index))
		into[i], _ = b.Entity(id)
	}
}

func (b *binding[E]) Alive(id flow.EntityID) bool {
	_, ok := b.Entity(id)
	return ok
}

func (b *binding[E]) Create(id flow.EntityID, made host.NewEntity) {
	entity := b.world.Create(made.Prefab)
	b.handles.Set(id, entity)
	b.SetParts(id, made.Parts)
	// The game may give it a position in Create or in Dress, and that is filled in as soon as it is there.
	if _, placed := b.Pose(id, made.Pose); placed {
		b.SetPose(id, made.Pose)
		b.host.Dress(id)
	} else {
		b.host.Dress(id)
		b.SetPose(id, made.Pose)
	}
}

func (b *binding[E]) Remove(id flow.EntityID) {
	entity, _ := b.handles.Get(id)
	b.forget(id)
	b.world.Remove(entity)
}

func (b *binding[E]) NewRemoved() E {
	entity := b.world.Create("")
	b.world.Remove(entity)
	return entity
}

func (b *binding[E]) Unbind(id flow.EntityID) host.Unbound {
	entity, alive := b.Entity(id)
	b.forget(id)
	if !alive {
		return nil
	}
	return &unbound[E]{b, entity}
}

func (b *binding[E]) forget(id flow.EntityID) {
	b.watched.remove(id)
	b.handles.Delete(id)
}

func (b *binding[E]) Pose(id flow.EntityID, pose sense.Pose) (_ sense.Pose, held bool) {
	entity, ok := b.Entity(id)
	if !ok {
		return pose, false
	}
	at, held := b.world.Position(entity)
	if held && dense.Get(b.roundings, core.Index(id)) != (rounding{flow.Vec(pose.At), at}) {
		pose.At = sense.Vec(at)
	}
	if held {
		b.watched.note(id, at)
	}
	if b.world.Angle != nil {
		// An angle that differs only by the rounding to float32 is the one that the stage gave.
		if angle, ok := b.world.Angle(entity); ok && float32(angle) != float32(pose.Angle) {
			pose.Angle, held = angle, true
		}
	}
	return pose, held
}

func (b *binding[E]) SetPose(id flow.EntityID, pose sense.Pose) bool {
	entity, ok := b.Entity(id)
	if !ok {
		return true
	}
	given := flow.Vec(pose.At)
	b.world.SetPosition(entity, given)
	if b.world.SetAngle != nil {
		b.world.SetAngle(entity, pose.Angle)
	}
	kept, held := b.world.Position(entity)
	if rounded := held && kept != given && math.Abs(kept.X-given.X) < 1 && math.Abs(kept.Y-given.Y) < 1; rounded {
		*dense.At(&b.roundings, core.Index(id)) = rounding{given, kept}
		b.watched.note(id, kept)
	} else {
		b.watched.note(id, given)
	}
	return true
}

// Parts reports false, since only the host holds them.
func (b *binding[E]) Parts(flow.EntityID) (host.Parts, bool) { return host.Parts{}, false }

func (b *binding[E]) SetParts(id flow.EntityID, parts *host.Parts) {
	if entity, ok := b.Entity(id); ok && (parts.HasActor || parts.HasVolume) {
		b.watched.add(id, entity)
	} else {
		b.watched.remove(id)
	}
}

func (b *binding[E]) Equip(id flow.EntityID) {
	if parts := b.host.Placement(id).Parts; parts != nil {
		b.SetParts(id, parts)
	}
}

func (b *binding[E]) SetBody(flow.EntityID, physics.Body) {}

// FindEntities asks about each entity, unless the game reports its removals. It also notes where they all are, since
// scripts can read the last position of one that has gone.
func (b *binding[E]) FindEntities() {
	if b.world.OnRemove != nil {
		return
	}
	for id, entity := range b.handles.All {
		if b.world.Alive(entity) {
			b.host.Reread(id)
		} else {
			b.lose(id)
		}
	}
}

func (b *binding[E]) FindEdits(among host.Group) {
	switch {
	case among == host.Everything:
		for id := range b.handles.All {
			b.host.Reread(id)
		}
	case b.world.OnRemove == nil || b.world.Angle != nil:
		for _, id := range b.watched.ids {
			b.host.Reread(id)
		}
	case !b.Locked(): // which also has an adapter look for a reset
		for _, i := range b.watched.findMoved(&b.world) {
			b.host.Reread(b.watched.ids[i])
		}
	}
}

func (b *binding[E]) AppendInteractables(list []flow.EntityID, near host.Disc) []flow.EntityID {
	for _, id := range b.host.Interactables() {
		b.host.Reread(id)
	}
	return b.host.AppendPlacedNear(list, near)
}

func (b *binding[E]) FollowBodies(_ []physics.Reading, moved []flow.EntityID) {
	for _, id := range moved {
		b.SetPose(id, b.host.Placement(id).Pose)
	}
}

func (b *binding[E]) Offer(entity E) host.Unbound {
	b.offered = unbound[E]{b, entity}
	return &b.offered
}

// unbound is a host.Unbound.
type unbound[E comparable] struct {
	binding *binding[E]
	entity  E
}

func (u *unbound[E]) Alive() bool {
	var none E
	return u.entity != none && u.binding.world.Alive(u.entity)
}

func (u *unbound[E]) ID() flow.EntityID { return u.binding.ID(u.entity) }

func (u *unbound[E]) Describe() (sense.Vec, host.Parts) {
	if at, ok := u.binding.world.Position(u.entity); ok {
		return sense.Vec(at), host.Parts{}
	}
	return sense.Vec{}, host.Parts{}
}

func (u *unbound[E]) Bind(id flow.EntityID) { u.binding.handles.Set(id, u.entity) }

func (u *unbound[E]) Leave() {}
