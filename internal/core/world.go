package core

import "github.com/stagecraft/stagecraft/flow"

// Pose is where an entity is, and how it is turned, in degrees.
type Pose struct {
	At       flow.Vec
	Rotation float64
}

// World is the game's space, as scripts use it. Each id is that of an entity that the engine knows, alive or dying.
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
	// Drive makes an entity follow a track for one tick, a body by velocity. Unless sensed, it enters and
	// touches nothing until Release, and then counts as teleported.
	Drive(id flow.EntityID, to Pose, sensed bool)
	// Release ends a Drive, or a Walk that was cancelled: the entity comes to rest, a driven one at its last pose.
	Release(id flow.EntityID)
}

// SensedKind tells what the world sensed.
type SensedKind uint8

// What a world can sense between A and B.
const (
	SensedEnter    SensedKind = iota // the actor A enters the volume B
	SensedExit                       // the actor A leaves the volume B
	SensedTouch                      // two bodies begin to touch
	SensedStay                       // they still do; needed only if Collision.Stay has listeners
	SensedPart                       // they no longer do
	SensedInteract                   // the actor A uses the interactable B
)

// Sensed is one thing that the world sensed.
type Sensed struct {
	Kind       SensedKind
	Teleported bool
	A, B       flow.EntityID
	Point      flow.Vec
	Normal     flow.Vec // from A to B
	Impulse    float64
}

// Sense takes what the world sensed, in the order in which scripts are to hear it. It keeps Inside and Touching,
// and ignores what does not change them, so that each beginning has exactly one end.
func (e *Engine) Sense(s Sensed) {
	if e.Tap != nil {
		e.Tap.Input(Input{Op: OpSense, Sensed: s})
	}
	if e.Entity(s.A) != nil && e.Entity(s.B) != nil {
		e.sense(s)
	}
}

func (e *Engine) sense(s Sensed) {
	switch s.Kind {
	case SensedEnter:
		if e.Inside.Find(Index(s.A), Index(s.B)) == 0 {
			e.Inside.Add(Index(s.A), Index(s.B), 0)
			e.cross(s, VolumeEnter, ActorEnter)
		}
	case SensedExit:
		if edge := e.Inside.Find(Index(s.A), Index(s.B)); edge != 0 {
			e.Inside.Remove(edge)
			e.cross(s, VolumeExit, ActorExit)
		}
	case SensedInteract:
		e.Raise(nil, e.Builtin(Interact), s.B, s.A)
	default:
		e.contact(s)
	}
}

func (e *Engine) cross(s Sensed, atVolume, atActor Builtin) {
	e.Raise(nil, e.Builtin(atVolume), s.B, s.A, flow.Bool(s.Teleported))
	e.Raise(nil, e.Builtin(atActor), s.A, s.B, flow.Bool(s.Teleported))
	e.Changed(TopicInside, s.B)
	e.Changed(TopicInside, s.A)
}

func (e *Engine) contact(s Sensed) {
	older, younger := Index(min(s.A, s.B)), Index(max(s.A, s.B))
	edge, builtin := e.Touching.Find(older, younger), CollisionStay
	if (edge == 0) != (s.Kind == SensedTouch) {
		return
	}
	switch s.Kind {
	case SensedTouch:
		e.Touching.Add(older, younger, 0)
		builtin = CollisionBegin
	case SensedPart:
		e.Touching.Remove(edge)
		builtin = CollisionEnd
	}
	point, impulse := flow.Vector(s.Point), flow.Float(s.Impulse)
	e.Raise(nil, e.Builtin(builtin), s.A, s.B, point, flow.Vector(s.Normal), impulse)
	e.Raise(nil, e.Builtin(builtin), s.B, s.A, point, flow.Vector(flow.Vec{X: 0 - s.Normal.X, Y: 0 - s.Normal.Y}), impulse)
}
