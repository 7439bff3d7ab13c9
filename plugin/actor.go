package plugin

import (
	"errors"
	"fmt"

	"github.com/jakecoffman/cp/v2"
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/host"
)

// Actor tells the stage about one of the game's own entities. The zero Actor works.
type Actor struct {
	// Body, if set, gives the entity its position, its shapes and its collisions. It stays the game's.
	Body *cp.Body
	// Prefab gives tags, variables, scripts and components to an entity that is not declared as external.
	Prefab string
	// Key tells the entity from others in a save, where its name does not.
	Key string
}

// Attach puts one of the game's own entities on the stage, under a name that may be "". If the project declares
// that name as external, the entity gets its tags, variables and scripts, and those components that it lacks.
// After a respawn, attach the new entity under the same name. It is safe inside queries and physics callbacks.
//
// An entity that has a Volume, an Interactable or an Actor component joins the stage by itself, without a name.
func (s *Stage) Attach(name string, entity ecs.Entity, actor Actor) error {
	if s.parts.Linked == nil {
		return errors.New("stagecraft: no project is loaded yet")
	}
	badge := host.Badge{Name: name, Key: actor.Key}
	if _, err := s.host.Attach(host.Guest{Entity: entity, Badge: badge, Prefab: actor.Prefab, Body: actor.Body}); err != nil {
		return fmt.Errorf("stagecraft: attaching %q: %w", name, err)
	}
	return nil
}

// Made is an entity that the stage has just made, as Options.Dress sees it.
type Made struct {
	Subject
	Entity ecs.Entity
	Prefab string       // "" if it has none
	Spec   *flow.Entity // its declaration, with its prefabs folded in; it must not be changed
}

// Position reaches a component in which the game keeps positions, in place of Transform.
type Position struct {
	// Get returns an entity's position, or false if the entity has no such component. It must change nothing.
	Get func(entity ecs.Entity) (flow.Vec, bool)
	// Set moves an entity for which Get answers.
	Set func(entity ecs.Entity, to flow.Vec)
}

func (s *Stage) connectWorld(options Options) {
	if (options.Position.Get == nil) != (options.Position.Set == nil) {
		panic("stagecraft: Options.Position needs both Get and Set")
	}
	s.host.Hooks = host.Hooks{Gone: options.Gone, GetPosition: options.Position.Get, SetPosition: options.Position.Set}
	if options.Dress != nil {
		s.host.Dress = func(id flow.EntityID, entity ecs.Entity) {
			template := s.parts.Engine.TemplateOf(s.parts.Engine.Entity(id))
			options.Dress(Made{s.On(entity), entity, host.PrefabOf(template), &template.Spec})
		}
	}
}

// Body returns an entity's physics body, or nil.
func (s Subject) Body() *cp.Body { return s.stage.host.Body(s.ID()) }

// SetBody gives an entity one of the game's bodies, which the game adds to the space, or with nil none.
// On an entity that the stage made, the body is moved to where the entity is, replaces the declared one,
// and leaves the space when the entity goes.
func (s Subject) SetBody(body *cp.Body) error {
	if err := s.stage.host.SetBody(s.ID(), body); err != nil {
		return fmt.Errorf("stagecraft: %w", err)
	}
	return nil
}

// Owner returns the entity that has a body.
func (s *Stage) Owner(body *cp.Body) (ecs.Entity, bool) { return s.host.Entity(s.host.Owner(body)) }

// Listener returns a listener that spares each Update a scan of all the stage's entities. Calling this is a promise
// to install it: with the world's SetListener, or beside the game's own in a listener.Dispatch.
func (s *Stage) Listener() ecs.Listener { return s.host.Listener() }
