package plugin

import (
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/internal/backstage"
	"github.com/stagecraft/stagecraft/internal/host"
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

	parts   *backstage.Parts
	host    *host.Host
	systems []systems.System
}

// New returns a stage in the game's own world, which must not be locked.
func New(world *ecs.World, options Options) *Stage {
	if world == nil {
		panic("stagecraft: New needs the game's world")
	}
	s := &Stage{host: host.New(world, options.Space)}
	s.typed = stage.New(s.host, s.host, stage.Options[ecs.Entity]{
		Settings: options.Settings, Seed: options.Seed, Game: options.Game,
		Diagnostics: options.Diagnostics, Quiet: options.Quiet, Log: options.Log, Logger: options.Logger,
	})
	s.Subject, s.parts = Subject{s.typed.Subject, s}, backstage.Of(s.typed)
	s.connectWorld(options)
	s.systems = []systems.System{
		&systems.Lifecycle{}, &systems.Volumes{}, &systems.Contacts{}, &systems.Interactions{},
		&systems.Flow{}, &systems.Timers{}, &systems.Sequencer{},
	}
	for _, system := range s.systems {
		backstage.Connect(system.(backstage.Room), s.parts)
	}
	return s
}

// Systems returns the parts of Update, in order, for a game that schedules arche systems itself.
// They panic where Update and Close would return an error.
func (s *Stage) Systems() []systems.System { return s.systems }
