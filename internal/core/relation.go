package core

import (
	"iter"

	"github.com/stagecraft/stagecraft/internal/dense"
)

// Side is one end of an Edge.
type Side uint8

// The two ends of an Edge.
const (
	Left Side = iota
	Right
)

// Edge pairs two indices, with a number whose meaning its Relation gives.
type Edge struct {
	Ends [2]int32
	N    int32
	next [2]int32
	prev [2]int32 // the first edge's prev is the last edge
}

// Relation is a many-to-many table between two kinds of index, such as entities and tags. Each pair is an Edge. The
// edges of any one index can be walked from either side, in the order they were added. Edge 0 means none.
type Relation struct {
	edges []Edge
	first [2][]int32
	free  int32
}

// At returns an edge. The pointer lasts until the next Add.
func (r *Relation) At(edge int32) *Edge { return &r.edges[edge] }

// First returns the oldest edge that has index on that side.
func (r *Relation) First(side Side, index int32) int32 { return dense.Get(r.first[side], index) }

// Last returns the newest edge that has index on that side.
func (r *Relation) Last(side Side, index int32) int32 {
	if first := r.First(side, index); first != 0 {
		return r.edges[first].prev[side]
	}
	return 0
}

// Next returns the edge after this one with the same index on that side.
func (r *Relation) Next(side Side, edge int32) int32 { return r.edges[edge].next[side] }

// From yields each edge that has index on that side, and its other end. The loop may remove the edge at hand.
func (r *Relation) From(side Side, index int32) iter.Seq2[int32, int32] {
	return func(yield func(edge, other int32) bool) {
		for edge := r.First(side, index); edge != 0; {
			next := r.edges[edge].next[side]
			if !yield(edge, r.edges[edge].Ends[1-side]) {
				return
			}
			edge = next
		}
	}
}

// Find returns an edge between left and right, in the time that the shorter of their lists takes.
func (r *Relation) Find(left, right int32) int32 {
	// The left's list is most often short, so it gets a head start.
	const headStart = 8
	a, edges := r.First(Left, left), r.edges
	for range headStart {
		if a == 0 || edges[a].Ends[Right] == right {
			return a
		}
		a = edges[a].next[Left]
	}
	for b := r.First(Right, right); a != 0 && b != 0; a, b = r.Next(Left, a), r.Next(Right, b) {
		if r.edges[a].Ends[Right] == right {
			return a
		}
		if r.edges[b].Ends[Left] == left {
			return b
		}
	}
	return 0
}

// Add adds an edge and returns it.
func (r *Relation) Add(left, right, n int32) int32 {
	edge := r.free
	if edge == 0 {
		edge = int32(max(len(r.edges), 1))
	}
	added := dense.At(&r.edges, edge)
	r.free = added.next[Left]
	*added = Edge{Ends: [2]int32{left, right}, N: n}
	for side, index := range [...]int32{left, right} {
		first := dense.At(&r.first[side], index)
		if *first == 0 {
			*first, added.prev[side] = edge, edge
			continue
		}
		last := &r.edges[*first].prev[side]
		r.edges[*last].next[side], added.prev[side], *last = edge, *last, edge
	}
	return edge
}

// Remove removes an edge.
func (r *Relation) Remove(edge int32) {
	gone := &r.edges[edge]
	for side, index := range gone.Ends {
		first, next, prev := &r.first[side][index], gone.next[side], gone.prev[side]
		if *first == edge {
			*first = next
		} else {
			r.edges[prev].next[side] = next
		}
		if next != 0 {
			r.edges[next].prev[side] = prev
		} else if *first != 0 {
			r.edges[*first].prev[side] = prev
		}
	}
	*gone = Edge{next: [2]int32{r.free}}
	r.free = edge
}

// Clear removes every edge that has index on that side.
func (r *Relation) Clear(side Side, index int32) {
	for edge := r.First(side, index); edge != 0; edge = r.First(side, index) {
		r.Remove(edge)
	}
}

func (r *Relation) copyFrom(from *Relation) {
	copyInto(&r.edges, from.edges)
	copyInto(&r.first[Left], from.first[Left])
	copyInto(&r.first[Right], from.first[Right])
	r.free = from.free
}
