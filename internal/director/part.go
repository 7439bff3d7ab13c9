package director

import (
	"math"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// part is a sub-sequence, as one key of its parent plays it.
type part struct {
	child   *sequence
	step    *core.Step // where the thread between the two runs stands
	links   core.Topic // the roster of the threads there
	at      int64
	end     float64 // in the parent's time
	offset  int64
	speed   float64
	starter *tree.Starter
}

// unrolled returns how far the child has come at a time of its parent, counting on through its loops.
func (p *part) unrolled(parent float64) float64 {
	return float64(p.offset) + float64((min(parent, p.end)-float64(p.at))*p.speed)
}

// spot is where one run of a tree of sequences is.
type spot struct {
	thread *core.Thread
	ticket uint64 // the thread's
	seq    *sequence
	time   int64
	rate   float64 // how its time moves with that of the top sequence
	pass   int64   // of a sub-sequence that loops
}

// snap is how far rounding can take a sub-sequence from the tick on which one of its keys lies.
const snap = 64

// locate returns the child's spot. Where two passes of a loop meet, lean picks the one that is just after (1)
// or just before (-1) in the top sequence's time.
func (p *part) locate(parent spot, lean float64) spot {
	time := round(p.unrolled(float64(parent.time)))
	if tick := (time + snap) / core.SubTicks * core.SubTicks; time-tick <= snap {
		time = tick
	}
	s := spot{seq: p.child, time: max(time, 0), rate: float64(parent.rate * p.speed)}
	length := p.child.length
	if p.child.loop == cinematics.LoopNone {
		s.time = min(s.time, length)
		return s
	}
	s.pass, s.time = s.time/length, s.time%length
	if s.time == 0 && s.pass > 0 && (lean*parent.rate < 0 || parent.time >= round(p.end)) {
		s.pass, s.time = s.pass-1, length
	}
	if p.child.loop == cinematics.LoopPingPong && s.pass%2 == 1 {
		s.time, s.rate = length-s.time, -s.rate
	}
	return s
}

func round(x float64) int64 { return int64(math.Round(x)) }

// below returns the root of the part's run under its parent's, or nil if it does not play.
func (p *part) below(e *core.Engine, parent *core.Thread) *core.Thread {
	// Seldom does a key play in many runs at once while those have many parts, so one of the two lists is short.
	const few = 8
	others := 0
	for link := range e.Listeners(p.links) {
		if link.Parent == parent.ID {
			return p.under(e, link)
		} else if others++; others == few {
			break
		}
	}
	if others < few {
		return nil
	}
	for link := range e.Children(parent) {
		if link.Step == p.step.Index {
			return p.under(e, link)
		}
	}
	return nil
}

func (p *part) under(e *core.Engine, link *core.Thread) *core.Thread {
	if t := e.Threads.At(link.Child); t.ID != 0 && t.Step == p.child.nested.Index {
		return t
	}
	return nil
}

// spread appends a spot and those of all the sub-sequences that play below it, each after its parent.
func (d *Director) spread(spots []spot, s spot, lean float64) []spot {
	spots = append(spots, s)
	for link := range d.e.Children(s.thread) {
		if p := d.parts[link.Step]; p != nil {
			child := p.locate(s, lean)
			if child.thread = p.under(d.e, link); child.thread != nil {
				child.ticket = child.thread.Ticket
				spots = d.spread(spots, child, lean)
			}
		}
	}
	return spots
}

// spotOf returns the spot of one run of a tree of sequences, given that of the top.
func (d *Director) spotOf(root *core.Thread, top spot, lean float64) spot {
	if root == top.thread {
		return top
	}
	link := d.e.Threads.At(root.Parent)
	s := d.parts[link.Step].locate(d.spotOf(d.e.Threads.At(link.Parent), top, lean), lean)
	s.thread, s.ticket = root, root.Ticket
	return s
}

// linkPart makes the run of the moment's sub-sequence, below the executing thread.
func (d *Director) linkPart(e *core.Engine, parent *core.Thread) flow.Status {
	p := d.moment.cue.part
	link := e.NewThread(parent.Run, parent, p.step.Block)
	park(e, link, p.step)
	p.listen(e, link)
	if root := p.starter.Prepare(e, e.Entity(e.RunOf(parent).Self), link); root != nil {
		park(e, root, p.child.nested)
	} else {
		e.ReportFault(parent, p.step.Place)
		e.Cancel(link)
	}
	return flow.Waiting
}

func (p *part) listen(e *core.Engine, link *core.Thread) { e.ListenAt(link, p.links, 0) }

// park puts a new thread at a step without beginning it, so that no slice can come between a parent and its part.
func park(e *core.Engine, t *core.Thread, s *core.Step) {
	t.Flags &^= core.FlagIdle
	e.MoveTo(t, s)
	e.Note(core.NoteStep, t, s.Place, nil)
}
