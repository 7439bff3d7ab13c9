package director

import (
	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
)

type trigger struct {
	cinematics.Candidate
	place    *core.Place
	seq      *sequence
	when     *expr.Condition
	cooldown evaluate
	ready    *core.Variable // a hidden global, if it has a cooldown: the clock at which that is over
}

// triggers answers events with requests. It is the evaluator's cinematics.State for the event at hand.
type triggers struct {
	d         *Director
	list      []trigger
	spent     []int32 // by trigger: the slot of a hidden global, if it is consumed
	tag       knownTag
	byID      map[string]*trigger
	evaluator *cinematics.Evaluator
	replay    *core.Variable
	actor     *core.Variable // what `instigator` means in a condition; set only meanwhile

	instigator flow.EntityID
	event      int32
	result     cinematics.Evaluation
}

// knownTag is the last tag that was looked up. A request asks for the same one several times.
type knownTag struct {
	text  string
	index int32
}

// of returns the trigger that asked for a sequence, or nil.
func (ts *triggers) of(p *player) *trigger {
	if id := p.slot(fieldTrigger); isSet(*id) {
		return ts.byID[id.Text()]
	}
	return nil
}

// InstigatorHas implements cinematics.State.
func (ts *triggers) InstigatorHas(tag string) bool { return ts.has(ts.d.e.Entity(ts.instigator), tag) }

// GameHas implements cinematics.State.
func (ts *triggers) GameHas(tag string) bool { return ts.has(ts.d.e.Game(), tag) }

func (ts *triggers) has(entity *core.Entity, tag string) bool {
	if tag != ts.tag.text {
		index, known := ts.d.e.Program.Tags.Index(tag)
		if !known {
			return false
		}
		ts.tag = knownTag{tag, index}
	}
	return entity != nil && ts.d.e.HasTag(entity, ts.tag.index)
}

// IsSpent implements cinematics.State.
func (ts *triggers) IsSpent(c cinematics.Candidate) bool {
	return ts.d.e.Globals[ts.spent[c.Index]].Bool()
}

// IsCoolingDown implements cinematics.State.
func (ts *triggers) IsCoolingDown(c cinematics.Candidate) bool {
	return ts.d.e.Clocks[1] < ts.d.e.Globals[ts.list[c.Index].ready.Slot].Int()
}

// Allows implements cinematics.State.
func (ts *triggers) Allows(c cinematics.Candidate) (holds bool) {
	e, t := ts.d.e, &ts.list[c.Index]
	ts.about(func() {
		holds = t.when.Holds(e)
		e.ReportFault(nil, t.place)
	})
	return holds
}

// about evaluates for no script, with `event` meaning the event at hand.
func (ts *triggers) about(evaluate func()) {
	e := ts.d.e
	outer, earlier := e.Current, e.NoThread().Event
	e.Current = e.NoThread()
	e.Current.Event, e.Globals[ts.actor.Slot] = ts.event, flow.Ref(ts.instigator)
	evaluate()
	e.Current.Event, e.Globals[ts.actor.Slot] = earlier, flow.Value{}
	e.Current = outer
}

func (ts *triggers) request(kind cinematics.TriggerKind, subject string) cinematics.Request {
	return cinematics.Request{Kind: kind, Subject: subject, Replay: ts.d.Replaying(), State: ts}
}

// observer returns what hears an event type for the triggers of some kinds.
func (ts *triggers) observer(kinds []cinematics.TriggerKind) func(*core.Engine, *core.Event) {
	return func(e *core.Engine, event *core.Event) {
		ts.d.e = e
		for _, kind := range kinds {
			if kind == cinematics.GameplayEvent {
				instigator := event.Target
				if instigator == 0 {
					instigator = event.Other
				}
				ts.judge(kind, e.TypeOf(event).Name, instigator, event)
			} else if subject := e.Entity(event.Target); subject != nil {
				ts.judge(kind, subject.Name, event.Other, event)
			}
		}
	}
}

