package play

import (
	"math"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/exact"
	"github.com/stagecraft/stagecraft/internal/explore/relevance"
	"github.com/stagecraft/stagecraft/internal/nav"
)

// scene is where things stand in one state.
type scene struct {
	player *core.Entity // nil if there is none, or if it does not matter where it is. The rest is then not set
	at     flow.Vec
	layout *layout
	// closed is the layout with all that scripts may yet switch on. It is only set while input is locked, since a player
	// who cannot move may still be caught on either side of a gate.
	closed    *layout
	obstacles []obstacle
	things    []thing
}

// thing is an entity that the player may use or touch.
type thing struct {
	id       flow.EntityID
	template int32
	at       flow.Vec
	reach    float64 // its range as an interactable, or 0
	body     float64 // if it is a body that moves: how near the player can come without touching it
	enabled  bool
}

// place tells apart the points at which the player could be in a state.
type place struct{ open, closed regionID }

func (s *scene) placeAt(p flow.Vec) (at place) {
	at.open = s.layout.regionNear(p)
	if s.closed != nil {
		at.closed = s.closed.regionNear(p)
	}
	return at
}

// survey finds the layout of the state at hand.
func (g *Game) survey(s *scene) {
	e := g.e
	*s = scene{obstacles: s.obstacles[:0], things: s.things[:0]}
	g.player = g.findPlayer()
	if g.player == 0 || !g.rules.Geometry {
		return
	}
	s.player, s.at = e.Entity(g.player), g.host.Pose(g.player).At
	var dormant []obstacle
	for entity := range e.Entities.All() {
		if entity.ID == 0 || entity == s.player {
			continue
		}
		list, rule, spec := &s.obstacles, &g.rules.Templates[entity.Template], &e.TemplateOf(entity).Spec
		if entity.Flags&core.EntityDisabled != 0 {
			if !rule.MayAppear || e.Locks == 0 {
				continue
			}
			list = &dormant
		}
		if g.isSolid(entity, spec) {
			*list = append(*list, g.obstacleOf(entity, false, false))
		}
		if rule.Volume && g.admits(spec.Volume, s.player) {
			given, holds := g.reachable(entity)
			*list = append(*list, g.obstacleOf(entity, true, given && !holds))
		}
	}
	s.layout = g.layoutOf(s.obstacles, s.player)
	if dormant != nil {
		s.closed = g.layoutOf(append(dormant, s.obstacles...), s.player)
	}
}

func (g *Game) isSolid(entity *core.Entity, spec *flow.Entity) bool {
	if spec.Body != nil || g.Step == nil {
		return spec.Body != nil && spec.Body.Kind == flow.Static
	}
	body := g.host.Body(entity.ID)
	return body != nil && body.Kind() == flow.Static
}

func (g *Game) admits(v *flow.Volume, player *core.Entity) bool {
	if v.Tag == "" {
		return true
	}
	tag, known := g.e.Program.Tags.Index(v.Tag)
	return known && g.e.HasTag(player, tag)
}

// reachable reports whether an entity has a `reachable`, and whether that holds.
func (g *Game) reachable(entity *core.Entity) (given, holds bool) {
	template := g.e.TemplateOf(entity)
	if template.Spec.Reachable == "" {
		return false, false
	}
	return true, g.parts.Linked.Reachable[template].Condition.Watch(g.e, g.e.NoThread())
}

// listThings adds the interactables and the bodies to a scene, oldest first.
func (g *Game) listThings(s *scene) {
	ownReach := 0.0
	if shape := g.e.TemplateOf(s.player).Spec.Shape; shape != nil {
		ownReach = relevance.Reach(*shape)
	}
	for _, entity := range g.e.OldestFirst() {
		spec := &g.e.TemplateOf(entity).Spec
		moves := spec.Body != nil && spec.Body.Kind != flow.Static && spec.Shape != nil
		if entity == s.player || spec.Interactable == nil && !moves && !g.rules.Templates[entity.Template].Touchable {
			continue
		}
		t := thing{id: entity.ID, template: entity.Template, at: g.host.Pose(entity.ID).At, enabled: entity.Flags&core.EntityDisabled == 0}
		if spec.Interactable != nil {
			t.reach = g.host.Range(entity.ID)
		}
		if moves {
			t.body = ownReach + relevance.Reach(*spec.Shape) + 2
		}
		s.things = append(s.things, t)
	}
}

// spotKey names the points around one thing at one position.
type spotKey struct {
	at       flow.Vec
	reach    float64
	template int32 // of a body, or 0 for an interactable
	rotation float64
}

// maxSpots is how many lists of points a region keeps, for things that move about.
const maxSpots = 1024

func (r *region) remember(key spotKey, find func() []nav.Part) []nav.Part {
	spots, known := r.spots[key]
	if !known {
		if len(r.spots) == maxSpots {
			clear(r.spots)
		}
		spots = find()
		r.spots[key] = spots
	}
	return spots
}

