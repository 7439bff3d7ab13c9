package outline

import (
	"iter"
	"slices"

	"github.com/stagecraft/stagecraft/internal/digest"
)

// contents yields the words of all below a place.
func (o Outline) contents(place int) iter.Seq[digest.Sum] {
	return func(yield func(digest.Sum) bool) {
		for i := place + 1; i < o.end(place); i++ {
			if o[i].Words != 0 && !yield(o[i].Words) {
				return
			}
		}
	}
}

// bearers maps each trait of some siblings to the one that has it, or to Ambiguous.
func (o Outline) bearers(places []int) map[digest.Sum]int {
	bearers := map[digest.Sum]int{}
	for _, place := range places {
		note := func(trait digest.Sum) {
			if other, taken := bearers[trait]; taken && other != place {
				bearers[trait] = Ambiguous
			} else {
				bearers[trait] = place
			}
		}
		if o[place].Words != 0 || o[place].Gate != 0 {
			note(o.own(place))
			note(o.own(place).Add(uint64(o[place].Gate)))
		}
		if o[place].Gist != 0 {
			note(o[place].Gist)
		}
		for words := range o.contents(place) {
			note(words)
		}
	}
	return bearers
}

// likeliest returns the pairs of one kind that have more telling traits in common than either has with any other.
// A trait tells if just one of the old siblings has it, and just one of the new.
func (s *siblings) likeliest() map[int]int {
	votes, edited := map[[2]int]int{}, s.New.bearers(s.new)
	for trait, i := range s.Old.bearers(s.old) {
		if j, found := edited[trait]; found && i >= 0 && j >= 0 && s.Old[i].Kind == s.New[j].Kind && s.Old[i].Name == s.New[j].Name {
			votes[[2]int{i, j}]++
		}
	}
	type best struct{ votes, rivals int }
	bests := [2]map[int]best{{}, {}}
	for pair, n := range votes {
		for side, place := range pair {
			if b := bests[side][place]; n > b.votes {
				bests[side][place] = best{votes: n}
			} else if n == b.votes {
				bests[side][place] = best{n, b.rivals + 1}
			}
		}
	}
	pairs := map[int]int{}
	for pair, n := range votes {
		if alone := (best{votes: n}); bests[0][pair[0]] == alone && bests[1][pair[1]] == alone {
			pairs[pair[0]] = pair[1]
		}
	}
	return pairs
}

// kin returns the weakest test of likeness: that two places of one kind hold some step that says the same.
func (s *siblings) kin() func(i, j int) bool {
	held := map[int][]digest.Sum{}
	return func(i, j int) bool {
		if s.Old[i].Kind != s.New[j].Kind {
			return false
		}
		if _, known := held[i]; !known {
			held[i] = slices.Sorted(s.Old.contents(i))
		}
		for words := range s.New.contents(j) {
			if _, found := slices.BinarySearch(held[i], words); found {
				return true
			}
		}
		return false
	}
}
