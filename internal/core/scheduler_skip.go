package core

import "iter"

// After an edit, a step that a thread had passed may lie ahead of it. It must not run a second time, so the thread is
// given an edge of State.Skips, and goes past the step when it comes to it. The edge is used up then. It is also dropped
// when its pass is over: when a loop around the step goes round, its thread ends, or its machine leaves the
// state that has the step.

// SkipOnce makes a thread, or one that it forks, go past a place the next time that it comes to it, as if that had
// succeeded or failed.
func (d StateBuilder) SkipOnce(t *Thread, place *Place, failed bool) {
	if place.Entry != nil {
		place.allowSkips()
		d.addSkip(t, place, failed)
	}
}

func (st *store) addSkip(t *Thread, place *Place, failed bool) {
	entry := place.Entry
	if place.exit(failed) == nil || st.Skips.Find(t.ID, entry.Index) != 0 {
		return
	}
	// Nested places can share their first step, so the edge says how far above that step's own the place is.
	var mark int32
	for inner := entry.Place; inner != place; inner = inner.Parent {
		mark += 2
	}
	if failed {
		mark++
	}
	t.Flags |= flagKeeping
	st.Skips.Add(t.ID, entry.Index, mark)
}

// allowSkips makes the threads that come to a place look whether they are to go past it.
func (p *Place) allowSkips() {
	p.Entry.checkSkips()
	p.allowDroppingSkips()
}

// allowDroppingSkips makes the threads that end a pass through a place drop what they still hold for it.
func (p *Place) allowDroppingSkips() {
	for outer := p.Parent; outer != nil; outer = outer.Parent {
		for _, step := range outer.Steps {
			if step.Part == PartAgain {
				step.checkSkips()
			}
		}
	}
	// A direct transition calls the game without looking at the steps of an exit or an enter.
	for _, state := range p.Script.Place.Children {
		for _, step := range state.Steps {
			step.direct = nil
		}
	}
}

// checkSkips takes a step off the fast paths for good, so that no other step pays for skipping.
func (s *Step) checkSkips() {
	s.maySkip, s.stepBudget, s.plainCall = true, 0, nil
	if s.chain != nil {
		s.chain.stepBudget = 0
	}
}

func (p *Place) exit(failed bool) **Step {
	if failed {
		return p.OnFailed
	}
	return p.OnDone
}

// Skipped yields the places that a thread is to go past, and whether each counts as failed.
func (st *store) Skipped(t *Thread) iter.Seq2[*Place, bool] {
	return func(yield func(*Place, bool) bool) {
		edge := st.Skips.First(Left, t.ID)
		for edge != 0 && yield(st.skipOf(edge)) {
			edge = st.Skips.Next(Left, edge)
		}
	}
}

func (st *store) skipOf(edge int32) (place *Place, failed bool) {
	skip := st.Skips.At(edge)
	place = st.Program.Steps[skip.Ends[Right]].Place
	for range skip.N / 2 {
		place = place.Parent
	}
	return place, skip.N%2 == 1
}

// skipFrom returns the step that a thread goes on with in place of one that it has come to, or nil.
func (sc *scheduler) skipFrom(t *Thread, s *Step) *Step {
	if !s.maySkip {
		return nil
	}
	for owner := range sc.withAncestorsInRun(t) {
		if s.Part == PartAgain {
			sc.dropSkipsWithin(owner, s.Place)
		}
		edge := sc.Skips.Find(owner.ID, s.Index)
		if edge == 0 {
			continue
		}
		place, failed := sc.skipOf(edge)
		sc.Skips.Remove(edge)
		if failed {
			sc.failures.Fail(t, place, "it had failed before the script was edited")
		}
		return *place.exit(failed)
	}
	return nil
}

// dropSkipsOfState is for a machine's root that is about to leave its state, or a transition of that.
func (sc *scheduler) dropSkipsOfState(root *Thread) {
	state := sc.StepOf(root).Place
	for state.Parent != nil && state.Parent.Parent != nil {
		state = state.Parent
	}
	sc.dropSkipsWithin(root, state)
}

func (sc *scheduler) dropSkipsWithin(owner *Thread, outer *Place) {
	for edge := range sc.Skips.From(Left, owner.ID) {
		if place, _ := sc.skipOf(edge); place.Parent.Within(outer) {
			sc.Skips.Remove(edge)
		}
	}
	for edge := range sc.Handovers.From(Left, owner.ID) {
		if starter, _ := sc.handoverOf(edge); starter.Parent.Within(outer) {
			sc.Handovers.Remove(edge)
		}
	}
}
