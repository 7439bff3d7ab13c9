package nav

import (
	"cmp"
	"math"
	"slices"
)

// polygon is a convex polygon whose corners turn from the x axis towards the y axis. It may be a point or a segment.
type polygon []vec

// hull returns the smallest polygon around the points, which it reorders.
func hull(points []vec) polygon {
	low, high := hullChains(points)
	for i := len(high) - 2; i > 0; i-- {
		low = append(low, high[i])
	}
	return low
}

// hullChains returns the two halves of the points' hull, each from left to right: the one at low y, and the other.
func hullChains(points []vec) (low, high []vec) {
	slices.SortFunc(points, func(a, b vec) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) })
	points = slices.Compact(points)
	half := func(turn float64) []vec {
		chain := make([]vec, 0, len(points))
		for _, p := range points {
			for n := len(chain); n >= 2 && turn*cross(subtract(chain[n-1], chain[n-2]), subtract(p, chain[n-1])) <= 0; n-- {
				chain = chain[:n-1]
			}
			chain = append(chain, p)
		}
		return chain
	}
	return half(1), half(-1)
}

// side returns the ends of the side that starts at a corner.
func (p polygon) side(corner int) (from, to vec) { return p[corner], p[(corner+1)%len(p)] }

// furthest returns the index of the corner that lies furthest in a direction.
func (p polygon) furthest(direction vec) (best int) {
	for i := range p {
		if dot(p[i], direction) > dot(p[best], direction) {
			best = i
		}
	}
	return best
}

// centre returns the mean of the corners, which lies inside.
func (p polygon) centre() (sum vec) {
	for _, corner := range p {
		sum = add(sum, corner)
	}
	return scale(sum, 1/float64(len(p)))
}

func (p polygon) area() (sum float64) {
	for i := 2; i < len(p); i++ {
		sum += cross(subtract(p[i-1], p[0]), subtract(p[i], p[0]))
	}
	return sum / 2
}

// closest returns the point of the polygon that is nearest to a point, which is that point if it lies inside.
func (p polygon) closest(point vec) vec {
	best, least, inside := p[0], math.Inf(1), len(p) > 2
	for i := range p {
		from, to := p.side(i)
		inside = inside && cross(subtract(to, from), subtract(point, from)) >= 0
		candidate := closestOnSegment(point, from, to)
		if d := distance(candidate, point); d < least {
			best, least = candidate, d
		}
	}
	if inside && p.area() > 0 {
		return point
	}
	return best
}

// separation returns the distance between two polygons and the direction from a to b, or zeros if they meet.
func separation(a, b polygon) (float64, vec) {
	var onA, onB vec
	least := math.Inf(1)
	consider := func(p, q vec) {
		if d := distance(p, q); d < least {
			onA, onB, least = p, q, d
		}
	}
	for _, corner := range a {
		consider(corner, b.closest(corner))
	}
	for _, corner := range b {
		consider(a.closest(corner), corner)
	}
	if least == 0 {
		return 0, vec{}
	}
	// Polygons can also cross without either holding a corner of the other.
	across := direction(onA, onB)
	if dot(subtract(b[b.furthest(scale(across, -1))], a[a.furthest(across)]), across) <= 0 {
		return 0, vec{}
	}
	return least, across
}

// clipper cuts polygons down in memory that it uses again.
type clipper struct{ result, spare polygon }

// clip returns the part of subject that lies in window, once that is moved by offset. It may be empty,
// and is valid until the next call.
func (c *clipper) clip(subject, window polygon, offset vec) polygon {
	c.result = append(c.result[:0], subject...)
	for i := range window {
		from, to := window.side(i)
		c.result, c.spare = c.result.appendInside(c.spare[:0], add(from, offset), subtract(to, from)), c.result
	}
	return c.result
}

// appendInside appends the corners of the polygon's part that is inside a line, taken as a side of another polygon.
func (p polygon) appendInside(kept polygon, origin, along vec) polygon {
	for i := range p {
		from, to := p.side(i)
		depthFrom, depthTo := cross(along, subtract(from, origin)), cross(along, subtract(to, origin))
		if depthFrom >= 0 {
			kept = append(kept, from)
		}
		if depthFrom > 0 && depthTo < 0 || depthFrom < 0 && depthTo > 0 {
			kept = append(kept, add(from, scale(subtract(to, from), depthFrom/(depthFrom-depthTo))))
		}
	}
	return kept
}
