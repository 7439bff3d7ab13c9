// Package headless plays a project without its game: in fresh worlds, with stand-ins for what only the game has.
// It plays scenarios, and sets the search for soft-locks up. It links no ECS, no physics and not package testing, so the
// inspector uses it as well as package stagetest.
package headless

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/stageparts"
	"github.com/stagecraft/stagecraft/stage"
)

// Config tells how to make one World.
type Config struct {
	// NewGame makes each fresh game. It does not load.
	NewGame func() Game
	// Setup, if set, is called for each fresh game before it loads.
	Setup func(w *World)
	// KeptLog and KeptDiagnostics, if set, are where the world keeps all that scripts log and report.
	KeptLog         *[]string
	KeptDiagnostics *flow.Diagnostics
	// Log and Diagnostics, if set, are called besides. Quiet leaves out the Info diagnostics.
	Log         func(line string)
	Diagnostics func(flow.Diagnostic)
	Quiet       bool
	// RestoreEveryTick makes Tick call SaveAndRestore after each.
	RestoreEveryTick bool
	// Trace, if set, gets every record of a scenario, in order, by the time that it ends.
	Trace func(scenario string, record flow.Record)
	// Called, if set, is told of each call of a stand-in, in words such as `open_gate {speed: 2}`.
	Called func(call string)
	// Watch, if set, is called as the world plays. It may take its time, and its error ends the play.
	Watch func(Moment) error
	// Unmet, if set, is told where an expect does not hold, and the scenario then goes on.
	Unmet func(flow.Pos)
}

// Moment is a point in a play at which the stage is at rest, and can be shown.
type Moment struct {
	Kind MomentKind
	Step flow.Pos // of the scenario's step that is under way
	// Choice is the option that is about to be picked, from 0.
	Choice int
}

// MomentKind tells what comes next, or has just happened.
type MomentKind uint8

// The kinds of moment.
const (
	AfterTick    MomentKind = iota
	BeforeStep              // one of the steps that only scenarios have
	BeforeAnswer            // to a line that is up
)

// Game is a stage, and what advances its physics by some seconds, which may be nil.
type Game struct {
	Stage stage.Any
	Step  func(seconds float64)
}

// World is a stage with the project's entities in place, and stand-ins for its external ones.
type World struct {
	// Base has the methods that every stage has.
	Base *stage.Base

	log         *[]string
	diagnostics *flow.Diagnostics

	config  Config
	step    func(seconds float64)
	parts   *stageparts.Parts
	calls   []standInCall // that the test has not completed, oldest first
	chances []float64     // the shares that a scenario has fixed for the next random draws
	at      flow.Pos      // the step of a scenario that is under way
	stopped error         // what Watch has returned
}

// New returns a world just after tick 0, which load has given its project.
func New(config Config, load func(*stage.Base) error) (*World, error) {
	w := &World{config: config, log: cmp.Or(config.KeptLog, new([]string)), diagnostics: cmp.Or(config.KeptDiagnostics, new(flow.Diagnostics))}
	w.build()
	if err := load(w.Base); err != nil {
		return nil, err
	}
	return w, AddExternals(w.Base)
}

// Installing returns what loads a project that has been read. It can be used for any number of worlds.
func Installing(project *script.Project, problems flow.Diagnostics) func(*stage.Base) error {
	return func(s *stage.Base) error { return stageparts.Of(s).Install(project, slices.Clone(problems)) }
}

// AddExternals makes a stand-in for each of the game's own entities that the project declares and the stage lacks.
func AddExternals(s *stage.Base) error {
	parts := stageparts.Of(s)
	for _, template := range parts.Engine.Program.Levels.List[0].Entities {
		if name := template.Spec.Name; template.Spec.External && parts.Engine.Named(name) == 0 {
			if err := parts.Host.StandIn(name); err != nil {
				return err
			}
		}
	}
	return nil
}

// build gives the world a fresh game, whose stage has yet to load.
func (w *World) build() {
	before := w.Base
	game, options := w.config.NewGame(), w.config
	w.Base, w.step, w.parts = stage.BaseOf(game.Stage), game.Step, stageparts.Of(game.Stage)
	e, log := w.parts.Engine, keeping(w.log, options.Log)
	e.Log = func(_ *core.Thread, line string) { log(line) }
	e.Report, e.Verbose = keeping((*[]flow.Diagnostic)(w.diagnostics), options.Diagnostics), !options.Quiet
	e.Chance = w.nextChance
	w.parts.Game.Absent, w.parts.Game.StandIn = true, w.standIn
	if w.config.Setup != nil {
		w.config.Setup(w)
	}
	if before != nil {
		_ = w.Base.SetLanguage(before.Language()) // before a load, any language that a stage has given is taken
	}
}

// nextChance gives a draw the oldest share that a scenario has fixed, if there is one.
func (w *World) nextChance(draw core.Draw) float64 {
	if len(w.chances) == 0 || w.parts.Engine.Peeking {
		return draw.Share
	}
	share := w.chances[0]
	w.chances = w.chances[1:]
	return share
}

func keeping[T any](list *[]T, also func(T)) func(T) {
	return func(item T) {
		if *list = append(*list, item); also != nil {
			also(item)
		}
	}
}

// Tick steps the space and updates the stage, n times. A paused game does not step its space.
func (w *World) Tick(n int) error {
	for range n {
		if w.step != nil && !w.Base.Paused() {
			w.step(1 / float64(w.Base.TickRate()))
		}
		if err := w.Base.Update(); err != nil {
			return err
		}
		if w.config.RestoreEveryTick {
			if err := w.SaveAndRestore(); err != nil {
				return err
			}
		}
		if err := w.watch(Moment{Kind: AfterTick}); err != nil {
			return err
		}
	}
	return nil
}

// watch shows a moment to the Config's Watch.
func (w *World) watch(moment Moment) error {
	if w.config.Watch != nil && w.stopped == nil {
		moment.Step = w.at
		w.stopped = w.config.Watch(moment)
	}
	return w.stopped
}

// TakeLog returns the lines that were logged since it was last called.
func (w *World) TakeLog() []string {
	lines := *w.log
	*w.log = nil
	return lines
}
