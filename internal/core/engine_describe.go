package core

import "github.com/stagecraft/stagecraft/flow"

// Describe tells what a run waits for. It lists each of its threads that listens, has a timer, or has no child in the
// same run.
func (e *Engine) Describe(run *Run) flow.RunInfo {
	script := e.ScriptOf(run)
	info := flow.RunInfo{Script: script.Name, Kind: script.Kind, Entity: run.Self}
	if run.Self != 0 {
		info.EntityName = e.Label(run.Self)
	}
	info.Waits = e.AppendWaits(nil, e.Threads.At(run.Root))
	return info
}

// AppendWaits appends what Describe lists for a thread, and for those below it in the same run.
func (e *Engine) AppendWaits(waits []flow.Waited, t *Thread) []flow.Waited {
	branches := 0
	for child := range e.Children(t) {
		if child.Run == t.Run {
			branches++
		}
	}
	if branches == 0 || t.Due != 0 || e.StepOf(t).Hear != nil {
		waits = append(waits, e.Waited(t))
	}
	for child := range e.Children(t) {
		if child.Run == t.Run {
			waits = e.AppendWaits(waits, child)
		}
	}
	return waits
}

// Waited tells what one thread waits for.
func (e *Engine) Waited(t *Thread) flow.Waited {
	s := e.StepOf(t)
	w := flow.Waited{What: s.Place.Label(), Pos: s.Place.Pos, Since: e.Since(t)}
	switch {
	case t.Flags&FlagIdle != 0:
		w.What = "its next slice, before " + w.What
	case s.Describe != nil:
		w.What = s.Describe(e, t)
	}
	if t.Due != 0 {
		w.Left = max(t.Due-e.Now(t)+SubTicks-1, 0) / SubTicks
	}
	return w
}
