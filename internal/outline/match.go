package outline

import (
	"slices"

	"github.com/stagecraft/stagecraft/internal/digest"
)

// None stands in a Matching for the partner of a place that has none.
const None = -1

// Matching pairs the places of an old outline with those of a new one. The two of a pair are of one kind.
type Matching struct {
	Old, New *Tree
	Forward  []int // by old place: the new one, or None
	Backward []int // by new place: the old one, or None
	// Same is set if nothing that an outline shows was edited.
	Same bool

	format1  bool         // the old outline has only exact words to compare
	moved    map[int]bool // the old places that have changed their order
	earliest []int        // by new place: the first old place among the partners of it and all after it
}

// Match pairs two outlines, of which the old one must be Valid. Format1 tells that it is from a save of that format.
func Match(old, edited Outline, format1 bool) *Matching {
	m := &Matching{
		Old: NewTree(old), New: NewTree(edited), format1: format1, moved: map[int]bool{},
		Forward: slices.Repeat([]int{None}, len(old)), Backward: slices.Repeat([]int{None}, len(edited)),
	}
	m.Same = slices.EqualFunc(old, edited, m.sameNode)
	if m.Same {
		for i := range old {
			m.pair(i, i)
		}
	} else if old[0].Kind == edited[0].Kind {
		m.pair(0, 0)
		m.pairNamed()
		m.pairSingularEffects()
		m.pairRegions()
	}
	m.earliest = slices.Repeat([]int{len(old)}, len(edited)+1)
	for j, i := range slices.Backward(m.Backward) {
		m.earliest[j] = m.earliest[j+1]
		if i != None {
			m.earliest[j] = min(m.earliest[j], i)
		}
	}
	return m
}

func (m *Matching) sameNode(old, edited Node) bool {
	if m.format1 {
		edited.Meaning, edited.Numberless, edited.Sketch, edited.Detail = 0, 0, 0, 0
	}
	edited.Pairs = old.Pairs // they follow from the words
	return old == edited
}

func (m *Matching) pair(old, edited int) { m.Forward[old], m.Backward[edited] = edited, old }

func (m *Matching) bothFree(old, edited int) bool {
	return m.Forward[old] == None && m.Backward[edited] == None
}

// pairNamed pairs what has an id or a name, wherever it has moved and whatever it now says.
func (m *Matching) pairNamed() {
	all := region{Matching: m, old: indices(1, len(m.Forward)), new: indices(1, len(m.Backward))}
	all.pairUnique(func(node *Node) digest.Sum {
		if node.ID == "" && node.Name == "" {
			return 0
		}
		return digest.Sum(0).Text(node.Kind).Text(node.ID).Text(node.Name)
	})
}

// pairSingularEffects pairs the steps with an effect that each outline has once, so that one which has moved to another
// state or node is still that step.
func (m *Matching) pairSingularEffects() {
	effect := func(t *Tree) func(int) digest.Sum {
		return func(i int) digest.Sum {
			node := &t.Outline[i]
			if node.Below > 0 || node.Name != "" || node.Kind == List || node.Kind == Key || OnlyWaits(node.Kind) {
				return 0
			}
			return m.meaning(node)
		}
	}
	all := region{Matching: m, old: indices(1, len(m.Forward)), new: indices(1, len(m.Backward))}
	all.uniquePairs(effect(m.Old), effect(m.New), func(i, j int) {
		// Within one region, the places around a step are surer evidence.
		if m.Forward[m.Old.regionOf(i)] != m.New.regionOf(j) && m.Old.isInBlock(i) && m.New.isInBlock(j) {
			m.pair(i, j)
		}
	})
}

// regionOf returns the state or graph node that holds a place, or else the script.
func (t *Tree) regionOf(place int) int {
	for place > 0 && t.Outline[place].Name == "" {
		place = t.Parent(place)
	}
	return place
}

// isInBlock tells a step from a transition, which belongs to its state.
func (t *Tree) isInBlock(place int) bool {
	return t.Parent(place) > 0 && t.Kind(t.Parent(place)) != "state"
}

