package plugin

import (
	"log/slog"

	"github.com/jakecoffman/cp/v2"
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/physics"
	"github.com/stagecraft/stagecraft/stage"
)

// Options set a stage up. The zero Options work.
type Options struct {
	// Space is the game's own physics space, which the game steps. Without one, entities have no bodies.
	Space *cp.Space
	// Settings override those of the scripts, field by field.
	Settings flow.Settings
	// Seed seeds every run's random stream. The same seed and inputs give the same game.
	Seed uint64
	// Game names the game in its saves, so that one of another game is refused even if their scripts look alike.
	Game string

	// Dress is called with each entity that the stage makes, from a script, a map, a role or a restore,
	// to give it the game's own components or body.
	Dress func(Made)
	// Gone is called with each entity that the stage made or removes, just before it goes with its body.
	// If the game has removed the entity itself, it is no longer alive.
	Gone func(ecs.Entity)
	// Recreate is called in a restore for each of the game's entities that the save has and the world lacks.
	// It returns a new entity and its body, which may be nil. See [stage.Options].
	Recreate func(Missing) (ecs.Entity, *cp.Body)
	// Walk, if set, lets the game's own collision code move what walks without a body. See [stage.Options].
	Walk func(Walk) (arrived bool)
	// OwnCollisions tells that the game has collision code of its own, and calls ReportContacts.
	OwnCollisions bool
	// Position, if set, reaches the game's own position component.
	Position Position

	// Diagnostics takes what is reported while scripts run, in place of the Logger.
	// It must not change the stage in answer to an Info, or a recording cannot be replayed.
	Diagnostics func(flow.Diagnostic)
	// Quiet keeps Info diagnostics from Diagnostics, and saves the cost of wording them.
	Quiet bool
	// Log takes the lines of log steps, in place of the Logger.
	Log func(line string)
	// Logger gets log lines at its info level, and diagnostics: Info ones at its debug level. A diagnostic that
	// keeps coming is logged the 1st, 10th, 100th time and so on. The default is slog.Default.
	Logger *slog.Logger
}

// Made is an entity that the stage has just made, as Options.Dress sees it.
type Made struct {
	Subject
	Entity ecs.Entity
	Prefab string       // "" if it has none
	Spec   *flow.Entity // its declaration, with its prefabs folded in; it must not be changed
}

// forStage returns the options as package stage takes them.
func (o Options) forStage(s *Stage) stage.Options[ecs.Entity] {
	options := stage.Options[ecs.Entity]{
		Physics: s.bodies, OwnCollisions: o.OwnCollisions, Settings: o.Settings, Seed: o.Seed, Game: o.Game,
		Gone: o.Gone, Walk: o.Walk, Diagnostics: o.Diagnostics, Quiet: o.Quiet, Log: o.Log, Logger: o.Logger,
	}
	if o.Dress != nil {
		options.Dress = func(m stage.Made[ecs.Entity]) { o.Dress(Made{Subject{m.Subject, s}, m.Entity, m.Prefab, m.Spec}) }
	}
	if o.Recreate != nil {
		options.Recreate = func(missing Missing) (ecs.Entity, physics.Body) {
			entity, body := o.Recreate(missing)
			return entity, s.bodies.Wrap(body)
		}
	}
	return options
}
