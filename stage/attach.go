package stage

import (
	"fmt"

	"github.com/stagecraft/stagecraft/internal/host"
	"github.com/stagecraft/stagecraft/physics"
)

// Actor tells the stage about one of the game's own entities. The zero Actor works.
type Actor struct {
	// Body, if set, gives the entity its position, its shapes and its collisions. It comes from the adapter that is
	// Options.Physics, and stays the game's.
	Body physics.Body
	// Prefab gives tags, variables, scripts, a volume and the like to an entity that is not declared as external.
	Prefab string
	// Key tells the entity from all others, in saves too. An entity that is attached under the key of one which the
	// game removes in the same frame takes its place, with its variables and running scripts.
	Key string
	// Level, if set, names a loaded level to which the entity belongs. It is removed when that level unloads.
	Level string
}

// Attach puts one of the game's own entities on the stage, under a name that may be "". If the project declares
// that name as external, the entity gets what is declared for it. After a respawn, attach the new entity under the
// same name. It is safe inside queries and physics callbacks.
func (s *Stage[E]) Attach(name string, entity E, actor Actor) error {
	if err := s.check(); err != nil {
		return err
	}
	var err error
	s.withoutPreview(func() {
		err = s.host.Attach(host.External{
			Entity: s.entities.Offer(entity), Identity: host.Identity{Name: name, Key: actor.Key},
			Prefab: actor.Prefab, Level: actor.Level, Body: actor.Body,
		})
	})
	if err != nil {
		return fmt.Errorf("stagecraft: attaching %q: %w", name, err)
	}
	return nil
}

// Body returns an entity's physics body, or nil. Its adapter converts it to the engine's own.
func (s Subject) Body() physics.Body { return s.stage.gameHost().Body(s.id) }

// SetBody gives an entity one of the game's bodies, which the game adds to the space, or with nil none.
// On an entity that the stage made, the body is moved to where the entity is, replaces the declared one,
// and leaves the space when the entity goes.
func (s Subject) SetBody(body physics.Body) error {
	if err := s.checkEntity(); err != nil {
		return err
	}
	var err error
	s.stage.withoutPreview(func() { err = s.stage.gameHost().SetBody(s.id, body) })
	if err != nil {
		return fmt.Errorf("stagecraft: %w", err)
	}
	return nil
}
