package nav

import (
	"math"
	"slices"
)

// The search is A* over cones of sight, as in the Polyanya algorithm (Cui, Harabor and Grastien, 2017). A shortest
// path bends only at the ends of portals. From each such waypoint, the search follows what can be seen through one
// portal after another. Where a portal's end cuts the view, that end becomes a waypoint for what lies in its shadow.

// waypoint is a point at which a path may bend.
type waypoint struct {
	at       vec
	length   float64 // of the path up to it
	previous int32
}

// cone is a part of a portal that can be seen from a waypoint.
type cone struct {
	estimate float64 // no path through it is shorter
	span
	from    int32 // a waypoint
	portal  int32 // none if from is a goal, and estimate the length of the path to it
	heading side
}

// goal is a point that a path may end at. Each cell has at most one.
type goal struct {
	cell int32
	at   vec
}

// search is the memory of a mesh's searches.
type search struct {
	goals  []goal // in the order of their cells
	centre vec
	spread float64 // no goal is further from centre

	waypoints []waypoint
	open      []cone // a heap, with the least estimate first

	// shortest holds the best length so far at each end of each portal, for each heading. 0 stands for none yet,
	// and reached lists the others, so that a short search need not clear them all.
	shortest []float64
	reached  []int32

	corners [4]vec
}

// shortestPath appends the bends and the end of the shortest path from a point in a cell to any of the goals.
func (m *Mesh) shortestPath(path []vec, start vec, startCell int32) ([]vec, bool) {
	s := &m.search
	s.reset(len(m.portals))
	origin := s.addWaypoint(start, none)
	if end, found := s.goalIn(startCell); found {
		s.pushGoal(end, origin)
	}
	for _, heading := range [...]side{leftSide, rightSide} {
		for index, p := range m.portalsOf(startCell, heading) {
			m.pushCone(origin, index, heading, p.span)
		}
	}
	for len(s.open) > 0 {
		c := s.pop()
		if c.portal == none {
			return s.appendPath(path, c.from), true
		}
		m.expand(c)
	}
	return path, false
}

func (s *search) reset(portals int) {
	if s.shortest == nil {
		s.shortest = make([]float64, 4*portals)
	}
	for _, index := range s.reached {
		s.shortest[index] = 0
	}
	s.waypoints, s.open, s.reached = s.waypoints[:0], s.open[:0], s.reached[:0]
	slices.SortFunc(s.goals, func(a, b goal) int { return int(a.cell - b.cell) })
	s.spread = 0
	for _, g := range s.goals {
		s.spread = max(s.spread, distance(g.at, s.centre))
	}
}

// offerGoal adds a goal, or has it replace that of its cell if it is nearer to the centre.
func (s *search) offerGoal(offered goal) {
	switch known := slices.IndexFunc(s.goals, func(g goal) bool { return g.cell == offered.cell }); {
	case known < 0:
		s.goals = append(s.goals, offered)
	case distance(offered.at, s.centre) < distance(s.goals[known].at, s.centre):
		s.goals[known] = offered
	}
}

func (s *search) goalIn(c int32) (vec, bool) {
	i, found := slices.BinarySearchFunc(s.goals, c, func(g goal, c int32) int { return int(g.cell - c) })
	if !found {
		return vec{}, false
	}
	return s.goals[i].at, true
}

func (s *search) addWaypoint(at vec, previous int32) int32 {
	w := waypoint{at: at, previous: previous}
	if previous != none {
		w.length = s.waypoints[previous].length + distance(s.waypoints[previous].at, at)
	}
	s.waypoints = append(s.waypoints, w)
	return int32(len(s.waypoints) - 1)
}

func (s *search) pushGoal(at vec, from int32) {
	end := s.addWaypoint(at, from)
	s.push(cone{estimate: s.waypoints[end].length, from: end, portal: none})
}

// pushCone queues what a waypoint sees of a portal, if anything.
func (m *Mesh) pushCone(from, portal int32, heading side, visible span) {
	s, p := &m.search, &m.portals[portal]
	visible = visible.intersect(p.span)
	if visible.low >= visible.high {
		return
	}
	// A waypoint in line with the portal sees nothing through it, unless the path first goes along to its end.
	if at := s.waypoints[from].at; at.X == p.x && (at.Y < p.low || at.Y > p.high) {
		from = s.addWaypoint(vec{X: p.x, Y: min(max(at.Y, p.low), p.high)}, from)
	}
	w, target := s.waypoints[from], s.centre
	// A goal on this side of the portal is as far as its mirror image on the other.
	if (target.X > p.x) != (heading == rightSide) {
		target.X = p.x + (p.x - target.X)
	}
	via, _ := passage(w.at, target, p.x, visible)
	remaining := max(distance(w.at, via)+distance(via, target)-s.spread, distance(w.at, vec{X: p.x, Y: min(max(w.at.Y, visible.low), visible.high)}))
	s.push(cone{w.length + remaining, visible, from, portal, heading})
}

