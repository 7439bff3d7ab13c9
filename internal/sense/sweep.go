package sense

import "math"

const (
	// margin is how far each step of a sweep goes beyond what is known to be free, so that it ends in a true
	// overlap. An actor's safe moves stop short of a volume by as much.
	margin = lineRadius / 10
	// turnSteps is into how many steps a turn is cut where figures pass close by each other.
	turnSteps = 256
)

// anyPieces tells whether test holds for a piece of a and a piece of b that come within slack of each other's bounds,
// where f places a in the frame of b and way is how a then moves in that frame.
func anyPieces(a *Figure, f frame, way Vec, slack float64, b *Figure, test func(a, b *piece) bool) bool {
	if len(a.pieces) == 1 && len(b.pieces) == 1 {
		return test(&a.pieces[0], &b.pieces[0])
	}
	inverse := frame{turn: Vec{X: 1}}.within(f)
	nearB := b.bounds.placed(inverse).stretched(way.Unrotate(f.turn).Neg()).grown(slack)
	return anyPiece(a.pieces, &nearB, func(pa *piece) bool {
		nearA := pa.bounds.placed(f).stretched(way).grown(slack)
		return anyPiece(b.pieces, &nearA, func(pb *piece) bool { return test(pa, pb) })
	})
}

// overlap tells whether two figures reach into each other, and else how far apart they are at least, up to a limit.
// If moves is not nil, it takes from it the moves of a that may change the answer.
func overlap(a *Figure, aAt frame, b *Figure, bAt frame, limit float64, moves *safeMoves) (overlaps bool, apart float64) {
	f := aAt.within(bAt)
	var outside safeMoves
	if moves != nil {
		// Pieces that are more than some ticks away are not looked at.
		outside = *moves
		if len(a.pieces)+len(b.pieces) > 2 {
			limit = max(limit, min(8*limit, moves.extent()))
			outside.confine(limit)
		}
	}
	apart = limit
	overlaps = anyPieces(a, f, Vec{}, limit, b, func(pa, pb *piece) bool {
		g := gapBetween(pa, f, pb)
		apart = min(apart, g.width)
		switch {
		case moves == nil:
		case g.width < -minOverlap:
			moves.stayIn(pa, f, pb, bAt.turn, g)
		default:
			outside.cut(g.normal.Rotate(bAt.turn), g.width)
		}
		return g.width < -minOverlap
	})
	if moves != nil && !overlaps {
		*moves = outside
	}
	return overlaps, apart
}

// sweep tells whether two figures overlap at any moment of their motions. It advances time by as much as
// the gap between two pieces allows, so it never reports an overlap that did not happen.
func sweep(a *Figure, aWay *motion, b *Figure, bWay *motion) bool {
	shift := aWay.shift().Sub(bWay.shift())
	aSpin, bSpin := math.Abs(aWay.spin()), math.Abs(bWay.spin())
	bStart := bWay.from.frame()
	start := aWay.from.frame().within(bStart)
	slack := aSpin*a.reach + bSpin*b.reach
	return anyPieces(a, start, shift.Unrotate(bStart.turn), slack, b, func(pa, pb *piece) bool {
		turning := aSpin*pa.reach + bSpin*pb.reach
		f, bAt, t := start, bStart, 0.0
		for range 2 * turnSteps {
			g := gapBetween(pa, f, pb)
			if g.width < -minOverlap {
				return true
			}
			closing := turning - shift.Unrotate(bAt.turn).Dot(g.normal)
			t += (g.width + margin + turning/turnSteps) / closing
			if !(closing > 0 && t < 1) {
				break
			}
			bAt = bWay.at(t)
			f = aWay.at(t).within(bAt)
		}
		return false
	})
}
