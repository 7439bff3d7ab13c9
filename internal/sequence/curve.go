package sequence

import (
	"sort"

	"github.com/stagecraft/stagecraft/cinematics"
)

// curve is the times and eases of a track's keys. The first key is at 0, and a key's ease shapes the way to it.
type curve struct {
	times []int64
	eases []cinematics.Easing
}

// segment is a point on a curve: between two keys, and how much of the time between them has passed.
// From the last key on, from and to are both that one.
type segment struct {
	from, to int
	fraction float64
}

// keysAround returns the keys between which a time lies.
func (c *curve) keysAround(time int64) (from, to int) {
	to = sort.Search(len(c.times), func(i int) bool { return c.times[i] > time })
	return max(to-1, 0), min(to, len(c.times)-1)
}

func (c *curve) segmentAt(time int64) segment {
	from, to := c.keysAround(time)
	if from == to {
		return segment{from, to, 1}
	}
	return segment{from, to, float64(time-c.times[from]) / float64(c.times[to]-c.times[from])}
}

// blend returns a number at a point on the curve, given that number at any key.
func (c *curve) blend(at segment, numberAt func(key int) float64) float64 {
	ease := &c.eases[at.to]
	if !ease.IsSpline() {
		return cinematics.Lerp(numberAt(at.from), numberAt(at.to), ease.At(at.fraction))
	}
	knot := func(key int) cinematics.Knot {
		return cinematics.Knot{Time: float64(c.times[key]), Value: numberAt(key)}
	}
	before, after := max(at.from-1, 0), min(at.to+1, len(c.times)-1)
	return cinematics.Spline(knot(before), knot(at.from), knot(at.to), knot(after), at.fraction)
}
