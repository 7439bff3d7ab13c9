package host

import (
	"reflect"
	"slices"

	"github.com/jakecoffman/cp/v2"
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// Hooks are the game's own code. Each may be nil, but the two for positions go together.
type Hooks struct {
	Dress       func(id flow.EntityID, entity ecs.Entity)
	Gone        func(entity ecs.Entity)
	GetPosition func(entity ecs.Entity) (flow.Vec, bool)
	SetPosition func(entity ecs.Entity, to flow.Vec)
}

// Host ties an engine's entities to those of a world.
type Host struct {
	Hooks
	Engine *core.Engine // set before any other call

	world *ecs.World
	space *cp.Space // may be nil
	ids   componentIDs
	find  filters

	roster
	catalog
	sensing
	following
	contacts
	interactions
	mirrors
	ledger ledger

	places  []place // by index, as far as any entity has needed one
	bodies  map[*cp.Body]*body
	orders  []Order
	waiting []flow.EntityID // entities whose making or moving a lock has put off

	// cp tells neither whether it is inside a step nor how many it has taken, so these read its two counters.
	spaceLock, spaceStamp reflect.Value
	steps                 uint64
	elapsed               float64 // the time by which the space was last seen to advance in one tick
	solved                bool    // whether the space has been stepped since the last restore

	scratchIDs []ecs.ID
	scratch    []flow.EntityID
	members    []int32 // by index: a position in the Guests of a state that is being restored, or a stale one
	indices    []int32
	visited    []flow.EntityID
}

type componentIDs struct{ runner, transform, body, actor, volume, interactable ecs.ID }

type filters struct {
	runners, outsiders ecs.CachedFilter // have a Runner, and have none
	strangers          ecs.CachedFilter // have a part, but no Runner
	interactables      ecs.CachedFilter
}

// match is a filter for entities with all of some components, one of some others, and none of the rest.
type match struct{ all, some, none ecs.Mask }

func (m *match) Matches(bits *ecs.Mask) bool {
	return bits.Contains(&m.all) && (m.some.IsZero() || bits.ContainsAny(&m.some)) && !bits.ContainsAny(&m.none)
}

// New returns a host on a world that is not locked. The space may be nil.
func New(world *ecs.World, space *cp.Space) *Host {
	ids := componentIDs{
		runner:       ecs.ComponentID[components.Runner](world),
		transform:    ecs.ComponentID[components.Transform](world),
		body:         ecs.ComponentID[components.Body](world),
		actor:        ecs.ComponentID[components.Actor](world),
		volume:       ecs.ComponentID[components.Volume](world),
		interactable: ecs.ComponentID[components.Interactable](world),
	}
	register := func(m match) ecs.CachedFilter { return world.Cache().Register(&m) }
	runner, parts := ecs.All(ids.runner), ecs.All(ids.actor, ids.volume, ids.interactable)
	h := &Host{world: world, space: space, ids: ids, bodies: map[*cp.Body]*body{}, find: filters{
		runners:   register(match{all: runner}),
		outsiders: register(match{none: runner}),
		strangers: register(match{some: parts, none: runner}),

		interactables: register(match{all: ecs.All(ids.runner, ids.interactable)}),
	}}
	var nothing ecs.Mask
	h.sensed[sense.Actor].open(h, ecs.All(ids.actor), ecs.All(ids.body), ecs.All(ids.actor))
	h.sensed[sense.Volume].open(h, ecs.All(ids.volume), nothing, ecs.All(ids.volume))
	h.unsensed.open(h, ecs.All(ids.transform), ecs.All(ids.body, ids.actor, ids.volume), nothing)
	h.spatial.open(h, ecs.All(ids.actor, ids.volume, ids.interactable, ids.transform), nothing, parts)
	h.sensed[sense.Actor].on, h.sensed[sense.Volume].on = true, true
	h.badges = map[flow.EntityID]Badge{}
	h.openCatalog()
	h.admits = h.admit
	if space != nil {
		fields := reflect.ValueOf(space).Elem()
		h.spaceLock, h.spaceStamp = fields.FieldByName("locked"), fields.FieldByName("stamp")
	}
	return h
}

// World returns the game's world.
func (h *Host) World() *ecs.World { return h.world }

// Locked tells whether the world is in a query, or the space in a step or a query.
func (h *Host) Locked() bool {
	return h.world.IsLocked() || h.spaceLock.CanInt() && h.spaceLock.Int() != 0
}

// Follow catches up with what the game has done since the last tick: it finds the entities that have come and gone,
// and reads the bodies. It also runs while the stage is paused.
func (h *Host) Follow() {
	h.reconcile()
	if h.vacancies.count > 0 {
		h.dropVacancies()
	}
	stepped := h.countSteps()
	if len(h.orders) > 0 {
		h.settle(stepped)
	}
	h.followBodies()
}

func (h *Host) tickTime() float64 { return 1 / float64(h.Engine.Program.Settings.TickRate) }

// stepTime returns by how much the game advances the space between two ticks.
func (h *Host) stepTime() float64 {
	if h.elapsed > 0 {
		return h.elapsed
	}
	return h.tickTime()
}

func (h *Host) countSteps() (stepped bool) {
	if !h.spaceStamp.CanUint() {
		h.solved = true
		return true
	}
	steps := h.spaceStamp.Uint() - h.steps
	h.steps += steps
	// Steps before the first tick or across a restore tell nothing of the game's pace.
	if steps > 0 && h.solved {
		h.elapsed = float64(steps) * h.space.TimeStep()
	}
	h.solved = h.solved || steps > 0
	return steps > 0
}

// resize gives a list a length, and returns it. What it gains is zero.
func resize[T any](list *[]T, length int) []T {
	kept := min(len(*list), length)
	*list = slices.Grow((*list)[:kept], length-kept)[:length]
	clear((*list)[kept:])
	return *list
}
