package nav

import (
	"math"
	"slices"
)

// maxClearance is how far a route keeps from solids where there is room. A small walker keeps a quarter of its size.
const maxClearance = 1

// approach is the last stretch of a route: from the nearest point that has the clearance, to a goal that may lack it.
type approach struct {
	from goal // in the mesh that has the clearance
	to   goal
}

// KeepClear makes the mesh's paths keep a small clearance from solids where there is room, and take the middle of a
// narrower gap. That needs a second mesh, which takes longer to make than the first. It returns m.
func (m *Mesh) KeepClear() *Mesh {
	m.keepsClear = true
	return m
}

// clearance returns how far routes keep from solids where there is room.
func (m *Mesh) clearance() float64 { return min(m.walkerSize()/4, maxClearance) }

// withClearance returns the part of the mesh that keeps the clearance. Two obstacles with less room between them
// share it, all but a line down the middle, so every way stays open. Only routes need it, so it is made when one asks.
func (m *Mesh) withClearance() *Mesh {
	if m.roomy != nil {
		return m.roomy
	}
	tight := make([]piece, len(m.obstacles))
	grown, reach := make([][]vec, len(tight)), make([]box, len(tight))
	for i, outline := range outlines(m.obstacles) {
		tight[i] = newPiece(outline, 0)
		grown[i] = hull(tight[i].outline(nil, m.clearance()))
		reach[i] = boxAround(grown[i]...).grown(slack)
	}
	eachMeeting(reach, func(i, j int) {
		a, b := tight[i].core, tight[j].core
		if gap, across := widestGap(a, b); gap > 0 {
			share, back := max(gap/2-slack, 0), scale(across, -1)
			grown[i] = cutOff(grown[i], add(a[a.furthest(across)], scale(across, share)), across)
			grown[j] = cutOff(grown[j], add(b[b.furthest(back)], scale(back, share)), back)
		}
	})
	m.roomy = &Mesh{}
	m.roomy.build(grown)
	return m.roomy
}

// widestGap returns the width of the widest strip between two polygons that runs along a side of either, and the
// direction across it from a to b. The width is not positive if they meet. Unlike that of separation, the direction
// stays exact in the narrowest gap.
func widestGap(a, b polygon) (widest float64, across vec) {
	widest = math.Inf(-1)
	consider := func(from, to vec) {
		along := direction(from, to)
		square := vec{X: along.Y, Y: -along.X}
		if gap := dot(subtract(b[b.furthest(scale(square, -1))], a[a.furthest(square)]), square); gap > widest {
			widest, across = gap, square
		}
	}
	for i := range a {
		consider(a.side(i))
	}
	for i := range b {
		from, to := b.side(i)
		consider(to, from)
	}
	return widest, across
}

// cutOff returns a polygon without the part that lies beyond a point in a direction.
func cutOff(p polygon, point, beyond vec) polygon {
	return p.appendInside(nil, point, vec{X: -beyond.Y, Y: beyond.X})
}

// clearPath is shortestPath for a route, which keeps the clearance except to leave its start and to reach its goal.
// What is left of the result is also the result from any point on it, so a route need not be saved. With an end deep in a
// crevice, the path touches the solids, and one that is planned later may differ a little.
func (m *Mesh) clearPath(path []vec, start vec, startCell int32) ([]vec, bool) {
	m.approaches = m.approaches[:0]
	for _, g := range m.search.goals {
		from, cell := m.withClearance().nearest(g.at, NoArea)
		m.approaches = append(m.approaches, approach{goal{cell, from}, g})
	}
	if at := m.approachAt(start); at != none {
		m.approaches = append(m.approaches[:0], m.approaches[at])
	} else if longer, found := m.throughClearance(path, start); found {
		return longer, true
	}
	m.search.goals = m.search.goals[:0]
	for _, a := range m.approaches {
		m.search.goals = append(m.search.goals, a.to)
	}
	return m.shortestPath(path, start, startCell)
}

// approachAt returns the index of the approach that a walker has begun, or none.
func (m *Mesh) approachAt(p vec) int {
	best, least := none, math.Inf(1)
	for i, a := range m.approaches {
		off := distance(p, closestOnSegment(p, a.from.at, a.to.at))
		if off < least && distance(p, a.to.at) < distance(a.from.at, a.to.at) {
			best, least = i, off
		}
	}
	return best
}

// throughClearance appends the way out to the clearance, the way within it, and one of the approaches. It fails if an
// end lies so deep in a crevice that the nearest point with the clearance is behind a wall.
func (m *Mesh) throughClearance(path []vec, start vec) ([]vec, bool) {
	roomy := m.withClearance()
	s := &roomy.search
	s.goals, s.centre = s.goals[:0], m.search.centre
	for _, a := range m.approaches {
		s.offerGoal(a.from)
	}
	entry, entryCell := roomy.nearest(start, NoArea)
	if !m.isShortWay(start, entry) {
		return path, false
	}
	path, found := roomy.shortestPath(appendNew(path, start, entry), entry, entryCell)
	if !found {
		return path, false
	}
	exit := path[len(path)-1]
	end := m.approaches[slices.IndexFunc(m.approaches, func(a approach) bool { return a.from.at == exit })].to.at
	return appendNew(path, exit, end), m.isShortWay(exit, end)
}

// isShortWay reports whether nothing stands between two points that are near each other.
func (m *Mesh) isShortWay(from, to vec) bool {
	if from == to {
		return true
	}
	s, centre := &m.search, m.search.centre
	start, startCell := m.nearest(from, NoArea)
	end, endCell := m.nearest(to, NoArea)
	s.goals, s.centre = append(s.goals[:0], goal{endCell, end}), end
	way, found := m.shortestPath(m.shortWay[:0], start, startCell)
	m.shortWay, s.centre = way, centre
	return found && !slices.ContainsFunc(way, func(bend vec) bool { return distance(bend, closestOnSegment(bend, from, to)) > slack })
}
