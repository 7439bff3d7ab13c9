package stage

import (
	"math"

	"github.com/stagecraft/stagecraft/flow"
)

// BoundsAt returns the bounds of the loaded level that a point is in, and whether there are any. Where levels overlap,
// those are the smallest. A point outside all bounds, such as a player who falls off the map, gets the nearest,
// unless a level without bounds is loaded, which it may be in.
//
// The view keeps its camera inside the bounds at the player's position. A game with a camera of its own can do so
// with [flow.Bounds.Confine].
func (s *Base) BoundsAt(point flow.Vec) (flow.Bounds, bool) {
	s = s.shownStage()
	var best flow.Bounds
	leastGap, leastArea, unbounded := math.Inf(1), math.Inf(1), false
	for _, level := range s.engine.Program.Levels.List {
		switch b := level.Bounds; {
		case level.Index == 0 || !s.engine.Levels[level.Index].Loaded:
		case b == nil:
			unbounded = true
		default:
			inside := b.Confine(point, flow.Vec{})
			gap, area := math.Hypot(inside.X-point.X, inside.Y-point.Y), (b.Max.X-b.Min.X)*(b.Max.Y-b.Min.Y)
			if gap < leastGap || gap == leastGap && area < leastArea {
				best, leastGap, leastArea = *b, gap, area
			}
		}
	}
	if best == (flow.Bounds{}) || leastGap > 0 && unbounded {
		return flow.Bounds{}, false
	}
	return best, true
}
