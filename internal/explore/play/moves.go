package play

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/digest"
	"github.com/stagecraft/stagecraft/internal/nav"
	"github.com/stagecraft/stagecraft/internal/sequence"
)

// Kind tells what the player does in a move.
type Kind uint8

// The kinds of move.
const (
	Start Kind = iota // the first tick
	Use
	Enter
	Leave
	Touch
	Answer
	Skip
	Wait      // until the next deadline
	WaitShort // until some time before it
	Idle      // one tick in which only polls and Level.Update run
	Press
	Send
	Complete
)

// Passive reports whether a move is one that a player makes by just going along with the game.
func (k Kind) Passive() bool {
	return k == Answer || k == Wait || k == WaitShort || k == Idle || k == Complete
}

// Move is one thing that the player does in a state.
type Move struct {
	Kind Kind
	// Remote is set where `reachable` overrules geometry. The player goes there and comes back.
	Remote bool
	stands bool // the player first goes to from
	chosen bool // it matters which point that is

	// subject and index say what it is done to, in a way that holds on any stage: a template and which of its entities,
	// or an option, an input, an event or a call.
	subject, index int32
	entity         flow.EntityID
	thread         int32 // whose call is completed
	from, to       flow.Vec
	time           int64
	chances        []float64
}

// Name returns a number that is the same for all moves that the player would call the same.
func (m *Move) Name() uint32 {
	kind := m.Kind
	if kind == WaitShort {
		kind = Wait
	}
	return uint32(digest.Sum(kind).Int(int64(m.subject)).Int(int64(m.index)))
}

// listMoves returns the moves of the state whose key has just been computed. The list lasts until the next call.
func (g *Game) listMoves(s *scene) []Move {
	e, k := g.e, &g.keyer
	moves, free := g.moves[:0], e.Locks == 0
	if free && s.player != nil {
		g.listThings(s)
		moves = g.appendWalks(moves, s)
	}
	if line := g.parts.Linked.Dialogue.Line(e, nil); line.ID != 0 {
		for choice := range max(len(line.Choices), 1) {
			// The words tell one line from another. They are no part of the key, so a replay goes by the number alone.
			words := digest.Sum(0).Text(line.Text)
			if len(line.Choices) > 0 {
				words = words.Text(line.Choices[choice])
			}
			moves = append(moves, Move{Kind: Answer, subject: int32(words), index: int32(choice)})
		}
	}
	if !free && sequence.Of(e).CanSkip(0) {
		moves = append(moves, Move{Kind: Skip})
	}
	for i, input := range g.rules.Inputs {
		isNew := !slices.ContainsFunc(moves, func(m Move) bool { return m.Kind == Press && g.rules.Inputs[m.index].Name == input.Name })
		if isNew && (free || g.holdsLock(input.Script)) {
			moves = append(moves, Move{Kind: Press, index: int32(i)})
		}
	}
	moves = g.appendEvents(moves, free)
	for i, t := range k.callers {
		if site := e.StepOf(t).Call; site != nil {
			moves = append(moves, Move{Kind: Complete, subject: t.Step, index: int32(i), thread: t.ID})
		}
	}
	g.moves = g.appendWaits(moves)
	return g.moves
}

// holdsLock reports whether a script is in the middle of a lock_input or a cutscene, which may wait for what it hears.
func (g *Game) holdsLock(script int32) bool {
	for t := range g.e.Threads.All() {
		if t.ID == 0 || g.e.RunOf(t).Script != script {
			continue
		}
		for above := t; above.ID != 0; above = g.e.Threads.At(above.Parent) {
			if kind := g.e.StepOf(above).Place.Kind; above.Flags&core.FlagLocking != 0 && kind != "say" && kind != "ask" {
				return true
			}
		}
	}
	return false
}

func (g *Game) appendEvents(moves []Move, free bool) []Move {
	for i, event := range g.rules.Events {
		if !free && !slices.ContainsFunc(event.Scripts, g.holdsLock) {
			continue
		}
		if event.Target < 0 {
			moves = append(moves, Move{Kind: Send, subject: int32(i)})
		}
		for _, entity := range g.keyer.entities {
			if entity.Template == event.Target {
				moves = append(moves, Move{Kind: Send, subject: int32(i), index: g.ordinal(entity.ID), entity: entity.ID})
			}
		}
	}
	return moves
}

