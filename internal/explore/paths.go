package explore

import "slices"

// tree holds the shortest ways from the start to each state that some edges lead to.
type tree struct {
	order []int32 // the states, nearest first
	via   []step  // by state: the last step of the way there
}

// waysFromStart returns the shortest ways from the start along the edges that are open.
func (s *search) waysFromStart(open func(edge) bool) tree {
	t, seen := tree{order: []int32{0}, via: make([]step, len(s.nodes))}, make([]bool, len(s.nodes))
	for i := 0; i < len(t.order); i++ {
		from := t.order[i]
		for _, e := range s.edgesOf(from) {
			if !seen[e.to] && open(e) {
				seen[e.to], t.via[e.to], t.order = true, step{from, e}, append(t.order, e.to)
			}
		}
	}
	return t
}

// through returns the way from the start that ends with a step.
func (t tree) through(last step) []step {
	way := []step{last}
	for at := last.from; at != 0; at = t.via[at].from {
		way = append(way, t.via[at])
	}
	slices.Reverse(way)
	return way
}

// steps yields the edges that leave the tree's states, nearest first.
func (s *search) steps(t tree) func(func(step) bool) {
	return func(yield func(step) bool) {
		for _, from := range t.order {
			for _, e := range s.edgesOf(from) {
				if !yield(step{from, e}) {
					return
				}
			}
		}
	}
}

// leadTo returns, by state, whether open edges lead from it to a state that is wanted. That includes those states.
func (s *search) leadTo(wanted func(n int32) bool, open func(edge) bool) []bool {
	// The sources of each state's edges lie together in one list, and ends[n] is where those of n end.
	ends := make([]int32, len(s.nodes)+1)
	for _, e := range s.edges {
		if open(e) {
			ends[e.to+1]++
		}
	}
	for n := range s.nodes {
		ends[n+1] += ends[n]
	}
	starts, sources := slices.Clone(ends), make([]int32, ends[len(s.nodes)])
	leads := make([]bool, len(s.nodes))
	var pending []int32
	for n := range int32(len(s.nodes)) {
		for _, e := range s.edgesOf(n) {
			if open(e) {
				sources[ends[e.to]] = n
				ends[e.to]++
			}
		}
		if wanted(n) {
			leads[n], pending = true, append(pending, n)
		}
	}
	for i := 0; i < len(pending); i++ {
		for _, source := range sources[starts[pending[i]]:ends[pending[i]]] {
			if !leads[source] {
				leads[source], pending = true, append(pending, source)
			}
		}
	}
	return leads
}

func anyEdge(edge) bool { return true }

// stuckScripts returns the scripts that lock input in a state from which the player is never free again.
func (s *search) stuckScripts() (scripts []int32) {
	if !slices.ContainsFunc(s.nodes, func(n node) bool { return n.locker != 0 }) {
		return nil
	}
	frees := s.leadTo(func(n int32) bool { return s.nodes[n].locker == 0 || !s.nodes[n].expanded }, anyEdge)
	for n, node := range s.nodes {
		if !frees[n] && !slices.Contains(scripts, node.locker) {
			scripts = append(scripts, node.locker)
		}
	}
	return scripts
}
