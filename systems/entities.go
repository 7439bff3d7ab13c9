package systems

import (
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/host"
	"github.com/stagecraft/stagecraft/internal/sense"
	"github.com/stagecraft/stagecraft/physics"
)

// entities is the host's view of an arche world. Each entity on the stage has a Runner with its id. That shows whether
// a handle still means the same entity, which after a Reset it may not.
type entities struct {
	world    *ecs.World
	ids      componentIDs
	position Position
	host     *host.Host
	set      *Set

	handles host.Handles[ecs.Entity]
	edited  editList
	toAsk   []components.Runner // memory for findOwnMoves
	offered unbound
	layout  []ecs.ID // memory for Create
}

func newEntities(world *ecs.World, position Position, set *Set) *entities {
	w := &entities{world: world, ids: registerComponents(world), position: position, set: set}
	w.handles.Number = func(entity ecs.Entity) int { return int(entity.ID()) }
	return w
}

func (w *entities) Connect(h *host.Host) { w.host = h }

func (w *entities) Locked() bool { return w.world.IsLocked() }

func (w *entities) Handles() *host.Handles[ecs.Entity] { return &w.handles }

func (w *entities) Remember(id flow.EntityID) func() { return w.handles.Remember(id) }

// runnerID returns the id in an entity's Runner, or 0, and whether the entity is alive.
func (w *entities) runnerID(entity ecs.Entity) (id flow.EntityID, alive bool) {
	answered := false
	defer func() {
		if !answered {
			_ = recover() // arche panics for some entities from before a Reset or a LoadEntities
		}
	}()
	if !entity.IsZero() && w.world.Alive(entity) {
		if runner := w.runner(entity); runner != nil {
			id = runner.ID
		}
		alive = true
	}
	answered = true
	return id, alive
}

// runner returns the Runner of a living entity, or nil.
func (w *entities) runner(entity ecs.Entity) *components.Runner {
	return (*components.Runner)(w.world.GetUnchecked(entity, w.ids.runner))
}

// is reports whether an entity is in the world, and is the one for which an id stands.
func (w *entities) is(id flow.EntityID, entity ecs.Entity) bool {
	written, alive := w.runnerID(entity)
	return written == id || alive && w.awaitsRunner(id)
}

// awaitsRunner reports whether an entity was attached inside a query, and so has yet to get its Runner.
func (w *entities) awaitsRunner(id flow.EntityID) bool {
	return !w.host.IsEquipped(id) && !w.host.IsLost(id)
}

func (w *entities) ID(entity ecs.Entity) flow.EntityID {
	written, alive := w.runnerID(entity)
	if id := w.handles.FindNumbered(entity, int(entity.ID())); id == written || alive && w.awaitsRunner(id) {
		return id
	}
	return 0
}

func (w *entities) Entity(id flow.EntityID) (ecs.Entity, bool) {
	if entity, ok := w.handles.Get(id); ok && w.is(id, entity) {
		return entity, true
	}
	return ecs.Entity{}, false
}

// worthCounting is the number of entities from which one count of all Runners is quicker than a look at each of theirs.
const worthCounting = 16

func (w *entities) FillEntities(into []ecs.Entity, indices []uint32) {
	into = into[:len(indices)]
	if len(indices) < worthCounting || !w.set.lifecycle.runnersAddUp() {
		for i, index := range indices {
			id, _ := w.handles.At(int32(index))
			into[i], _ = w.Entity(id)
		}
		return
	}
	w.handles.Fill(into, indices)
	if w.set.lifecycle.listener.trusted {
		return
	}
	// A removal and a copy would cancel out in the count.
	for i, entity := range into {
		if !w.world.Alive(entity) {
			into[i] = ecs.Entity{}
		}
	}
}

func (w *entities) Alive(id flow.EntityID) bool {
	_, ok := w.Entity(id)
	return ok
}

func (w *entities) writeRunner(id flow.EntityID, entity ecs.Entity) {
	*w.runner(entity) = components.Runner{ID: id, Self: entity}
}

