package save

import (
	"maps"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/outline"
)

// A patch may extract steps into a tree that their script calls, inline such a tree, or move steps between the two. A
// migration looks for a step only within its own script, so the same refactoring is first made to the image: its outlines
// are cut and joined, and its runs with them.
//
// To find out what has moved, the old script and the new one are matched with the steps of their callees written out.

// refactoring makes an image's scripts call each other as a program's do.
type refactoring struct {
	image    *Image
	program  *core.Program
	outlines *Outlines
	// inlinedRuns has the runs that were merged into their callers, by the thread that had waited for each.
	inlinedRuns map[int]Run
}

// maxRefactorings is how many times one script's steps are followed into further callees.
const maxRefactorings = 4

// followRefactorings changes an image that has a program's names.
func followRefactorings(image *Image, p *core.Program, outlines *Outlines) {
	r := &refactoring{image: image, program: p, outlines: outlines, inlinedRuns: map[int]Run{}}
	r.noteRunningCallees()
	// Only a script whose steps have moved is looked at again, along with the scripts that were made from it.
	due := make([]int, len(image.Scripts))
	for i := range due {
		due[i] = i + 1
	}
	for range maxRefactorings {
		var again []int
		for _, ref := range due {
			count := len(image.Scripts)
			if r.follow(ref) {
				again = append(again, ref)
			}
			for added := count + 1; added <= len(image.Scripts); added++ {
				again = append(again, added)
			}
		}
		due = again
	}
}

// noteRunningCallees completes Script.Callees from the threads, which is all that a save of format 1 has.
func (r *refactoring) noteRunningCallees() {
	image := r.image
	for i := range image.Threads {
		root := &image.Threads[i]
		if root.Parent == 0 || image.Threads[root.Parent-1].Run == root.Run {
			continue
		}
		caller, callee := &image.Threads[root.Parent-1], image.Runs[root.Run-1].Script
		script := image.scriptOf(caller)
		if image.Format < 2 && script.Outline[caller.Place-1].Kind == "run" {
			script.addCallee(caller.Place, callee)
		}
	}
}

func (image *Image) scriptOf(t *Thread) *Script { return &image.Scripts[image.Runs[t.Run-1].Script-1] }

func (script *Script) addCallee(place, callee int) {
	if script.Callees == nil {
		script.Callees = map[int]int{}
	}
	script.Callees[place] = callee
}

// calledTree returns the tree that a place, which may be nil, always goes on with, or nil.
func calledTree(p *core.Program, place *core.Place) *core.Script {
	if place == nil || place.Spec == nil || place.Kind == "launch" {
		return nil
	}
	script := p.Started(place)
	if script == nil || script.Kind != flow.KindTree || script.Body == nil {
		return nil
	}
	return script
}

// follow refactors one of the image's scripts, and reports whether there was anything to do.
func (r *refactoring) follow(ref int) bool {
	saved := &r.image.Scripts[ref-1]
	script := r.program.Scripts.Find(saved.Name)
	if script == nil || script.Body == nil || isUnchanged(saved, r.program, r.outlines) && r.calleesAreUnchanged(saved) {
		return false
	}
	index := r.outlines.of(r.program, script)
	old := r.flattenSaved(saved, index)
	moves := findMoves(old, r.flattenEdited(index, saved, old), r.image.Format < 2)
	inlined := slices.Sorted(maps.Keys(moves.inlined))
	destinations := moves.destinations()
	r.inline(ref, inlined)
	for _, call := range slices.Sorted(maps.Keys(moves.extracted)) {
		destinations = r.extract(ref, index, call, destinations)
	}
	return len(inlined)+len(moves.extracted) > 0
}

func isUnchanged(saved *Script, p *core.Program, outlines *Outlines) bool {
	script := p.Scripts.Find(saved.Name)
	return script != nil && script.Body != nil && slices.Equal(saved.Outline, outlines.of(p, script).outline)
}

func (r *refactoring) calleesAreUnchanged(saved *Script) bool {
	for _, callee := range saved.Callees {
		if !isUnchanged(&r.image.Scripts[callee-1], r.program, r.outlines) {
			return false
		}
	}
	return true
}

// flattenSaved leaves a call as it is if that has itself moved into a callee, where it is then found like any other step.
func (r *refactoring) flattenSaved(saved *Script, edited *scriptIndex) *flatScript {
	callees := map[int]callee{}
	for place, ref := range saved.Callees {
		called := &r.image.Scripts[ref-1]
		call := saved.Outline[place-1]
		if called != saved && called.Outline[0].Kind == flow.KindTree.String() && call.Below == 0 && !r.isOnlyInCallee(call, edited) {
			callees[place-1] = callee{called.Name, called.Outline}
		}
	}
	return flatten(saved.Outline, callees)
}