// inRange returns points of the region that are within reach of a position, as the Outside of each part.
func (r *region) inRange(at flow.Vec, reach float64) []nav.Part {
	return r.remember(spotKey{at: at, reach: reach}, func() (spots []nav.Part) {
		nearest, _ := r.mesh.Nearest(at, r.area)
		if distance(nearest, at) > reach {
			return nil
		}
		try := func(p flow.Vec) {
			if distance(p, at) <= reach && r.holds(p) {
				spots = append(spots, nav.Part{Outside: p})
			}
		}
		// Whole numbers come first, since they read better in a scenario.
		around := pointsAround(at, reach)
		for _, p := range around {
			try(flow.Vec{X: math.Round(p.X), Y: math.Round(p.Y)})
		}
		// A range may only just reach into the region, over a wall or into a volume.
		for _, p := range around {
			if onEdge, _ := r.mesh.Nearest(p, r.area); onEdge != p || reach < 4 {
				try(onEdge)
			}
		}
		for _, exit := range r.exits() {
			for _, way := range exit.ways {
				try(way.Outside)
			}
		}
		return spots
	})
}

// pointsAround returns a point and rings around it, from the middle outwards.
func pointsAround(centre flow.Vec, reach float64) []flow.Vec {
	const perRing = 12
	points := []flow.Vec{centre}
	for _, share := range []float64{0.25, 0.5, 0.75, 0.96} {
		for i := range perRing {
			angle, radius := float64(i)*(2*math.Pi/perRing), share*reach
			points = append(points, flow.Vec{X: centre.X + float64(radius*exact.Cos(angle)), Y: centre.Y + float64(radius*exact.Sin(angle))})
		}
	}
	return points
}

func distance(a, b flow.Vec) float64 { return exact.Length(a.X-b.X, a.Y-b.Y) }

func isWithin(a, b flow.Vec, reach float64) bool {
	dx, dy := a.X-b.X, a.Y-b.Y
	return float64(dx*dx)+float64(dy*dy) <= reach*reach
}

// rivalAt returns an interactable that is nearer than a thing at a point. One that does not count is a rival even while
// it is switched off, since the search does not know when it is.
func (g *Game) rivalAt(s *scene, wanted *thing, p flow.Vec) *thing {
	own := distance(p, wanted.at)
	for i := range s.things {
		other := &s.things[i]
		if other == wanted || other.reach == 0 || !isWithin(p, other.at, min(other.reach, own+1e-9)) {
			continue
		}
		if (other.enabled || !g.rules.Templates[other.template].Counts) && (distance(p, other.at) < own || other.id < wanted.id) {
			return other
		}
	}
	return nil
}

// touchesBody reports whether the player at a point may be touching a body that moves.
func (s *scene) touchesBody(p flow.Vec) bool {
	return slices.ContainsFunc(s.things, func(t thing) bool { return t.body > 0 && t.enabled && isWithin(p, t.at, t.body) })
}

// spotToUse returns the point from which the player uses a thing, if some spot will do.
func (g *Game) spotToUse(s *scene, t *thing, spots []nav.Part) (best flow.Vec, found bool) {
	for _, spot := range spots {
		if g.rivalAt(s, t, spot.Outside) != nil {
			continue
		}
		if !s.touchesBody(spot.Outside) {
			return spot.Outside, true
		}
		if !found {
			best, found = spot.Outside, true
		}
	}
	if !found {
		for _, spot := range spots {
			if rival := g.rivalAt(s, t, spot.Outside); !g.rules.Templates[rival.template].Counts {
				g.needEntity(rival.template)
			}
		}
	}
	return best, found
}

// waysToTouch returns the ways from the region into a body.
func (g *Game) waysToTouch(r *region, t *thing, at flow.Vec) []nav.Part {
	solid := g.solidOf(t.id, false)
	solid.At = at
	return r.remember(spotKey{at: at, template: t.template, rotation: solid.Rotation}, func() []nav.Part {
		ways := slices.DeleteFunc(r.mesh.Edge(solid), func(way nav.Part) bool { return !r.holds(way.Outside) })
		for i := 0; i < len(ways) && t.body > 0; i++ {
			// A body that moves is met well inside its edge, and left well behind.
			way := &ways[i]
			if away := between(at, way.Outside, 3); r.holds(away) {
				way.Outside = away
			}
			if deeper := between(at, way.Inside, 0.8); r.holds(deeper) {
				way.Inside = deeper
			}
		}
		return ways
	})
}

func between(from, to flow.Vec, share float64) flow.Vec {
	return flow.Vec{X: from.X + float64((to.X-from.X)*share), Y: from.Y + float64((to.Y-from.Y)*share)}
}
