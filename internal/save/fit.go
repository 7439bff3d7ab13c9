package save

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/host"
)

// Fitted is the state that an image comes to in a program.
type Fitted struct {
	Draft core.StateBuilder
	World host.State
	IDs   IDs
	// Lost has an error for each place that the program no longer has, under the script that must then start again.
	Lost flow.Diagnostics
	// Notes tell of what else did not fit.
	Notes flow.Diagnostics

	restarts, stops []core.RunID
	released        []flow.EntityID
	amendments      []amendment
}

type amendment struct {
	run   core.RunID
	added *core.Variable
}

type fitter struct {
	core.StateBuilder
	*Fitted
	image *Image

	unplaced  *fitting // for the variables of no script
	scripts   []*fitting
	orphans   map[flow.EntityID]bool // entities that the program no longer declares
	revisions map[revised]*revision
	runs      []*core.Run // by reference; nil for what is dropped
	threads   []*core.Thread
	events    []*core.Event
	parents   []bool // by thread
	losses    map[*core.Run]bool
	reported  map[flow.Diagnostic]bool
}

// Fit builds the state of an image for a program. It keeps the ids of the entities that are live, and changes nothing.
func Fit(image *Image, p *core.Program, live *core.State) *Fitted {
	d := core.NewStateBuilder(p)
	f := &fitter{
		StateBuilder: d, Fitted: &Fitted{Draft: d}, image: image, unplaced: &fitting{chart: newChart(nil)},
		orphans: map[flow.EntityID]bool{}, losses: map[*core.Run]bool{}, reported: map[flow.Diagnostic]bool{},
		revisions: map[revised]*revision{},
	}
	f.Report = func(problem flow.Diagnostic) { f.add(&f.Notes, problem) }
	f.Tick, f.Clocks, f.TickLength, f.Paused = image.Tick, [2]int64{f.time(image.Clocks[0]), f.time(image.Clocks[1])}, image.Stride, image.Paused
	f.Seed, f.Runs.At(0).Random = image.Seed, image.Random
	f.EntitySerial, f.RunSerial, f.Tickets, f.Reserved = image.EntitySerial, image.RunSerial, image.Tickets, image.Reserved

	f.makeRoom()
	f.entities(live)
	f.memories()
	f.levels()
	f.globals()
	f.followDeclarations()
	f.allThreads()
	f.scores()
	f.startAdded()
	f.World = renumber(image.World, func(serial flow.EntityID) flow.EntityID { return f.IDs.Find(uint64(serial)) })
	return f.Fitted
}

// makeRoom spares the draft's longest lists from growing in many small steps.
func (f *fitter) makeRoom() {
	slots, timers := 0, 0
	for i := range f.image.Entities {
		slots += len(f.image.Entities[i].Variables)
	}
	for i := range f.image.Runs {
		slots += len(f.image.Runs[i].Locals)
	}
	for i := range f.image.Threads {
		t := &f.image.Threads[i]
		slots, timers = slots+len(t.Frame)+len(t.Data), timers+int(min(t.Due, 1))
	}
	f.Slots.Values, f.Timers[0] = slices.Grow(f.Slots.Values, slots+slots/4), slices.Grow(f.Timers[0], timers)
}

// Settle does what needs the world, once the engine has the draft's state: it works out what edits have added to
// runs, and stops or starts again those that cannot go on.
func (f *Fitted) Settle(e *core.Engine) {
	for _, id := range f.released {
		if e.Entity(id) != nil {
			e.World.Release(id)
		}
	}
	for _, a := range f.amendments {
		if run := e.Run(a.run); run != nil {
			root := e.Threads.At(run.Root)
			e.Peek(root, func() { e.ScriptOf(run).InitAdded(e, root, a.added) })
		}
	}
	for _, id := range f.stops {
		if run := e.Run(id); run != nil {
			e.Stop(run)
		}
	}
	for _, id := range f.restarts {
		if run := e.Run(id); run != nil {
			e.Restart(run)
		}
	}
	e.NewCause()
}

func (f *fitter) add(list *flow.Diagnostics, problem flow.Diagnostic) {
	// Ten thousand guards that lose one place are one thing to tell.
	kind := problem
	if kind.Entity = ""; !f.reported[kind] {
		f.reported[kind], *list = true, append(*list, problem)
	}
}

// time returns a time at the program's tick rate.
func (f *fitter) time(t int64) int64 {
	from, to := int64(f.image.TickRate), int64(f.Program.Settings.TickRate)
	if t/from >= maxTime/to {
		return maxTime
	}
	return t/from*to + t%from*to/from
}

func (f *fitter) globals() {
	for _, v := range f.Program.Globals.List {
		f.Globals[v.Slot] = f.Resolve(0, v.Type, v.Initial)
	}
	f.fill(f.unplaced, &f.Program.Globals, f.Globals, f.image.Globals)
	for _, tag := range f.image.Tags {
		f.SetTag(f.Game(), f.Program.Tag(tag), true)
	}
}

// fill gives saved values to the variables that are still there. The others keep their first values.
func (f *fitter) fill(in *fitting, layout *core.Layout, values []flow.Value, saved []Variable) {
	for _, old := range saved {
		if v := in.variable(layout, old, saved); v != nil && !old.Declared {
			if value, ok := f.value(old, v); ok {
				values[v.Slot] = value
			}
		}
	}
}

// value returns a saved value for its variable, unless that has changed to a type which cannot hold it.
func (f *fitter) value(saved Variable, v *core.Variable) (flow.Value, bool) {
	was := f.IDs.Value(saved.Value)
	value, ok := convert(was, v.Type)
	if !ok {
		var loss string
		value, loss = salvage(was, v)
		ok = value.IsSet()
		f.add(&f.Notes, flow.Diagnostic{Severity: flow.Warning, Code: flow.CodeValueDropped, Pos: v.Pos, Message: loss})
	} else if v.Time && value.Type() == flow.TypeInt {
		value = flow.Int(f.time(max(value.Int(), 0)))
	}
	return value, ok
}