func (g *Game) appendWaits(moves []Move) []Move {
	k := &g.keyer
	canAct := slices.ContainsFunc(moves, func(m Move) bool { return m.Kind != Skip || len(k.deadlines) > 1 })
	if k.polls || g.rules.EveryTick && len(k.deadlines) == 0 || g.isBusy() {
		moves = append(moves, Move{Kind: Idle})
	}
	if len(k.deadlines) == 0 {
		return moves
	}
	next := k.deadlines[0]
	if (g.rules.TickByTick && canAct || g.rules.EveryTick) && next.left > core.SubTicks {
		return append(moves, Move{Kind: WaitShort, time: core.SubTicks})
	}
	moves = append(moves, Move{Kind: Wait, time: next.left})
	if canAct && inTicks(next.left) > 1 && !next.cooldown {
		moves = append(moves, Move{Kind: WaitShort, time: next.left - moment})
	}
	return moves
}

// ordinal returns how many older entities there are of an entity's template.
func (g *Game) ordinal(id flow.EntityID) (count int32) {
	template := g.e.Entity(id).Template
	if g.e.Program.Templates[template].Declared {
		return 0
	}
	for _, other := range g.keyer.entities {
		if other.Template == template && other.ID < id {
			count++
		}
	}
	return count
}

// appendWalks adds the moves for which the player has to get somewhere.
func (g *Game) appendWalks(moves []Move, s *scene) []Move {
	r := s.layout.regionAt(s.at)
	add := func(kind Kind, id flow.EntityID, way nav.Part, remote bool) {
		moves = append(moves, Move{
			Kind: kind, Remote: remote, stands: true, subject: g.e.Entity(id).Template, index: g.ordinal(id),
			entity: id, from: way.Outside, to: way.Inside,
		})
	}
	for i := range s.things {
		t, rule := &s.things[i], &g.rules.Templates[s.things[i].template]
		if !t.enabled || !rule.Usable && !rule.Touchable {
			continue
		}
		given, holds := g.reachable(g.e.Entity(t.id))
		if given && !holds {
			continue
		}
		if rule.Usable && t.reach > 0 {
			spot, found := g.spotToUse(s, t, r.inRange(t.at, t.reach))
			if found || holds {
				add(Use, t.id, nav.Part{Outside: pick(found, spot, t.at)}, !found)
			}
			g.checkPatrol(t, found, func(at flow.Vec) bool { return r.inRange(at, t.reach) != nil })
		}
		if rule.Touchable {
			ways := g.waysToTouch(r, t, t.at)
			if len(ways) > 0 {
				add(Touch, t.id, ways[0], false)
			} else if edge := r.mesh.Edge(g.solidOf(t.id, false)); holds && len(edge) > 0 {
				add(Touch, t.id, edge[0], true)
			}
			g.checkPatrol(t, len(ways) > 0, func(at flow.Vec) bool { return len(g.waysToTouch(r, t, at)) > 0 })
		}
	}
	for _, exit := range r.exits() {
		at := slices.IndexFunc(s.obstacles, func(o obstacle) bool { return o.sum == exit.volume })
		unblocked := max(slices.IndexFunc(exit.ways, func(way nav.Part) bool { return !s.touchesBody(way.Inside) }), 0)
		add(pick(exit.enters, Enter, Leave), s.obstacles[at].id, exit.ways[unblocked], false)
	}
	for _, o := range s.obstacles {
		if !o.isVolume || o.outOfReach || g.e.TemplateOf(g.e.Entity(o.id)).Spec.Reachable == "" {
			continue
		}
		solid := g.solidOf(o.id, true)
		_, whole := s.layout.free.Nearest(s.at, nav.NoArea)
		if _, meets := s.layout.free.Inside(whole, solid); meets {
			continue
		}
		edge := r.mesh.Edge(solid)
		if at := slices.IndexFunc(edge, func(way nav.Part) bool { return s.layout.free.AreaAt(way.Inside) != nav.NoArea }); len(edge) > 0 {
			add(Enter, o.id, edge[max(at, 0)], true)
		}
	}
	return moves
}

// checkPatrol asks for an entity's patrol to count, if the player can get at it at only some of its waypoints.
func (g *Game) checkPatrol(t *thing, inReach bool, inReachAt func(flow.Vec) bool) {
	if slices.ContainsFunc(g.rules.Templates[t.template].Waypoints, func(at flow.Vec) bool { return inReachAt(at) != inReach }) {
		g.needEntity(t.template)
	}
}

func pick[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}
