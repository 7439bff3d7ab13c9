package save

import (
	"fmt"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// unfinished is the part of a migration that evaluates expressions or runs steps, and so needs the game's world.
type unfinished struct {
	released       []flow.EntityID // those that a walk or a track no longer moves
	addedVariables []addedVariable
	tasks          []task
	stops          []core.RunID
	stuck          []stuckRun
	recoveries     []recovery
}

// addedVariable is one that an edit has added to a part of a run, such as a graph's new counter.
type addedVariable struct {
	run      core.RunID
	variable *core.Variable
}

// task is a hook to call for a thread that stays where it is.
type task struct {
	thread int32
	hook   core.Hook
}

// stuckRun is a run that cannot carry on.
type stuckRun struct {
	run core.RunID
	why flow.Diagnostic
}

// recovery is a machine to hand to core.Script.Recover.
type recovery struct {
	run core.RunID
	to  *core.Place
}

// later adds a task, unless the hook is nil.
func (m *migrator) later(t *core.Thread, hook core.Hook) {
	if hook != nil {
		m.tasks = append(m.tasks, task{t.ID, hook})
	}
}

// Apply does the rest of a migration, once the engine has its state and the world matches that. In the middle it calls
// resumeCalls, which hands the waiting calls to the game. A run that cannot carry on starts again if mayRestart allows
// that, given the reason, and otherwise ends.
func (m *Migration) Apply(e *core.Engine, mayRestart func(flow.Diagnostic) bool, resumeCalls func()) {
	for _, id := range m.released {
		if e.Entity(id) != nil {
			e.World.Release(id)
		}
	}
	for _, added := range m.addedVariables {
		if run := e.Run(added.run); run != nil {
			root := e.Threads.At(run.Root)
			e.Peek(root, func() { e.ScriptOf(run).InitAdded(e, root, added.variable) })
		}
	}
	for _, task := range m.tasks {
		if t := e.Threads.At(task.thread); t.ID != 0 {
			visitor := e.Visit(t)
			task.hook(e, t)
			e.ReportFault(t, e.StepOf(t).Place)
			e.Leave(visitor)
		}
	}
	for _, id := range m.stops {
		if run := e.Run(id); run != nil {
			e.Stop(run)
		}
	}
	for _, stuck := range m.stuck {
		m.endOrRestart(e, stuck, mayRestart)
	}
	e.NewCause()
	resumeCalls()
	for _, r := range m.recoveries {
		if run := e.Run(r.run); run != nil {
			e.Resume(e.Threads.At(run.Root), func(e *core.Engine, root *core.Thread) flow.Status {
				root.Flags &^= core.FlagIdle
				return e.ScriptOf(run).Recover(e, root, r.to)
			})
			e.NewCause()
		}
	}
}

func (m *Migration) endOrRestart(e *core.Engine, stuck stuckRun, mayRestart func(flow.Diagnostic) bool) {
	run := e.Run(stuck.run)
	if run == nil {
		return
	}
	if mayRestart(stuck.why) {
		stuck.why.Message += ", so it starts again"
		e.Restart(run)
	} else {
		stuck.why.Message += ", so its run ends"
		e.Stop(run)
	}
	m.warn(stuck.why)
}

// cannotGoOn notes a run whose root stays idle until it is stopped or started again.
func (m *migrator) cannotGoOn(run *core.Run, format string, args ...any) {
	script := m.ScriptOf(run)
	m.stuck = append(m.stuck, stuckRun{run.ID, flow.Diagnostic{
		Severity: flow.Warning, Code: flow.CodePlaceGone, Pos: script.Place.Pos, Script: script.Name, Entity: m.entityLabel(run.Self),
		Message: fmt.Sprintf(format, args...),
	}})
}

// repairAll lets each step check the threads at it. It then forgets the calls of the runs that are about to be stopped,
// which the game never takes up.
func (m *migrator) repairAll() {
	for t := range m.Threads.All() {
		if t.ID == 0 || t.Flags&core.FlagIdle != 0 {
			continue
		}
		step := m.StepOf(t)
		if step.Repair != nil && !step.Repair(m.Engine, t) {
			m.MakeIdle(t)
			t.Step = step.Block.Entry.Index
			m.cannotGoOn(m.RunOf(t), "%s cannot go on as it was saved", step.Place.Script.Name)
		}
	}
	for _, id := range m.stops {
		m.DropCalls(m.Threads.At(m.Run(id).Root))
	}
	for _, stuck := range m.stuck {
		m.DropCalls(m.Threads.At(m.Run(stuck.run).Root))
	}
}

// releaseWhatEndedRunsHeld does what the end of a sequence would, for the runs that have nothing left to cancel.
func (m *migrator) releaseWhatEndedRunsHeld() {
	for ref := 1; ref < len(m.threads); ref++ {
		saved := &m.threads[ref]
		if run := m.runs[saved.Run]; run != nil && m.Threads.At(run.Root).Flags&core.FlagIdle == 0 {
			continue
		}
		for _, serial := range m.image.Runs[saved.Run-1].Owns {
			if entity := m.Entity(m.IDs.Find(serial)); entity != nil {
				m.Despawn(entity)
			}
		}
		for _, moved := range saved.EachQueue {
			if m.scriptOf(saved).saved.Outline[0].Kind == flow.KindSequence.String() && moved.Place == 1 {
				m.released = append(m.released, m.IDs.Find(moved.Entity))
			}
		}
	}
}

// followEdit has a thread that has resumed at a step of an edited script work out again what the edit has changed.
func (m *migrator) followEdit(t *core.Thread, saved *savedThread) {
	in, step := m.scriptOf(saved), m.StepOf(t)
	if step.Place.Spec == nil {
		m.queueEntities(t, saved, func(own *core.Step) bool { return own.Place == step.Place })
	}
	edited := in.Edited(saved.node()) || in.place(saved.node()) != step.Place
	if !edited || saved.Idle || saved.Woken {
		return
	}
	waited := m.timeWaited(saved)
	switch {
	case step.Reapply != nil && saved.Due != 0:
		m.later(t, countingTimeWaited(step.Reapply, waited))
	case step.Place.Spec == nil || saved.firstChild != nil:
	case step.Call == nil:
		m.later(t, countingTimeWaited(beginInPlace, waited))
	case saved.Calling && step.Call.Push != nil:
		m.later(t, workOutNewFields)
	}
}

// timeWaited returns how long a thread's timer has run, in sub-ticks. Where the save does not have the timer's length,
// that is the time since the thread came to its step.
func (m *migrator) timeWaited(saved *savedThread) int64 {
	now := m.image.Clocks[0]
	if saved.Exempt {
		now = m.image.Clocks[1]
	}
	switch {
	case saved.Due == 0:
		return 0
	case saved.Ticks == 0:
		return m.time(min(int64(uint32(m.image.Tick)-saved.Since)*m.image.TickLength, now))
	}
	return m.time(max(now-saved.Due+int64(saved.Ticks)*core.SubTicks, 0))
}

// countingTimeWaited wraps a hook that may set a thread's timer, so that the timer starts that long ago.
func countingTimeWaited(hook core.Hook, waited int64) core.Hook {
	return func(e *core.Engine, t *core.Thread) flow.Status {
		t.Due = 0
		status := hook(e, t)
		if t.Due != 0 && waited != 0 {
			e.StartTimer(t, max(t.Due-waited, 1), e.Tickets, (t.Due-e.Now(t))/core.SubTicks)
		}
		return status
	}
}

// beginInPlace begins a waiting step again with its new fields. The thread keeps its ticket, so a line keeps its turn.
// If the step would end at once, that is left to the next tick.
func beginInPlace(e *core.Engine, t *core.Thread) flow.Status {
	if t.Flags&core.FlagWoken != 0 {
		return flow.Waiting
	}
	step := e.StepOf(t)
	e.Unlisten(t)
	e.Unlock(t)
	for _, v := range step.Data.List {
		if v.Place != nil {
			*e.Slot(t, v) = flow.Value{} // what an option kept
		}
	}
	if step.Begin(e, t) != flow.Waiting {
		_ = e.TakeFault() // it comes again when the step begins
		core.StateBuilder{Engine: e}.MakeIdle(t)
		e.BeginSoon(t)
	}
	return flow.Waiting
}

// workOutNewFields gives a call that is under way the fields that an edit has added to it.
func workOutNewFields(e *core.Engine, t *core.Thread) flow.Status {
	if !slices.Contains(e.Data(t), flow.Value{}) {
		return flow.Waiting
	}
	base := len(e.Scratch)
	e.StepOf(t).Call.Push(e)
	for i, value := range e.Scratch[base:] {
		if !e.Data(t)[i].IsSet() {
			e.Data(t)[i] = value
		}
	}
	e.Scratch = e.Scratch[:base]
	return flow.Waiting
}

func queueForEach(loop *core.Step, entity int32) core.Hook {
	return func(e *core.Engine, t *core.Thread) flow.Status {
		e.QueueForEach(t, loop, entity)
		return flow.Waiting
	}
}
