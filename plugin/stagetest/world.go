package stagetest

import (
	"errors"
	"io/fs"
	"slices"

	"github.com/jakecoffman/cp/v2"
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/stageparts"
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

	config  Config
	step    func(seconds float64)
	parts   *stageparts.Parts
	calls   []standInCall // that the test has not completed, oldest first
	chances []float64     // the shares that a scenario has fixed for the next random draws
}

type standInCall struct {
	action string
	call   core.Call
}

// New returns a world just after tick 0. The error is a flow.Diagnostics if the project does not load.
func New(config Config) (*World, error) {
	return newWorld(config, func(w *World) error { return w.Base.Load(config.FS, config.Root, config.Specs...) })
}

func newWorld(config Config, load func(*World) error) (*World, error) {
	w := &World{config: config}
	w.build()
	if err := load(w); err != nil {
		return nil, err
	}
	for _, template := range w.parts.Engine.Program.Levels.List[0].Entities {
		if name := template.Spec.Name; template.Spec.External && w.parts.Engine.Named(name) == 0 {
			if err := w.parts.Host.StandIn(name); err != nil {
				return nil, err
			}
		}
	}
	return w, nil
}

// newArcheGame makes the game that a Config has by default.
func (w *World) newArcheGame() Game {
	world, options := ecs.NewWorld(), w.config.Options
	w.ECS, w.Space = &world, cp.NewSpace()
	options.Space = w.Space
	w.Stage = plugin.New(w.ECS, options)
	return Game{Stage: w.Stage, Step: w.Space.Step}
}

// build gives the world a fresh game, whose stage has yet to load.
func (w *World) build() {
	before := w.Base
	newGame := w.config.NewGame
	if newGame == nil {
		newGame = w.newArcheGame
	}
	game, options := newGame(), w.config.Options
	w.Base, w.step, w.parts = stage.BaseOf(game.Stage), game.Step, stageparts.Of(game.Stage)
	e, log := w.parts.Engine, keeping(&w.Log, options.Log)
	e.Log = func(_ *core.Thread, line string) { log(line) }
	e.Report, e.Verbose = keeping((*[]flow.Diagnostic)(&w.Diagnostics), options.Diagnostics), !options.Quiet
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

// standIn binds an action that is only declared: it is done at once or, if it waits, when the test completes it.
func (w *World) standIn(site *core.CallSite) {
	action := site.Action
	site.Start = func(c core.Call, _ *core.Engine) flow.Status {
		if site.Result != nil {
			in := core.Input{Op: core.OpResult, Ticket: c.Ticket, Thread: c.Thread, Value: core.Zero(action.Result)}
			_ = w.parts.Engine.Command(in) // the value is of the result's own type
		}
		if !action.Waits {
			return flow.Done
		}
		w.calls = append(w.calls, standInCall{action.Name, c})
		return flow.Waiting
	}
	site.Resume = func(c core.Call, _ *core.Engine) flow.Status {
		if at := slices.IndexFunc(w.calls, func(old standInCall) bool { return old.call.Ticket == c.Ticket }); at >= 0 {
			w.calls[at].call = c
		} else {
			w.calls = append(w.calls, standInCall{action.Name, c})
		}
		return flow.Waiting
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
		if !w.config.RestoreEveryTick {
			continue
		}
		if err := w.SaveAndRestore(); err != nil {
			return err
		}
	}
	return nil
}

// Complete completes the oldest call of an action that it has not completed yet. For a stand-in that may be
// one that was cancelled, as a slow game would.
func (w *World) Complete(action string) error {
	e := w.parts.Engine
	if at := slices.IndexFunc(w.calls, func(c standInCall) bool { return c.action == action }); at >= 0 {
		e.Complete(w.calls[at].call, flow.Done)
		w.calls = slices.Delete(w.calls, at, at+1)
		return nil
	}
	var oldest *core.Thread
	for t := range e.Threads.All() {
		if t.Flags&core.FlagCalling != 0 && e.StepOf(t).Call.Action.Name == action && (oldest == nil || t.Ticket < oldest.Ticket) {
			oldest = t
		}
	}
	if oldest == nil {
		return errors.New("no call of " + action + " is outstanding")
	}
	e.Complete(core.Call{Ticket: oldest.Ticket, Thread: oldest.ID, Epoch: e.Epoch}, flow.Done)
	return nil
}

// TakeLog returns the lines that were logged since it was last called.
func (w *World) TakeLog() []string {
	lines := w.Log
	w.Log = nil
	return lines
}
