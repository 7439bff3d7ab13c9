package outline

import (
	"slices"
	"sort"
)

// anchor is a pair, as positions in the two lists of a region.
type anchor struct{ old, new int }

// pairs lists the pairs within the region, in the old order.
func (r region) pairs() (pairs []anchor) {
	for at, i := range r.old {
		position, within := slices.BinarySearch(r.new, r.Forward[i])
		if within {
			pairs = append(pairs, anchor{at, position})
		}
	}
	return pairs
}

// anchors returns the most pairs that have kept their order, found by patience sorting. The others have moved.
func (r region) anchors() []anchor {
	pairs := r.pairs()
	var tails []int // by length: the pair that ends the best rising run of that length
	previous := make([]int, len(pairs))
	for n, pair := range pairs {
		length := sort.Search(len(tails), func(k int) bool { return pairs[tails[k]].new > pair.new })
		if length > 0 {
			previous[n] = tails[length-1]
		}
		if length == len(tails) {
			tails = append(tails, n)
		}
		tails[length] = n
	}
	if len(tails) == 0 {
		return nil
	}
	run, n := make([]anchor, len(tails)), tails[len(tails)-1]
	for k := range slices.Backward(run) {
		run[k], n = pairs[n], previous[n]
	}
	return run
}

// boundedAnchors is anchors, with one before the start of the lists and one after their end.
func (r region) boundedAnchors() []anchor {
	return slices.Concat([]anchor{{-1, -1}}, r.anchors(), []anchor{{len(r.old), len(r.new)}})
}

// pairNeighbours tells twins apart by what they stand next to, as Heckel's diff does. Neighbours that have stayed in
// their order count for more than those that have moved.
func (r region) pairNeighbours(fit score) {
	for _, from := range [][]anchor{r.boundedAnchors(), r.pairs()} {
		for _, direction := range []int{1, -1} {
			for _, a := range from {
				r.pairOnFrom(a, direction, fit)
			}
		}
	}
}

func (r region) pairOnFrom(a anchor, direction int, fit score) {
	for {
		a = anchor{a.old + direction, a.new + direction}
		if min(a.old, a.new) < 0 || a.old >= len(r.old) || a.new >= len(r.new) {
			return
		}
		i, j := r.old[a.old], r.new[a.new]
		if !r.bothFree(i, j) || fit(i, j) == 0 {
			return
		}
		r.pair(i, j)
	}
}

// A score tells how well an old place fits a new one. It is 0 if they must not be paired.
type score func(i, j int) int

func (m *Matching) equalScore(i, j int) int {
	was, is := &m.Old.Outline[i], &m.New.Outline[j]
	switch {
	case was.Kind != is.Kind || m.meaning(was) != m.meaning(is):
		return 0
	case was.Gate != is.Gate:
		return 2
	}
	return 3
}

// editedScore lets any step be an edit of one of its kind. Threads stand at waits, so those are the last to lose out.
func (m *Matching) editedScore(i, j int) int {
	was, is := &m.Old.Outline[i], &m.New.Outline[j]
	if was.Kind != is.Kind {
		return 0
	}
	alike := similarity(was, is)
	if OnlyWaits(was.Kind) {
		return 300 + alike*alike
	}
	return 1 + alike*alike
}

// editedWaitScore is editedScore for waits alone.
func (m *Matching) editedWaitScore(i, j int) int {
	if !OnlyWaits(m.Old.Kind(i)) {
		return 0
	}
	return m.editedScore(i, j)
}

// alignGaps pairs the free places between each two anchors, in order, for the highest total score.
func (r region) alignGaps(fit score) {
	anchors := r.boundedAnchors()
	for n := range len(anchors) - 1 {
		from, to := anchors[n], anchors[n+1]
		if to.old-from.old > 1 && to.new-from.new > 1 {
			r.align(free(r.old[from.old+1:to.old], r.Forward), free(r.new[from.new+1:to.new], r.Backward), fit)
		}
	}
}

// window is how many places of each list are compared with each other at a time. It keeps the work on a long gap in step
// with its length.
const window = 128

func (m *Matching) align(old, edited []int, fit score) {
	var best [][]int32
	for len(old) > 0 && len(edited) > 0 {
		rows, columns := min(len(old), window), min(len(edited), window)
		best = bestTotals(best, old[:rows], edited[:columns], fit)
		// The end of a window may be aligned better together with what follows it.
		rowsTaken, columnsTaken := rows, columns
		if rows < len(old) {
			rowsTaken = window / 2
		}
		if columns < len(edited) {
			columnsTaken = window / 2
		}
		a, b := 0, 0
		for a < rowsTaken && b < columnsTaken {
			gain := int32(fit(old[a], edited[b]))
			switch {
			case gain > 0 && best[a][b] == gain+best[a+1][b+1]:
				m.pair(old[a], edited[b])
				a, b = a+1, b+1
			case best[a+1][b] > best[a][b+1] || best[a+1][b] == best[a][b+1] && len(old)-a > len(edited)-b:
				a++
			default:
				b++
			}
		}
		old, edited = old[a:], edited[b:]
	}
}

// bestTotals returns the highest total score for each two tails of two lists. It uses an earlier table again if that
// has the right size.
func bestTotals(table [][]int32, old, edited []int, fit score) [][]int32 {
	if len(table) != len(old)+1 || len(table[0]) != len(edited)+1 {
		table = slices.Collect(slices.Chunk(make([]int32, (len(old)+1)*(len(edited)+1)), len(edited)+1))
	}
	for a, i := range slices.Backward(old) {
		for b, j := range slices.Backward(edited) {
			table[a][b] = max(table[a+1][b], table[a][b+1], int32(fit(i, j))+table[a+1][b+1])
		}
	}
	return table
}