func (w *entities) Create(id flow.EntityID, made host.NewEntity) {
	// The game's listener may make another entity while arche still reads this list.
	layout := append(w.layout[:0], w.ids.runner)
	w.layout = nil
	for _, c := range [...]struct {
		id     ecs.ID
		wanted bool
	}{
		{w.ids.transform, made.Placed}, {w.ids.body, made.Body != nil}, {w.ids.actor, made.Parts.HasActor},
		{w.ids.volume, made.Parts.HasVolume}, {w.ids.interactable, made.Parts.HasInteractable},
	} {
		if c.wanted {
			layout = append(layout, c.id)
		}
	}
	w.world.NewEntityFn(func(entity ecs.Entity) {
		w.handles.Set(id, entity)
		w.writeRunner(id, entity)
		if made.Placed {
			*w.transform(entity) = transformOf(made.Pose)
			w.SetParts(id, made.Parts)
			w.SetBody(id, made.Body)
		}
	}, layout...)
	w.layout = layout

	w.host.Dress(id)
	if entity, ok := w.Entity(id); ok && w.ownsPosition(entity) {
		w.position.Set(entity, flow.Vec(made.Pose.At))
	}
}

func (w *entities) Equip(id flow.EntityID) {
	entity, _ := w.handles.Get(id)
	if w.world.Has(entity, w.ids.runner) {
		w.writeRunner(id, entity)
	} else {
		w.world.AddFn(entity, func(ecs.Entity) { w.writeRunner(id, entity) }, w.ids.runner)
	}
}

func (w *entities) Remove(id flow.EntityID) {
	entity, _ := w.handles.Get(id)
	w.handles.Delete(id)
	w.world.RemoveEntity(entity)
}

func (w *entities) NewRemoved() ecs.Entity {
	entity := w.world.NewEntity()
	w.world.RemoveEntity(entity)
	return entity
}

func (w *entities) Unbind(id flow.EntityID) host.Unbound {
	entity, alive := w.Entity(id)
	w.handles.Delete(id)
	if !alive {
		return nil
	}
	return &unbound{w, entity}
}

// require adds or removes a component as need be, and reports whether the entity now has it.
// The game's listener hears of the change, and may remove the entity.
func (w *entities) require(entity ecs.Entity, component ecs.ID, wanted bool) bool {
	if !w.world.Alive(entity) {
		return false
	}
	switch has := w.world.HasUnchecked(entity, component); {
	case has == wanted:
		return wanted
	case wanted:
		w.world.Add(entity, component)
	default:
		w.world.Remove(entity, component)
	}
	return wanted && w.world.Alive(entity) && w.world.Has(entity, component)
}

func (w *entities) FindEntities() { w.set.lifecycle.findEntities() }

func (w *entities) FindEdits(among host.Group) {
	if among == host.Sensed {
		w.set.volumes.findEdits()
	} else {
		w.set.lifecycle.findAllEdits()
	}
}

func (w *entities) AppendInteractables(list []flow.EntityID, near host.Disc) []flow.EntityID {
	return w.set.interactions.appendNear(list, near)
}

func (w *entities) FollowBodies(all []physics.Reading, moved []flow.EntityID) {
	w.set.contacts.followBodies(all, moved)
}

func (w *entities) Offer(entity ecs.Entity) host.Unbound {
	w.offered = unbound{w, entity}
	return &w.offered
}

// unbound is a host.Unbound.
type unbound struct {
	entities *entities
	entity   ecs.Entity
}

func (u *unbound) Alive() bool {
	_, alive := u.entities.runnerID(u.entity)
	return alive
}

func (u *unbound) ID() flow.EntityID { return u.entities.ID(u.entity) }

func (u *unbound) Describe() (sense.Vec, host.Parts) {
	pose, _ := u.entities.poseOf(u.entity, sense.Pose{})
	return pose.At, u.entities.partsOf(u.entity)
}

func (u *unbound) Bind(id flow.EntityID) { u.entities.handles.Set(id, u.entity) }

// Leave removes the components that only the stage writes.
func (u *unbound) Leave() {
	w, entity := u.entities, u.entity
	for _, component := range [...]ecs.ID{w.ids.body, w.ids.running, w.ids.succeeded, w.ids.failed, w.ids.runner} {
		w.require(entity, component, false)
	}
}
