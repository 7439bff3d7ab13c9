package save

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/outline"
)

// activation migrates one pass through a list of steps: a tree's, a state's run, a node's or a key's. Its threads share
// a frame of variables. Those at the tips wait at steps, and the others stand at steps such as timeout that hold the tips.
//
// An edit may change what holds what. So only the tips are looked for in the new script, and the threads above them are
// made anew from the steps that hold them now.
type activation struct {
	*migrator
	in    *scriptMatch
	top   *savedThread
	block *core.Block
	scope int // the old place that has the block

	tips    []*savedThread
	holders map[int]*savedThread // the other threads, by old place
	before  *outline.Progress
	begun   map[int]bool // old places that count as passed, wherever the tips are

	planned map[*core.Block]*plannedThread
	after   *outline.Progress
}

// plannedThread is a thread that the activation is to have.
type plannedThread struct {
	step     *core.Step
	children []*plannedThread
	isTip    bool
	tip      *savedThread // whose event it keeps; nil for a branch that is new
	resumes  bool         // it goes on with the tip's stay at its step, and does not begin that
	skip     *core.Place  // if set, the step is the first of this place, which is passed over
}

// activation builds the threads of a block, the first of which is t. It returns what tells the old places that they
// had passed.
func (m *migrator) activation(t *core.Thread, saved *savedThread, block *core.Block, scope int) (passed func(old int) bool) {
	in := m.scriptOf(saved)
	if block.Frame != nil {
		in.followRenamedResults(block.Frame, saved.Frame)
	}
	if !in.isEditedOrRewired() && m.hasShape(saved, block) {
		m.resumeAll(t, saved)
		return passedNothing
	}
	a := &activation{
		migrator: m, in: in, top: saved, block: block, scope: scope,
		holders: map[int]*savedThread{}, begun: map[int]bool{}, planned: map[*core.Block]*plannedThread{},
		before: outline.NewProgress(in.Old, scope), after: outline.NewProgress(in.New, in.nodeOf(block.Place)),
	}
	a.collect(saved)
	a.planTips()
	a.planBranches(a.planned[block])
	if block.Frame != nil {
		m.fill(in, block.Frame, m.Slots.Block(t.Frame, block.Frame.Size()), saved.Frame)
	}
	a.build(t, a.planned[block])
	a.skipPassedAhead(t)
	return a.passed
}

func passedNothing(int) bool { return false }

// hasShape reports whether saved threads can be built just as they were, as they can unless something was edited.
func (m *migrator) hasShape(saved *savedThread, block *core.Block) bool {
	in := m.scriptOf(saved)
	step := in.step(saved.StepRef)
	if step == nil || step.Block != block || m.lostCallee(saved, step) {
		return false
	}
	for child := range saved.children() {
		if !saved.forked(child) {
			continue
		}
		inner := in.step(child.StepRef)
		if inner == nil || !mayHoldThread(inner.Block) || forkingStep(inner.Block) != step || !m.hasShape(child, inner.Block) {
			return false
		}
	}
	return true
}

// mayHoldThread reports whether a block is a branch that can wait, and has no frame of its own.
func mayHoldThread(block *core.Block) bool {
	return block.Frame == nil && !block.Shielded && !block.Nested
}

func (m *migrator) resumeAll(t *core.Thread, saved *savedThread) {
	in := m.scriptOf(saved)
	m.resume(t, saved, in.step(saved.StepRef))
	m.restoreSkips(t, saved)
	for child := range saved.children() {
		if saved.forked(child) {
			m.resumeAll(m.NewThread(t.Run, t, in.step(child.StepRef).Block), child)
		}
	}
	m.callees(t, saved)
}

// collect sorts the saved threads into tips and holders, and notes how far they had come.
func (a *activation) collect(saved *savedThread) {
	for _, skip := range saved.Skips {
		a.begun[skip.Place-1] = true
	}
	isTip := true
	for child := range saved.children() {
		if saved.forked(child) {
			isTip = false
			a.collect(child)
		}
	}
	if !isTip {
		a.holders[saved.node()] = saved
		return
	}
	a.tips = append(a.tips, saved)
	a.before.Add(saved.node(), insideOf(saved))
}

func insideOf(tip *savedThread) outline.Inside {
	switch {
	case tip.Part == core.PartAgain || tip.Part == core.PartAbandon || tip.firstChild != nil:
		return outline.Finished
	case tip.Idle:
		return outline.NotBegun
	}
	return outline.Undecided
}

// passed reports whether an old place has had its turn in this pass.
func (a *activation) passed(old int) bool {
	for place := old; len(a.begun) > 0 && place != outline.None; place = a.in.Old.Parent(place) {
		if a.begun[place] {
			return true
		}
	}
	switch {
	case a.in.Old.Holds(a.scope, old):
		return a.before.Passed(old)
	case a.in.script.Kind == flow.KindGraph: // whose other chains have their own progress
		return a.in.surroundingsOf(a.scope).before[topPlace(a.in.Old, old)]
	}
	return a.progressOf(a.top).passed(old)
}

