package plugin

import (
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/adapters/cpspace"
	"github.com/stagecraft/stagecraft/stage"
	"github.com/stagecraft/stagecraft/systems"
)

type typed = stage.Stage[ecs.Entity]

// Stage runs a project's scripts in a game's arche world. It has all the methods of [stage.Stage] and [stage.Base].
// Its Subject is the game as a whole; On gives an entity's.
//
// Register actions and functions, then Load, then Attach the game's entities, and call Update once a tick.
// Only Post is safe from other goroutines.
type Stage struct {
	Subject
	*typed

	world   *ecs.World
	systems *systems.Set
	bodies  *cpspace.Space
}

// New returns a stage in the game's own world, which must not be locked. If the world has no listener, it gets one
// by which the stage hears of removals.
func New(world *ecs.World, options Options) *Stage {
	if world == nil {
		panic("stagecraft: New needs the game's world")
	}
	s := &Stage{world: world, systems: systems.New(world, options.Position), bodies: cpspace.New(options.Space)}
	s.typed = stage.New(s.systems.World(), options.forStage(s))
	s.Subject = Subject{s.typed.Subject, s}
	return s
}

// Systems returns the parts of Update, in order, for a game that schedules arche systems itself.
// They panic where Update and Close would return an error.
func (s *Stage) Systems() []systems.System { return s.systems.Systems() }

// Listener returns a listener that spares each Update a look at all the stage's entities, for as long as it is
// installed: with the world's SetListener, or beside the game's own in a listener.Dispatch.
func (s *Stage) Listener() ecs.Listener { return s.systems.Listener() }
