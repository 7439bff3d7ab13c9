package core

import "github.com/stagecraft/stagecraft/flow"

// Pose is where an entity is, and how it is turned, in degrees.
type Pose struct {
	At       flow.Vec
	Rotation float64
}

// World is what scripts can do to the game's entities. The host implements it. Each id is that of an entity that the
// engine knows, which may be about to be removed.
type World interface {
	// Create makes an entity that the engine has just recorded.
	Create(id flow.EntityID, template *Template, pose Pose)
	// Destroy removes an entity, if the game has not, just before the engine forgets it.
	Destroy(id flow.EntityID)
	// Refresh tells that an entity's tags or enabled have changed.
	Refresh(id flow.EntityID)
	// Pose returns an entity's pose: its last one if the game has removed it, and the one given if it was just moved.
	Pose(id flow.EntityID) Pose
	// Teleport puts an entity somewhere and stops it. The jump is not swept.
	Teleport(id flow.EntityID, to flow.Vec)
	// Push sets an entity's velocity, in units a second.
	Push(id flow.EntityID, velocity flow.Vec)
	// Walk moves an entity for one tick towards a point, a body by velocity. It reports whether the entity
	// is there, and has then stopped it. No time has passed at the start, so only a velocity is set then.
	Walk(id flow.EntityID, to flow.Vec, speed float64, start bool) (arrived bool)
	// WalkAround is Walk by a way round the enabled static solids. It returns Waiting while the entity is under way,
	// which it always is at the start, Done once it is there, and Failed if there is no way.
	WalkAround(id flow.EntityID, to Destination, speed float64, tick WalkTick) flow.Status
	// Drive makes an entity follow a track for one tick, a body by velocity. Unless sensed, it enters and
	// touches nothing until Release, and then counts as teleported.
	Drive(id flow.EntityID, to Pose, sensed bool)
	// Release ends a Drive, or a Walk that was cancelled: the entity comes to rest, a driven one at its last pose.
	Release(id flow.EntityID)
}

// Destination is where a walk leads: to an entity, wherever that goes, or else to a point.
type Destination struct {
	Entity flow.EntityID
	Point  flow.Vec
}

// WalkTick tells which kind of tick a walk is in.
type WalkTick uint8

// The kinds of tick.
const (
	WalkGoesOn    WalkTick = iota
	WalkStarts             // no time has passed yet, so only a velocity is set
	WalkIsSkipped          // no physics will run, so the walker is put where the tick would take it
)

// noWorld is a World in which nothing happens.
type noWorld struct{}

// Create does nothing.
func (noWorld) Create(flow.EntityID, *Template, Pose) {}

// Destroy does nothing.
func (noWorld) Destroy(flow.EntityID) {}

// Refresh does nothing.
func (noWorld) Refresh(flow.EntityID) {}

// Pose returns the origin.
func (noWorld) Pose(flow.EntityID) Pose { return Pose{} }

// Teleport does nothing.
func (noWorld) Teleport(flow.EntityID, flow.Vec) {}

// Push does nothing.
func (noWorld) Push(flow.EntityID, flow.Vec) {}

// Walk never arrives.
func (noWorld) Walk(flow.EntityID, flow.Vec, float64, bool) bool { return false }

// WalkAround never arrives.
func (noWorld) WalkAround(flow.EntityID, Destination, float64, WalkTick) flow.Status {
	return flow.Waiting
}

// Drive does nothing.
func (noWorld) Drive(flow.EntityID, Pose, bool) {}

// Release does nothing.
func (noWorld) Release(flow.EntityID) {}
