package outline

import "slices"

// Inline returns an outline in which some steps, given by place, are replaced by lists of the steps of the trees that
// they call. It also returns the new index of each place. A callee's place k has the index of its step, plus k.
func (o Outline) Inline(callees map[int]Outline) (flat Outline, indices []int) {
	indices = make([]int, len(o)+1)
	for i, node := range o {
		indices[i] = len(flat)
		callee, isCall := callees[i]
		if isCall {
			flat = append(flat, Node{Kind: List, ID: node.ID})
			flat = append(flat, callee[1:]...)
		} else {
			flat = append(flat, node)
		}
	}
	indices[len(o)] = len(flat)
	for i := range o {
		flat[indices[i]].Below = indices[o.End(i)] - indices[i] - 1
	}
	return flat, indices[:len(o)]
}

// Extraction is an outline that has been split in two.
type Extraction struct {
	Caller, Callee Outline
	Call           int // the place in Caller of the step that stands for Callee
	// These have the index of each place of the whole outline in the two parts. One of its two is None.
	InCaller, InCallee []int
}

// Extract moves some steps of one list, given in order, into a tree of their own. A call takes the place of the first.
func (o Outline) Extract(steps []int, call Node) Extraction {
	x := Extraction{
		Callee: Outline{{Kind: "tree"}}, Call: steps[0],
		InCaller: slices.Repeat([]int{None}, len(o)), InCallee: slices.Repeat([]int{None}, len(o)),
	}
	for _, step := range steps {
		for i := step; i < o.End(step); i++ {
			x.InCallee[i], x.Callee = len(x.Callee), append(x.Callee, o[i])
		}
	}
	moved := len(x.Callee) - 1
	x.Callee[0].Below = moved
	for i, node := range o {
		if i == x.Call {
			x.Caller = append(x.Caller, call)
		}
		if x.InCallee[i] != None {
			continue
		}
		if o.Holds(i, x.Call) {
			node.Below -= moved - 1
		}
		x.InCaller[i], x.Caller = len(x.Caller), append(x.Caller, node)
	}
	return x
}

// IsInOrder reports whether the children of a place follow each other, and are no branches.
func (t *Tree) IsInOrder(place int) bool {
	return !hasBranches(t.Kind(place)) && !Exclusive(t.Kind(place))
}

// Siblings returns the nearest steps of one list, from the first to the last, that are or hold all the places between
// two. That is a single step if the places are in several of its branches.
func (t *Tree) Siblings(first, last int) (steps []int) {
	if t.Holds(first, last) {
		return []int{first}
	}
	for !t.Holds(t.Parent(first), last) {
		first = t.Parent(first)
	}
	parent := t.Parent(first)
	if !t.IsInOrder(parent) {
		return []int{parent}
	}
	for step := first; step <= last; step = t.End(step) {
		steps = append(steps, step)
	}
	return steps
}
