package save

import "github.com/stagecraft/stagecraft/internal/core"

// skipStepsOfMovedCalls is for the runs that are stopped because the step that waited for them has moved to where its
// thread cannot follow, such as another state. That step will start the script again, which then skips what had been done.
func (m *migrator) skipStepsOfMovedCalls() {
	for ref, run := range m.runs {
		if !m.stopping[run] || m.roots[ref].Parent == 0 {
			continue
		}
		caller := &m.threads[m.roots[ref].Parent]
		top := caller
		for top.Parent > 0 {
			top = &m.threads[top.Parent]
		}
		saved, outermost := m.scriptOf(caller).saved, m.runs[top.Run]
		// Of several such steps, the one that waited may as well have been deleted.
		if outermost == nil || m.stopping[outermost] || saved.Twins[caller.Place] > 0 {
			continue
		}
		if m.outlines.findEffect(m.Program, m.ScriptOf(outermost), saved.Outline[caller.node()].Effect()) != nil {
			m.skipAgain(m.roots[ref], m.Threads.At(outermost.Root))
		}
	}
}

// skipAgain has the effects that a saved run, and those that it waits for, had passed skipped below another root.
func (m *migrator) skipAgain(saved *savedThread, root *core.Thread) {
	in := m.scriptOf(saved)
	if in.script == nil {
		return
	}
	for old := range in.Forward {
		step := m.outlines.findEffect(m.Program, m.ScriptOf(m.RunOf(root)), in.effectOf(in.place(old)))
		if step != nil && m.progressOf(saved).passed(old) {
			m.skipBelow(root, step)
		}
	}
	for t := range saved.inRun() {
		for child := range t.children() {
			if child.Run != t.Run {
				m.skipAgain(child, root)
			}
		}
	}
}
