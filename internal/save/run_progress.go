package save

import (
	"slices"

	"github.com/stagecraft/stagecraft/internal/outline"
)

// runProgress tells which places of its script a saved run had passed, in whichever of its blocks they are.
type runProgress struct {
	tree    *outline.Tree
	saved   *Script
	run     *Run
	root    int // the place at which its root stands
	rounds  rounds
	blocks  map[int]*outline.Progress // those that have threads, by their place
	skipped map[int]bool
}

func newRunProgress(root *savedThread, run *Run, saved *Script, tree *outline.Tree, known rounds) *runProgress {
	p := &runProgress{tree, saved, run, root.node(), known, map[int]*outline.Progress{}, map[int]bool{}}
	for t := range root.inRun() {
		for _, skip := range t.Skips {
			p.skipped[skip.Place-1] = true
		}
		if slices.ContainsFunc(slices.Collect(t.children()), t.forked) || t == root && tree.Kind(0) != "tree" {
			continue
		}
		block := blockOf(tree, t.node())
		if p.blocks[block] == nil {
			p.blocks[block] = outline.NewProgress(tree, block)
		}
		p.blocks[block].Add(t.node(), insideOf(t))
	}
	return p
}

// progressOf returns the progress of the run that a saved thread is of.
func (m *migrator) progressOf(t *savedThread) *runProgress {
	for t.Parent > 0 && m.threads[t.Parent].Run == t.Run {
		t = &m.threads[t.Parent]
	}
	if t.progress == nil {
		in := m.scriptOf(t)
		t.progress = newRunProgress(t, &m.image.Runs[t.Run-1], in.saved, in.Old, in.savedRounds)
	}
	return t.progress
}

func (p *runProgress) passed(place int) bool {
	for outer := place; outer != outline.None; outer = p.tree.Parent(outer) {
		if p.skipped[outer] {
			return true
		}
	}
	block, top := blockOf(p.tree, place), topPlace(p.tree, place)
	if progress := p.blocks[block]; progress != nil {
		return progress.Passed(place)
	}
	switch p.tree.Kind(0) {
	case "machine":
		active := topPlace(p.tree, p.root)
		if top != active {
			return p.rounds.at(p.saved.Outline, p.saved.Wires, active).left[top]
		}
		kind := p.tree.Kind(block)
		return kind == "enter" || kind == "run" || kind == "exit" && p.root != active
	case "graph":
		for waiting := range p.blocks {
			if nodesBefore(p.saved.Wires, waiting)[top] {
				return true
			}
		}
	case "sequence":
		return slices.Contains(p.run.Fired, block+1)
	}
	return false
}
