package core

import (
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/stagecraft/stagecraft/flow"
)

// Builtin is the index of a built-in event type.
type Builtin int32

// The built-in events, in the order of declareBuiltinEvents.
const (
	VolumeEnter Builtin = iota
	VolumeExit
	ActorEnter
	ActorExit
	CollisionBegin
	CollisionStay
	CollisionEnd
	Interact
	EntitySpawned
	EntityUnspawned
	AnimationMarker
	LevelLoaded
	LevelUpdate
	LevelShutdown
	InputPressed
	InputReleased
	SequenceStarted
	SequenceFinished
	ScriptFinished
	// Builtins is the number of built-in events.
	Builtins
)

// Builtin returns a built-in event type.
func (st *store) Builtin(b Builtin) *EventType { return st.Program.Events.List[b] }

// declareBuiltinEvents adds the built-in events in the order of their constants, so that a Builtin is an index of
// Events.
func (p *Program) declareBuiltinEvents() {
	declare := func(fields []flow.Field, names ...string) {
		for _, name := range names {
			t := p.EventType(name)
			t.Fields, t.Declared = fields, true
		}
	}
	name := flow.Field{Name: "name", Type: flow.TypeText}
	declare([]flow.Field{{Name: "teleported", Type: flow.TypeBool}}, "Volume.Enter", "Volume.Exit", "Actor.Enter", "Actor.Exit")
	declare([]flow.Field{{Name: "point", Type: flow.TypeVec}, {Name: "normal", Type: flow.TypeVec}, {Name: "impulse", Type: flow.TypeFloat}},
		"Collision.Begin", "Collision.Stay", "Collision.End")
	declare(nil, "Interact")
	declare([]flow.Field{{Name: "cause", Type: flow.TypeText}}, "Entity.Spawned", "Entity.Unspawned")
	declare([]flow.Field{name}, "Animation.Marker", "Level.Loaded", "Level.Update", "Level.Shutdown",
		"Input.Pressed", "Input.Released", "Sequence.Started")
	declare([]flow.Field{name, {Name: "ok", Type: flow.TypeBool}}, "Sequence.Finished", "Script.Finished")
	p.Events.List[CollisionStay].EveryTick = true
	p.Events.List[LevelUpdate].EveryTick = true
}

// BuiltinDocs tell when each built-in event comes, by its name.
var BuiltinDocs = map[string]string{
	"Volume.Enter":      "An actor enters this entity's volume.",
	"Volume.Exit":       "An actor leaves this entity's volume.",
	"Actor.Enter":       "This actor enters some volume.",
	"Actor.Exit":        "This actor leaves some volume.",
	"Collision.Begin":   "This entity begins to touch another.",
	"Collision.Stay":    "In each tick while this entity touches another.",
	"Collision.End":     "This entity no longer touches another.",
	"Interact":          "An actor uses this entity.",
	"Entity.Spawned":    "This entity has been made.",
	"Entity.Unspawned":  "This entity is removed, or its level unloads.",
	"Animation.Marker":  "This entity's animation passes a marker.",
	"Level.Loaded":      "The level has loaded.",
	"Level.Update":      "In each tick while the level is loaded.",
	"Level.Shutdown":    "The level unloads.",
	"Input.Pressed":     "The player presses one of the game's inputs.",
	"Input.Released":    "The player lets go of one of the game's inputs.",
	"Sequence.Started":  "A sequence starts.",
	"Sequence.Finished": "A sequence has ended.",
	"Script.Finished":   "A script has ended.",
}

// NearBuiltin returns the built-in event whose name differs from this one by case or by one letter, or "".
func NearBuiltin(p *Program, name string) string {
	for _, builtin := range p.Events.Names[:Builtins] {
		if gap := len(name) - len(builtin); gap*gap <= 1 && strings.Contains(builtin, ".") &&
			levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(builtin)) <= 1 {
			return builtin
		}
	}
	return ""
}
