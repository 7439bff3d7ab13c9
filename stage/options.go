package stage

import (
	"log/slog"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/physics"
)

// Options set a stage up. The zero Options work.
type Options[E comparable] struct {
	// Physics is the adapter of the game's physics space, such as a cpspace.Space. Without one, entities have no bodies.
	Physics physics.Space
	// OwnCollisions tells that the game has collision code of its own, and calls ReportContacts. Its Dress then gives
	// the declared shapes to that code, so a declared body without Physics is no mistake.
	OwnCollisions bool

	// Settings override those of the scripts, field by field.
	Settings flow.Settings
	// Seed seeds every run's random stream. The same seed and inputs give the same game.
	Seed uint64
	// Game names the game in its saves, so that one of another game is refused even if their scripts look alike.
	Game string

	// Dress is called with each entity that the stage makes, from a script, a map, a role or a restore,
	// to give it the game's own components or body.
	Dress func(Made[E])
	// Gone is called with each entity that the stage made or removes, just before it goes with its body.
	// If the game has removed the entity itself, it is no longer alive.
	Gone func(E)
	// Recreate is called in a restore, after the game's own data is back, for each of the game's entities that the save
	// has and the world lacks. It returns a new entity and its body, which may be nil, and the stage attaches them and
	// puts them in place. If it returns the zero E, the entity stays missing until the game attaches one.
	Recreate func(Missing) (E, physics.Body)
	// Walk, if set, moves entities that walk and have no dynamic or kinematic body, so that the game's own collision code
	// can stop or slide them. It is called once in each tick of a walk. The walk ends when the entity is at its goal,
	// or when Walk returns true.
	Walk func(Walk[E]) (arrived bool)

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
