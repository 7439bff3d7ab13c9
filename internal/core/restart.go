package core

import "github.com/stagecraft/stagecraft/flow"

// BeginSoon makes an idle thread begin its step at the start of the next tick.
func (e *Engine) BeginSoon(t *Thread) {
	e.arrive(t, e.StepOf(t))
	e.Sliced = append(e.Sliced, Item{Kind: ItemSlice, Ref: t.ID, Ticket: t.Ticket})
}

// StartSoon is for a script that an edit has added to the list of an entity or, for nil, of a level.
func (e *Engine) StartSoon(script *Script, on *Entity, level int32) {
	if root := e.declaredRun(script, on, level); root != nil {
		e.BeginSoon(root)
	}
}

// Restart cancels what a run is doing, between ticks, and has it begin again in the next with the same inputs.
// Whoever waits for it goes on waiting.
func (e *Engine) Restart(run *Run) {
	root, script := e.Threads.At(run.Root), e.ScriptOf(run)
	e.Current = root
	root.Flags |= flagDoomed | flagActive
	e.CancelChildren(root)
	if s := e.StepOf(root); root.Flags&FlagIdle == 0 && s.Cancel != nil {
		s.Cancel(e, root)
	}
	e.strip(root)
	for _, v := range script.Locals.List {
		// A role that the run had spawned has gone with the cancel.
		slot := e.Slot(root, v)
		if script.Input(v.Name) != v || v.Optional && v.Type == flow.TypeEntity && !e.Alive(slot.Entity()) {
			*slot = e.Resolve(run.Level, v.Type, v.Initial)
		}
	}
	root.Step, root.Frame = script.Body.Entry.Index, e.Slots.Alloc(script.Body.Frame.Size())
	root.Flags = FlagIdle | FlagOwnFrame | root.Flags&(flagReap|flagStopped|flagAborted) | e.Threads.At(root.Parent).Flags&FlagExempt
	e.BeginSoon(root)
	e.runChanged(script, run.Self)
	e.Current = e.NoThread()
	e.reap()
	e.NewCause()
}
