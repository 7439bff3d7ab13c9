package plugin

import (
	"github.com/jakecoffman/cp/v2"
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/adapters/cpspace"
	"github.com/stagecraft/stagecraft/stage"
)

// Actor tells the stage about one of the game's own entities. The zero Actor works. See [stage.Actor].
type Actor struct {
	// Body, if set, gives the entity its position, its shapes and its collisions. It stays the game's.
	Body *cp.Body
	// Prefab gives tags, variables, scripts and components to an entity that is not declared as external.
	Prefab string
	// Key tells the entity from all others, in saves and when the game rebuilds it.
	Key string
	// Level, if set, names a loaded level to which the entity belongs. It is removed when that level unloads.
	Level string
}

// Attach puts one of the game's own entities on the stage, under a name that may be "". If the project declares
// that name as external, the entity gets its tags, variables and scripts, and those components that it lacks.
// After a respawn, attach the new entity under the same name. It is safe inside queries and physics callbacks.
//
// An entity that has a Volume, an Interactable, an Actor or a TreeRunner component joins the stage by itself, without a name.
func (s *Stage) Attach(name string, entity ecs.Entity, actor Actor) error {
	return s.typed.Attach(name, entity, stage.Actor{Body: s.bodies.Wrap(actor.Body), Prefab: actor.Prefab, Key: actor.Key, Level: actor.Level})
}

// Body returns an entity's physics body, or nil.
func (s Subject) Body() *cp.Body { return cpspace.Unwrap(s.subject.Body()) }

// SetBody gives an entity one of the game's bodies, which the game adds to the space, or with nil none.
// On an entity that the stage made, the body is moved to where the entity is, replaces the declared one,
// and leaves the space when the entity goes.
func (s Subject) SetBody(body *cp.Body) error { return s.subject.SetBody(s.stage.bodies.Wrap(body)) }

// Owner returns the entity that has a body.
func (s *Stage) Owner(body *cp.Body) (ecs.Entity, bool) { return s.Entity(s.bodies.Owner(body)) }
