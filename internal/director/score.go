package director

import (
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/digest"
)

// Score tells the moments of one pass by what they do, so that they can be found again wherever an edit has moved
// them. Saves hold it, so its fields keep their names and meanings.
type Score struct {
	Motifs []Motif
	Order  []int32    // by moment: its motif, from 0
	Timing digest.Sum // of all the moments' times
}

// Motif is the moments that do the same, and so can stand for each other.
type Motif struct {
	Sum    digest.Sum
	Traits []digest.Sum `cbor:",omitempty"` // one for each step of a key, by which it is known if others are edited
}

func (s *sequence) score(backward bool) *Score {
	known := &s.scores[0]
	if backward {
		known = &s.scores[1]
	}
	if *known != nil {
		return *known
	}
	score, motifs := &Score{}, map[digest.Sum]int32{}
	for _, m := range s.schedule(backward) {
		motif := m.motif()
		index, found := motifs[motif.Sum]
		if !found {
			index = int32(len(score.Motifs))
			motifs[motif.Sum], score.Motifs = index, append(score.Motifs, motif)
		}
		score.Order, score.Timing = append(score.Order, index), score.Timing.Int(m.time)
	}
	*known = score
	return score
}

func (m *moment) motif() Motif {
	motif := Motif{Sum: digest.Sum(0).Int(int64(m.kind))}
	for r := m.route; r != nil; r = r.up {
		motif.Sum = motif.Sum.Text(r.part.child.script.Name)
	}
	switch {
	case m.kind == settle:
		motif.Sum = motif.Sum.Text(m.track.place.Text)
	case m.kind != fire:
	case m.cue.block == nil:
		motif.Sum = motif.Sum.Text(m.cue.marker)
	default:
		for place := range m.cue.place.All {
			if trait, tells := traitOf(place); tells {
				motif.Sum, motif.Traits = motif.Sum.Add(uint64(trait)), append(motif.Traits, trait)
			}
		}
	}
	return motif
}

func traitOf(place *core.Place) (trait digest.Sum, tells bool) {
	switch {
	case place.Spec == nil:
		return 0, false
	case place.Name != "":
		return digest.Sum(1).Text(place.Name), true
	}
	trait = trait.Text(place.Label())
	for _, condition := range place.Spec.Common().When {
		trait = trait.Text(string(condition))
	}
	return trait, place.Label() != place.Kind
}

// motifsIn returns, for each motif of an old score, the one that it has become in this one, or -1.
func (s *Score) motifsIn(old *Score) []int32 {
	left := make(map[digest.Sum]int32, len(s.Motifs))
	for i, motif := range s.Motifs {
		left[motif.Sum] = int32(i)
	}
	become, edited := make([]int32, len(old.Motifs)), map[digest.Sum]int32{}
	for i, motif := range old.Motifs {
		if now, found := left[motif.Sum]; found {
			become[i] = now
			delete(left, motif.Sum)
		} else {
			become[i], edited[motif.Sum] = -1, int32(i)
		}
	}
	// What is left pairs up by a step that only one has on each side.
	before, after, taken := old.bearers(edited), s.bearers(left), map[int32]bool{}
	for i, motif := range old.Motifs {
		for _, trait := range motif.Traits {
			if now, found := after[trait]; become[i] < 0 && before[trait] == int32(i) && found && now >= 0 && !taken[now] {
				become[i], taken[now] = now, true
			}
		}
	}
	return become
}

// bearers maps each trait of some motifs to the one that has it, or to -1 if several do.
func (s *Score) bearers(motifs map[digest.Sum]int32) map[digest.Sum]int32 {
	bearers := map[digest.Sum]int32{}
	for _, i := range motifs {
		for _, trait := range s.Motifs[i].Traits {
			if other, taken := bearers[trait]; taken && other != i {
				bearers[trait] = -1
			} else {
				bearers[trait] = i
			}
		}
	}
	return bearers
}
