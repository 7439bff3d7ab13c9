package sense

import "math"

// box is an axis-aligned rectangle.
type box struct{ lo, hi Vec }

func boxOf(points []Vec) box {
	b := box{points[0], points[0]}
	for _, p := range points[1:] {
		b = b.union(box{p, p})
	}
	return b
}

func (b *box) meets(o *box) bool {
	return b.lo.X <= o.hi.X && o.lo.X <= b.hi.X && b.lo.Y <= o.hi.Y && o.lo.Y <= b.hi.Y
}

func (b *box) holds(o *box) bool {
	return b.lo.X <= o.lo.X && o.hi.X <= b.hi.X && b.lo.Y <= o.lo.Y && o.hi.Y <= b.hi.Y
}

func (b *box) surrounds(p Vec) bool {
	return b.lo.X < p.X && p.X < b.hi.X && b.lo.Y < p.Y && p.Y < b.hi.Y
}

func (b box) union(o box) box {
	return box{Vec{X: min(b.lo.X, o.lo.X), Y: min(b.lo.Y, o.lo.Y)}, Vec{X: max(b.hi.X, o.hi.X), Y: max(b.hi.Y, o.hi.Y)}}
}

func (b box) grown(by float64) box {
	return box{Vec{X: b.lo.X - by, Y: b.lo.Y - by}, Vec{X: b.hi.X + by, Y: b.hi.Y + by}}
}

// stretched returns the box around all the places that b takes on the way along d.
func (b box) stretched(d Vec) box {
	// Half the sum of a number and its size is its positive part, with no branch to mispredict.
	ahead := Vec{X: (d.X + math.Abs(d.X)) / 2, Y: (d.Y + math.Abs(d.Y)) / 2}
	return box{b.lo.Add(d.Sub(ahead)), b.hi.Add(ahead)}
}

// within returns the part of b that lies in o.
func (b box) within(o *box) box {
	return box{Vec{X: max(b.lo.X, o.lo.X), Y: max(b.lo.Y, o.lo.Y)}, Vec{X: min(b.hi.X, o.hi.X), Y: min(b.hi.Y, o.hi.Y)}}
}

func (b box) extent() float64 { return max(b.hi.X-b.lo.X, b.hi.Y-b.lo.Y) }

// placed returns the box around b in the frame f.
func (b *box) placed(f frame) box {
	if f.turn.X == 1 && f.turn.Y == 0 {
		return box{b.lo.Add(f.at), b.hi.Add(f.at)}
	}
	centre, half := f.point(b.lo.Add(b.hi).Mult(0.5)), b.hi.Sub(b.lo).Mult(0.5)
	cos, sin := math.Abs(f.turn.X), math.Abs(f.turn.Y)
	half = Vec{X: cos*half.X + sin*half.Y, Y: sin*half.X + cos*half.Y}
	return box{centre.Sub(half), centre.Add(half)}
}
