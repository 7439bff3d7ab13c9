package outline

import (
	"slices"

	"github.com/stagecraft/stagecraft/internal/digest"
)

// siblings pairs the children of two places that are a pair.
type siblings struct {
	*Matching
	old, new []int
}

// pairChildren first pairs what is one of a kind, wherever it stands. Those are the landmarks between which the
// rest must keep their order, and each round of that asks for less likeness than the one before.
func (m *Matching) pairChildren(oldParent, newParent int) {
	old, edited := m.Old.children(oldParent), m.New.children(newParent)
	s := siblings{m, staying(old, m.Forward, edited), staying(edited, m.Backward, old)}
	identical := func(i, j int) bool { return m.oldWhole[i] == m.newWhole[j] }
	sameWords := func(i, j int) bool { return m.Old.own(i) == m.New.own(j) }
	sameGate := func(i, j int) bool { return sameWords(i, j) && m.Old[i].Gate == m.New[j].Gate }

	unordered := sideBySide(m.Old[oldParent].Kind)
	moved := s.pairIdentical(unordered)
	likeliest := s.likeliest()
	for _, i := range s.old {
		if j, found := likeliest[i]; found && s.free(i, j) && m.Old[i].Kind == keyKind {
			m.pair(i, j)
		} else if found && s.free(i, j) && sameGate(i, j) {
			m.pair(i, j)
			moved = append(moved, i)
		}
	}
	var doubtful []int
	if !unordered {
		doubtful = s.displaced(moved)
	}
	for _, alike := range []func(i, j int) bool{
		identical,
		func(i, j int) bool { return likeliest[i] == j },
		sameGate,
		sameWords,
		func(i, j int) bool { return m.Old[i].Gist != 0 && m.Old[i].Gist == m.New[j].Gist },
		s.kin(),
	} {
		s.pairInOrder(func(i, j int) bool { return m.Old[i].Name == "" && m.New[j].Name == "" && alike(i, j) })
	}
	for _, i := range doubtful {
		m.Backward[m.Forward[i]], m.Forward[i] = Gone, Gone
	}
	s.markAmbiguous()
}

// staying returns the places that no id has paired with one outside the others.
func staying(places, pairs, others []int) []int {
	return slices.DeleteFunc(slices.Clone(places), func(place int) bool {
		_, near := slices.BinarySearch(others, pairs[place])
		return pairs[place] >= 0 && !near
	})
}

func (s *siblings) free(i, j int) bool { return s.Forward[i] < 0 && s.Backward[j] < 0 }

// pairIdentical pairs, and returns, the places that have no twin. Twins that run side by side can stand for each other.
func (s *siblings) pairIdentical(unordered bool) (paired []int) {
	twins := map[digest.Sum]*[2][]int{}
	add := func(side, place int, whole digest.Sum) {
		if twins[whole] == nil {
			twins[whole] = new([2][]int)
		}
		twins[whole][side] = append(twins[whole][side], place)
	}
	for _, i := range s.old {
		add(0, i, s.oldWhole[i])
	}
	for _, j := range s.new {
		add(1, j, s.newWhole[j])
	}
	for _, both := range twins {
		old, edited := both[0], both[1]
		if len(old) == 1 && len(edited) == 1 || unordered && len(old) <= len(edited) {
			for n, i := range old {
				if s.free(i, edited[n]) {
					s.pair(i, edited[n])
					paired = append(paired, i)
				}
			}
		}
	}
	return paired
}

// displaced returns those of the places that seem to have moved, while another of their kind is new where they were.
// It is as likely that they were edited, and that their old words belong to another step now.
func (s *siblings) displaced(paired []int) (doubtful []int) {
	landmarks := s.landmarks()
	for _, i := range paired {
		at, _ := slices.BinarySearch(s.old, i)
		n, _ := slices.BinarySearch(landmarks.old, at)
		before, after := landmarks.image[n-1], landmarks.image[n+1]
		if before+1 == after && slices.ContainsFunc(landmarks.newGap(s, before), func(j int) bool { return s.New[j].Kind == s.Old[i].Kind }) {
			doubtful = append(doubtful, i)
		}
	}
	return doubtful
}

// markAmbiguous tells, of the places that are left, those that are still there from those that are not.
func (s *siblings) markAmbiguous() {
	left := map[digest.Sum]bool{}
	for _, j := range s.new {
		left[s.New.own(j)] = left[s.New.own(j)] || s.Backward[j] < 0
	}
	for _, i := range s.old {
		if s.Forward[i] >= 0 || !left[s.Old.own(i)] {
			continue
		}
		for below := i; below < s.Old.end(i); below++ {
			if s.Forward[below] < 0 {
				s.Forward[below] = Ambiguous
			}
		}
	}
}
