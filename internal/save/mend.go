package save

import (
	"fmt"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/outline"
)

// mend brings the threads that have their places in line with the edits of those.
func (f *fitter) mend() {
	for ref, t := range f.threads {
		if t == nil || t.Flags&core.FlagIdle != 0 || f.StepOf(t) == f.Program.Stopped {
			continue
		}
		saved, step := &f.image.Threads[ref-1], f.StepOf(t)
		in := f.scriptOf(saved)
		switch {
		case step.Repair != nil && !step.Repair(f.Engine, t):
			f.lose(f.RunOf(t), saved)
			f.MakeIdle(t)
			t.Step = step.Block.Entry.Index
		case len(step.Branches) > 0:
			f.forkAdded(t, in, saved)
		case !f.parents[ref] && in.match.Edited(saved.Place-1) && f.lacksData(t):
			f.MakeIdle(t)
			f.BeginSoon(t)
		}
	}
	for run := range f.losses {
		if run.ID != 0 {
			f.DropCalls(f.Threads.At(run.Root))
		}
	}
}

// lacksData reports whether a thread still waits at a step that an edit has given more to work out when it begins.
func (f *fitter) lacksData(t *core.Thread) bool {
	step := f.StepOf(t)
	waiting := t.Flags&core.FlagWoken == 0 && (step.Call == nil || t.Flags&core.FlagCalling != 0)
	return waiting && step.Place.Spec != nil && step.Data.Size() > 0 && slices.Contains(f.Data(t), flow.Value{})
}

// forkAdded starts the branches that an edit has added to a parallel or a race that is under way.
func (f *fitter) forkAdded(t *core.Thread, in *fitting, saved *Thread) {
	for _, node := range in.match.Added(saved.Place - 1) {
		place := in.places[node]
		if place == nil {
			place = in.places[node+1]
		}
		for _, block := range f.StepOf(t).Branches {
			if within(block.Entry.Place, place) {
				f.BeginSoon(f.NewThread(t.Run, t, block))
			}
		}
	}
}

func (f *fitter) noteAdded(run *core.Run, in *fitting, saved []Variable) {
	locals := &in.script.Locals
	known := make([]bool, locals.Size())
	for _, old := range saved {
		if slot, found := in.slot(locals, old); found {
			known[slot] = true
		}
	}
	for _, v := range locals.List {
		if !known[v.Slot] && amendable(v) {
			f.amendments = append(f.amendments, amendment{run.ID, v})
		}
	}
}

// tidy does, for the runs that nothing is left of to cancel, what the end of a sequence would.
func (f *fitter) tidy() {
	for i := range f.image.Threads {
		saved, run := &f.image.Threads[i], f.runs[f.image.Threads[i].Run]
		if run != nil && f.Threads.At(run.Root).Flags&core.FlagIdle == 0 {
			continue
		}
		for _, serial := range f.image.Runs[saved.Run-1].Owns {
			if entity := f.Entity(f.IDs.Find(serial)); entity != nil {
				f.Despawn(entity)
			}
		}
		for _, pick := range saved.Picks {
			if f.scriptOf(saved).saved.Outline[0].Kind == flow.KindSequence.String() && pick.Place == 1 {
				f.released = append(f.released, f.IDs.Find(pick.Entity))
			}
		}
	}
}

// lose notes that a run cannot go on, because one of its threads has no place. What is left of it stays, so that
// it can be cancelled in good order.
func (f *fitter) lose(run *core.Run, saved *Thread) {
	// A sub-sequence or a subgraph is a part of its parent.
	for caller := f.callerOf(run); caller != nil && f.StepOf(caller).Place.Spec == nil && f.ScriptOf(run).Kind != flow.KindMachine; caller = f.callerOf(run) {
		run = f.RunOf(caller)
	}
	if f.ends(run) {
		return
	}
	f.losses[run], f.restarts = true, append(f.restarts, run.ID)
	in := f.scriptOf(saved)
	code, why := flow.CodePlaceGone, "which is no longer there"
	switch node := in.match.Forward[saved.Place-1]; {
	case node == outline.Ambiguous:
		code, why = flow.CodePlaceAmbiguous, "which cannot be told from others like it; an id would settle that"
	case node >= 0:
		why = "which has changed, or moved, too much to go on"
	}
	f.add(&f.Lost, flow.Diagnostic{
		Severity: flow.Error, Code: code, Pos: in.script.Place.Pos, Script: f.ScriptOf(run).Name, Entity: f.label(run.Self),
		Message: fmt.Sprintf("%s was at %q, %s", in.script.Name, in.saved.Labels[saved.Place], why),
	})
}

// ends reports whether a run, or one that waits for it, is to be stopped or started again.
func (f *fitter) ends(run *core.Run) bool {
	caller := f.callerOf(run)
	return f.losses[run] || caller != nil && f.ends(f.RunOf(caller))
}

func (f *fitter) loseScript(run *Run, in *fitting) {
	f.add(&f.Lost, flow.Diagnostic{
		Severity: flow.Error, Code: flow.CodePlaceGone, Script: in.saved.Name, Entity: f.label(f.IDs.Find(run.Self)),
		Message: fmt.Sprintf("the %s %s was running, and is no longer there", in.saved.Outline[0].Kind, in.saved.Name),
	})
}

func (f *fitter) label(id flow.EntityID) string {
	if id == 0 {
		return ""
	}
	return f.Label(id)
}

func (f *fitter) callerOf(run *core.Run) *core.Thread {
	if parent := f.Threads.At(run.Root).Parent; parent != 0 {
		return f.Threads.At(parent)
	}
	return nil
}
