package save

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/host"
)

// Migration is the state that an image comes to in a program.
type Migration struct {
	State core.StateBuilder
	World host.State
	IDs   IDs
	// Warnings name the progress that had nowhere to go. Apply may add more.
	Warnings flow.Diagnostics
	// Edited is set if one of the scripts that run has been edited.
	Edited bool

	warned map[flow.Diagnostic]bool
	unfinished
}

// migrator builds a Migration.
type migrator struct {
	core.StateBuilder
	*Migration
	image    *Image
	outlines *Outlines

	noScript   *scriptMatch           // for the variables of no script
	undeclared map[flow.EntityID]bool // entities that the program no longer declares
	changes    map[templatePair]*templateChange

	// What the image's lists have become, by reference. They hold nil for what is dropped.
	scripts []*scriptMatch
	runs    []*core.Run
	roots   []*savedThread // by run
	threads []savedThread
	events  []*core.Event

	stopping map[*core.Run]bool // the runs that are built only to be stopped
	toBegin  []*core.Thread     // the threads that begin their steps in the next tick
}

// Migrate builds the state of an image for a program, whatever has been edited. The image must have that program's
// names: see Rename. Entities that are live keep their ids. The image is used up, and nothing that runs is changed.
func Migrate(image *Image, p *core.Program, live *core.State, outlines *Outlines) *Migration {
	passedEffects := findPassedEffects(image, p, outlines)
	followRefactorings(image, p, outlines)
	state := core.NewStateBuilder(p)
	m := &migrator{
		StateBuilder: state, Migration: &Migration{State: state, warned: map[flow.Diagnostic]bool{}}, image: image, outlines: outlines,
		noScript: &scriptMatch{scriptIndex: newScriptIndex(nil)}, undeclared: map[flow.EntityID]bool{},
		changes: map[templatePair]*templateChange{}, stopping: map[*core.Run]bool{},
	}
	m.Report = m.warn
	m.Tick, m.TickLength, m.Paused = image.Tick, image.TickLength, image.Paused
	m.Clocks = [2]int64{m.time(image.Clocks[0]), m.time(image.Clocks[1])}
	m.Seed, m.Runs.At(0).Random = image.Seed, image.Random
	m.EntitySerial, m.RunSerial, m.Tickets, m.Reserved = image.EntitySerial, image.RunSerial, image.Tickets, image.Reserved

	m.makeRoom()
	m.entities(live)
	m.memories()
	m.levels()
	m.globals()
	m.followDeclarations()
	m.allRuns()
	m.correctSequences()
	m.skipMovedEffects(passedEffects)
	m.skipStepsOfMovedCalls()
	m.startAdded()
	m.World = image.World.Renumbered(func(serial flow.EntityID) flow.EntityID { return m.IDs.Find(uint64(serial)) })
	return m.Migration
}

// makeRoom spares the state's longest lists from growing in many small steps.
func (m *migrator) makeRoom() {
	slots, timers := 0, 0
	for i := range m.image.Entities {
		slots += len(m.image.Entities[i].Variables)
	}
	for i := range m.image.Runs {
		slots += len(m.image.Runs[i].Locals)
	}
	for i := range m.image.Threads {
		t := &m.image.Threads[i]
		slots, timers = slots+len(t.Frame)+len(t.Data), timers+int(min(t.Due, 1))
	}
	m.Slots.Values = slices.Grow(m.Slots.Values, slots+slots/4)
	m.Timers[0].Grow(timers)
}

// time returns a time at the program's tick rate.
func (m *migrator) time(t int64) int64 {
	from, to := int64(m.image.TickRate), int64(m.Program.Settings.TickRate)
	if t/from >= maxTime/to {
		return maxTime
	}
	return t/from*to + t%from*to/from
}

func (m *migrator) globals() {
	for _, v := range m.Program.Globals.List {
		m.Globals[v.Slot] = m.Resolve(0, v.Type, v.Initial)
	}
	m.fill(m.noScript, &m.Program.Globals, m.Globals, m.image.Globals)
	for _, tag := range m.image.Tags {
		m.SetTag(m.Game(), m.Program.Tag(tag), true)
	}
}

// fill gives saved values to the variables that are still there. The others keep their first values.
func (m *migrator) fill(in *scriptMatch, layout *core.Layout, values []flow.Value, saved []Variable) {
	for _, old := range saved {
		v := in.variable(layout, old, saved)
		if v == nil {
			v = in.renamedResult(layout, old, saved, m.image.later)
		}
		if v == nil {
			m.lostVariable(in, layout, old)
			continue
		}
		if old.Declared {
			continue
		}
		if value, ok := m.value(old, v); ok {
			values[v.Slot] = value
		}
	}
}

// value returns a saved value for its variable, unless that has changed to a type which cannot hold it.
func (m *migrator) value(saved Variable, v *core.Variable) (flow.Value, bool) {
	was := m.IDs.Value(m.image.later.value(saved.Value, v.Type))
	value, ok := convert(was, v.Type)
	if !ok {
		var loss string
		value, loss = salvage(was, v)
		ok = value.IsSet()
		m.warn(flow.Diagnostic{Severity: flow.Warning, Code: flow.CodeValueDropped, Pos: v.Pos, Message: loss})
	} else if v.Time && value.Type() == flow.TypeInt {
		value = flow.Int(m.time(max(value.Int(), 0)))
	}
	return value, ok
}
