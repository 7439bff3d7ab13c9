package sequence

import (
	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// subSequence is a key that plays another sequence, its child.
//
// While it plays, the parent's root thread has a child thread, the link, which stands at the key. The root thread of
// the child's run is below the link. The child has no playhead of its own: its time follows from its parent's.
type subSequence struct {
	child   *sequence
	start   int64   // in the parent's time
	end     float64 // likewise; not rounded, since the speed need not divide the length
	offset  int64   // the child's time at the start
	speed   float64
	starter *tree.Starter // makes the child's run, with its roles and inputs

	step  *core.Step // where the link stands
	links core.Topic // lists the links
}

// unrolled returns how far the child has come at a time of its parent, counting on through its loops.
func (sub *subSequence) unrolled(parentTime float64) float64 {
	return float64(sub.offset) + float64((min(parentTime, sub.end)-float64(sub.start))*sub.speed)
}

// position is where one run is in its own time, be it a top sequence or a sub-sequence.
type position struct {
	root   *core.Thread
	ticket uint64 // the root's, which changes if the run ends
	seq    *sequence
	time   int64
	rate   float64 // how far its time moves when that of the top sequence moves by 1
	pass   int64   // how often a sub-sequence has looped
}

// roundingError is how far rounding can take a sub-sequence from the whole tick on which one of its keys lies.
const roundingError = 64

// childPosition returns the child's position, without its thread, given its parent's.
//
// Where two passes of a loop meet, the child is both at the end of one and at the start of the next. Side picks the
// pass that lies just after (1) or just before (-1) in the top sequence's time.
func (sub *subSequence) childPosition(parent position, side int64) position {
	time := round(sub.unrolled(float64(parent.time)))
	if tick := (time + roundingError) / core.SubTicks * core.SubTicks; time-tick <= roundingError {
		time = tick
	}
	at := position{seq: sub.child, time: max(time, 0), rate: float64(parent.rate * sub.speed)}
	length := sub.child.length
	if sub.child.loop == cinematics.LoopNone {
		at.time = min(at.time, length)
		return at
	}
	at.pass, at.time = at.time/length, at.time%length
	wantsEarlierPass := float64(side)*parent.rate < 0 || parent.time >= round(sub.end)
	if at.time == 0 && at.pass > 0 && wantsEarlierPass {
		at.pass, at.time = at.pass-1, length
	}
	if sub.child.loop == cinematics.LoopPingPong && at.pass%2 == 1 {
		at.time, at.rate = length-at.time, -at.rate
	}
	return at
}

// appendPositions appends a position, and those of all the sub-sequences that play below it, each after its parent.
func (s *Sequencer) appendPositions(list []position, at position, side int64) []position {
	list = append(list, at)
	for link := range s.engine.Children(at.root) {
		sub := s.subSequences[link.Step]
		if sub == nil {
			continue // a hold key
		}
		if root := sub.rootBelow(s.engine, link); root != nil {
			child := sub.childPosition(at, side)
			child.root, child.ticket = root, root.Ticket
			list = s.appendPositions(list, child, side)
		}
	}
	return list
}

// positionOf returns the position of one run, given that of its top sequence.
func (s *Sequencer) positionOf(root *core.Thread, top position, side int64) position {
	if root == top.root {
		return top
	}
	link := s.engine.Threads.At(root.Parent)
	parent := s.positionOf(s.engine.Threads.At(link.Parent), top, side)
	at := s.subSequences[link.Step].childPosition(parent, side)
	at.root, at.ticket = root, root.Ticket
	return at
}

// rootAt returns the root thread of the run at the end of a path, or nil if that sub-sequence does not play.
func (p *playback) rootAt(path *subPath) *core.Thread {
	if path == nil {
		return p.root
	}
	if parent := p.rootAt(path.parent); parent != nil {
		return path.sub.findRoot(p.s.engine, parent)
	}
	return nil
}

// findRoot returns the root of the child's run below a run of the parent, or nil if the child does not play there.
func (sub *subSequence) findRoot(e *core.Engine, parent *core.Thread) *core.Thread {
	// The link is on two lists. Either may be long: a key can play in many runs, and a run can have many sub-sequences.
	// Both at once is rare, so this tries the start of one before it searches the other.
	const few = 8
	tried := 0
	for link := range e.Listeners(sub.links) {
		if link.Parent == parent.ID {
			return sub.rootBelow(e, link)
		}
		tried++
		if tried == few {
			break
		}
	}
	if tried < few {
		return nil
	}
	for link := range e.Children(parent) {
		if link.Step == sub.step.Index {
			return sub.rootBelow(e, link)
		}
	}
	return nil
}

// rootBelow returns the root of the child's run below a link, or nil if that has been stopped.
func (sub *subSequence) rootBelow(e *core.Engine, link *core.Thread) *core.Thread {
	if root := e.Threads.At(link.Child); root.ID != 0 && root.Step == sub.child.nested.Index {
		return root
	}
	return nil
}

// startSub starts the sub-sequence of a moment, if its parent plays.
func (p *playback) startSub(m *moment) {
	s, e := p.s, p.s.engine
	if parent := p.rootAt(m.path.parent); parent != nil {
		e.Resume(parent, m.key.sub.makeRun)
	}
	if !p.alive() {
		return
	}
	if root := p.rootAt(m.path); root != nil {
		e.Resume(root, func(e *core.Engine, root *core.Thread) flow.Status {
			// It starts even if an actor is missing: the story must not depend on one that was removed midway.
			m.key.sub.child.bindRoles(e, root)
			s.setUp(root, m.localTime)
			return flow.Waiting
		})
	}
}

// makeRun makes the link and the child's run below the parent's root, which is the current thread.
func (sub *subSequence) makeRun(e *core.Engine, parent *core.Thread) flow.Status {
	link := e.NewThread(parent.Run, parent, sub.step.Block)
	standAt(e, link, sub.step)
	sub.list(e, link)
	if root := sub.starter.Prepare(e, e.Entity(e.RunOf(parent).Self), link); root != nil {
		standAt(e, root, sub.child.nested)
	} else {
		e.ReportFault(parent, sub.step.Place)
		e.Cancel(link)
	}
	return flow.Waiting
}

func (sub *subSequence) list(e *core.Engine, link *core.Thread) { e.ListenAt(link, sub.links, 0) }

// standAt puts a new thread at a step without beginning it. Beginning it could be put off to the next tick by the
// limit on steps, and a sub-sequence must be there at once.
func standAt(e *core.Engine, t *core.Thread, step *core.Step) {
	t.Flags &^= core.FlagIdle
	e.MoveTo(t, step)
	e.Note(core.NoteStep, t, step.Place, nil)
}
