package director

import (
	"slices"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// request is a sequence that waits to start.
type request struct {
	player
	trigger  *trigger // nil unless one asked for it
	priority int
}

// queue is the cache of the requests. Only the first of those that wait for the stage is ever looked at.
type queue struct {
	arrivals, round []core.QueuedThread
	waiting         core.ThreadQueue
}

func (d *Director) requestOf(root *core.Thread) request {
	r := request{player: d.player(root)}
	if r.trigger = d.triggers.of(&r.player); r.trigger != nil {
		r.priority = r.trigger.Priority
	}
	return r
}

func (d *Director) noteRequest(root *core.Thread) {
	d.queue.arrivals = append(d.queue.arrivals, core.QueuedThread{Thread: root, Ticket: root.Ticket, Priority: d.requestOf(root).priority, Order: uint64(d.e.RunOf(root).ID)})
}

// maxRounds bounds the starts that lead to more requests within a tick. The rest wait for the next.
const maxRounds = 64

// admit starts what was requested, by priority and then in the order asked.
func (d *Director) admit() {
	e, q := d.e, &d.queue
	for round := 0; round < maxRounds && e.First(d.requested) != nil; round++ {
		q.round, q.arrivals = slices.DeleteFunc(q.arrivals, core.QueuedThread.Stale), q.round[:0]
		slices.SortFunc(q.round, core.CompareQueued)
		serial := e.RunSerial
		if freed := d.admitRound(round == 0); !freed && e.RunSerial == serial {
			return
		}
	}
	q.arrivals = slices.DeleteFunc(q.arrivals, core.QueuedThread.Stale)
}

// admitRound stops early, and says so, if the stage comes free: the turn is then that of the first in the queue.
func (d *Director) admitRound(first bool) (freed bool) {
	e, q := d.e, &d.queue
	for arrivals := q.round; ; {
		busy := e.First(d.staged) != nil
		next, found := q.waiting.First()
		switch {
		case found && !busy && (len(arrivals) == 0 || core.CompareQueued(next, arrivals[0]) < 0):
			q.waiting.Pop()
		case len(arrivals) > 0:
			next, arrivals = arrivals[0], arrivals[1:]
		default:
			return false
		}
		d.offer(next)
		if first {
			e.NewCause()
		}
		if busy && e.First(d.staged) == nil {
			q.arrivals = append(q.arrivals, arrivals...)
			return true
		}
	}
}

// offer considers a request, and keeps it if it still waits.
func (d *Director) offer(t core.QueuedThread) {
	if t.Stale() {
		return
	}
	r := d.requestOf(t.Thread)
	if r.alive() && (!r.seq.ambient || !d.e.Frozen(r.root)) {
		d.consider(&r)
	}
	switch {
	case t.Stale():
	case r.seq.ambient:
		d.queue.arrivals = append(d.queue.arrivals, t)
	default:
		d.queue.waiting.Add(t)
	}
}

func (d *Director) consider(r *request) {
	e := d.e
	playing, busy := d.cutscene()
	if r.seq.ambient || !busy {
		if d.vet(r) {
			d.begin(r)
		}
		return
	}
	if r.trigger == nil || r.is(flagJudged) {
		return
	}
	r.mark(flagJudged, true)
	switch r.trigger.Busy {
	case cinematics.BusyDrop:
		d.drop(r, playing.seq.script.Name+" plays, and the trigger does not queue")
	case cinematics.BusyInterrupt:
		rival := d.triggers.of(&playing)
		outranks := rival == nil && r.priority > 0 || rival != nil && r.priority > rival.Priority
		if outranks && playing.skippable() && d.vet(r) {
			playing.mark(flagSkipping, true)
			d.stir(&playing)
			playing.advance()
			e.Drain()
		}
	}
}

// vet drops a request that can no longer play, and reports whether it can.
func (d *Director) vet(r *request) bool {
	e, why := d.e, ""
	if r.trigger != nil {
		why = d.triggers.recheck(r)
	}
	if why == "" && r.alive() {
		d.vetted = nil
		e.Resume(r.root, d.hooks.bind)
		if d.vetted != nil {
			why = "nobody plays its role " + d.vetted.variable.Name
		}
	}
	if why != "" && r.alive() {
		d.drop(r, why)
	}
	return r.alive()
}

func (d *Director) bind(e *core.Engine, t *core.Thread) flow.Status {
	d.vetted = d.sequenceOf(t).bindRoles(e, t)
	return flow.Waiting
}

func (d *Director) drop(r *request, why string) {
	e, place := d.e, r.seq.script.Place
	if r.trigger != nil {
		place = r.trigger.place
		d.triggers.note(r.trigger, flow.Failed, "dropped: "+why)
	}
	e.Reportf(flow.Info, cinematics.CodeDropped, r.root, place, "%s does not play: %s", r.seq.script.Name, why)
	e.Resume(r.root, func(e *core.Engine, t *core.Thread) flow.Status {
		if t.Parent == 0 {
			return e.FailOnPurpose(t, place, why)
		}
		return e.Fail(t, place, why)
	})
	e.Drain()
}

// begin starts a sequence and shows its time 0.
func (d *Director) begin(r *request) {
	e, run := d.e, d.e.RunOf(r.root).ID
	e.Resume(r.root, d.hooks.start)
	if e.Drain(); e.Run(run) == nil {
		return
	}
	p := d.player(r.root)
	p.advance()
	e.Drain()
}
