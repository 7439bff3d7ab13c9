package relevance

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// Slice is the part of a game that some goals or checks depend on.
type Slice struct {
	model *Model
	nodeSet
	whole bool
}

// Slice returns all that some nodes depend on.
func (m *Model) Slice(seeds ...*Node) *Slice {
	s := &Slice{model: m, nodeSet: make(nodeSet, len(m.nodes))}
	s.Add(append(slices.Clip(seeds), m.always)...)
	return s
}

// Whole returns the slice that leaves nothing out, and takes no value for another.
func (m *Model) Whole() *Slice {
	s := m.Slice(m.nodes...)
	s.whole = true
	return s
}

// Has reports whether a node is in the slice.
func (s *Slice) Has(n *Node) bool { return s.has(n) }

// Add adds what some more nodes depend on, and reports whether the slice has grown.
func (s *Slice) Add(seeds ...*Node) bool {
	grew := s.add(seeds...)
	for again := grew; again && s.holds(timers, ""); {
		again = s.add(s.delays()...)
	}
	return grew
}

// delays returns the places that count once time does: the lines with which the player can hold up a script of the
// slice, and whatever can keep the player waiting.
func (s *Slice) delays() (nodes []*Node) {
	m := s.model
	for _, p := range m.places {
		switch {
		case p.unit == nil || !m.locksInput(p):
		case p.Kind == "lock_input" || m.isCutscene(p) && m.sequences[p.Script.Name].Unskippable:
			nodes = append(nodes, p.effect)
		case s.has(p.unit.node):
			nodes = append(nodes, p.live)
		}
	}
	return nodes
}

func (s *Slice) holds(k kind, name string) bool {
	return s.has(s.model.all[k]) || s.has(s.model.facts[fact{kind: k, name: name}])
}

func (s *Slice) holdsFor(k kind, template int32) bool {
	return s.has(s.model.facts[fact{kind: k, template: template}])
}

// Size returns the number of things in the slice that tell states apart.
func (s *Slice) Size() (size int) {
	for _, n := range s.model.nodes {
		if n.stateful && s.has(n) {
			size++
		}
	}
	return size
}

// Covers reports whether a search of this slice has all the states of another.
func (s *Slice) Covers(other *Slice) bool {
	return !slices.ContainsFunc(s.model.nodes, func(n *Node) bool { return n.stateful && other.has(n) && !s.has(n) })
}

// AlmostCovers reports whether this slice has most of another, and all that the player can walk up to in it. One search of
// both is then likely to cost less than two.
func (s *Slice) AlmostCovers(other *Slice) bool {
	for _, k := range []kind{usable, volume, touchable} {
		if slices.ContainsFunc(s.model.all[k].needs, func(n *Node) bool { return other.has(n) && !s.has(n) }) {
			return false
		}
	}
	lacking := 0
	for _, n := range s.model.nodes {
		if n.stateful && other.has(n) && !s.has(n) {
			lacking++
		}
	}
	return lacking*8 <= other.Size()
}

// Clone returns a copy that can grow by itself.
func (s *Slice) Clone() *Slice { return &Slice{s.model, slices.Clone(s.nodeSet), s.whole} }

// Guesses lists what the slice depends on, and a search does not model.
func (s *Slice) Guesses() (guesses []string) {
	for _, n := range s.model.nodes {
		if n.guess != "" && s.has(n) && !slices.Contains(guesses, n.guess) {
			guesses = append(guesses, n.guess)
		}
	}
	_, unknown := s.gameEvents(s.usage())
	return append(guesses, unknown...)
}

// Obstacles returns what stands in the way of a goal, given which places a search has reached. For each step that
// could change what the goal reads and was never reached, that is the wait or the condition at which routes stop, and
// then the same for what that one waits for.
func (m *Model) Obstacles(goal int, reached func(place int) bool) (obstacles []Obstacle) {
	number, changedBy := map[*place]int{}, map[*Node][]*place{}
	for i, p := range m.places {
		number[p] = i
		for _, written := range p.writes {
			changedBy[written] = append(changedBy[written], p)
		}
	}
	wasReached := func(p *place) bool { return p.unit == nil || reached(number[p]) }
	seen := map[*place]bool{}
	for pending := []*place{m.byPlace[m.Linked.Goals[goal].Place]}; len(pending) > 0; pending = pending[1:] {
		for _, writer := range writersOf(pending[0], changedBy) {
			if seen[writer] || wasReached(writer) {
				continue
			}
			seen[writer] = true
			stop := m.stopBefore(writer, wasReached)
			obstacles = append(obstacles, Obstacle{Missed: spotOf(writer), Stop: spotOf(stop)})
			pending = append(pending, stop)
		}
	}
	return obstacles
}

// Obstacle is a step that no route reaches, and the place at which routes stop short of it.
type Obstacle struct{ Missed, Stop flow.Spot }

func spotOf(p *place) flow.Spot { return flow.Spot{Script: p.Script.Name, What: p.Label(), Pos: p.Pos} }

// writersOf returns the places that change what a place reads, looking through choosers and the player's moves.
func writersOf(reader *place, changedBy map[*Node][]*place) (writers []*place) {
	const depth = 5 // from a wait for the player, by the move, the geometry and a door's position, to the door
	seen := map[*Node]bool{reader.live: true}
	layer := []*Node{reader.live}
	for range depth {
		var next []*Node
		for _, n := range layer {
			for _, needed := range n.needs {
				isUnit := reader.unit != nil && needed == reader.unit.node
				if seen[needed] || isUnit || !needed.stateful && !reader.owns(needed) {
					continue
				}
				seen[needed] = true
				writers = append(writers, changedBy[needed]...)
				next = append(next, needed)
			}
		}
		layer = next
	}
	return writers
}

func (p *place) owns(n *Node) bool {
	return slices.ContainsFunc(p.expressions, func(x *expression) bool { return x.node == n })
}

// stopBefore returns the last place on the way to one that was not reached.
func (m *Model) stopBefore(p *place, wasReached func(*place) bool) *place {
	for p.Parent != nil && !wasReached(m.byPlace[p.Parent]) {
		p = m.byPlace[p.Parent]
	}
	if p.Parent == nil || p.Spec == nil && !slices.Contains(groups, p.Kind) || p.Spec != nil && len(p.Spec.Common().When) > 0 {
		return p
	}
	for _, before := range slices.Backward(p.Parent.Children[:slices.Index(p.Parent.Children, p.Place)]) {
		if p.Spec != nil && wasReached(m.byPlace[before]) {
			return m.byPlace[before]
		}
	}
	return m.byPlace[p.Parent]
}
