package diagram

import "github.com/stagecraft/stagecraft/flow"

// jump is an arrow from a jump or a detour to the diagram of the script that it names.
type jump struct{ from, node, to int }

// jumps returns those whose destinations are among the diagrams. Together they are the map of a story.
func jumps(diagrams []*Diagram) (arrows []jump) {
	byName := map[flow.Expr]int{}
	for i, d := range diagrams {
		byName[flow.Expr(d.Script.Name)] = i
	}
	for i, d := range diagrams {
		for j, node := range d.Nodes {
			if to, drawn := byName[node.destination()]; drawn && len(diagrams[to].Nodes) > 0 {
				arrows = append(arrows, jump{i, j, to})
			}
		}
	}
	return arrows
}

// destination returns the script that the node's step jumps or detours to, or "".
func (n Node) destination() flow.Expr {
	if n.Place == nil {
		return ""
	}
	switch step := n.Place.Spec.(type) {
	case flow.Jump:
		return step.Script
	case flow.Detour:
		return step.Script
	}
	return ""
}
