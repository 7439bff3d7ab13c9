package director

import (
	"slices"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// value works out a capture for a thread. An actor that is missing is nobody; any other fault is reported,
// and costs only the track that needs the value.
func (c *capture) value(e *core.Engine, t *core.Thread) flow.Value {
	value := c.read(e)
	if !e.Faulted() {
		return value
	}
	if c.into.Type == flow.TypeEntity {
		_ = e.TakeFault()
		return flow.Ref(0)
	}
	e.ReportFault(t, c.place)
	return flow.Value{}
}

// actor returns who plays a role that is not to be spawned, or 0. The thread must be the current one.
func (r *role) actor(e *core.Engine, t *core.Thread) flow.EntityID {
	if given := *e.Slot(t, r.variable); isSet(given) || r.find == nil {
		return given.Entity()
	}
	value := r.find(e)
	_ = e.TakeFault()
	return value.Entity()
}

func (r *role) spawns(e *core.Engine, t *core.Thread) bool {
	return r.spawn != nil && !isSet(*e.Slot(t, r.variable))
}

// bindRoles gives each role that is not spawned its actor, and returns the first that has none.
func (s *sequence) bindRoles(e *core.Engine, t *core.Thread) (missing *role) {
	for i := range s.roles {
		if r := &s.roles[i]; !r.spawns(e, t) {
			actor := r.actor(e, t)
			if *e.Slot(t, r.variable) = flow.Ref(actor); !e.Alive(actor) && missing == nil {
				missing = r
			}
		}
	}
	return missing
}

// open makes the spawned roles, reads what is read at the start, and shows the tracks at a time.
func (d *Director) open(e *core.Engine, t *core.Thread, time int64) {
	seq := d.sequenceOf(t)
	for i := range seq.roles {
		if r := &seq.roles[i]; r.spawns(e, t) {
			r.make(e, t)
		}
	}
	for i := range seq.captures {
		value := seq.captures[i].value(e, t)
		*e.Slot(t, seq.captures[i].into) = value
	}
	d.jump(t, time)
}

func (r *role) make(e *core.Engine, t *core.Thread) {
	pose, made := r.spawn.pose(e, r.spawn.template), flow.Ref(0)
	if !e.TooManyEntities(t, r.place, r.spawn.template) {
		made = flow.Ref(e.NewEntity(r.spawn.template, "", e.RunOf(t).Level).ID)
		e.World.Create(made.Entity(), r.spawn.template, pose)
	}
	e.ReportFault(t, r.place)
	*e.Slot(t, r.variable), *e.Slot(t, r.spawn.made) = made, made
}

// openPart starts a sub-sequence with the actors that are left: the story must not depend on one removed midway.
func (d *Director) openPart(e *core.Engine, t *core.Thread) flow.Status {
	d.sequenceOf(t).bindRoles(e, t)
	d.open(e, t, d.moment.local)
	return flow.Waiting
}

// start takes a request whose roles are bound to its playing step.
func (d *Director) start(e *core.Engine, t *core.Thread) flow.Status {
	seq := d.sequenceOf(t)
	e.Unlisten(t)
	e.MoveTo(t, seq.playing)
	e.Note(core.NoteStep, t, seq.playing.Place, nil)
	d.listen(e, t)
	if !seq.ambient {
		e.Lock(t)
	}
	if seq.freeze {
		e.Freeze(t)
	}
	p := d.player(t)
	if p.get(fieldSpeed) < 0 {
		p.mark(flagBackward, true)
		p.set(fieldTime, seq.length)
	}
	p.set(fieldClock, e.Now(t))
	p.set(fieldBegan, e.Clocks[1])
	p.set(fieldPace, p.wantedPace())
	d.enlist(p, 1)
	d.triggers.spend(&p)
	e.Raise(seq.script.Place, e.Builtin(core.SequenceStarted), 0, 0, flow.Text(seq.script.Name))
	d.open(e, t, p.get(fieldTime))
	return flow.Waiting
}

// listen puts a root on the roster of its step.
func (d *Director) listen(e *core.Engine, t *core.Thread) {
	d.e = e
	seq := d.sequenceOf(t)
	switch e.ListenAt(t, seq.roster, 0); {
	case t.Step == seq.queued.Index:
		if e.ListenAt(t, d.requested, 0); d.fresh() {
			d.noteRequest(t)
		}
	case !seq.ambient:
		e.ListenAt(t, d.staged, 0)
		fallthrough
	default:
		e.ListenAt(t, d.playing, 0)
	}
}

func (d *Director) finish(e *core.Engine, t *core.Thread) flow.Status {
	e.CancelChildren(t)
	d.close(e, t, true)
	return flow.Done
}

func (d *Director) cancelled(e *core.Engine, t *core.Thread) { d.close(e, t, false) }

// close gives back what a run has taken, however it ends. Its parts have ended.
func (d *Director) close(e *core.Engine, t *core.Thread, ok bool) {
	d.e = e
	seq, top := d.sequenceOf(t), d.top(t)
	d.leaveAfterglow(t, &top)
	for _, track := range slices.Backward(seq.properties) {
		if track.restore {
			d.store(t, track, *e.Slot(t, track.before), true)
		}
	}
	for _, r := range seq.roles {
		if r.spawn == nil {
			continue
		}
		if made := e.Entity(e.Slot(t, r.spawn.made).Entity()); made != nil {
			e.Despawn(made)
		}
	}
	if t != top.root {
		d.unseat(&top)
		return
	}
	d.release(t)
	d.retire(&top)
	e.Raise(seq.script.Place, e.Builtin(core.SequenceFinished), 0, 0, flow.Text(seq.script.Name), flow.Bool(ok))
}

// request is the first step of every sequence that is not a part of another.
func (d *Director) request(e *core.Engine, t *core.Thread) flow.Status {
	d.e = e
	if !d.sequenceOf(t).ambient {
		for above := e.Threads.At(t.Parent); above.ID != 0; above = e.Threads.At(above.Parent) {
			if seq := d.sequenceOf(above); seq != nil && !seq.ambient && above.Step == seq.playing.Index {
				return e.Faultf(flow.CodeCannotWait, "it would wait for ever for %s, which waits for it: launch it, or make it a sub-sequence",
					seq.script.Name)
			}
		}
	}
	p := d.player(t)
	if instigator := e.Slot(t, p.seq.instigator); instigator.Entity() == 0 {
		*instigator = flow.Ref(e.RunOf(t).Self)
	}
	d.listen(e, t)
	return flow.Waiting
}

func (d *Director) describe(e *core.Engine, t *core.Thread) string {
	d.e = e
	p := d.top(t)
	switch {
	case t.Step == p.seq.queued.Index:
		return "its turn to play"
	case p.is(flagHolding):
		return "a hold key"
	case p.is(flagPaused):
		return "the end of a pause"
	case cinematics.Loop(p.get(fieldLoop)) != cinematics.LoopNone:
		return "a stop, as it loops"
	default:
		return "its end"
	}
}
