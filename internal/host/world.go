package host

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/sense"
	"github.com/stagecraft/stagecraft/physics"
)

// World is the game's entities, by the ids of the engine. There are two: one over the functions that any game can
// give, and one for arche, in which the game can also edit Parts as components.
//
// Create, Remove, Equip, SetParts and SetBody are called only while it is not Locked.
type World interface {
	// Connect comes first, and gives the host that is to be told of changes.
	Connect(h *Host)
	// Locked reports whether the game is inside a query, where no entity or component may come or go.
	Locked() bool

	// Create makes an entity for an id, and then calls Host.Dress.
	Create(id flow.EntityID, entity NewEntity)
	// Equip completes the binding of an entity that the world has not just created.
	Equip(id flow.EntityID)
	// Remove takes an id's entity out of the world, if it is there, and forgets the id.
	Remove(id flow.EntityID)
	// Unbind forgets an id, and returns its entity, or nil if that is no longer in the world.
	Unbind(id flow.EntityID) Unbound
	// Remember is Handles.Remember.
	Remember(id flow.EntityID) (giveBack func())
	// Alive reports whether an id has an entity that is in the world right now.
	Alive(id flow.EntityID) bool

	// Pose returns as much of a pose as an entity holds, with the rest taken from last. It reports false if the
	// entity holds none of it, or is not in the world.
	Pose(id flow.EntityID, last sense.Pose) (sense.Pose, bool)
	// SetPose writes a pose. It reports false if that has to be done again once the world is not locked.
	SetPose(id flow.EntityID, pose sense.Pose) bool
	// Parts returns an entity's parts, or false if the world does not hold them.
	Parts(id flow.EntityID) (Parts, bool)
	// SetParts tells of the parts that the host has given an entity, and SetBody of its body, which may be nil.
	SetParts(id flow.EntityID, parts *Parts)
	SetBody(id flow.EntityID, body physics.Body)

	// FindEntities calls Host.Lost for the entities that the game has removed, and attaches those that join by themselves.
	FindEntities()
	// FindEdits calls Host.Reread for at least those entities of a group that differ from their Placement.
	FindEdits(among Group)
	// AppendInteractables appends at least those interactables that have some of a disc in their range right now.
	AppendInteractables(list []flow.EntityID, near Disc) []flow.EntityID
	// FollowBodies comes after the bodies were read. Moved are those of them that the stage made, and that have moved.
	FollowBodies(all []physics.Reading, moved []flow.EntityID)
}

// Entities is a World that converts between ids and the game's own handles.
type Entities[E comparable] interface {
	World
	// ID returns the id of an entity that is in the world and on the stage, or 0. Entity does the reverse.
	ID(entity E) flow.EntityID
	Entity(id flow.EntityID) (E, bool)
	// FillEntities is Entity for many ids, given by their indices. It gives the zero E for those that are not in the world.
	FillEntities(into []E, indices []uint32)
	// Handles also knows the entities that the game has removed, until the engine forgets them.
	Handles() *Handles[E]
	// NewRemoved creates an entity and removes it, for a handle that is not alive. The world must not be locked.
	NewRemoved() E
	// Offer returns an entity for Host.Attach. The result lasts until the next call.
	Offer(entity E) Unbound
}

// Unbound is an entity in the game's world for which no id stands.
type Unbound interface {
	// Alive reports whether it is still in the world.
	Alive() bool
	// ID returns the id that it has got since, or 0.
	ID() flow.EntityID
	// Describe returns its position and its parts, as far as it has any.
	Describe() (sense.Vec, Parts)
	// Bind makes an id stand for it.
	Bind(id flow.EntityID)
	// Leave takes away what shows that it was on the stage.
	Leave()
}

// NewEntity is what a World makes an entity from.
type NewEntity struct {
	Prefab string
	Placed bool // whether it has a place at all
	Pose   sense.Pose
	Parts  *Parts
	Body   physics.Body // may be nil
}

// Group is the entities among which edits are looked for.
type Group uint8

// The groups.
const (
	Sensed     Group = iota // actors and volumes
	Everything              // all that have a place
)

// Hooks are the game's own code. Each may be nil.
type Hooks struct {
	// Dress sees an entity that the stage has just made, and Gone one that is about to go.
	Dress, Gone func(id flow.EntityID)
	// Walk moves an entity that has no moving body by a step towards a goal. It reports whether the walk is over.
	Walk func(id flow.EntityID, goal, step flow.Vec, speed float64) bool
	// Recreate may make one of the game's own entities, which a restored state has and the world lacks.
	Recreate func(id flow.EntityID) (Unbound, physics.Body)
	// BindRemoved gives an id a handle that is not alive.
	BindRemoved func(id flow.EntityID)
}
