package save

import (
	"fmt"
	"slices"

	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/outline"
)

// planGone takes the tips whose steps are gone. Each goes on after the last step that it had passed and that is still there.
func (a *activation) planGone(gone []*savedThread, found []*plannedThread) {
	staying := outline.NewProgress(a.in.Old, a.scope)
	for _, plan := range found {
		staying.Add(plan.tip.node(), outline.Undecided)
	}
	for _, tip := range gone {
		plan, outcome := a.continuation(tip, staying), "the branches beside it go on"
		if plan != nil {
			plan.tip = tip
		}
		switch {
		case plan == nil || !a.add(plan):
		case plan.skip != nil:
			outcome = fmt.Sprintf("it goes on after %q", plan.skip.Label())
		default:
			outcome = fmt.Sprintf("it goes on at %q", plan.step.Place.Label())
		}
		if !tip.Idle {
			a.warnOfStep(tip, outcome)
		}
		a.discard(tip)
	}
}

// continuation looks for where a tip goes on, in the list that its step was in and then in those around that. It stays
// within a branch or an option that was chosen. It returns nil for a branch that is gone while others go on.
func (a *activation) continuation(tip *savedThread, staying *outline.Progress) *plannedThread {
	old, place := a.in.Old, tip.node()
	if insideOf(tip) == outline.Finished {
		if plan := a.afterLastPassed(place, old.End(place), tip); plan != nil {
			return plan
		}
	}
	for ; place != a.scope && old.Holds(a.scope, place); place = old.Parent(place) {
		parent := old.Parent(place)
		var plan *plannedThread
		switch kind := old.Kind(parent); {
		case outline.SideBySide(kind) && staying.UnderWay(parent):
			return nil
		case outline.SideBySide(kind):
			plan = a.beginning(a.in.place(parent))
		case outline.Exclusive(kind):
			plan = a.passingOver(a.in.place(parent))
		default:
			plan = a.afterLastPassed(parent, place, tip)
			if plan == nil {
				plan = a.startOfList(a.in.Forward[parent])
			}
		}
		if plan != nil {
			return plan
		}
	}
	return &plannedThread{step: a.block.Entry}
}

// afterLastPassed goes on after the last place that is still there, among those below an old one that come before another.
func (a *activation) afterLastPassed(parent, before int, tip *savedThread) *plannedThread {
	for _, old := range slices.Backward(slices.Collect(a.in.Old.Children(parent))) {
		if old >= before {
			continue
		}
		if node := a.in.Forward[old]; node != outline.None && !a.movedPast(old, tip) {
			_, someAhead := a.contents(node)
			if plan := a.passingOver(a.in.places[node]); plan != nil && !someAhead {
				return plan
			}
		}
		if plan := a.afterLastPassed(old, before, tip); plan != nil {
			return plan
		}
	}
	return nil
}

// movedPast reports whether a passed step was moved beyond the step that came after a tip. To go on after it would
// leave out steps that have yet to run.
func (a *activation) movedPast(old int, tip *savedThread) bool {
	if !a.in.Moved(old) {
		return false
	}
	for next := tip.node() + 1; next < a.in.Old.End(a.scope); next++ {
		if a.in.Forward[next] != outline.None && !a.passed(next) {
			return a.in.Forward[next] < a.in.Forward[old]
		}
	}
	return false
}

// startOfList begins the steps that a new place holds, without testing or choosing it again.
func (a *activation) startOfList(node int) *plannedThread {
	if node == outline.None {
		return nil
	}
	if empty := a.in.stepAt(node, StepRef{Part: core.PartEmpty}); empty != nil && a.pathTo(empty) != nil {
		return &plannedThread{step: empty}
	}
	for first := node + 1; first < a.in.New.End(node); first++ {
		if a.in.places[first] != nil {
			return a.beginning(a.in.places[first])
		}
	}
	return nil
}

// beginning begins a place. It returns nil if that is nil, or no thread of the activation can.
func (a *activation) beginning(place *core.Place) *plannedThread {
	if place == nil || place.Entry == nil || a.pathTo(place.Entry) == nil {
		return nil
	}
	return &plannedThread{step: place.Entry}
}

// passingOver is beginning for a place that is to be skipped.
func (a *activation) passingOver(place *core.Place) *plannedThread {
	plan := a.beginning(place)
	if plan == nil || place.OnDone == nil {
		return nil
	}
	plan.skip = place
	return plan
}

// skipPassedAhead keeps the steps that were passed, and that an edit has put ahead of the threads, from running again.
func (a *activation) skipPassedAhead(t *core.Thread) {
	scope := a.in.nodeOf(a.block.Place)
	from, oldEnd := scope+1, len(a.in.Forward)
	// In a tree with one thread and nothing skipped before, all that was passed is above that thread in the old outline,
	// and all that is ahead is below it in the new one.
	if a.scope == 0 && len(a.tips) == 1 && len(a.planned) == 1 && len(a.holders) == 0 && len(a.begun) == 0 && insideOf(a.tips[0]) != outline.Finished {
		from, oldEnd = max(from, a.in.nodeOf(a.planned[a.block].step.Place)), a.tips[0].node()
	}
	a.skipPassed(t, a.in, from, a.in.New.End(scope), oldEnd, a.passed, a.after.Ahead, a.after)
}

// skipPassed has a thread skip each passed place that is ahead of it, within a range of the new outline. No old place
// from oldEnd on was passed.
func (m *migrator) skipPassed(t *core.Thread, in *scriptMatch, from, to, oldEnd int, passed, ahead func(int) bool, progress *outline.Progress) {
	for node := from; node < to && in.AnyOlderFrom(node, oldEnd); node++ {
		place, old := in.places[node], in.Backward[node]
		if old == outline.None || place == nil || place.OnDone == nil || !ahead(node) || !passed(old) {
			continue
		}
		if _, someAhead := in.contents(node, passed); !someAhead {
			m.SkipOnce(t, place, in.isFailedOption(place, progress))
			node = in.New.End(node) - 1
		}
	}
}

// contents reports whether a new place is or holds old steps that were passed, and old steps that were not.
func (in *scriptMatch) contents(node int, passed func(old int) bool) (somePassed, someAhead bool) {
	for _, old := range in.Backward[node:in.New.End(node)] {
		if old != outline.None && in.Old.Outline[old].Below == 0 {
			isPassed := passed(old)
			somePassed, someAhead = somePassed || isPassed, someAhead || !isPassed
		}
	}
	return somePassed, someAhead
}

// isFailedOption reports whether a passed place is an option of a selector that is still trying others. The progress
// may be nil.
func (in *scriptMatch) isFailedOption(place *core.Place, progress *outline.Progress) bool {
	selector := in.nodeOf(place.Parent)
	return progress != nil && place.Parent.Kind == "selector" && progress.UnderWay(selector) && in.Backward[selector] != outline.None
}
