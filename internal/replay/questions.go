package replay

import (
	"io"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// ask returns the entry of the engine's next question, after making the inputs that came while it was open.
// A question that the recording does not have is answered with Done.
func (p *Player) ask(op core.Op) *entry {
	unrecorded := &entry{Status: flow.Done}
	if p.err != nil || p.Engine.Tap == nil {
		return unrecorded
	}
	if p.next == len(p.entries) {
		p.err = io.EOF // it was stopped in the middle of a tick
		return unrecorded
	}
	if p.entries[p.next].Op != op {
		p.diverge("the scripts ask %s where the recording has %s", op, p.entries[p.next].Op)
		if p.err != nil || op == opWorld || !p.passWorldQuestions() {
			return unrecorded
		}
	}
	return p.takeQuestion()
}

// passWorldQuestions passes over what only older rules asked the world, so that the game's answers still reach the
// calls that they were for. It reports whether such an answer is next.
func (p *Player) passWorldQuestions() bool {
	for p.err == nil && p.next < len(p.entries) && p.entries[p.next].Op == opWorld {
		p.takeQuestion()
	}
	return p.next < len(p.entries) && p.entries[p.next].Op == opGame
}

func (p *Player) takeQuestion() *entry {
	question := &p.entries[p.next]
	p.next++
	p.depth++
	p.playTo(p.next + min(question.Inside, len(p.entries)-p.next))
	p.depth--
	return question
}

// Input is core.Tap's.
func (p *Player) Input(core.Input) {}

// Asking is core.Tap's.
func (p *Player) Asking() (core.Answer, bool) {
	run := p.Engine.RunOf(p.Engine.Current)
	p.runs[core.Serial(run.ID)] = run.ID
	question := p.ask(opGame)
	return core.Answer{Status: question.Status, Value: p.value(question), Panic: question.Panic}, true
}

// Answered is core.Tap's.
func (p *Player) Answered(core.Answer) {}

// Create is core.World's.
func (p *Player) Create(id flow.EntityID, _ *core.Template, pose core.Pose) {
	p.ids.Add(id)
	p.poses[id] = pose
	p.ask(opWorld)
}

// Destroy is core.World's.
func (p *Player) Destroy(id flow.EntityID) {
	p.ask(opWorld)
	delete(p.poses, id)
}

// Refresh is core.World's.
func (p *Player) Refresh(flow.EntityID) { p.ask(opWorld) }

// Teleport is core.World's.
func (p *Player) Teleport(flow.EntityID, flow.Vec) { p.ask(opWorld) }

// Push is core.World's.
func (p *Player) Push(flow.EntityID, flow.Vec) { p.ask(opWorld) }

// Drive is core.World's.
func (p *Player) Drive(flow.EntityID, core.Pose, bool) { p.ask(opWorld) }

// Release is core.World's.
func (p *Player) Release(flow.EntityID) { p.ask(opWorld) }

// Pose is core.World's.
func (p *Player) Pose(id flow.EntityID) core.Pose {
	if pose := p.ask(opWorld).Pose; pose != nil {
		p.poses[id] = *pose
	}
	return p.poses[id]
}

// Walk is core.World's.
func (p *Player) Walk(flow.EntityID, flow.Vec, float64, bool) bool {
	return p.value(p.ask(opWorld)).Bool()
}
