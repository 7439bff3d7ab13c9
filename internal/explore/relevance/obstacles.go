package relevance

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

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
