package play

import (
	"strconv"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/sense"
	"github.com/stagecraft/stagecraft/internal/steptext"
	"github.com/stagecraft/stagecraft/physics"
)

// Outcome is what has come of a move.
type Outcome struct {
	Move   Move
	Key    Key
	Marks  Marks
	Faults []flow.Diagnostic
	Ticks  int
	// Locker is a script that locks input afterwards, or 0 if the player is free.
	Locker int32
	// Guess, if set, says why the move may have outcomes that are not tried.
	Guess string
	// TimersRace is set if timers may go on to meet in an order that is not tried.
	TimersRace bool
}

// Needs is what a search has left out, and has found to count after all.
type Needs struct{ Scripts, Templates []int32 }

// Perform makes a move that was listed for the state at hand, and ticks until nothing is queued.
func (g *Game) Perform(m Move) {
	g.begin(m)
	back := flow.Vec{}
	if m.stands {
		back = g.host.Pose(g.player).At
		g.goTo(m.from)
	}
	switch m.Kind {
	case Start:
		g.tick(core.SubTicks)
	case Use:
		g.script.asPlayer("interact: ", "")
		g.host.Interact(g.player)
		g.tick(0)
	case Enter, Leave:
		g.step(m)
	case Touch:
		g.touch(m)
	case Wait, WaitShort:
		g.pass(m.time)
	default:
		g.input(m)
		g.tick(0)
	}
	g.settle()
	if m.Remote && !g.playerMoved && g.e.Alive(g.player) {
		g.goTo(back)
		g.tick(0)
		g.settle()
	}
}

func (g *Game) begin(m Move) {
	g.outcome, g.player, g.playerMoved = Outcome{Move: m}, g.findPlayer(), false
	g.chance.begin(m.chances)
}

// goTo puts the player at a point. Within a region, that enters and leaves no volume that counts.
func (g *Game) goTo(p flow.Vec) {
	if g.script != nil {
		g.script.asPlayer("teleport: {entity: ", ", to: "+steptext.Point(p)+"}")
	}
	g.host.Teleport(g.player, p)
}

// step has the player walk the short way across a volume's edge.
func (g *Game) step(m Move) {
	push := func(velocity flow.Vec) {
		if g.script != nil {
			g.script.asPlayer("push: {entity: ", ", velocity: "+steptext.Point(velocity)+"}")
		}
		g.host.Push(g.player, velocity)
	}
	g.tick(0)
	if g.playerMoved || !g.e.Alive(g.player) {
		return
	}
	rate := float64(g.Base.TickRate())
	push(flow.Vec{X: (m.to.X - m.from.X) * rate, Y: (m.to.Y - m.from.Y) * rate})
	g.tick(0)
	if g.e.Entity(g.player) != nil {
		push(flow.Vec{})
	}
}

// touch has the player touch a body for two ticks, so that Collision.Stay comes too, and then step back.
func (g *Game) touch(m Move) {
	hasPhysics := g.host.MakesBodies()
	if hasPhysics {
		g.goTo(m.to)
	} else {
		normal := sense.Vec(m.to).Sub(sense.Vec(m.from)).Mult(1 / distance(m.from, m.to))
		g.host.ReportContacts()
		g.host.ReportContact(physics.Contact{A: g.player, B: m.entity, Point: m.to, Normal: flow.Vec(normal)})
	}
	g.tick(0)
	if !g.playerMoved {
		g.tick(0)
	}
	if !hasPhysics {
		g.host.ReportContacts()
	} else if !g.playerMoved && g.e.Alive(g.player) {
		g.goTo(m.from)
	}
	g.tick(0)
}

// input gives the stage the input of a move that needs no walking. Each was listed for this state, so none is refused.
func (g *Game) input(m Move) {
	e := g.e
	switch m.Kind {
	case Answer:
		g.script.add("answer: " + strconv.Itoa(int(m.index)+1))
		g.Base.Answer(int(m.index))
	case Skip:
		g.script.add("skip: true")
		g.Base.Skip()
	case Press:
		name := g.rules.Inputs[m.index].Name
		g.script.add("press: " + steptext.Phrase(name))
		_, _ = g.Base.Press(name), g.Base.Release(name)
	case Send:
		event := g.rules.Events[m.subject]
		if g.script != nil {
			g.script.emit(event, e.Label(m.entity))
		}
		_ = e.Emit(e.Program.Events.Find(event.Name), m.entity, 0, event.Data, &core.Delivery{})
	case Complete:
		g.complete(e.Threads.At(m.thread))
	}
}

// complete ends a thread's call. A scenario can only complete an action's calls in order, so a replay does too.
func (g *Game) complete(t *core.Thread) {
	if g.script == nil {
		g.e.Complete(g.e.CallOf(t), flow.Done)
		return
	}
	action, call := g.e.StepOf(t).Call.Action.Name, g.e.CallOf(t)
	for g.e.Caller(call) != nil && g.Complete(action) == nil {
		g.script.add("complete: " + steptext.Phrase(action))
	}
}
