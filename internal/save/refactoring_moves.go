package save

import (
	"slices"

	"github.com/stagecraft/stagecraft/internal/outline"
)

// callee is a tree that a step of a script calls.
type callee struct {
	name    string
	outline outline.Outline
}

// ownStep is the owner of the places of a flatScript that are no callee's.
const ownStep = -2

// flatScript is a script with the steps of its callees written out.
type flatScript struct {
	outline outline.Outline
	callees map[int]callee // by place in the script itself
	// owners has, for each place of the flat outline, the place in the script itself of the call that it is written out
	// for, or ownStep.
	owners []int
	starts []int // by place in the script itself: its place in the flat outline
	// find returns the outline of any script of the same project, or nil. Only an edited script has it.
	find func(name string) outline.Outline
}

func flatten(script outline.Outline, callees map[int]callee) *flatScript {
	outlines := make(map[int]outline.Outline, len(callees))
	for place, called := range callees {
		outlines[place] = called.outline
	}
	flat := &flatScript{callees: callees}
	flat.outline, flat.starts = script.Inline(outlines)
	flat.owners = slices.Repeat([]int{ownStep}, len(flat.outline))
	for place, called := range callees {
		for k := range called.outline {
			flat.owners[flat.starts[place]+k] = place
		}
	}
	return flat
}

// moves tells which calls an edit has moved steps out of, or into.
type moves struct {
	*outline.Matching
	old, edited *flatScript
	inlined     map[int]bool // the old script's calls
	extracted   map[int]bool // the edited script's calls
}

func findMoves(old, edited *flatScript, format1 bool) *moves {
	m := &moves{outline.Match(old.outline, edited.outline, format1), old, edited, map[int]bool{}, map[int]bool{}}
	for i := range m.Forward {
		if m.showsMove(i) {
			m.add(i)
		}
	}
	// A call that has lost or gained steps is inlined whole, and extracted again.
	for grown := true; grown; {
		count := len(m.inlined) + len(m.extracted)
		for i, j := range m.Forward {
			if j != outline.None && m.isLeaf(i) && (m.inlined[old.owners[i]] || m.extracted[edited.owners[j]]) {
				m.add(i)
			}
		}
		grown = len(m.inlined)+len(m.extracted) > count
	}
	return m
}

func (m *moves) isLeaf(i int) bool {
	return m.Old.Outline[i].Below == 0 && m.Old.Kind(i) != outline.List
}

// add notes the calls that hold an old place and its partner.
func (m *moves) add(i int) {
	if from := m.old.owners[i]; from != ownStep {
		m.inlined[from] = true
	}
	if to := m.edited.owners[m.Forward[i]]; to != ownStep {
		m.extracted[to] = true
	}
}

// showsMove reports whether an old place is good evidence of a move, since another script has it word for word.
func (m *moves) showsMove(i int) bool {
	j := m.Forward[i]
	if j == outline.None || !m.isLeaf(i) || m.Reworded(i) {
		return false
	}
	from, to := m.old.owners[i], m.edited.owners[j]
	wasIn, isIn := m.old.callees[from], m.edited.callees[to]
	hasEffect := !outline.OnlyWaits(m.Old.Kind(i))
	switch {
	case wasIn.name == isIn.name:
		return false
	case from == ownStep:
		return hasEffect || allPaired(m.New, m.Backward, m.edited.starts[to])
	case to == ownStep:
		return hasEffect || allPaired(m.Old, m.Forward, m.old.starts[from])
	}
	// A step that calls another script now finishes the one that it had started, if that still has the step.
	step := m.Old.Outline[i]
	isSame := func(node outline.Node) bool { return node.Kind == step.Kind && node.Words == step.Words }
	return hasEffect && !slices.ContainsFunc(m.edited.find(wasIn.name), isSame)
}

// allPaired reports whether each innermost step below a place has a partner. Waits are alike everywhere, so they show
// a move only together with that.
func allPaired(tree *outline.Tree, partners []int, place int) bool {
	for i := place + 1; i < tree.End(place); i++ {
		if tree.Outline[i].Below == 0 && partners[i] == outline.None {
			return false
		}
	}
	return true
}

// destination is where a place of the old script is now.
type destination struct {
	// call is the edited script's place whose callee has it, or ownStep, or outline.None. A list has outline.None.
	call int
	// wasThere is set if that callee had it before too.
	wasThere bool
}

// destinations tells where each place of the old script is now, once the calls that have lost steps are inlined.
func (m *moves) destinations() (destinations []destination) {
	for i, j := range m.Forward {
		from := m.old.owners[i]
		switch {
		case from != ownStep && !m.inlined[from]:
			if i == m.old.starts[from] {
				destinations = append(destinations, destination{call: m.destinationOfCall(i)})
			}
		case j == outline.None || !m.isStep(i):
			destinations = append(destinations, destination{call: outline.None})
		case m.extracted[m.edited.owners[j]]:
			to := m.edited.owners[j]
			destinations = append(destinations, destination{to, m.old.callees[from].name == m.edited.callees[to].name})
		default:
			destinations = append(destinations, destination{call: ownStep})
		}
	}
	return destinations
}

// isStep reports whether an old place says something of its own, and does not only group others.
// A `once` has no words, but remembers that it has run.
func (m *moves) isStep(i int) bool {
	return m.isLeaf(i) || m.Old.Outline[i].Words != 0 || m.Old.Kind(i) == "once"
}

// destinationOfCall is for a call that stays whole, of which the flat outline has a list.
func (m *moves) destinationOfCall(list int) int {
	if slices.ContainsFunc(m.Forward[list:m.Old.End(list)], func(j int) bool { return j != outline.None }) {
		return ownStep
	}
	return outline.None
}