func indices(from, to int) []int {
	list := make([]int, to-from)
	for n := range list {
		list[n] = from + n
	}
	return list
}

// pairRegions matches the inside of each state and graph node by itself, and then the rest of the script.
func (m *Matching) pairRegions() {
	oldSums, newSums := m.subtreeSums(m.Old), m.subtreeSums(m.New)
	for i, node := range m.Old.Outline {
		j := m.Forward[i]
		if j != None && (i == 0 || node.Name != "") {
			r := region{Matching: m, old: m.Old.inside(i), new: m.New.inside(j)}
			r.pairAll(oldSums, newSums)
			r.pairGroups(i)
		}
	}
}

// inside lists the places below one, without the states and graph nodes and what they hold.
func (t *Tree) inside(root int) (places []int) {
	for i := root + 1; i < t.End(root); i++ {
		if t.Outline[i].Name != "" {
			i = t.End(i) - 1
		} else {
			places = append(places, i)
		}
	}
	return places
}

// meaning returns a fingerprint of a place without its gate and its children.
func (m *Matching) meaning(node *Node) digest.Sum {
	if m.format1 {
		return node.Words.Text(node.Kind)
	}
	return node.Meaning.Text(node.Kind)
}

func (m *Matching) gatedMeaning(node *Node) digest.Sum { return m.meaning(node).Add(uint64(node.Gate)) }

// subtreeSums returns, for each place, a fingerprint of it and all below it.
func (m *Matching) subtreeSums(t *Tree) []digest.Sum {
	sums := make([]digest.Sum, len(t.Outline))
	for i := range slices.Backward(t.Outline) {
		sums[i] = m.gatedMeaning(&t.Outline[i]).Int(int64(t.Outline[i].Below))
		for child := range t.Children(i) {
			sums[i] = sums[i].Add(uint64(sums[child]))
		}
	}
	return sums
}

// Edited reports whether an old place that has a partner is written differently now.
func (m *Matching) Edited(old int) bool {
	was, is := &m.Old.Outline[old], &m.New.Outline[m.Forward[old]]
	if !m.format1 && was.Detail != is.Detail {
		return true
	}
	return was.Words != is.Words && was.Kind != "state" // a state's label is only its name
}

// Reworded reports whether an old place that has a partner means something else now, and is not only spelled otherwise.
func (m *Matching) Reworded(old int) bool {
	was, is := &m.Old.Outline[old], &m.New.Outline[m.Forward[old]]
	return m.Edited(old) && (was.Detail != is.Detail || m.meaning(was) != m.meaning(is))
}

// Moved reports whether an old place has changed its order among the others.
func (m *Matching) Moved(old int) bool { return m.moved[old] }

// AnyOlderFrom reports whether a new place, or one after it, has a partner that comes before an old place.
func (m *Matching) AnyOlderFrom(edited, old int) bool { return m.earliest[edited] < old }

// Standing returns the new place for a thread that stood at an old one, or None. That is its partner, with one
// exception. If a wait seems to have moved alone, and a new one of its kind is where it was, it is as likely that it was
// edited and that its old words were used again. The thread then stays, and so passes over nothing.
func (m *Matching) Standing(old int) int {
	if !m.moved[old] || m.Old.Outline[old].ID != "" || !OnlyWaits(m.Old.Kind(old)) || m.keepsNeighbour(old) {
		return m.Forward[old]
	}
	before := old - 1
	for m.Forward[before] == None || m.moved[before] {
		before--
	}
	for j := m.Forward[before] + 1; j < len(m.Backward) && m.Backward[j] == None; j++ {
		if m.New.Kind(j) == m.Old.Kind(old) {
			return j
		}
	}
	return m.Forward[old]
}

// keepsNeighbour reports whether the place before or after an old one is still next to it.
func (m *Matching) keepsNeighbour(old int) bool {
	now := m.Forward[old]
	return m.Forward[old-1] == now-1 || old+1 < len(m.Forward) && m.Forward[old+1] == now+1
}
