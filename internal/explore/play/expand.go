package play

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/nav"
	"github.com/stagecraft/stagecraft/stage"
)

// maxVariants is how many combinations of random draws are tried for one move.
const maxVariants = 4096

// Expand tries every move from the state that the stage is in, of which it is given a snapshot. It calls visit after
// each, with the stage in the new state, until that returns false. It returns what it has found to be missing from the
// rules, and the outcomes are only to be trusted if that is nothing.
func (g *Game) Expand(state *stage.Snapshot, visit func(*Outcome) bool) (Needs, error) {
	g.needs = Needs{}
	moves := []Move{{Kind: Start}}
	g.before = scene{obstacles: g.before.obstacles, things: g.before.things}
	if g.e.Tick > 0 {
		g.unsensed = false
		g.survey(&g.before)
		g.keyer.compute(&g.before, false)
		moves = g.listMoves(&g.before)
	}
	wasFree, fresh := g.e.Locks == 0, true
	for _, move := range moves {
		pending := append(g.pending[:0], move)
		for tried := 0; tried < len(pending); tried++ {
			if !fresh {
				if err := g.Rewind(state); err != nil {
					return g.needs, err
				}
			}
			fresh = false
			m := pending[tried]
			g.Perform(m)
			g.conclude()
			if len(pending) > maxVariants {
				g.outcome.Guess = "one move has too many random outcomes to try them all"
			} else {
				for _, chances := range g.chance.untried() {
					pending = append(pending, m)
					pending[len(pending)-1].chances = chances
				}
			}
			if !m.chosen && wasFree {
				pending = g.appendOtherSpots(pending, m)
			}
			if !visit(&g.outcome) {
				return g.needs, nil
			}
		}
		g.pending = pending
	}
	return g.needs, nil
}

// conclude fills in the outcome of the move that has just been made.
func (g *Game) conclude() {
	k, o := &g.keyer, &g.outcome
	g.survey(&g.after)
	o.Key = k.compute(&g.after, false)
	o.TimersRace = k.timersRace(o.Move.Kind == Wait)
	if len(k.lockers) > 0 {
		o.Locker = g.rootScript(k.lockers[0].Thread)
	}
	if len(k.lockers) == int(g.e.Locks) {
		return
	}
	for t := range g.e.Threads.All() {
		if t.Flags&core.FlagLocking != 0 && !g.rules.Scripts[g.rootScript(t)].Counts {
			g.needs.Scripts = append(g.needs.Scripts, g.rootScript(t))
		}
	}
}

// rootScript returns the script that a thread belongs to or, if another waits for that, the outermost.
func (g *Game) rootScript(t *core.Thread) int32 {
	for t.Parent != 0 {
		t = g.e.Threads.At(t.Parent)
	}
	return g.e.RunOf(t).Script
}

func (g *Game) needEntity(template int32) {
	if !slices.Contains(g.needs.Templates, template) {
		g.needs.Templates = append(g.needs.Templates, template)
	}
}

// appendOtherSpots adds the same move from other points, if it has divided the region in which the player stood.
func (g *Game) appendOtherSpots(pending []Move, m Move) []Move {
	before, after := &g.before, &g.after
	if before.player == nil || after.player == nil || g.playerMoved || m.Remote || after.layout == before.layout && after.closed == nil {
		return pending
	}
	m.chances = slices.Clone(g.chance.taken)
	seen := []place{after.placeAt(after.at)}
	for _, way := range g.otherWays(m) {
		end := pick(m.Kind == Enter || m.Kind == Leave, way.Inside, way.Outside)
		if at := after.placeAt(end); !slices.Contains(seen, at) && after.layout.free.AreaAt(end) != nav.NoArea {
			seen = append(seen, at)
			m.from, m.to, m.stands, m.chosen = way.Outside, way.Inside, true, true
			pending = append(pending, m)
		}
	}
	return pending
}

// otherWays returns all the ways in which a move could have been made in the state before it.
func (g *Game) otherWays(m Move) (ways []nav.Part) {
	s := &g.before
	r := s.layout.regionAt(s.at)
	at := slices.IndexFunc(s.things, func(t thing) bool { return t.id == m.entity })
	switch m.Kind {
	case Use:
		t := &s.things[at]
		return slices.DeleteFunc(slices.Clone(r.inRange(t.at, t.reach)), func(spot nav.Part) bool { return g.rivalAt(s, t, spot.Outside) != nil })
	case Touch:
		if t := &s.things[at]; g.e.Entity(t.id) != nil {
			return g.waysToTouch(r, t, t.at)
		}
	case Enter, Leave:
		to := s.layout.regionNear(m.to)
		for _, exit := range r.exits() {
			if exit.to == to {
				return exit.ways
			}
		}
	default:
		points := g.after.layout.landmarks()
		if g.after.closed != nil {
			points = append(points, g.after.closed.landmarks()...)
		}
		// A new area may reach beyond the old region, so its landmark may lie outside that.
		for area := range g.after.layout.free.Areas() {
			if p, found := g.after.layout.free.Nearest(s.at, nav.Area(area+1)); found != nav.NoArea {
				points = append(points, p)
			}
		}
		for _, exit := range r.exits() {
			for _, way := range exit.ways {
				points = append(points, way.Outside)
			}
		}
		for _, p := range slices.DeleteFunc(points, func(p flow.Vec) bool { return !r.holds(p) }) {
			ways = append(ways, nav.Part{Outside: p})
		}
	}
	return ways
}
