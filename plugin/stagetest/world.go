package stagetest

import (
	"errors"
	"io/fs"
	"slices"

	"github.com/jakecoffman/cp/v2"
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/backstage"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/plugin"
)

// Config is a project, and how to run it.
type Config struct {
	FS    fs.FS
	Root  string      // a script file or a folder in FS; may be "" if there are Specs
	Specs []flow.Spec // more of the project, from Go
	// Options are the stage's. The Space is the world's own, and Log and Diagnostics are called besides being kept.
	Options plugin.Options
	// Setup, if set, is called for each fresh world before it loads, to register actions and the like.
	Setup func(w *World)
	// RestoreEveryTick makes Tick call SaveAndRestore after each, which shows that nothing depends on what no save holds.
	RestoreEveryTick bool
	// Trace, if set, gets every record of each scenario, in order, by the time that scenario ends.
	Trace func(scenario string, record flow.Record)
}

// World is a headless game: an arche world, a space without gravity, and a stage with the project's entities in
// place, stand-ins for its external ones too.
type World struct {
	Stage *plugin.Stage
	ECS   *ecs.World
	Space *cp.Space
	// Log and Diagnostics are all that scripts have logged and reported.
	Log         []string
	Diagnostics flow.Diagnostics

	config Config
	parts  *backstage.Parts
	calls  []standInCall // that the test has not completed, oldest first
}

type standInCall struct {
	action string
	call   core.Call
}

// New returns a world just after tick 0. The error is a flow.Diagnostics if the project does not load.
func New(config Config) (*World, error) {
	return newWorld(config, func(w *World) error { return w.Stage.Load(config.FS, config.Root, config.Specs...) })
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

// build gives the world a fresh arche world, space and stage, which has yet to load.
func (w *World) build() {
	world, options := ecs.NewWorld(), w.config.Options
	w.ECS, w.Space = &world, cp.NewSpace()
	options.Space = w.Space
	options.Log = keeping(&w.Log, options.Log)
	options.Diagnostics = keeping((*[]flow.Diagnostic)(&w.Diagnostics), options.Diagnostics)
	w.Stage = plugin.New(w.ECS, options)
	w.parts = backstage.Of(w.Stage)
	w.parts.Game.Absent, w.parts.Game.StandIn = true, w.standIn
	if w.config.Setup != nil {
		w.config.Setup(w)
	}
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
		if !w.Stage.Paused() {
			w.Space.Step(1 / float64(w.Stage.TickRate()))
		}
		if err := w.Stage.Update(); err != nil {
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
