package host

import (
	"sort"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// State is what the world adds to a core.State, whose ids it uses. Its exported fields are plain data, the same in
// every kind of world, and all that another process needs. Saves hold them under their names or tags.
// It holds only what differs from the declarations, so that an edit of those reaches all else.
type State struct {
	Externals []SavedExternal `cbor:"Guests"` // the engine's other entities are the stage's own, stand-ins too
	Poses     []SavedPose     `cbor:"Stills"`
	Places    []Place
	Orders    []Order
	Requests  []flow.EntityID `cbor:"Asking"` // actors that interact in the next tick

	// Removed has the entities that the game has removed and the engine has yet to forget.
	Removed []flow.EntityID `cbor:",omitempty"`

	// What the handles in Places stand for. Element 0 is not used. They may be shared, and are never changed.
	Texts    []string
	Outlines []flow.Shape

	TreeRunners []TreeRunner `cbor:",omitempty"`

	origin      origin
	hadRemovals bool // whether Externals may have some that are Despawned, which the origin does not show
	// handles has what gives each of Removed its handle back in a rewind, for its last events.
	handles map[flow.EntityID]func()
}

// origin tells, within one process, that the roster is still as a State has it.
type origin struct {
	host    *Host
	program *core.Program
	version uint64
}

func (h *Host) origin() origin { return origin{h, h.Engine.Program, h.roster.version} }

// SavedExternal is one of the game's own entities. One with neither a name nor a key is matched by its Place.
type SavedExternal struct {
	ID  flow.EntityID
	Key string
	// Despawned is set if it is still in the world, and is to be removed in the next tick.
	Despawned bool `cbor:",omitempty"`

	binding uint32
}

// SavedPose is an entity that differs from its declaration only in its pose, as most that were spawned do.
type SavedPose struct {
	ID   flow.EntityID
	Pose sense.Pose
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
	Sweeps   [2]Sweep `cbor:"Trails"` // as an actor, and as a volume
}

// Sweep tells where the way starts along which an entity is next sensed. The zero Sweep starts it at the entity's pose.
type Sweep struct {
	Unseen     bool // it has its part only since the last tick, and the next sweeps nothing
	Behind     bool // it starts at From
	From       sense.Pose
	Swept      bool // the way from there is swept however long it is
	Teleported bool // it was teleported to the start
}

// TreeRunner is a script that the game has started by giving an entity a component.
type TreeRunner struct {
	ID      flow.EntityID
	Script  string
	Started bool
	Status  flow.Status
}

// TreeRunners is the system that follows such components.
type TreeRunners interface {
	// Start comes before the events of a tick, and Report at its end.
	Start()
	Report()
	AppendSaved(list []TreeRunner) []TreeRunner
	Restore(saved []TreeRunner)
}

// resolve returns the pose and the parts that a place gives its entity.
func (h *Host) resolve(p *Place) (sense.Pose, *Parts) {
	pose, parts := h.declared(h.roster.find(p.ID).template).pose, h.declaredParts(p.ID)
	if p.Moved {
		pose = p.Pose
	}
	if p.Edited {
		parts = &p.Parts
	}
	return pose, parts
}

// Renumbered returns a copy with other ids, in their order, and without what belongs to the entities that get 0.
func (s State) Renumbered(to func(flow.EntityID) flow.EntityID) State {
	s.Externals = sortedByID(s.Externals, to, func(x *SavedExternal) *flow.EntityID { return &x.ID })
	s.Poses = sortedByID(s.Poses, to, func(p *SavedPose) *flow.EntityID { return &p.ID })
	s.Places = sortedByID(s.Places, to, func(p *Place) *flow.EntityID { return &p.ID })
	s.TreeRunners = sortedByID(s.TreeRunners, to, func(r *TreeRunner) *flow.EntityID { return &r.ID })
	s.Orders = renumbered(s.Orders, to, func(o *Order) *flow.EntityID { return &o.ID })
	s.Requests = renumbered(s.Requests, to, func(id *flow.EntityID) *flow.EntityID { return id })
	s.Removed = sortedByID(s.Removed, to, func(id *flow.EntityID) *flow.EntityID { return id })
	s.origin, s.handles = origin{}, nil
	return s
}

func sortedByID[T any](list []T, to func(flow.EntityID) flow.EntityID, id func(*T) *flow.EntityID) []T {
	list = renumbered(list, to, id)
	sort.Slice(list, func(a, b int) bool { return *id(&list[a]) < *id(&list[b]) })
	return list
}

func renumbered[T any](list []T, to func(flow.EntityID) flow.EntityID, id func(*T) *flow.EntityID) []T {
	kept := append(make([]T, 0, len(list)), list...)
	count := 0
	for i := range kept {
		own := id(&kept[i])
		*own = to(*own)
		if *own != 0 {
			kept[count] = kept[i]
			count++
		}
	}
	return kept[:count]
}
