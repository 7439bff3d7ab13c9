package save

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/outline"
)

// build puts a new thread where it is planned, and makes the threads below it.
func (a *activation) build(t *core.Thread, plan *plannedThread) {
	a.enterLoops(t, plan)
	holder := a.holders[a.in.Backward[a.in.nodeOf(plan.step.Place)]]
	switch {
	case plan.resumes:
		a.resume(t, plan.tip, plan.step)
		a.callees(t, plan.tip)
		return
	case !plan.isTip && holder != nil:
		a.resume(t, holder, plan.step)
	default:
		a.buildNew(t, plan)
	}
	for _, child := range plan.children {
		a.build(a.NewThread(t.Run, t, child.step.Block), child)
	}
}

// buildNew puts a thread at a step at which none stood: one to begin, or one that an edit has wrapped around a tip.
func (a *activation) buildNew(t *core.Thread, plan *plannedThread) {
	t.Step = plan.step.Index
	if plan.tip != nil {
		a.SetEvent(t, a.event(plan.tip.Event))
		if plan.tip.Heard {
			t.Flags |= core.FlagHeard
		}
		if plan.tip.Exempt {
			t.Flags |= core.FlagExempt
		}
	}
	if !plan.isTip {
		t.Flags &^= core.FlagIdle
		a.MoveTo(t, plan.step)
		a.later(t, plan.step.Reapply)
		return
	}
	a.toBegin = append(a.toBegin, t)
	if plan.skip != nil {
		a.SkipOnce(t, plan.skip, a.in.isFailedOption(plan.skip, a.after))
	}
}

// enterLoops gives a thread its place in the loops that it is in. It begins the first round of those that are new.
func (a *activation) enterLoops(t *core.Thread, plan *plannedThread) {
	var firsts []*core.Step
	place := cmp.Or(plan.skip, plan.step.Place)
	if plan.skip != nil || plan.step.Part != core.PartAgain && plan.step.Part != core.PartAbandon {
		place = place.Parent
	}
	for ; place != nil; place = place.Parent {
		first := a.in.stepAt(a.in.nodeOf(place), StepRef{Part: core.PartFirst})
		if first != nil && first.Block == plan.step.Block {
			firsts = append(firsts, first)
		}
	}
	for _, first := range slices.Backward(firsts) {
		old := a.in.Backward[a.in.nodeOf(first.Place)]
		if old == outline.None || !a.before.UnderWay(old) {
			a.later(t, first.Begin)
			continue
		}
		a.queueLater(t, first, a.top)
		if a.in.Edited(old) {
			a.later(t, first.Reapply)
		}
	}
}

// queueLater gives a thread the entities that an each has yet to visit, whichever saved thread had them. That waits
// until the loops around it have begun, since an inner loop's entities must come last.
func (a *activation) queueLater(t *core.Thread, loop *core.Step, saved *savedThread) {
	for _, queued := range saved.EachQueue {
		if a.in.step(queued.StepRef) == loop {
			a.later(t, queueForEach(loop, core.Index(a.IDs.Find(queued.Entity))))
		}
	}
	for child := range saved.children() {
		if saved.forked(child) {
			a.queueLater(t, loop, child)
		}
	}
}
