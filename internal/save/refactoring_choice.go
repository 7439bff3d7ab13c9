package save

import (
	"slices"

	"github.com/stagecraft/stagecraft/internal/outline"
)

// extraction chooses the steps of a saved script to give to a call. They must be of one list. Where an edit has gathered
// steps from several lists or states, the others are left to moved_steps.go.
type extraction struct {
	tree         *outline.Tree
	destinations []destination
	call         int
}

// choice is some steps of one list that have moved to a call, and those between them that stay.
type choice struct {
	steps, staying []int
	// These count the places that it moves, and those among them that the callee had before.
	moved, wereThere int
}

// isBetter prefers the steps that the callee had, so that its runs go on, and otherwise the most steps.
func (c choice) isBetter(other choice) bool {
	return c.wereThere > other.wereThere || c.wereThere == other.wereThere && c.moved > other.moved
}

func (x extraction) movesToCall(d destination) bool { return d.call == x.call }

// choose looks at the places from one up to another.
func (x extraction) choose(from, to int) choice {
	first, last := slices.IndexFunc(x.destinations[from:to], x.movesToCall), to-1
	if first < 0 {
		return choice{}
	}
	for !x.movesToCall(x.destinations[last]) {
		last--
	}
	var own, best choice
	for _, step := range x.tree.Siblings(from+first, last) {
		if x.canMoveWhole(step) {
			own.add(x, step)
			continue
		}
		own.staying = append(own.staying, step)
		if within := x.chooseWithin(step); within.isBetter(best) {
			best = within
		}
	}
	if own.isBetter(best) {
		return own
	}
	return best
}

func (x extraction) chooseWithin(step int) (best choice) {
	if x.tree.IsInOrder(step) {
		return x.choose(step+1, x.tree.End(step))
	}
	for child := range x.tree.Children(step) {
		if within := x.choose(child, x.tree.End(child)); within.isBetter(best) {
			best = within
		}
	}
	return best
}

// canMoveWhole reports whether a place is a step that has moved to the call, or holds nothing that has gone elsewhere.
func (x extraction) canMoveWhole(step int) bool {
	holdsOthers := false
	for i := step; i < x.tree.End(step); i++ {
		if i == 0 || isOwnBlock(x.tree, i) || x.tree.Outline[i].Name != "" {
			return false
		}
		holdsOthers = holdsOthers || x.destinations[i].call != outline.None && !x.movesToCall(x.destinations[i])
	}
	return !holdsOthers || x.movesToCall(x.destinations[step])
}

func (c *choice) add(x extraction, step int) {
	c.steps = append(c.steps, step)
	for _, d := range x.destinations[step:x.tree.End(step)] {
		if x.movesToCall(d) {
			c.moved++
		}
		if x.movesToCall(d) && d.wasThere {
			c.wereThere++
		}
	}
}
