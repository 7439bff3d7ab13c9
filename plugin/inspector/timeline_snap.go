package inspector

import (
	"math"
	"sort"
)

// Whether a time snaps to what is being carried, too.
const snapToAll, snapToUnmoved = false, true

func (t *timeline) snaps() bool { return !t.noSnap && !t.in.ui.Alt }

// snap returns what a time that the user points at stands for.
func (t *timeline) snap(part *timelinePart, seconds float64, unmovedOnly bool) float64 {
	to, found := t.nearestTarget(seconds, unmovedOnly)
	if !found {
		to = t.roundTime(part, seconds)
	}
	return max(to, part.origin)
}

// cursorTime returns the time of a part that the cursor points at.
func (t *timeline) cursorTime(part *timelinePart) float64 {
	return part.inner(t.snap(part, t.timeAt(t.in.ui.Cursor.X), snapToAll))
}

// nearestTarget returns the key's edge, marker, end or playhead that is nearest to a time, if one is within reach.
func (t *timeline) nearestTarget(seconds float64, unmovedOnly bool) (nearest float64, found bool) {
	if !t.snaps() {
		return 0, false
	}
	const reachOnScreen = 5
	reach, s, kind := reachOnScreen/t.scale, &t.selected, t.drag.active
	consider := func(at float64, moves bool) {
		if distance := math.Abs(at - seconds); distance <= reach && (!moves || !unmovedOnly) {
			nearest, found, reach = at, true, distance
		}
	}
	first := sort.Search(len(t.edges), func(i int) bool { return t.edges[i].at >= seconds-reach })
	for _, edge := range t.edges[first:] {
		if edge.at > seconds+reach {
			break
		}
		// What is within a sub-sequence moves with the key that plays it.
		holder := edge.key.row.part.playing
		consider(edge.at, kind < gripLength && (edge.key.lit || holder != nil && holder.lit))
	}
	for _, part := range t.parts {
		carried := kind == gripMarker && part == s.part
		for i := range part.markers {
			consider(part.outer(part.markers[i].At.Seconds), carried && s.following[part.markers[i].Name])
		}
		consider(part.outer(part.Length.Seconds), part.Length.Written == "" || carried && s.lengthFollows || kind == gripLength)
	}
	if t.previewing && unmovedOnly {
		consider(t.now, false)
	}
	return nearest, found
}

// roundTime returns the nearest time that is round in a part, as finely as the zoom lets the user aim, or else its
// nearest tick.
func (t *timeline) roundTime(part *timelinePart, seconds float64) float64 {
	const leastOnScreen = 4
	inner, scale := part.inner(seconds), t.scale/part.speed
	if t.snaps() && part.Tick()*scale < leastOnScreen {
		step := 0.0
		for _, step = range [...]float64{0.05, 0.1, 0.25, 0.5, 1, 5, 10, 60} {
			if step*scale >= leastOnScreen {
				break
			}
		}
		inner = math.Round(inner/step) * step
	}
	return part.outer(part.NearestTick(inner))
}
