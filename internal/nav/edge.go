package nav

import "math"

const (
	// edgeSpacing is about how far apart the points of Edge are, unless a side would have more than maxPerSide.
	edgeSpacing = 4
	maxPerSide  = 48
)

// Edge returns pairs of points all around a shape: at each Outside the walker just misses one of its convex pieces, and
// at each Inside it just overlaps that piece. The mesh's solids are not looked at, so some pairs may lie within those.
func (m *Mesh) Edge(shape Solid) (pairs []Part) {
	for _, p := range obstacles(shape.pieces(), m.walker) {
		outline := polygon(p.outline(nil, edgeStep))
		_, excess := p.arcSteps()
		for i := range outline {
			from, to := outline.side(i)
			length := distance(from, to)
			if length < slack {
				continue
			}
			along := direction(from, to)
			inwards := vec{X: -along.Y, Y: along.X}
			count := int(min(math.Ceil(length/edgeSpacing), maxPerSide))
			for n := range count {
				outside := add(from, scale(along, length*(float64(n)+0.5)/float64(count)))
				inside := add(outside, scale(inwards, 2*edgeStep+excess))
				if p.holds(inside, 0) {
					pairs = append(pairs, Part{Outside: outside, Inside: inside, Borders: true})
				}
			}
		}
	}
	return pairs
}
