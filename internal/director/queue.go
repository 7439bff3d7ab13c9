package director

import (
	"cmp"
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

// maxRounds bounds the starts that lead to more requests within a tick. The rest wait for the next.
const maxRounds = 64

// admit starts what was requested, by priority and then in the order asked.
func (d *Director) admit() {
	e := d.e
	for round := 0; round < maxRounds && e.First(d.requested) != nil; round++ {
		d.requests = d.requests[:0]
		e.Roster(d.requested, func(t *core.Thread) {
			r := request{player: d.player(t)}
			if r.trigger = d.triggers.of(&r.player); r.trigger != nil {
				r.priority = r.trigger.Priority
			}
			d.requests = append(d.requests, r)
		})
		slices.SortStableFunc(d.requests, func(a, b request) int { return cmp.Compare(b.priority, a.priority) })
		serial, busy := e.RunSerial, e.First(d.staged)
		for i := range d.requests {
			if round == 0 {
				e.NewCause()
			}
			if r := &d.requests[i]; r.alive() && (!r.seq.ambient || !e.Holds(r.root)) {
				d.consider(r)
			}
			if busy != nil && e.First(d.staged) == nil {
				// The stage has come free, and the turn is that of the first in the queue.
				serial = 0
				break
			}
			busy = e.First(d.staged)
		}
		if e.RunSerial == serial {
			return
		}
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
