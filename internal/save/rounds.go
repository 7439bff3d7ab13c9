package save

import (
	"slices"

	"github.com/stagecraft/stagecraft/internal/outline"
)

// round tells which states of a machine lie behind the active one and which ahead. A save has no list of the states that
// were visited, so the transitions tell.
type round struct {
	// leadHere has the states from which transitions lead to the active one.
	leadHere map[int]bool
	// left has those that the machine cannot come back to, and those that it must have come through.
	left map[int]bool
	// ahead has those that it can come to before it enters one that it has left, which begins another round.
	ahead map[int]bool
}

// roundAt takes a state, or the start or a transition of the whole machine.
func roundAt(machine outline.Outline, wires []Wire, active int) round {
	next := downstream(wires)
	start := slices.IndexFunc(machine, func(node outline.Node) bool { return node.Kind == "start" })
	r := round{leadHere: upstream(wires).from(active), left: map[int]bool{}}
	delete(r.leadHere, active)
	later := next.from(active)
	for state := range r.leadHere {
		r.left[state] = !later[state] || !next.avoiding(start, map[int]bool{state: true})[active]
	}
	r.ahead = next.avoiding(active, r.left)
	return r
}

// rounds remembers roundAt for one machine, by state.
type rounds map[int]round

func (known rounds) at(machine outline.Outline, wires []Wire, active int) round {
	if _, found := known[active]; !found {
		known[active] = roundAt(machine, wires, active)
	}
	return known[active]
}

// comesInRound reports whether a machine whose root stands at a place may come to another before its round is over.
func (index *scriptIndex) comesInRound(at, node int) bool {
	active, state := topPlace(index.tree(), at), topPlace(index.tree(), node)
	return state == active || index.outline[state].Kind != "state" || index.rounds.at(index.outline, index.wires, active).ahead[state]
}