func (ts *triggers) judge(kind cinematics.TriggerKind, subject string, instigator flow.EntityID, event *core.Event) {
	e, result := ts.d.e, &ts.result
	ts.instigator, ts.event = instigator, event.ID
	ts.evaluator.EvaluateInto(result, ts.request(kind, subject))
	for _, issue := range result.Issues {
		d := issue.Diagnostic()
		e.Reportf(d.Severity, d.Code, nil, ts.list[issue.Index].place, "%s", d.Message)
	}
	if e.Tracer != nil || e.Verbose {
		for _, loss := range result.Losers {
			ts.refuse(&ts.list[loss.Index], ts.why(result, loss))
		}
	}
	if !result.Won() {
		return
	}
	winner := &ts.list[result.Winner.Index]
	if ts.underWay(winner) {
		if e.Tracer != nil || e.Verbose {
			ts.refuse(winner, winner.Sequence+" is already queued or playing")
		}
		return
	}
	cause := e.Cause
	if e.ExtendCause(winner.place) && !e.Full() {
		e.Cause.Trace = ts.note(winner, flow.Done, "")
		root := e.NewRun(winner.seq.script, nil, 0, nil)
		p := ts.d.player(root)
		*p.slot(fieldTrigger), *e.Slot(root, winner.seq.instigator) = flow.Text(winner.ID), flow.Ref(instigator)
		e.SetEvent(root, event.ID)
		e.StartThread(root)
	}
	e.ReportFault(nil, winner.place)
	e.Cause.Depth, e.Cause.Trace = cause.Depth, cause.Trace
}

// underWay reports whether a trigger's sequence is queued or plays, other than as a part of another or, if it
// is ambient, on an entity.
func (ts *triggers) underWay(t *trigger) bool {
	run := ts.d.Find(t.seq.script, nil)
	return run != nil && (run.Self == 0 || !t.seq.ambient)
}

func (ts *triggers) why(result *cinematics.Evaluation, loss cinematics.Loss) string {
	why := result.Why(loss)
	if loss.Reason == cinematics.ConditionFalse {
		ts.about(func() { why = ts.list[loss.Index].when.Why(ts.d.e) })
	}
	return why
}

func (ts *triggers) refuse(t *trigger, why string) {
	ts.note(t, flow.Failed, why)
	ts.d.e.Reportf(flow.Info, cinematics.CodeTriggerLost, nil, t.place, "%s does not fire: %s", t.ID, why)
}

func (ts *triggers) note(t *trigger, status flow.Status, detail string) uint32 {
	e := ts.d.e
	if e.Tracer == nil {
		return e.Cause.Trace
	}
	note := core.Note{Kind: core.NoteTrigger, Thread: e.NoThread(), Place: t.place, Status: status, Detail: detail}
	if ts.event != 0 {
		note.Event = e.Events.At(ts.event)
	}
	return e.Tracer.Note(note)
}

// recheck says why a request's trigger no longer holds, or "".
func (ts *triggers) recheck(r *request) string {
	t := r.trigger
	ts.recall(&r.player)
	if reason := ts.evaluator.Check(t.Index, ts.request(t.Kind, t.Subject())); reason != cinematics.Eligible {
		return ts.why(&ts.result, cinematics.Loss{Candidate: t.Candidate, Reason: reason})
	}
	return ""
}

// recall makes the event at hand the one that asked for a sequence.
func (ts *triggers) recall(p *player) {
	ts.instigator, ts.event = ts.d.e.Slot(p.root, p.seq.instigator).Entity(), p.root.Event
}

// spend notes that the trigger which asked for a sequence, if one did, has started it.
func (ts *triggers) spend(p *player) {
	e, t := ts.d.e, ts.of(p)
	if t == nil {
		return
	}
	if t.Consume {
		e.Globals[ts.spent[t.Index]] = flow.Bool(true)
	}
	if t.ready != nil {
		ts.recall(p)
		ts.about(func() {
			e.Globals[t.ready.Slot] = flow.Int(e.Clocks[1] + e.Program.Ticks(t.cooldown(e).Float())*core.SubTicks)
			e.ReportFault(nil, t.place)
		})
	}
}

// Replaying reports whether replay playback is on.
func (d *Director) Replaying() bool { return d.e.Globals[d.triggers.replay.Slot].Bool() }

// Evaluate judges a request against the state, for the game. It changes nothing.
func (d *Director) Evaluate(result *cinematics.Evaluation, kind cinematics.TriggerKind, subject string, instigator flow.EntityID) {
	ts := &d.triggers
	outer, event, report := ts.instigator, ts.event, d.e.Report
	ts.instigator, ts.event, d.e.Report = instigator, 0, func(flow.Diagnostic) {}
	d.e.Peek(d.e.NoThread(), func() { ts.evaluator.EvaluateInto(result, ts.request(kind, subject)) })
	ts.instigator, ts.event, d.e.Report = outer, event, report
}