// isOnlyInCallee reports whether an edited script no longer has a step, and one of the trees that it calls does.
func (r *refactoring) isOnlyInCallee(step outline.Node, edited *scriptIndex) bool {
	isSame := func(node outline.Node) bool { return node.Kind == step.Kind && node.Words == step.Words }
	return !slices.ContainsFunc(edited.outline, isSame) && slices.ContainsFunc(edited.places, func(place *core.Place) bool {
		script := calledTree(r.program, place)
		return script != nil && slices.ContainsFunc(r.outlines.of(r.program, script).outline, isSame)
	})
}

// flattenEdited leaves a call as it is if the saved script has it too and the save lacks its steps, which would
// otherwise all look new.
func (r *refactoring) flattenEdited(index *scriptIndex, saved *Script, old *flatScript) *flatScript {
	unknown := map[uint64]bool{}
	for place, node := range saved.Outline {
		if _, known := old.callees[place]; !known {
			unknown[uint64(node.Words)] = true
		}
	}
	callees := map[int]callee{}
	for node, place := range index.places {
		script := calledTree(r.program, place)
		if script != nil && script != place.Script && !unknown[uint64(index.outline[node].Words)] {
			callees[node] = callee{script.Name, r.outlines.of(r.program, script).outline}
		}
	}
	flat := flatten(index.outline, callees)
	flat.find = func(name string) outline.Outline {
		if script := r.program.Scripts.Find(name); script != nil && script.Body != nil {
			return r.outlines.of(r.program, script).outline
		}
		return nil
	}
	return flat
}

// renumber changes every reference to the places of a script. Those that get outline.None are left without a place.
func (r *refactoring) renumber(ref int, indices []int) {
	image, script := r.image, &r.image.Scripts[ref-1]
	to := placeMap(indices)
	script.renumber(to)
	for i := range image.Runs {
		if run := &image.Runs[i]; run.Script == ref {
			run.Locals = to.variables(run.Locals)
			for n, key := range run.Fired {
				run.Fired[n] = to.place(key)
			}
		}
	}
	for i := range image.Threads {
		if t := &image.Threads[i]; image.Runs[t.Run-1].Script == ref {
			*t = to.thread(*t)
		}
	}
}

func (script *Script) renumber(to placeMap) {
	script.Labels, script.Callees = renumberedKeys(script.Labels, to), renumberedKeys(script.Callees, to)
	script.Twins = renumberedKeys(script.Twins, to)
	script.Remembered = withPlaces(to.variables(script.Remembered))
	script.Wires = slices.Clone(script.Wires)
	for i, wire := range script.Wires {
		script.Wires[i] = Wire{to.place(wire.From), to.place(wire.To)}
	}
}

// placeMap has the new index of each place of an outline, or outline.None. Its methods take and give references,
// which count from 1.
type placeMap []int

// noPlace is the reference of a variable whose place is in another script. It may still be found by its name.
const noPlace = -1

func (to placeMap) place(ref int) int {
	switch {
	case !refers(ref, to):
		return ref
	case to[ref-1] == outline.None:
		return noPlace
	}
	return to[ref-1] + 1
}

func (to placeMap) variables(list []Variable) []Variable {
	list = slices.Clone(list)
	for i := range list {
		list[i].Place = to.place(list[i].Place)
	}
	return list
}

// withPlaces keeps the variables that belong to a place.
func withPlaces(list []Variable) []Variable {
	return slices.DeleteFunc(list, func(v Variable) bool { return v.Place <= 0 })
}

func (to placeMap) thread(t Thread) Thread {
	skips, queue := t.Skips, t.EachQueue
	t.Place, t.Frame, t.Data, t.Skips, t.EachQueue = to.place(t.Place), to.variables(t.Frame), to.variables(t.Data), nil, nil
	for _, skip := range skips {
		skip.Place = to.place(skip.Place)
		if skip.Place != noPlace {
			t.Skips = append(t.Skips, skip)
		}
	}
	for _, queued := range queue {
		queued.Place = to.place(queued.Place)
		if queued.Place != noPlace {
			t.EachQueue = append(t.EachQueue, queued)
		}
	}
	return t
}

func renumberedKeys[V any](byPlace map[int]V, to placeMap) map[int]V {
	renumbered := make(map[int]V, len(byPlace))
	for ref, value := range byPlace {
		if to.place(ref) != noPlace {
			renumbered[to.place(ref)] = value
		}
	}
	return renumbered
}

// redirect makes the children of a thread, and the work that is queued for it, those of another. It takes the new
// reference of each thread that has one.
func (image *Image) redirect(threads map[int]int) {
	for i := range image.Threads {
		if to, moved := threads[image.Threads[i].Parent]; moved && to != i+1 {
			image.Threads[i].Parent = to
		}
	}
	kinds := itemKinds()
	for _, items := range [][]Item{image.Inbox, image.Held, image.Sliced} {
		for i, item := range items {
			isEvent := core.ItemKind(slices.Index(kinds, item.Kind)) <= core.ItemHeldEvent
			if to, moved := threads[item.Ref]; moved && !isEvent {
				items[i].Ref = to
			}
		}
	}
}
