package outline

import (
	"slices"

	"github.com/stagecraft/stagecraft/internal/digest"
)

// What an old place has in a Matching instead of a new one.
const (
	Gone      = -1
	Ambiguous = -2
)

// Matching pairs the places of an old outline with those of a new one.
type Matching struct {
	Old, New Outline
	Forward  []int // by old place: the new one, or Gone or Ambiguous
	Backward []int // by new place: the old one, or Gone

	oldWhole, newWhole []digest.Sum
}

// Match pairs two outlines, of which the old one must be Valid.
func Match(old, edited Outline) *Matching {
	m := &Matching{Old: old, New: edited, Forward: slices.Repeat([]int{Gone}, len(old)), Backward: slices.Repeat([]int{Gone}, len(edited))}
	if slices.Equal(old, edited) {
		for i := range old {
			m.pair(i, i)
		}
		return m
	}
	m.oldWhole, m.newWhole = old.whole(), edited.whole()
	if old[0].Kind == edited[0].Kind {
		m.pair(0, 0)
		m.pairNamed()
	}
	for i := range old {
		if m.Forward[i] >= 0 && old[i].Below > 0 {
			m.pairChildren(i, m.Forward[i])
		}
	}
	return m
}

func (m *Matching) pair(old, edited int) { m.Forward[old], m.Backward[edited] = edited, old }

// pairNamed pairs what has an id or a name, wherever it has moved and whatever it now says.
func (m *Matching) pairNamed() {
	type identity struct{ kind, id, name string }
	named := map[identity]int{}
	for j, node := range m.New {
		if node.ID != "" || node.Name != "" {
			named[identity{node.Kind, node.ID, node.Name}] = j
		}
	}
	for i, node := range m.Old {
		if j, found := named[identity{node.Kind, node.ID, node.Name}]; found && i > 0 && m.Backward[j] < 0 {
			m.pair(i, j)
		}
	}
}

// Edited reports whether a place that has a match says something else now.
func (m *Matching) Edited(old int) bool { return m.Old[old].Words != m.New[m.Forward[old]].Words }

// Added returns the new children of a place that has a match. If it has also lost some, it returns none,
// since one of the new may be an old one that was edited.
func (m *Matching) Added(old int) []int {
	if slices.ContainsFunc(m.Old.children(old), m.changed) {
		return nil
	}
	return slices.DeleteFunc(m.New.children(m.Forward[old]), func(j int) bool {
		return slices.ContainsFunc(m.Backward[j:m.New.end(j)], func(i int) bool { return i >= 0 })
	})
}

// changed reports whether a place has no match, or only its kind in common with it.
func (m *Matching) changed(old int) bool {
	return m.Forward[old] < 0 || m.Old[old].Below > 0 && !slices.ContainsFunc(m.Forward[old+1:m.Old.end(old)], func(j int) bool { return j >= 0 })
}
