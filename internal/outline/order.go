package outline

import "slices"

// landmarks are the siblings that are paired, with the start and the end of the lists. Gap n follows landmark n.
type landmarks struct {
	old, new []int // positions among the siblings, in order
	image    []int // by old landmark: the new one
	origin   []int // by new landmark: the old one
}

func (s *siblings) landmarks() (l landmarks) {
	l.old, l.new = positions(s.old, s.Forward), positions(s.new, s.Backward)
	last := len(l.old) - 1
	l.image, l.origin = make([]int, last+1), make([]int, last+1)
	l.image[last], l.origin[last] = last, last
	for n := 1; n < last; n++ {
		at, _ := slices.BinarySearch(s.new, s.Forward[s.old[l.old[n]]])
		l.image[n], _ = slices.BinarySearch(l.new, at)
		l.origin[l.image[n]] = n
	}
	return l
}

func positions(places, pairs []int) []int {
	list := []int{-1}
	for at, place := range places {
		if pairs[place] >= 0 {
			list = append(list, at)
		}
	}
	return append(list, len(places))
}

func (l *landmarks) oldGap(s *siblings, n int) []int { return s.old[l.old[n]+1 : l.old[n+1]] }
func (l *landmarks) newGap(s *siblings, n int) []int { return s.new[l.new[n]+1 : l.new[n+1]] }

// pairInOrder pairs what lies between the same landmarks. Where a reordering has parted two of those, a place may
// have gone with either, so it is paired only if it has a like beside just one, which nothing else could claim.
func (s *siblings) pairInOrder(alike func(i, j int) bool) {
	l := s.landmarks()
	for n := range len(l.old) - 1 {
		gap, after, before := l.oldGap(s, n), l.image[n], l.image[n+1]-1
		try := func(own int, otherGap, rivals []int) {
			for i, j := range forced(gap, l.newGap(s, own), alike) {
				if s.free(i, j) && !slices.ContainsFunc(otherGap, func(other int) bool { return alike(i, other) }) &&
					!slices.ContainsFunc(rivals, func(rival int) bool { return alike(rival, j) }) {
					s.pair(i, j)
				}
			}
		}
		if after == before {
			try(after, nil, nil)
			continue
		}
		try(after, l.newGap(s, before), l.oldGap(s, l.origin[after+1]-1))
		try(before, l.newGap(s, after), l.oldGap(s, l.origin[before]))
	}
}

// maxCells bounds the work on one gap. It takes a thousand steps in a row, none of them unique, to get there.
const maxCells = 1 << 20

// forced returns the pairs that every longest common subsequence of two lists has.
func forced(old, edited []int, alike func(i, j int) bool) map[int]int {
	if len(old) == 0 || len(edited) == 0 {
		return nil
	}
	pairs := map[int]int{}
	if slices.EqualFunc(old, edited, alike) {
		for n, i := range old {
			pairs[i] = edited[n]
		}
		return pairs
	}
	if len(old)*len(edited) > maxCells {
		return nil
	}
	rows, columns := len(old), len(edited)
	ahead := lengths(rows, columns, func(a, b int) bool { return alike(old[a], edited[b]) })
	behind := lengths(rows, columns, func(a, b int) bool { return alike(old[rows-1-a], edited[columns-1-b]) })
	longest := ahead[rows][columns]
	ways, way := make([]int, longest), make([][2]int, longest)
	for a, i := range old {
		for b, j := range edited {
			if rank := ahead[a][b]; rank+1+behind[rows-1-a][columns-1-b] == longest && alike(i, j) {
				ways[rank]++
				way[rank] = [2]int{i, j}
			}
		}
	}
	for rank, pair := range way {
		if ways[rank] == 1 {
			pairs[pair[0]] = pair[1]
		}
	}
	return pairs
}

// lengths returns the length of the longest common subsequence for each two beginnings of two lists.
func lengths(rows, columns int, alike func(a, b int) bool) [][]int32 {
	table := slices.Collect(slices.Chunk(make([]int32, (rows+1)*(columns+1)), columns+1))
	for a := range rows {
		for b := range columns {
			if table[a+1][b+1] = max(table[a][b+1], table[a+1][b]); alike(a, b) {
				table[a+1][b+1] = table[a][b] + 1
			}
		}
	}
	return table
}
