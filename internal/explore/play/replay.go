package play

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/sequence"
)

// Leg is one move of a route, with what a search has seen come of it.
type Leg struct {
	Move  Move
	Ticks int
	// Shape is the key of the state after it, without the exact times and positions in which a replay differs.
	Shape Key
	// Left is the time from then to the next deadline, in sub-ticks.
	Left int64
}

// Leg describes the move that Expand has just made.
func (g *Game) Leg() Leg {
	leg := Leg{Move: g.outcome.Move, Ticks: g.outcome.Ticks, Shape: g.keyer.compute(&g.after, true)}
	if len(g.keyer.deadlines) > 0 {
		leg.Left = g.keyer.deadlines[0].left
	}
	return leg
}

// Replay is what has come of playing a route in ordinary ticks.
type Replay struct {
	// Finished is set if every move could be made, and Arrived if the stage is then in the state that the search was in.
	Finished, Arrived bool
	Marks             Marks
	Faults            []flow.Diagnostic
	// Route tells the moves in the player's terms, and Steps is the same as a scenario, with a line of YAML for each step.
	Route, Steps []string
	// Changes tell what the last move has done.
	Changes []string
}

// slackTicks is how much longer than in the search something may take, as a body's walk does.
const slackTicks = 12

// Replay plays a route from the start. It stops early, after the tick in which until first returns true.
func (g *Game) Replay(route []Leg, until func(Marks, []flow.Diagnostic) bool) (result Replay) {
	g.script = &transcript{game: g}
	g.script.isDone = func() bool {
		return until(result.Marks|g.outcome.Marks, slices.Concat(result.Faults, g.outcome.Faults))
	}
	collect := func() {
		result.Marks, result.Faults = result.Marks|g.outcome.Marks, append(result.Faults, g.outcome.Faults...)
		g.outcome = Outcome{}
	}
	var beforeLast map[string]string
	result.Finished = true
	for i := 0; i < len(route) && result.Finished && !g.script.isDone(); i++ {
		if i == len(route)-1 {
			beforeLast = g.facts()
		}
		if kind := route[i].Move.Kind; kind == Wait || kind == WaitShort {
			g.replayWait(route, i)
		} else {
			result.Finished = g.replayMove(route[i])
		}
		collect()
		g.clearBackground()
		collect()
	}
	result.Arrived = result.Finished && g.shape() == route[len(route)-1].Shape
	result.Changes = changes(beforeLast, g.facts())
	if g.playerMoved && g.before.player != nil {
		result.Changes = append(result.Changes, "a script has moved the player to "+roughly(g.before.at))
	}
	result.Route, result.Steps = g.script.finish()
	return result
}

func (g *Game) shape() Key {
	g.survey(&g.before)
	return g.keyer.compute(&g.before, true)
}

// replayMove makes the move of this stage that answers to a leg's, and reports whether there is one.
func (g *Game) replayMove(leg Leg) bool {
	wanted := leg.Move
	if wanted.Kind != Start && wanted.Kind != Idle {
		g.shape()
		s := &g.before
		moves := g.listMoves(s)
		at := slices.IndexFunc(moves, func(m Move) bool {
			crosses := (m.Kind == Enter || m.Kind == Leave) && !m.Remote
			return m.Kind == wanted.Kind && m.index == wanted.index && (m.subject == wanted.subject || m.Kind == Answer) &&
				(!crosses || s.layout.regionNear(m.to) == s.layout.regionNear(wanted.to))
		})
		if at < 0 {
			return false
		}
		wanted.entity, wanted.thread = moves[at].entity, moves[at].thread
		// What patrols is somewhere else by now.
		if !wanted.chosen && wanted.stands && (wanted.Kind == Use || wanted.Kind == Touch) {
			wanted.from, wanted.to = moves[at].from, moves[at].to
		}
	}
	g.script.tell(wanted)
	g.Perform(wanted)
	return true
}

// replayWait makes the wait of a route. Moves take a tick or two here, so it goes by this stage's own deadlines.
func (g *Game) replayWait(route []Leg, i int) {
	leg, before, now := route[i], route[i-1].Shape, g.shape()
	isWait := func(l Leg) bool { return l.Move.Kind == Wait || l.Move.Kind == WaitShort }
	g.begin(leg.Move)
	for _, later := range route[i:] {
		if !isWait(later) || later.Shape != before && later.Shape != now {
			break
		}
		if later.Shape != before {
			return // what was waited for has already happened
		}
	}
	if len(g.keyer.deadlines) == 0 {
		return
	}
	ticks := (g.keyer.deadlines[0].left + core.SubTicks - 1) / core.SubTicks
	if leg.Move.Kind == WaitShort {
		// The moves that follow must be over before the deadline.
		ticks -= max(inTicks(leg.Left), 1)
		for _, later := range route[i+1:] {
			if later.Move.Kind == Wait {
				break
			}
			if !isWait(later) {
				ticks -= int64(later.Ticks)
			}
		}
	}
	if leg.Move.stands {
		g.goTo(leg.Move.from)
	}
	g.script.tellWait(leg.Move)
	for ; ticks > 0 && !g.script.isDone(); ticks-- {
		g.waitOneTick()
	}
	if leg.Move.Kind == WaitShort {
		return
	}
	g.settle()
	for slack := slackTicks; slack > 0 && leg.Shape != before && g.shape() == before; slack-- {
		g.waitOneTick()
		g.settle()
	}
}

func (g *Game) waitOneTick() {
	g.tick(core.SubTicks)
	g.script.waited++
}

// clearBackground gets past the lines and cutscenes of scripts that do not count, which time has brought up.
func (g *Game) clearBackground() {
	const patience = 100
	for range patience {
		if g.shape(); len(g.keyer.lockers) > 0 || g.e.Locks == 0 || g.script.isDone() {
			return
		}
		switch {
		case g.parts.Linked.Dialogue.LineID(g.e) != 0:
			g.input(Move{Kind: Answer})
		case sequence.Of(g.e).CanSkip(0):
			g.input(Move{Kind: Skip})
		}
		g.tick(0)
		g.settle()
	}
}
