package stagetest

import (
	"io/fs"

	"github.com/jakecoffman/cp/v2"
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/headless"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/stage"
)

// Config is a project, and how to run it.
type Config struct {
	FS    fs.FS
	Root  string      // a script file or a folder in FS; may be "" if there are Specs
	Specs []flow.Spec // more of the project, from Go
	// Options are the stage's. The Space is the world's own, and Log and Diagnostics are called besides being kept.
	Options plugin.Options
	// NewGame, if set, makes each fresh game in place of the arche world and the cp space, for a stage of another world.
	// It registers the game's actions, and does not load. Of the Options, only Log and Diagnostics then count.
	NewGame func() Game
	// Setup, if set, is called for each fresh world before it loads, to register actions and the like.
	Setup func(w *World)
	// RestoreEveryTick makes Tick call SaveAndRestore after each, which shows that nothing depends on what no save holds.
	RestoreEveryTick bool
	// Trace, if set, gets every record of each scenario, in order, by the time that scenario ends.
	Trace func(scenario string, record flow.Record)
}

// Game is a headless game that Config.NewGame has made.
type Game struct {
	Stage stage.Any
	// Step, if set, is called before each Update that is not paused, to advance the game's physics by so many seconds.
	Step func(seconds float64)
}

// World is a headless game: a stage with the project's entities in place, and stand-ins for its external ones.
type World struct {
	// Base has the methods that every stage has.
	Base *stage.Base
	// These are an arche world, a space without gravity, and their stage. They are nil if the Config has a NewGame.
	Stage *plugin.Stage
	ECS   *ecs.World
	Space *cp.Space
	// Log and Diagnostics are all that scripts have logged and reported.
	Log         []string
	Diagnostics flow.Diagnostics

	world *headless.World
}

// New returns a world just after tick 0. The error is a flow.Diagnostics if the project does not load.
func New(config Config) (*World, error) {
	w := &World{}
	_, err := headless.New(config.building(w), func(s *stage.Base) error { return s.Load(config.FS, config.Root, config.Specs...) })
	if err != nil {
		return nil, err
	}
	return w, nil
}

// building returns the config of a headless world, which keeps w up to date with each fresh game.
func (c Config) building(w *World) headless.Config {
	return headless.Config{
		NewGame: func() headless.Game {
			if c.NewGame != nil {
				return headless.Game(c.NewGame())
			}
			return w.newArcheGame(c.Options)
		},
		Setup: func(made *headless.World) {
			w.world, w.Base = made, made.Base
			if c.Setup != nil {
				c.Setup(w)
			}
		},
		KeptLog: &w.Log, KeptDiagnostics: &w.Diagnostics,
		Log: c.Options.Log, Diagnostics: c.Options.Diagnostics, Quiet: c.Options.Quiet,
		RestoreEveryTick: c.RestoreEveryTick, Trace: c.Trace,
	}
}

// newArcheGame makes the game that a Config has by default.
func (w *World) newArcheGame(options plugin.Options) headless.Game {
	entities := ecs.NewWorld()
	w.ECS, w.Space = &entities, cp.NewSpace()
	options.Space = w.Space
	w.Stage = plugin.New(w.ECS, options)
	return headless.Game{Stage: w.Stage, Step: w.Space.Step}
}

// Tick steps the space and updates the stage, n times. A paused game does not step its space.
func (w *World) Tick(n int) error { return w.world.Tick(n) }

// Complete completes the oldest call of an action that it has not completed yet. For a stand-in that may be
// one that was cancelled, as a slow game would.
func (w *World) Complete(action string) error { return w.world.Complete(action) }

// TakeLog returns the lines that were logged since it was last called.
func (w *World) TakeLog() []string { return w.world.TakeLog() }

// SaveAndRestore saves the game, and restores it into a fresh game, which takes the place of
// the old one. It is an error if the state's hash has changed. The log, the diagnostics and the calls of stand-ins stay.
func (w *World) SaveAndRestore() error { return w.world.SaveAndRestore() }
