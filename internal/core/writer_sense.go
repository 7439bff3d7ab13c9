package core

import "github.com/stagecraft/stagecraft/flow"

// SensedKind tells what the world sensed.
type SensedKind uint8

// What a world can sense between A and B.
const (
	SensedEnter    SensedKind = iota // the actor A enters the volume B
	SensedExit                       // the actor A leaves the volume B
	SensedTouch                      // two bodies begin to touch
	SensedStay                       // they still do; needed only if Collision.Stay has listeners
	SensedSeparate                   // they no longer do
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

// sense updates Inside or Touching with what was sensed, and raises its events. Both entities must exist.
// Unlike Engine.Sense, it adds nothing to a recording.
func (w *writer) sense(s Sensed) {
	switch s.Kind {
	case SensedEnter:
		if w.Inside.Find(Index(s.A), Index(s.B)) == 0 {
			w.Inside.Add(Index(s.A), Index(s.B), 0)
			w.raiseCrossing(s, VolumeEnter, ActorEnter)
		}
	case SensedExit:
		if edge := w.Inside.Find(Index(s.A), Index(s.B)); edge != 0 {
			w.Inside.Remove(edge)
			w.raiseCrossing(s, VolumeExit, ActorExit)
		}
	case SensedInteract:
		w.dispatcher.Raise(nil, w.Builtin(Interact), s.B, s.A)
	default:
		w.senseContact(s)
	}
}

// raiseCrossing raises the two events of an actor entering or leaving a volume.
func (w *writer) raiseCrossing(s Sensed, atVolume, atActor Builtin) {
	w.dispatcher.Raise(nil, w.Builtin(atVolume), s.B, s.A, flow.Bool(s.Teleported))
	w.dispatcher.Raise(nil, w.Builtin(atActor), s.A, s.B, flow.Bool(s.Teleported))
	w.dispatcher.Changed(TopicInside, s.B)
	w.dispatcher.Changed(TopicInside, s.A)
}

// senseContact updates Touching, and raises the collision event at both entities.
func (w *writer) senseContact(s Sensed) {
	older, younger := Index(min(s.A, s.B)), Index(max(s.A, s.B))
	edge, builtin := w.Touching.Find(older, younger), CollisionStay
	touching, begins := edge != 0, s.Kind == SensedTouch
	if touching == begins { // a contact cannot begin twice, nor go on or end without having begun
		return
	}
	switch s.Kind {
	case SensedTouch:
		w.Touching.Add(older, younger, 0)
		builtin = CollisionBegin
	case SensedSeparate:
		w.Touching.Remove(edge)
		builtin = CollisionEnd
	}
	point, impulse := flow.Vector(s.Point), flow.Float(s.Impulse)
	w.dispatcher.Raise(nil, w.Builtin(builtin), s.A, s.B, point, flow.Vector(s.Normal), impulse)
	w.dispatcher.Raise(nil, w.Builtin(builtin), s.B, s.A, point, flow.Vector(flow.Vec{X: 0 - s.Normal.X, Y: 0 - s.Normal.Y}), impulse)
}

// endPairs ends the overlaps or the contacts of an entity that is being removed, with their events, oldest partner
// first.
func (w *writer) endPairs(id flow.EntityID, pairs *Relation, side Side, kind SensedKind) {
	base := len(w.Scratch)
	for _, other := range pairs.From(side, Index(id)) {
		w.Push(flow.Ref(w.Entities.At(other).ID))
	}
	SortEntities(w.Scratch[base:])
	for _, other := range w.Scratch[base:] {
		pair := [2]flow.EntityID{other.Entity(), other.Entity()}
		pair[side] = id
		w.sense(Sensed{Kind: kind, A: pair[Left], B: pair[Right]})
	}
	w.Scratch = w.Scratch[:base]
}
