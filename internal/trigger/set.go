package trigger

import (
	"cmp"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/sequence"
)

// OpReplay switches replay playback on or off, in which some triggers are refused. The input's Value is a bool.
const OpReplay core.Op = "replay"

// Set is the triggers of one program.
type Set struct {
	sequencer  *sequence.Sequencer
	evaluator  *cinematics.Evaluator
	triggers   []trigger
	spentSlots []int32 // by trigger: the slot of its hidden global, if it can be spent

	// Hidden globals.
	replaying  *core.Variable
	instigator *core.Variable // what `instigator` means in a condition; set only while one is evaluated

	// The request that is being judged.
	engine  *core.Engine
	origin  sequence.Origin
	result  cinematics.Evaluation
	lastTag cachedTag
}

func (set *Set) replayCommand(e *core.Engine, in core.Input) error {
	e.Globals[set.replaying.Slot] = flow.Bool(in.Value.Bool())
	return nil
}

// Replaying reports whether replay playback is on.
func (set *Set) Replaying(e *core.Engine) bool { return e.Globals[set.replaying.Slot].Bool() }

// Evaluate judges a request against the state, for the game. It changes nothing and reports nothing.
func (set *Set) Evaluate(e *core.Engine, result *cinematics.Evaluation, kind cinematics.TriggerKind, subject string, instigator flow.EntityID) {
	// The game may call this from a function in a trigger's condition, while another request is being judged.
	outer, report := set.origin, e.Report
	set.engine, set.origin, e.Report = e, sequence.Origin{Instigator: instigator}, func(flow.Diagnostic) {}
	e.Peek(e.NoThread(), func() { set.evaluator.EvaluateInto(result, set.request(kind, subject)) })
	set.origin, e.Report = outer, report
}

func (set *Set) request(kind cinematics.TriggerKind, subject string) cinematics.Request {
	return cinematics.Request{Kind: kind, Subject: subject, Replay: set.Replaying(set.engine), State: set}
}

// observer returns what sees the events of one type, for the kinds of trigger that answer them.
func (set *Set) observer(kinds []cinematics.TriggerKind) func(*core.Engine, *core.Event) {
	return func(e *core.Engine, event *core.Event) {
		set.engine = e
		for _, kind := range kinds {
			if kind == cinematics.GameplayEvent {
				set.answer(kind, e.TypeOf(event).Name, cmp.Or(event.Target, event.Other), event)
			} else if subject := e.Entity(event.Target); subject != nil {
				set.answer(kind, subject.Name, event.Other, event)
			}
		}
	}
}

// answer finds the trigger that wins an event, and asks for its sequence.
func (set *Set) answer(kind cinematics.TriggerKind, subject string, instigator flow.EntityID, event *core.Event) {
	e, result := set.engine, &set.result
	origin, level := sequence.Origin{Instigator: instigator, Event: event.ID}, levelOf(e, event)
	set.origin = origin
	set.evaluator.EvaluateInto(result, set.request(kind, subject))
	for _, issue := range result.Issues {
		d := issue.Diagnostic()
		e.Reportf(d.Severity, d.Code, nil, set.triggers[issue.Index].place, "%s", d.Message)
	}
	explain := e.Tracer != nil || e.Verbose
	if explain {
		for _, loss := range result.Losers {
			set.triggers[loss.Index].reportLoss(set.why(loss))
		}
	}
	if !result.Won() {
		return
	}
	winner := &set.triggers[result.Winner.Index]
	if set.sequencer.IsUnderWay(e, winner.script) {
		if explain {
			winner.reportLoss(winner.Sequence + " is already queued or playing")
		}
		return
	}
	cause := e.Cause
	if e.ExtendCause(winner.place) && !e.Full() {
		e.Cause.Trace = winner.trace(flow.Done, "")
		set.sequencer.Request(e, winner.script, winner.ID, origin, level)
	}
	e.ReportFault(nil, winner.place)
	e.Cause.Depth, e.Cause.Trace = cause.Depth, cause.Trace
}

// levelOf returns the level that an event comes from: that of the entity at which it happens, or else that of the script
// that emitted it. A level that is already on its way out does not count, so its leaving can set off a cutscene.
func levelOf(e *core.Engine, event *core.Event) (level int32) {
	if target := e.Entity(event.Target); target != nil {
		level = target.Level
	}
	level = cmp.Or(level, event.SenderLevel)
	if state := e.Levels[level]; !state.Loaded || state.WantUnload {
		return 0
	}
	return level
}

// why says why a trigger has lost the request at hand.
func (set *Set) why(loss cinematics.Loss) string {
	why := set.result.Why(loss)
	if loss.Reason == cinematics.ConditionFalse {
		set.inContext(func() { why = set.triggers[loss.Index].when.Why(set.engine) })
	}
	return why
}

// inContext evaluates a trigger's expressions: for no script, with `event` and `instigator` those of the request at hand.
func (set *Set) inContext(evaluate func()) {
	e := set.engine
	outer, outerEvent := e.Current, e.NoThread().Event
	e.Current = e.NoThread()
	e.Current.Event, e.Globals[set.instigator.Slot] = set.origin.Event, flow.Ref(set.origin.Instigator)
	evaluate()
	e.Current.Event, e.Globals[set.instigator.Slot] = outerEvent, flow.Value{}
	e.Current = outer
}
