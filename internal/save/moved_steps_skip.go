package save

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/digest"
	"github.com/stagecraft/stagecraft/internal/outline"
	"github.com/stagecraft/stagecraft/internal/sequence"
)

// findEffect returns the step that has a meaning in a script or in those that it starts, or nil unless there is just one.
func (o *Outlines) findEffect(p *core.Program, from *core.Script, meaning digest.Sum) (found *core.Place) {
	index := o.of(p, from)
	if index.reachable == nil {
		index.reachable = p.Reachable(from)
	}
	for _, place := range o.withEffect(p, meaning) {
		if !slices.Contains(index.reachable, place.Script) {
			continue
		}
		if found != nil || place.Entry == nil {
			return nil
		}
		found = place
	}
	return found
}

// skipMovedEffects has each step skipped by the run that now has it, or by the one that is yet to be started for it.
func (m *migrator) skipMovedEffects(effects []passedEffect) {
	effects = append(effects, m.image.extractedSkips...)
	if len(effects) == 0 {
		return
	}
	roots := map[uint64]*core.Thread{}
	for _, run := range m.runs {
		if run != nil {
			roots[core.Serial(run.ID)] = m.Threads.At(run.Root)
		}
	}
	for _, effect := range effects {
		root, callee := roots[effect.run], roots[effect.callee]
		if root == nil || effect.callee != 0 && (callee == nil || m.stopping[m.RunOf(callee)]) {
			continue
		}
		if t := m.threads[effect.thread].built; t != nil && effect.starter != nil && m.StepOf(t).Place.Script == effect.starter.Script {
			step := m.outlines.findEffect(m.Program, effect.starter.Script, effect.meaning)
			if step != nil && slices.Contains(m.Program.Starters(effect.starter.Script, step.Script), effect.starter) {
				m.HandOver(t, effect.starter, step)
				continue
			}
		}
		if step := m.outlines.findEffect(m.Program, m.ScriptOf(m.RunOf(root)), effect.meaning); step != nil {
			m.skipBelow(root, step)
		}
	}
}

// skipBelow has a step skipped by the innermost run, at or below a root, that has it or may start its script. It reports
// whether there is such a run.
func (m *migrator) skipBelow(root *core.Thread, step *core.Place) bool {
	run := m.RunOf(root)
	script := m.ScriptOf(run)
	if script == step.Script {
		if t := m.threadToSkip(root, step); t != nil {
			m.SkipOnce(t, step, false)
		}
		return true
	}
	starters := m.Program.Starters(script, step.Script)
	if len(starters) == 0 || m.skipInCallees(root, step) {
		return len(starters) > 0
	}
	if root.Parent != 0 && m.StepOf(m.Threads.At(root.Parent)).Place.Detours && !slices.ContainsFunc(starters, leavesConversation) {
		return false // a jump ends this run, so the conversation's first must hold the skip
	}
	for _, starter := range starters {
		// Nothing ties a launched run to its launcher, but an entity has only one run of a script.
		_, launches := starter.Spec.(flow.Launch)
		launched := m.FindRun(m.Program.Started(starter), m.Entity(run.Self), run.Level)
		if launches && launched != nil && !m.stopping[launched] && core.Serial(launched.ID) > core.Serial(run.ID) {
			return m.skipBelow(m.Threads.At(launched.Root), step)
		}
	}
	for _, starter := range starters {
		t := m.threadToSkip(root, starter)
		if t != nil && starter.Detours {
			t = root // which outlasts a jump
		}
		if t != nil && !m.handsOver(t, starter, step) {
			m.HandOver(t, starter, step)
		}
	}
	return true
}

func leavesConversation(starter *core.Place) bool { return !starter.Detours }

func (m *migrator) skipInCallees(t *core.Thread, step *core.Place) bool {
	for child := range m.Children(t) {
		if child.Run == t.Run && m.skipInCallees(child, step) || child.Run != t.Run && m.skipBelow(child, step) {
			return true
		}
	}
	return false
}

func (m *migrator) handsOver(t *core.Thread, starter, step *core.Place) bool {
	for at, skipped := range m.HandedOver(t) {
		if at == starter && skipped == step {
			return true
		}
	}
	return false
}

// threadToSkip returns the thread of a run that is to hold a skip for a place. That is nil if the run does not come to
// the place again in this pass, or skips it already.
func (m *migrator) threadToSkip(root *core.Thread, place *core.Place) *core.Thread {
	holder, index := root, m.outlines.of(m.Program, place.Script)
	block := blockOf(index.tree(), index.nodeOf(place))
	for child := range m.Children(root) {
		if block > 0 && child.Run == root.Run && index.outline.Holds(block, index.nodeOf(m.StepOf(child).Place)) {
			holder = child
		}
	}
	for _, t := range []*core.Thread{root, holder} {
		for skipped := range m.Skipped(t) {
			if place.Within(skipped) {
				return nil
			}
		}
	}
	if holder != root || m.comesLater(root, place) {
		return holder
	}
	return nil
}

// comesLater reports whether a run may come to a place in this pass. A tree's skips end with its loops' rounds, so one
// for a place that lies behind does no harm.
func (m *migrator) comesLater(root *core.Thread, place *core.Place) bool {
	index := m.outlines.of(m.Program, place.Script)
	node := index.nodeOf(place)
	switch place.Script.Kind {
	case flow.KindMachine:
		return index.comesInRound(index.nodeOf(m.StepOf(root).Place), node)
	case flow.KindGraph:
		for child := range m.Children(root) {
			if waiting := index.nodeOf(m.StepOf(child).Place); child.Run == root.Run && waiting != outline.None &&
				downstream(index.wires).from(topPlace(index.tree(), waiting))[topPlace(index.tree(), node)] {
				return true
			}
		}
		return false
	case flow.KindSequence:
		for key, fired := range sequence.NewSavedState(m.Engine).Keys(m.RunOf(root)) {
			if fired && place.Within(key) {
				return false
			}
		}
	}
	return true
}
