package nav

import "github.com/stagecraft/stagecraft/flow"

// edgeStep is about how far from a shape's edge the points of a Part are.
const edgeStep = 0.5

// PointIn returns a point well within an area. It is the same for all who are in that area.
func (m *Mesh) PointIn(area Area) flow.Vec {
	var best vec
	largest := -1.0
	m.cellsIn(area, m.bounds.grown(1), func(_ int32, corners polygon) {
		if size := corners.area(); size > largest {
			best, largest = corners.centre(), size
		}
	})
	return best
}

// Inside returns a point of an area at which the walker overlaps a shape, and whether there is one.
func (m *Mesh) Inside(area Area, shape Solid) (flow.Vec, bool) {
	pieces := obstacles(shape.pieces(), m.walker)
	return m.insideWithin(area, pieces, box{vec{X: -far, Y: -far}, vec{X: far, Y: far}})
}

// insideWithin returns the middle of the largest overlap of a cell, one of the pieces, and a box.
func (m *Mesh) insideWithin(area Area, pieces []piece, limit box) (best vec, found bool) {
	largest := 0.0
	for i := range pieces {
		p := &pieces[i]
		if !p.bounds.meets(limit) {
			continue
		}
		near := p.bounds.intersect(limit)
		window := polygon{near.min, {X: near.max.X, Y: near.min.Y}, near.max, {X: near.min.X, Y: near.max.Y}}
		var boxed clipper
		m.cellsIn(area, near, func(_ int32, corners polygon) {
			_, towardsCell := separation(p.core, corners)
			overlap := m.clipper.clip(boxed.clip(corners, window, vec{}), p.inscribed(towardsCell), vec{})
			if size := overlap.area(); size > largest {
				best, largest = overlap.centre(), size
			}
		})
	}
	return best, largest > 0
}

// Part is a part of an area that a walker can move about in without overlapping some shape.
type Part struct {
	// Outside is a point of the part. If the part borders on the shape, it lies just outside the shape's edge.
	Outside flow.Vec
	// Inside is a point just across the edge from Outside, if the part Borders on the shape.
	Inside  flow.Vec
	Borders bool
}

// Split returns the parts that are left of an area if the walker is to stay out of a shape. There are several if the
// shape lies across the only way between them, and none if it covers the area. To tell which part a point is in,
// or to split by several shapes at once, use With.
func (m *Mesh) Split(area Area, shape Solid) []Part {
	outside := m.With(shape)
	edges := outside.obstacles[len(m.obstacles):]
	var parts []Part
	for part := Area(1); int(part) <= outside.areas; part++ {
		point := outside.PointIn(part)
		if _, whole := m.Nearest(point, NoArea); whole != area {
			continue
		}
		found := Part{Outside: point}
		widest := 0.0
		for i := range edges {
			_, excess := edges[i].arcSteps()
			outline := hull(edges[i].outline(nil, touchMargin))
			outside.cellsIn(part, boxAround(outline...).grown(2*edgeStep), func(_ int32, corners polygon) {
				contact := outside.clipper.clip(corners, outline, vec{})
				if contact.area() <= widest {
					return
				}
				onEdge := contact.centre()
				if inside, ok := m.insideWithin(area, edges, box{onEdge, onEdge}.grown(excess+2*edgeStep)); ok {
					found, widest = Part{towards(onEdge, corners.centre(), edgeStep), inside, true}, contact.area()
				}
			})
		}
		parts = append(parts, found)
	}
	return parts
}
