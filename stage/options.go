package stage

import (
	"log/slog"

	"github.com/stagecraft/stagecraft/flow"
)

// Options set a stage up. The zero Options work.
type Options[E comparable] struct {
	// Settings override those of the scripts, field by field.
	Settings flow.Settings
	// Seed seeds every run's random stream. The same seed and inputs give the same game.
	Seed uint64
	// Game names the game in its saves, so that one of another game is refused even if their scripts look alike.
	Game string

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
