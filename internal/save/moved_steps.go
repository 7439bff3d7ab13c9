package save

import (
	"maps"
	"slices"

	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/digest"
	"github.com/stagecraft/stagecraft/internal/outline"
)

// A patch may move a step to another script in ways that refactoring.go cannot follow: into one that is launched or
// played, into a submachine or a subgraph, or through several callees at once. Such a step has lost its place, and is known
// by its meaning alone. This file finds those that a save had passed, and moved_steps_skip.go keeps them from running again.

// passedEffect is a step with an effect that a run, or one that it waits for, had passed in a script that no longer has it.
type passedEffect struct {
	run     uint64 // the serial number of the run, which nothing waits for
	meaning digest.Sum
	// callee is set if the step still waited for the run with that serial number. It has had its turn if that run goes on.
	callee uint64
	// These are set if it was already to be handed over, by a thread whose script is unchanged.
	thread  int
	starter *core.Place
}

// moveFinder reads an image before its refactorings are followed.
type moveFinder struct {
	image    *Image
	program  *core.Program
	outlines *Outlines

	scripts []movedFrom // by reference
	// Of the run that is being read, with those below it.
	passed, pending map[digest.Sum]bool
	found           []passedEffect
}

// movedFrom is what a saved script has lost to others.
type movedFrom struct {
	own    map[int]digest.Sum // by place
	below  []digest.Sum       // its own and its callees', once they are needed
	listed bool
	tree   *outline.Tree
	rounds rounds
}

func findPassedEffects(image *Image, p *core.Program, outlines *Outlines) []passedEffect {
	f := &moveFinder{image: image, program: p, outlines: outlines, scripts: make([]movedFrom, len(image.Scripts)+1)}
	anyMoved := slices.ContainsFunc(image.Threads, func(t Thread) bool { return len(t.Handovers) > 0 })
	for i := range image.Scripts {
		f.scripts[i+1].own = f.movedOutOf(&image.Scripts[i])
		anyMoved = anyMoved || len(f.scripts[i+1].own) > 0
	}
	if !anyMoved {
		return nil
	}
	for root := range linkThreads(image)[0].children() {
		f.passed, f.pending = map[digest.Sum]bool{}, map[digest.Sum]bool{}
		serial := image.Runs[root.Run-1].Serial
		f.readRun(root, serial)
		// A step that is also still to come, as in a tree that is called twice, was meant to run again.
		for _, meaning := range slices.Sorted(maps.Keys(f.passed)) {
			if !f.pending[meaning] {
				f.found = append(f.found, passedEffect{run: serial, meaning: meaning})
			}
		}
	}
	return f.found
}

// movedOutOf returns the effects that a script no longer has, and of which the project has no fewer than before.
func (f *moveFinder) movedOutOf(saved *Script) (moved map[int]digest.Sum) {
	if f.image.Format < 2 || isUnchanged(saved, f.program, f.outlines) {
		return nil
	}
	script, moved := f.program.Scripts.Find(saved.Name), map[int]digest.Sum{}
	for place, node := range saved.Outline {
		meaning := node.Effect()
		if meaning == 0 {
			continue
		}
		now := f.outlines.withEffect(f.program, meaning)
		if len(now) > saved.Twins[place+1] && !slices.ContainsFunc(now, func(p *core.Place) bool { return p.Script == script }) {
			moved[place] = meaning
		}
	}
	return moved
}

// movedBelow returns what has moved out of a saved script, and out of the trees that it calls.
func (f *moveFinder) movedBelow(ref int) []digest.Sum {
	script := &f.scripts[ref]
	if !script.listed {
		script.listed, script.below = true, slices.Collect(maps.Values(script.own))
		for _, callee := range f.image.Scripts[ref-1].Callees {
			script.below = append(script.below, f.movedBelow(callee)...)
		}
		slices.Sort(script.below)
		script.below = slices.Compact(script.below)
	}
	return script.below
}

func (f *moveFinder) readRun(root *savedThread, top uint64) {
	run := &f.image.Runs[root.Run-1]
	saved, script := &f.image.Scripts[run.Script-1], &f.scripts[run.Script]
	if script.tree == nil {
		script.tree, script.rounds = outline.NewTree(saved.Outline), rounds{}
	}
	progress := newRunProgress(root, run, saved, script.tree, script.rounds)
	calling := map[int]bool{}
	for t := range root.inRun() {
		f.readHandovers(t, saved, top)
		for child := range t.children() {
			if child.Run != t.Run {
				calling[t.node()] = true
				if meaning := script.own[t.node()]; meaning != 0 {
					f.found = append(f.found, passedEffect{run: top, meaning: meaning, callee: f.image.Runs[child.Run-1].Serial})
				}
				f.readRun(child, top)
			}
		}
	}
	note := func(place int, meaning digest.Sum) {
		if progress.passed(place) {
			f.passed[meaning] = true
		} else {
			f.pending[meaning] = true
		}
	}
	for place, meaning := range script.own {
		note(place, meaning)
	}
	for ref, callee := range saved.Callees {
		for _, meaning := range f.movedBelow(callee) {
			if !calling[ref-1] {
				note(ref-1, meaning)
			}
		}
	}
}

func (f *moveFinder) readHandovers(t *savedThread, saved *Script, top uint64) {
	for _, handover := range t.Handovers {
		effect := passedEffect{run: top, meaning: handover.Effect}
		if isUnchanged(saved, f.program, f.outlines) {
			effect.thread, effect.starter = t.ref, f.outlines.of(f.program, f.program.Scripts.Find(saved.Name)).places[handover.Place-1]
		}
		f.found = append(f.found, effect)
	}
}
