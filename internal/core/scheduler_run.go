package core

import (
	"cmp"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/dense"
)

// NewRun makes a run of a script, on an entity or for nil in a level, with its declared values. It returns the root
// thread, a child of caller if that is not nil. The starter fills in inputs with Slot, and then calls StartThread.
func (sc *scheduler) NewRun(script *Script, on *Entity, level int32, caller *Thread) *Thread {
	sc.RunSerial++
	index, run := sc.Runs.New()
	*run = Run{
		ID: MakeHandle[RunID](sc.RunSerial, index), Random: mix(sc.Seed + mix(sc.RunSerial)),
		Script: script.Index, Level: level, Locals: sc.Slots.Alloc(script.Locals.Size()),
	}
	if on != nil {
		run.Self, run.Level = on.ID, on.Level
	}
	sc.linkRun(run)
	for _, v := range script.Locals.List {
		sc.Slots.Values[run.Locals+v.Slot] = sc.Resolve(run.Level, v.Type, v.Initial)
	}
	root := sc.NewThread(index, caller, script.Body)
	run.Root = root.ID
	if len(sc.Handovers.edges) > 0 {
		sc.passOnSkips(cmp.Or(caller, sc.Current), root, script)
	}
	*dense.At(&sc.RunCounts, script.Index)++
	sc.runChanged(script, run.Self)
	sc.gateway.Note(NoteStart, root, script.Place, nil)
	return root
}

// NewRunWith is NewRun for inputs that were not checked at load.
func (sc *scheduler) NewRunWith(script *Script, on *Entity, level int32, caller *Thread, args []flow.Arg) (*Thread, error) {
	if sc.QuestRuns(script) {
		return nil, problem(flow.CodeBadValue, "%s cannot start: %s", script.Name, QuestRunsReason)
	}
	for _, arg := range args {
		input := script.Input(arg.Name)
		if input == nil {
			return nil, problem(flow.CodeUnknownName, "%s has no input %q", script.Name, arg.Name)
		}
		if _, err := Checked(arg.Value, input.Type, input.Name); err != nil {
			return nil, err
		}
	}
	for _, input := range script.Inputs {
		if !input.Optional && Argument(args, input.Name).Type() == flow.TypeNone {
			return nil, problem(flow.CodeMissingInput, "%s needs the input %s (%s)", script.Name, input.Name, input.Type)
		}
	}
	root := sc.NewRun(script, on, level, caller)
	for _, arg := range args {
		input := script.Input(arg.Name)
		*sc.Slot(root, input), _ = Convert(arg.Value, input.Type)
	}
	return root, nil
}

// moveRun passes a run from an entity, or for 0 from a level, to a level. The runs that it calls there go with it.
func (sc *scheduler) moveRun(t *Thread, self flow.EntityID, from, to int32) {
	run := sc.RunOf(t)
	moves := run.Self == self && run.Level == from
	if moves {
		sc.dispatcher.detachFromEntity(t)
	}
	for child := range sc.Children(t) {
		sc.moveRun(child, self, from, to)
	}
	if moves && run.Root == t.ID {
		sc.unlinkRun(run)
		run.Self, run.Level = 0, to
		sc.linkRun(run)
	}
}

// runChanged wakes the conditions that wait on whether a script runs.
func (sc *scheduler) runChanged(script *Script, self flow.EntityID) {
	sc.runStamps++
	sc.runStamp = sc.runStamps
	if script.Topic == 0 {
		return
	}
	sc.dispatcher.Changed(script.Topic, 0)
	if self != 0 {
		sc.dispatcher.Changed(script.Topic, self)
	}
}

// endRun frees a run whose root thread has ended, and raises Script.Finished.
func (sc *scheduler) endRun(run *Run, status flow.Status) {
	index, script := Index(run.ID), sc.ScriptOf(run)
	sc.failures.failure.aborted = sc.Threads.At(run.Root).Flags&flagAborted != 0
	if sc.failures.failure.aborted {
		status = flow.Failed
	}
	if sc.gateway.Tracer != nil {
		sc.gateway.Tracer.Note(Note{Kind: NoteEnd, Thread: sc.Threads.At(run.Root), Place: script.Place, Status: status})
	}
	if int(index) < len(sc.outcomes) && sc.outcomes[index] != nil {
		sc.outcomes[index].Status, sc.outcomes[index] = status, nil
	}
	isPart := sc.isPartOfCaller(run)
	if script.QuestResult != nil {
		sc.endQuest(script, status)
	}
	sc.unlinkRun(run)
	sc.RunCounts[script.Index]--
	sc.runChanged(script, run.Self)
	sc.Slots.Free(run.Locals, script.Locals.Size())
	sc.Runs.Free(index, run)
	if !isPart { // a conversation finishes once
		sc.dispatcher.Raise(script.Place, sc.Builtin(ScriptFinished), 0, 0, flow.Text(script.Name), flow.Bool(status == flow.Done))
	}
}

// BeginSoon makes an idle thread begin its step at the start of the next tick.
func (sc *scheduler) BeginSoon(t *Thread) {
	sc.arrive(t, sc.StepOf(t))
	sc.Sliced = append(sc.Sliced, Item{Kind: ItemSlice, Ref: t.ID, Ticket: t.Ticket})
}

// Restart cancels what a run is doing, between ticks, and has it begin again in the next with the same inputs.
// Whoever waits for it goes on waiting.
func (sc *scheduler) Restart(run *Run) {
	root, script := sc.Threads.At(run.Root), sc.ScriptOf(run)
	sc.Current = root
	root.Flags |= flagCancelPending | flagActive
	sc.CancelChildren(root)
	if s := sc.StepOf(root); root.Flags&FlagIdle == 0 && s.Cancel != nil {
		s.Cancel(sc.engine, root)
	}
	sc.releaseThread(root)
	for _, v := range script.Locals.List {
		// A role that the run had spawned has gone with the cancel.
		slot := sc.Slot(root, v)
		if script.Input(v.Name) != v || v.Optional && v.Type == flow.TypeEntity && !sc.Alive(slot.Entity()) {
			*slot = sc.Resolve(run.Level, v.Type, v.Initial)
		}
	}
	root.Step, root.Frame = script.Body.Entry.Index, sc.Slots.Alloc(script.Body.Frame.Size())
	root.Flags = FlagIdle | FlagOwnFrame | root.Flags&(flagCancelRoot|flagStopped|flagAborted) | sc.Threads.At(root.Parent).Flags&FlagExempt
	sc.BeginSoon(root)
	sc.runChanged(script, run.Self)
	sc.Current = sc.NoThread()
	sc.runPendingCancels()
	sc.limiter.NewCause()
}
