package trigger

import (
	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/sequence"
)

// trigger is a compiled trigger. It implements sequence.Trigger.
type trigger struct {
	cinematics.Candidate
	set    *Set
	place  *core.Place
	script *core.Script // its sequence
	when   *expr.Condition

	// These are nil unless it has a cooldown.
	cooldown func(*core.Engine) flow.Value
	readyAt  *core.Variable // a hidden global: the clock at which the cooldown is over
}

// Spec implements sequence.Trigger.
func (t *trigger) Spec() *cinematics.Trigger { return t.Trigger }

// Recheck implements sequence.Trigger.
func (t *trigger) Recheck(e *core.Engine, origin sequence.Origin) (whyNot string) {
	set := t.set
	set.engine, set.origin = e, origin
	reason := set.evaluator.Check(t.Index, set.request(t.Kind, t.Subject()))
	if reason == cinematics.Eligible {
		return ""
	}
	return set.why(cinematics.Loss{Candidate: t.Candidate, Reason: reason})
}

// Started implements sequence.Trigger. It spends the trigger, and starts its cooldown.
func (t *trigger) Started(e *core.Engine, origin sequence.Origin) {
	set := t.set
	set.engine, set.origin = e, origin
	if t.Consume {
		e.Globals[set.spentSlots[t.Index]] = flow.Bool(true)
	}
	if t.readyAt != nil {
		set.inContext(func() {
			ticks := e.Program.Ticks(t.cooldown(e).Float())
			e.Globals[t.readyAt.Slot] = flow.Int(e.Clocks[1] + ticks*core.SubTicks)
			e.ReportFault(nil, t.place)
		})
	}
}

// Dropped implements sequence.Trigger.
func (t *trigger) Dropped(e *core.Engine, origin sequence.Origin, why string) *core.Place {
	t.set.engine, t.set.origin = e, origin
	t.trace(flow.Failed, "dropped: "+why)
	return t.place
}

// reportLoss tells the trace and the game why the trigger does not fire.
func (t *trigger) reportLoss(why string) {
	t.trace(flow.Failed, why)
	t.set.engine.Reportf(flow.Info, cinematics.CodeTriggerLost, nil, t.place, "%s does not fire: %s", t.ID, why)
}

// trace notes what became of the trigger, and returns the note from which its effects stem.
func (t *trigger) trace(status flow.Status, detail string) uint32 {
	e := t.set.engine
	if e.Tracer == nil {
		return e.Cause.Trace
	}
	note := core.Note{Kind: core.NoteTrigger, Thread: e.NoThread(), Place: t.place, Status: status, Detail: detail}
	if event := t.set.origin.Event; event != 0 {
		note.Event = e.Events.At(event)
	}
	return e.Tracer.Note(note)
}
