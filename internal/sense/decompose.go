package sense

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// edge is a side of a polygon that is not level, from its lower end to its upper.
type edge struct{ lo, hi Vec }

func (e *edge) at(y float64) Vec {
	if y == e.hi.Y {
		return e.hi
	}
	return Vec{X: e.lo.X + float64((e.hi.X-e.lo.X)*((y-e.lo.Y)/(e.hi.Y-e.lo.Y))), Y: y}
}

// chain is one side of a convex piece that grows upwards.
type chain struct {
	points []Vec
	edge   *edge // the one that its last stretch lies on
}

// bends returns a positive number if going on along e turns the chain left, and a negative one if right.
func (c *chain) bends(e *edge) float64 {
	if c.edge == e {
		return 0
	}
	a, b := c.edge.hi.Sub(c.edge.lo), e.hi.Sub(e.lo)
	return float64(a.X*b.Y) - float64(a.Y*b.X)
}

func (c *chain) extend(e *edge, y float64) {
	if c.edge != nil && c.bends(e) == 0 {
		c.points = c.points[:len(c.points)-1]
	}
	c.points, c.edge = append(c.points, e.at(y)), e
}

type strip struct{ left, right chain }

// decompose cuts a polygon into convex pieces. It slices it into trapezoids between the heights of its corners and
// crossings, and stacks them for as long as they stay convex. Unlike ear clipping, that cannot get stuck on
// repeated points, holes or an outline that crosses itself.
func decompose(polygon []flow.Vec) [][]Vec {
	edges, heights := edgesOf(polygon)
	var (
		active     []*edge
		strips     []*strip
		open, next = map[[2]Vec]*strip{}, map[[2]Vec]*strip{} // by their top corners
	)
	for len(heights) > 1 {
		bottom := heights[0]
		active = slices.DeleteFunc(active, func(e *edge) bool { return e.hi.Y <= bottom })
		for ; len(edges) > 0 && edges[0].lo.Y <= bottom; edges = edges[1:] {
			active = append(active, &edges[0])
		}
		top := untangle(active, bottom, heights[1])
		for i := 1; i < len(active); i += 2 {
			left, right := active[i-1], active[i]
			base, lid := [2]Vec{left.at(bottom), right.at(bottom)}, [2]Vec{left.at(top), right.at(top)}
			if base[0] == base[1] && lid[0] == lid[1] {
				continue
			}
			s := open[base]
			if s == nil || base[0] == base[1] || s.left.bends(left) > 0 || s.right.bends(right) < 0 {
				s = &strip{chain{points: []Vec{base[0]}}, chain{points: []Vec{base[1]}}}
				strips = append(strips, s)
			}
			s.left.extend(left, top)
			s.right.extend(right, top)
			next[lid] = s
		}
		clear(open)
		open, next = next, open
		if top == heights[1] {
			heights = heights[1:]
		}
		heights[0] = top
	}
	pieces := make([][]Vec, len(strips))
	for i, s := range strips {
		slices.Reverse(s.left.points)
		pieces[i] = weld(append(s.right.points, s.left.points...))
	}
	return pieces
}

// edgesOf returns a polygon's edges and its corners' heights, both from the bottom up.
func edgesOf(polygon []flow.Vec) (edges []edge, heights []float64) {
	for i, p := range polygon {
		if !finite(p.X + p.Y) {
			return nil, nil
		}
		heights = append(heights, p.Y)
		if q := polygon[(i+1)%len(polygon)]; p.Y < q.Y {
			edges = append(edges, edge{Vec(p), Vec(q)})
		} else if q.Y < p.Y {
			edges = append(edges, edge{Vec(q), Vec(p)})
		}
	}
	slices.SortFunc(edges, func(a, b edge) int { return cmp.Compare(a.lo.Y, b.lo.Y) })
	slices.Sort(heights)
	return edges, slices.Compact(heights)
}

// untangle sorts edges from left to right, and returns the height, at most top, up to which they keep that order.
func untangle(edges []*edge, bottom, top float64) float64 {
	for {
		middle := bottom + (top-bottom)/2
		slices.SortStableFunc(edges, func(a, b *edge) int { return cmp.Compare(a.at(middle).X, b.at(middle).X) })
		first := top
		for i := 1; i < len(edges); i++ {
			below, above := edges[i].at(bottom).X-edges[i-1].at(bottom).X, edges[i].at(top).X-edges[i-1].at(top).X
			if min(below, above) < -minOverlap && max(below, above) > minOverlap {
				if y := bottom + float64((top-bottom)*(below/(below-above))); y > bottom {
					first = min(first, y)
				}
			}
		}
		if first == top {
			return top
		}
		top = first
	}
}

// weld joins neighbouring corners that only rounding has set apart, since the edge between them could face any way.
func weld(corners []Vec) []Vec {
	near := func(a, b Vec) bool { return a.Near(b, 100*minOverlap) }
	corners = slices.CompactFunc(corners, near)
	if n := len(corners); n > 1 && near(corners[0], corners[n-1]) {
		return corners[:n-1]
	}
	return corners
}