// passage returns where the shortest way between two points passes an opening at x, and whether it bends there.
func passage(from, to vec, x float64, opening span) (via vec, bends bool) {
	y := from.Y
	if from.X != to.X {
		y += float64((to.Y - from.Y) * ((x - from.X) / (to.X - from.X)))
	}
	return vec{X: x, Y: min(max(y, opening.low), opening.high)}, y < opening.low || y > opening.high
}

// expand follows a cone across the cell behind its portal.
func (m *Mesh) expand(c cone) {
	s, entry := &m.search, &m.portals[c.portal]
	inside, from := entry.cells[c.heading], s.waypoints[c.from].at
	if end, found := s.goalIn(inside); found {
		last := c.from
		if via, bends := passage(from, end, entry.x, c.span); bends {
			last = s.addWaypoint(via, last)
		}
		s.pushGoal(end, last)
	}

	lit := span{math.Inf(-1), math.Inf(1)} // on the far side of the cell
	if from.X != entry.x {
		exitX := m.cells[inside].right
		if c.heading == leftSide {
			exitX = m.cells[inside].left
		}
		widening := (exitX - entry.x) / (entry.x - from.X)
		lit = span{c.low + float64((c.low-from.Y)*widening), c.high + float64((c.high-from.Y)*widening)}
	}
	for index := range m.portalsOf(inside, c.heading) {
		m.pushCone(c.from, index, c.heading, lit)
	}

	const touching = 100 * noise
	if c.low-entry.low < touching {
		m.bend(c, 0, entry.low, span{math.Inf(-1), lit.low}, span{math.Inf(-1), entry.low})
	}
	if entry.high-c.high < touching {
		m.bend(c, 1, entry.high, span{lit.high, math.Inf(1)}, span{entry.high, math.Inf(1)})
	}
}

// bend goes round one end of a cone's portal, at y, unless a path as short has done so. From there it looks at the
// shadow on the far side of the cell, and back through the other portals of the near side.
func (m *Mesh) bend(c cone, end int32, y float64, shadow, behind span) {
	s, entry := &m.search, &m.portals[c.portal]
	corner, from := vec{X: entry.x, Y: y}, s.waypoints[c.from]
	// Adding 1 keeps a length of 0 apart from none.
	record, length := 4*c.portal+2*end+int32(c.heading), 1+from.length+distance(from.at, corner)
	if s.shortest[record] == 0 {
		s.reached = append(s.reached, record)
	} else if s.shortest[record] <= length+noise {
		return
	}
	s.shortest[record] = length
	inside, bent := entry.cells[c.heading], s.addWaypoint(corner, c.from)
	for index := range m.portalsOf(inside, c.heading) {
		m.pushCone(bent, index, c.heading, shadow)
	}
	for index := range m.portalsOf(inside, c.heading.opposite()) {
		m.pushCone(bent, index, c.heading.opposite(), behind)
	}
}

// appendPath appends the waypoints that lead to the last one, without the start and those at which it goes straight on.
func (s *search) appendPath(path []vec, last int32) []vec {
	first := len(path)
	path = append(path, s.waypoints[last].at)
	for i := s.waypoints[last].previous; s.waypoints[i].previous != none; i = s.waypoints[i].previous {
		at, before := s.waypoints[i].at, s.waypoints[s.waypoints[i].previous].at
		if distance(at, closestOnSegment(at, before, path[len(path)-1])) > 10*noise {
			path = append(path, at)
		}
	}
	slices.Reverse(path[first:])
	return path
}

// push and pop keep the heap. Those of container/heap would allocate for each cone.
func (s *search) push(c cone) {
	s.open = append(s.open, c)
	i := len(s.open) - 1
	for ; i > 0 && s.open[(i-1)/2].estimate > c.estimate; i = (i - 1) / 2 {
		s.open[i] = s.open[(i-1)/2]
	}
	s.open[i] = c
}

func (s *search) pop() cone {
	best, last := s.open[0], s.open[len(s.open)-1]
	s.open = s.open[:len(s.open)-1]
	i := 0
	for child := 1; child < len(s.open); child = 2*i + 1 {
		if child+1 < len(s.open) && s.open[child+1].estimate < s.open[child].estimate {
			child++
		}
		if s.open[child].estimate >= last.estimate {
			break
		}
		s.open[i], i = s.open[child], child
	}
	if len(s.open) > 0 {
		s.open[i] = last
	}
	return best
}
