package sense

import "math"

// minOverlap is how deep two figures must reach into each other to overlap. Those that only touch do not,
// so a tile-sized actor is not inside the volume on the next tile.
const minOverlap = 1e-9

// gap tells how two pieces lie, in the frame of the second.
type gap struct {
	width  float64 // negative by the depth of an overlap; for pieces that are apart it may be less than their distance
	normal Vec     // from the second piece to the first
}

// gapBetween measures a, which f places in the frame of b, against b.
func gapBetween(a *piece, f frame, b *piece) gap {
	radius := a.radius + b.radius
	best := gap{width: math.Inf(-1)}
	if len(a.corners) == 1 {
		centre := f.point(a.corners[0])
		for i, normal := range b.normals {
			if width := centre.Sub(b.corners[i]).Dot(normal); width > best.width {
				best = gap{width, normal}
			}
		}
	} else {
		for i, normal := range b.normals {
			if width := f.at.Sub(b.corners[i]).Dot(normal) + lowest(a.corners, normal.Unrotate(f.turn)); width > best.width {
				best = gap{width, normal}
			}
		}
		for i, normal := range a.normals {
			normal = normal.Rotate(f.turn)
			if width := lowest(b.corners, normal) - f.point(a.corners[i]).Dot(normal); width > best.width {
				best = gap{width, normal.Neg()}
			}
		}
	}
	// Edges alone cannot tell about rounded corners, nor about points and lines that lie in a row.
	flat := len(a.corners) < 3 && len(b.corners) < 3 && (best.width > -minOverlap || len(a.corners)+len(b.corners) < 4)
	if best.width <= radius && radius > 0 && (best.width > 0 || flat) {
		if between := shortest(a, f, b); between != (Vec{}) {
			best.width = between.Length()
			best.normal = between.Mult(1 / best.width)
		} else if best.width = 0; best.normal == (Vec{}) {
			best.normal = Vec{X: 1}
		}
	}
	best.width -= radius
	return best
}

func lowest(points []Vec, axis Vec) float64 {
	low := points[0].Dot(axis)
	for _, p := range points[1:] {
		low = min(low, p.Dot(axis))
	}
	return low
}

// shortest returns the shortest way from b's outline to a's, radii aside, if they do not cross.
func shortest(a *piece, f frame, b *piece) Vec {
	best := Vec{X: math.Inf(1)}
	for _, corner := range a.corners {
		best = shorter(best, f.point(corner), b.corners)
	}
	if len(a.corners) == 1 {
		return best
	}
	back := best.Unrotate(f.turn).Neg()
	for _, corner := range b.corners {
		back = shorter(back, corner.Sub(f.at).Unrotate(f.turn), a.corners)
	}
	return back.Rotate(f.turn).Neg()
}

// shorter returns the way from an outline to p, or best if that is shorter.
func shorter(best, p Vec, outline []Vec) Vec {
	from := outline[len(outline)-1]
	for _, to := range outline {
		if way := FromSegment(p.Sub(from), to.Sub(from)); way.LengthSq() < best.LengthSq() {
			best = way
		}
		from = to
	}
	return best
}

// FromSegment returns the shortest way to p from the segment between the origin and end.
func FromSegment(p, end Vec) Vec {
	along := p.Dot(end)
	if along <= 0 {
		return p
	}
	if length := end.LengthSq(); along < length {
		return p.Sub(end.Mult(along / length))
	}
	return p.Sub(end)
}
