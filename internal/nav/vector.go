package nav

import (
	"cmp"
	"math"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/exact"
)

// vec is flow.Vec under a shorter name. Each product in this package stands in float64(), so that no compiler
// fuses it with a sum.
type vec = flow.Vec

func add(a, b vec) vec { return vec{X: a.X + b.X, Y: a.Y + b.Y} }

func subtract(a, b vec) vec { return vec{X: a.X - b.X, Y: a.Y - b.Y} }

func scale(v vec, by float64) vec { return vec{X: float64(v.X * by), Y: float64(v.Y * by)} }

func dot(a, b vec) float64 { return float64(a.X*b.X) + float64(a.Y*b.Y) }

func cross(a, b vec) float64 { return float64(a.X*b.Y) - float64(a.Y*b.X) }

func distance(a, b vec) float64 { return exact.Length(a.X-b.X, a.Y-b.Y) }

// direction returns the unit vector from one point to another, which must differ.
func direction(from, to vec) vec {
	length := distance(from, to)
	return vec{X: (to.X - from.X) / length, Y: (to.Y - from.Y) / length}
}

// towards returns the point that lies at most step from one point, on the way to another.
func towards(from, to vec, step float64) vec {
	if distance(from, to) <= step {
		return to
	}
	return add(from, scale(direction(from, to), step))
}

// closestOnSegment returns the point between a and b that is nearest to p.
func closestOnSegment(p, a, b vec) vec {
	along := subtract(b, a)
	reach, whole := dot(subtract(p, a), along), dot(along, along)
	switch {
	case reach <= 0:
		return a
	case reach >= whole:
		return b
	}
	return add(a, scale(along, reach/whole))
}

// box is a rectangle whose sides run along the axes.
type box struct{ min, max vec }

func boxAround(points ...vec) box {
	b := box{vec{X: math.Inf(1), Y: math.Inf(1)}, vec{X: math.Inf(-1), Y: math.Inf(-1)}}
	for _, p := range points {
		b = b.union(box{p, p})
	}
	return b
}

func (b box) union(other box) box {
	return box{
		vec{X: min(b.min.X, other.min.X), Y: min(b.min.Y, other.min.Y)},
		vec{X: max(b.max.X, other.max.X), Y: max(b.max.Y, other.max.Y)},
	}
}

func (b box) grown(by float64) box {
	return box{subtract(b.min, vec{X: by, Y: by}), add(b.max, vec{X: by, Y: by})}
}

func (b box) moved(by vec) box { return box{add(b.min, by), add(b.max, by)} }

func (b box) meets(other box) bool {
	return b.min.X <= other.max.X && other.min.X <= b.max.X && b.min.Y <= other.max.Y && other.min.Y <= b.max.Y
}

func (b box) intersect(other box) box {
	return box{
		vec{X: max(b.min.X, other.min.X), Y: max(b.min.Y, other.min.Y)},
		vec{X: min(b.max.X, other.max.X), Y: min(b.max.Y, other.max.Y)},
	}
}

// eachMeeting calls visit with the indices of each pair of boxes that meet.
func eachMeeting(boxes []box, visit func(i, j int)) {
	leftToRight := make([]int, len(boxes))
	for i := range leftToRight {
		leftToRight[i] = i
	}
	slices.SortFunc(leftToRight, func(a, b int) int { return cmp.Compare(boxes[a].min.X, boxes[b].min.X) })
	for n, i := range leftToRight {
		for _, j := range leftToRight[n+1:] {
			if boxes[j].min.X > boxes[i].max.X {
				break
			}
			if boxes[i].meets(boxes[j]) {
				visit(i, j)
			}
		}
	}
}