// planTips finds each tip its step. Those whose steps are still there go first, in the new order.
func (a *activation) planTips() {
	var found []*plannedThread
	var gone []*savedThread
	for _, tip := range a.tips {
		if plan := a.planFor(tip); plan != nil {
			found = append(found, plan)
		} else {
			gone = append(gone, tip)
		}
	}
	slices.SortStableFunc(found, func(x, y *plannedThread) int { return cmp.Compare(x.step.Index, y.step.Index) })
	for _, plan := range found {
		if !a.add(plan) {
			a.displace(plan.tip)
		} else if !plan.resumes {
			a.discard(plan.tip)
		}
	}
	a.planGone(gone, found)
	if a.planned[a.block] == nil {
		a.add(&plannedThread{step: a.block.Entry})
	}
}

// planFor returns where a tip stands if its step is still there, and otherwise nil.
func (a *activation) planFor(tip *savedThread) *plannedThread {
	node := a.in.Standing(tip.node())
	step := a.in.stepAt(node, tip.StepRef)
	if step == nil && tip.Idle && a.in.place(tip.node()) != nil {
		step = a.in.place(tip.node()).Entry
	}
	switch {
	case step == nil || a.pathTo(step) == nil:
		return nil
	case !a.lostCallee(tip, step):
		return &plannedThread{step: step, tip: tip, resumes: true}
	case a.in.Edited(tip.node()):
		return &plannedThread{step: step, tip: tip} // it names another script now, which has yet to run
	}
	return &plannedThread{step: step.Place.Entry, tip: tip, skip: step.Place}
}

// displace takes a tip whose step ran beside another's and now comes after it. A wait begins again when its turn
// comes. An action or a script that has begun must not, so the script runs on with nobody waiting for it.
func (a *activation) displace(tip *savedThread) {
	a.begun[tip.node()] = a.begun[tip.node()] || tip.Calling || tip.firstChild != nil
	for child := range tip.children() {
		if child.Run != tip.Run {
			a.run(child, nil, false)
		}
	}
	tip.firstChild = nil
	a.discard(tip)
}

// pathTo returns the steps that hold a step, outermost first, and then that one. It is nil if no thread of this
// activation can stand there.
func (a *activation) pathTo(step *core.Step) (path []*core.Step) {
	for step != nil {
		path = append(path, step)
		if step.Block == a.block {
			slices.Reverse(path)
			return path
		}
		if !mayHoldThread(step.Block) {
			break
		}
		step = forkingStep(step.Block)
	}
	return nil
}

// add plans a tip and the threads that hold it. It reports false if that clashes with what is planned already.
func (a *activation) add(tip *plannedThread) bool {
	path := a.pathTo(tip.step)
	var holder *plannedThread
	for depth, step := range path {
		plan := a.planned[step.Block]
		isLast := depth == len(path)-1
		if plan != nil && (plan.step != step || plan.isTip || isLast) {
			return false
		}
		if plan == nil && holder != nil && len(holder.children) > 0 && holder.step.Branches == nil {
			return false
		}
		if plan == nil {
			plan = &plannedThread{step: step, tip: tip.tip}
			if isLast {
				plan, tip.isTip = tip, true
			}
			a.planned[step.Block] = plan
			if holder != nil {
				holder.children = append(holder.children, plan)
			}
		}
		holder = plan
	}
	if path == nil {
		return false
	}
	inside := outline.NotBegun
	if tip.resumes {
		inside = insideOf(tip.tip)
	}
	a.after.Add(a.in.nodeOf(cmp.Or(tip.skip, tip.step.Place)), inside)
	return true
}

// planBranches starts the branches of each parallel and race under way that have no thread and have not had their turn.
func (a *activation) planBranches(plan *plannedThread) {
	for _, child := range plan.children {
		a.planBranches(child)
	}
	if plan.isTip {
		return
	}
	for i, branch := range plan.step.Branches {
		if a.planned[branch] != nil {
			continue
		}
		somePassed, someAhead := a.contents(a.in.nodeOf(plan.step.Place.Children[i]))
		if someAhead || !somePassed {
			a.add(&plannedThread{step: branch.Entry})
		}
	}
	slices.SortFunc(plan.children, func(x, y *plannedThread) int { return cmp.Compare(x.step.Index, y.step.Index) })
}

// contents reports whether a new place is or holds old steps that were passed, and old steps that were not.
func (a *activation) contents(node int) (somePassed, someAhead bool) {
	return a.in.contents(node, a.passed)
}
