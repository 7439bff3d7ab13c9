package nav

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// touchMargin is the distance within which a walker counts as touching a target.
const touchMargin = 100 * slack

// Path appends the points of the shortest path after from, and reports whether there is one. The path ends at to.
// A walker that starts within a solid first leaves it by the shortest way.
//
// If to is clear of solids, but so near one that the walker cannot stand on it, the path ends as near as it can.
func (m *Mesh) Path(path []flow.Vec, from, to flow.Vec) ([]flow.Vec, bool) {
	if !withinReach(from) || !withinReach(to) {
		return path, false
	}
	start, startCell := m.nearest(from, NoArea)
	area := m.cells[startCell].area
	end, endCell := m.standAt(to)
	if endCell == none {
		end, endCell = m.nearest(to, area)
		if !m.canReach(end, to) {
			return path, false
		}
		to = end
	}
	if m.cells[endCell].area != area {
		return path, false
	}
	m.search.goals, m.search.centre = append(m.search.goals[:0], goal{endCell, end}), end
	path, found := m.pathFrom(path, from, start, startCell)
	if found && end != to {
		path = append(path, to)
	}
	return path, found
}

// pathFrom searches from start, which is the point nearest to from at which the walker can stand.
func (m *Mesh) pathFrom(path []vec, from, start vec, startCell int32) ([]vec, bool) {
	path = appendNew(path, from, start)
	if m.keepsClear {
		return m.clearPath(path, start, startCell)
	}
	return m.shortestPath(path, start, startCell)
}

// appendNew appends a point to a path, unless that is where the path has come to.
func appendNew(path []vec, last, next vec) []vec {
	if next == last {
		return path
	}
	return append(path, next)
}

// walkerSize returns how far the walker reaches from its origin.
func (m *Mesh) walkerSize() (size float64) {
	for _, part := range m.walker {
		for _, corner := range part.core {
			size = max(size, distance(corner, vec{})+part.radius)
		}
	}
	return size
}

// canReach reports whether a walker that stands at one point is right beside another, with no solid in between.
func (m *Mesh) canReach(stand, point vec) bool {
	// A round walker in a square corner is about 1.41 of its radius from the corner's tip.
	if distance(stand, point) > float64(1.5*m.walkerSize()) {
		return false
	}
	line := append(m.search.corners[:0], stand, towards(point, stand, touchMargin))
	near := boxAround(line...)
	return !slices.ContainsFunc(m.solids, func(solid piece) bool {
		if !solid.bounds.meets(near) {
			return false
		}
		apart, _ := separation(solid.core, line)
		return apart <= solid.radius
	})
}

// Target is a solid shape that a walker is to go up to. It can be used at any position, and with any mesh that has
// the same walker.
type Target struct {
	pieces   []piece // what the walker's origin is in while it overlaps the shape at 0, 0
	outlines []polygon
}

// Target prepares a shape for PathTo. As for a walker, its At is usually zero.
func (m *Mesh) Target(shape Solid) *Target {
	t := &Target{pieces: obstacles(shape.pieces(), m.walker)}
	for i := range t.pieces {
		t.outlines = append(t.outlines, hull(t.pieces[i].outline(nil, touchMargin/2)))
	}
	return t
}

// Touches reports whether a walker at one point touches or overlaps the target at another.
func (t *Target) Touches(walker, at flow.Vec) bool {
	return slices.ContainsFunc(t.pieces, func(p piece) bool { return p.holds(subtract(walker, at), touchMargin) })
}

// PathTo is Path for a walker that is to touch a target, which stands at a point. The target may be one of the
// mesh's solids. If it is not, the path leads on into it, as near to that point as the walker can get.
func (m *Mesh) PathTo(path []flow.Vec, from flow.Vec, target *Target, at flow.Vec) ([]flow.Vec, bool) {
	if !withinReach(from) || !withinReach(at) {
		return path, false
	}
	start, startCell := m.nearest(from, NoArea)
	s := &m.search
	s.goals, s.centre = s.goals[:0], at
	// The goals do not depend on where the walker is, so that planning again on the way leads to the same one.
	for _, outline := range target.outlines {
		m.cellsIn(m.cells[startCell].area, boxAround(outline...).moved(at), func(c int32, corners polygon) {
			contact := m.clipper.clip(corners, outline, at)
			if len(contact) > 0 {
				s.offerGoal(goal{c, contact.closest(at)})
			}
		})
	}
	if len(s.goals) == 0 {
		return path, false
	}
	return m.pathFrom(path, from, start, startCell)
}
