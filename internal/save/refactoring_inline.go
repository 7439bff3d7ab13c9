package save

import (
	"maps"
	"slices"

	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/outline"
)

// inline replaces some calls of a saved script by the steps of their callees, and merges the runs that wait below them
// into their callers.
func (r *refactoring) inline(ref int, calls []int) {
	if len(calls) == 0 {
		return
	}
	image, script := r.image, &r.image.Scripts[ref-1]
	callees, outlines := map[int]int{}, map[int]outline.Outline{}
	for _, call := range calls {
		callees[call] = script.Callees[call+1]
		outlines[call] = image.Scripts[callees[call]-1].Outline
		delete(script.Callees, call+1)
	}
	flat, indices := script.Outline.Inline(outlines)
	r.renumber(ref, indices)
	oldPlaces := script.places
	script.Outline, script.places = flat, make([]*core.Place, len(flat))
	copyPlaces(script.places, oldPlaces, indices)

	inlined := map[int]inlinedCall{}
	for _, call := range calls {
		image.Scripts[callees[call]-1].inlinedInto = script.Name
		called := image.Scripts[callees[call]-1]
		to := make(placeMap, len(called.Outline))
		for k := range to {
			to[k] = indices[call] + k
		}
		called.renumber(to)
		maps.Copy(script.Labels, called.Labels)
		maps.Copy(script.Callees, called.Callees)
		script.Remembered = append(script.Remembered, called.Remembered...)
		copyPlaces(script.places, called.places, to)
		script.places[indices[call]] = nil
		inlined[indices[call]+1] = inlinedCall{callees[call], to}
	}
	r.mergeRuns(ref, inlined)
}

// copyPlaces puts each place at its new index, unless that is outline.None.
func copyPlaces(into, places []*core.Place, indices []int) {
	for i, place := range places {
		if indices[i] != outline.None {
			into[indices[i]] = place
		}
	}
}

// inlinedCall is a callee's script, and where its places are in its caller's outline.
type inlinedCall struct {
	script int
	to     placeMap
}

// mergeRuns takes a script's inlined calls by their places.
func (r *refactoring) mergeRuns(ref int, calls map[int]inlinedCall) {
	image := r.image
	type merger struct {
		into int
		to   placeMap
	}
	mergers, callers := map[int]merger{}, map[int]int{} // by the callee's run, and by its root
	for i := range image.Threads {
		root := &image.Threads[i]
		if root.Parent <= 0 {
			continue
		}
		caller := &image.Threads[root.Parent-1]
		call, isInlined := calls[caller.Place]
		if isInlined && caller.Run != root.Run && image.Runs[caller.Run-1].Script == ref && image.Runs[root.Run-1].Script == call.script {
			mergers[root.Run], callers[i+1] = merger{caller.Run, call.to}, root.Parent
			r.inlinedRuns[root.Parent] = image.Runs[root.Run-1]
			r.mergeLocals(&image.Runs[caller.Run-1], call.to.variables(image.Runs[root.Run-1].Locals))
		}
	}
	for i := range image.Threads {
		t := &image.Threads[i]
		if merged, found := mergers[t.Run]; found {
			*t = merged.to.thread(*t)
			t.Run = merged.into
		}
	}
	// The caller's thread goes on where the callee's root stood. That stays in the list, with no parent to be reached from.
	for rootRef, callerRef := range callers {
		root, caller := &image.Threads[rootRef-1], &image.Threads[callerRef-1]
		merged := *root
		merged.Parent, merged.Frame = caller.Parent, slices.Concat(caller.Frame, root.Frame)
		merged.Skips, merged.EachQueue = slices.Concat(caller.Skips, root.Skips), slices.Concat(caller.EachQueue, root.EachQueue)
		merged.KeptEvents = slices.Concat(caller.KeptEvents, root.KeptEvents)
		if merged.Event == 0 {
			merged.Event, merged.Heard = caller.Event, caller.Heard
		}
		*caller, *root = merged, Thread{Run: merged.Run, Parent: unusedThread}
		r.shareFrame(caller)
	}
	image.redirect(callers)
}

// unusedThread is the Parent of a thread that a refactoring has done away with.
const unusedThread = -1

// shareFrame passes the variables of a branch up to the thread whose frame the branch uses.
func (r *refactoring) shareFrame(branch *Thread) {
	if owner := r.frameOwner(branch); owner != branch {
		owner.Frame, branch.Frame = append(owner.Frame, branch.Frame...), nil
	}
}

// frameOwner returns the first thread of the block that a thread is in. A block of a machine, a graph or a sequence
// starts below the root, which stands at a state, a transition or the script.
func (r *refactoring) frameOwner(t *Thread) *Thread {
	isTree := r.image.scriptOf(t).Outline[0].Kind == "tree"
	for !r.isRoot(t) && (isTree || !r.isRoot(&r.image.Threads[t.Parent-1])) {
		t = &r.image.Threads[t.Parent-1]
	}
	return t
}

func (r *refactoring) isRoot(t *Thread) bool {
	return t.Parent <= 0 || r.image.Threads[t.Parent-1].Run != t.Run
}

// mergeLocals gives a run the variables of its callee's places, and those of its callee that have moved to its script.
func (r *refactoring) mergeLocals(run *Run, locals []Variable) {
	script, has := r.program.Scripts.Find(r.image.Scripts[run.Script-1].Name), hasVariable(run.Locals)
	for _, v := range locals {
		if v.Place != 0 || script.Locals.Find(v.Name) != nil && !has(v.Name) {
			run.Locals = append(run.Locals, v)
		}
	}
}
