package sequence

import (
	"slices"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// queue is a cache of the runs that wait to start. They start by priority, and then in the order asked for.
type queue struct {
	arrivals []core.QueuedThread // have yet to be looked at, or are ambient and held by a freeze
	round    []core.QueuedThread // the arrivals that are being looked at
	// cutscenes have been looked at, and wait for the one that plays. They cost nothing until it ends.
	cutscenes core.ThreadQueue
}

func (s *Sequencer) rebuildQueue() {
	s.queue.arrivals = s.queue.arrivals[:0]
	s.queue.cutscenes.Clear()
	s.engine.VisitListeners(s.requested, s.enqueue)
}

func (s *Sequencer) enqueue(root *core.Thread) {
	p := s.playbackOf(root)
	s.queue.arrivals = append(s.queue.arrivals, core.QueuedThread{
		Thread: root, Ticket: root.Ticket, Priority: p.priority(), Order: uint64(s.engine.RunOf(root).ID),
	})
}

// maxRounds bounds a chain of sequences that each ask for the next as they start. The rest wait for the next tick.
const maxRounds = 64

// startRequested starts all that can start in this tick.
func (s *Sequencer) startRequested() {
	e, q := s.engine, &s.queue
	e.NewCause()
	for round := 0; round < maxRounds && e.First(s.requested) != nil; round++ {
		q.round, q.arrivals = slices.DeleteFunc(q.arrivals, core.QueuedThread.Stale), q.round[:0]
		slices.SortFunc(q.round, core.CompareQueued)
		runsBefore := e.RunSerial
		cutsceneEnded := s.startRound(round == 0)
		if !cutsceneEnded && e.RunSerial == runsBefore {
			return
		}
	}
	q.arrivals = slices.DeleteFunc(q.arrivals, core.QueuedThread.Stale)
}

// startRound gives each request its turn. If the cutscene that plays ends meanwhile, it stops early and says so, since
// the next turn is then that of the best request of all.
func (s *Sequencer) startRound(firstRound bool) (cutsceneEnded bool) {
	e, q := s.engine, &s.queue
	arrivals := q.round
	for {
		busy := e.First(s.playingCutscene) != nil
		next, waiting := q.cutscenes.First()
		switch {
		case waiting && !busy && (len(arrivals) == 0 || core.CompareQueued(next, arrivals[0]) < 0):
			q.cutscenes.Pop()
		case len(arrivals) > 0:
			next, arrivals = arrivals[0], arrivals[1:]
		default:
			return false
		}
		s.giveTurn(next)
		if firstRound {
			// What later rounds start stems from these, so the event limit counts it towards them.
			e.NewCause()
		}
		if busy && e.First(s.playingCutscene) == nil {
			q.arrivals = append(q.arrivals, arrivals...)
			return true
		}
	}
}

// giveTurn starts a request or drops it, or else puts it back in the queue.
func (s *Sequencer) giveTurn(request core.QueuedThread) {
	if request.Stale() {
		return
	}
	p := s.playbackOf(request.Thread)
	playing, busy := s.cutscene()
	switch {
	case !p.alive() || p.seq.ambient && s.engine.Frozen(p.root):
	case busy && !p.seq.ambient:
		p.applyBusyPolicy(&playing)
	default:
		p.tryStart()
	}
	switch {
	case request.Stale():
	case p.seq.ambient:
		s.queue.arrivals = append(s.queue.arrivals, request)
	default:
		s.queue.cutscenes.Add(request)
	}
}

// applyBusyPolicy does, once, what a request's trigger asks for when another cutscene plays.
func (p *playback) applyBusyPolicy(playing *playback) {
	trigger := p.trigger()
	if trigger == nil || p.is(flagBusyJudged) {
		return
	}
	p.setFlag(flagBusyJudged, true)
	switch trigger.Spec().Busy {
	case cinematics.BusyDrop:
		p.drop(playing.seq.script.Name + " plays, and the trigger does not queue")
	case cinematics.BusyInterrupt:
		if p.priority() > playing.priority() && playing.canSkip() && p.dropIfUnplayable() && playing.alive() {
			playing.setFlag(flagSkipping, true)
			p.s.invalidate(playing)
			p.s.skips.add(playing)
		}
	}
}

// dropIfUnplayable checks a request's trigger again and binds its roles. It drops the request if either fails, and
// reports whether the request is still there.
func (p *playback) dropIfUnplayable() (playable bool) {
	e, whyNot := p.s.engine, ""
	if trigger := p.trigger(); trigger != nil {
		whyNot = trigger.Recheck(e, p.origin())
	}
	if whyNot == "" && p.alive() {
		e.Resume(p.root, func(e *core.Engine, root *core.Thread) flow.Status {
			if missing := p.seq.bindRoles(e, root); missing != nil {
				whyNot = "nobody plays its role " + missing.variable.Name
			}
			return flow.Waiting
		})
	}
	if whyNot != "" && p.alive() {
		p.drop(whyNot)
	}
	return p.alive()
}

// drop makes a request fail.
func (p *playback) drop(why string) {
	e, place := p.s.engine, p.seq.script.Place
	if trigger := p.trigger(); trigger != nil {
		place = trigger.Dropped(e, p.origin(), why)
	}
	e.Reportf(flow.Info, cinematics.CodeDropped, p.root, place, "%s does not play: %s", p.seq.script.Name, why)
	e.Resume(p.root, func(e *core.Engine, root *core.Thread) flow.Status {
		if root.Parent == 0 {
			return e.FailOnPurpose(root, place, why)
		}
		return e.Fail(root, place, why)
	})
	e.Drain()
}

// tryStart starts a request whose turn has come, if it can still play, and runs its keys at time 0.
func (p *playback) tryStart() {
	s, e := p.s, p.s.engine
	run := e.RunOf(p.root)
	if p.slot(fieldTrigger).IsSet() {
		// From here on it outlasts the level that set its trigger off, which one of its keys may well unload.
		run.Level = mainLevel
	}
	if !p.dropIfUnplayable() {
		return
	}
	id := run.ID
	e.Resume(p.root, s.start)
	e.Drain()
	if e.Run(id) != nil {
		started := s.playbackOf(p.root)
		started.advance()
		e.Drain()
	}
}
