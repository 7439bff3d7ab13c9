package save

import (
	"iter"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// savedThread is a thread of the image, linked to those below it.
type savedThread struct {
	*Thread
	ref                     int
	firstChild, nextSibling *savedThread
	built                   *core.Thread // the thread that goes on with its stay at its step, or nil
	progress                *runProgress // of a root's run, once that is needed
}

// node returns its place in the saved outline.
func (t *savedThread) node() int { return t.Place - 1 }

func (t *savedThread) children() iter.Seq[*savedThread] {
	return func(yield func(*savedThread) bool) {
		child := t.firstChild
		for child != nil && yield(child) {
			child = child.nextSibling
		}
	}
}

// forked reports whether a child runs a block of its parent's script. The other children are the roots of runs that
// the parent waits for, or tell it that such a run was stopped.
func (t *savedThread) forked(child *savedThread) bool { return child.Run == t.Run && child.Place != 0 }

// inRun yields a thread, and all below it in its run.
func (t *savedThread) inRun() iter.Seq[*savedThread] {
	return func(yield func(*savedThread) bool) {
		for due := []*savedThread{t}; len(due) > 0 && yield(due[0]); due = due[1:] {
			for child := range due[0].children() {
				if t.forked(child) {
					due = append(due, child)
				}
			}
		}
	}
}

// linkThreads returns an image's threads by reference. The roots that nothing waits for are the children of element 0.
func linkThreads(image *Image) []savedThread {
	threads := make([]savedThread, len(image.Threads)+1)
	for ref := len(image.Threads); ref > 0; ref-- {
		t := &threads[ref]
		t.Thread, t.ref = &image.Threads[ref-1], ref
		if t.Parent == unusedThread {
			continue
		}
		parent := &threads[t.Parent]
		t.nextSibling, parent.firstChild = parent.firstChild, t
	}
	return threads
}

func (m *migrator) allRuns() {
	image := m.image
	for i := range image.Scripts {
		m.scripts = append(m.scripts, matchScript(&image.Scripts[i], m.Program, m.outlines, image.Format < 2))
	}
	m.remembered()
	m.runs, m.events = make([]*core.Run, len(image.Runs)+1), make([]*core.Event, len(image.Events)+1)
	m.threads, m.roots = linkThreads(image), make([]*savedThread, len(image.Runs)+1)
	for root := range m.threads[0].children() {
		m.run(root, nil, false)
	}
	for _, run := range m.runs {
		if run != nil {
			m.MoveToEnd(run)
		}
	}
	m.queues()
	for _, t := range m.toBegin {
		m.BeginSoon(t)
	}
	m.repairAll()
	m.releaseWhatEndedRunsHeld()
}

func (m *migrator) scriptOf(t *savedThread) *scriptMatch {
	return m.scripts[m.image.Runs[t.Run-1].Script-1]
}

// run builds a run from its root thread. One whose caller, level or entity has gone is built all the same, and then
// stopped, so that its clean-up runs.
func (m *migrator) run(saved *savedThread, caller *core.Thread, abandoned bool) {
	in, was := m.scriptOf(saved), &m.image.Runs[saved.Run-1]
	on := m.Entity(m.IDs.Find(was.Self))
	level, levelStays := m.level(was.Level)
	abandoned = abandoned || !levelStays && on == nil || m.undeclared[m.IDs.Find(was.Self)] && (in.script == nil || !in.script.Survives)
	if in.script == nil {
		if !abandoned {
			m.warnOfRun(saved, "the %s %s was running, and is no longer there", in.saved.Outline[0].Kind, in.saved.Name)
		}
		m.discard(saved)
		return
	}
	m.Edited = m.Edited || !in.Same
	root := m.AddRun(was.Serial, in.script, on, level, caller)
	run := m.RunOf(root)
	run.Random, run.Level, m.runs[saved.Run], m.roots[saved.Run] = was.Random, level, run, saved
	m.locals(run, in, was.Locals)
	if was.lacksInputs && caller != nil {
		m.later(caller, m.StepOf(caller).Reapply)
	}
	if abandoned {
		m.stops, m.stopping[run] = append(m.stops, run.ID), true
	}
	switch {
	case in.changedKind():
		m.cannotGoOn(run, "%s was a %s and is a %s now", in.saved.Name, in.Old.Kind(0), in.New.Kind(0))
		m.discard(saved)
	case in.script.Kind == flow.KindTree:
		m.activation(root, saved, in.script.Body, 0)
	default:
		m.schedulerRoot(root, saved)
	}
}

func (m *migrator) locals(run *core.Run, in *scriptMatch, saved []Variable) {
	locals := &in.script.Locals
	m.fill(in, locals, m.Slots.Block(run.Locals, locals.Size()), saved)
	if in.script.InitAdded == nil {
		return
	}
	known := make([]bool, locals.Size())
	for _, old := range saved {
		if slot, found := in.slot(locals, old); found {
			known[slot] = true
		}
	}
	for _, v := range locals.List {
		if !known[v.Slot] && needsInit(v) {
			m.addedVariables = append(m.addedVariables, addedVariable{run.ID, v})
		}
	}
}

// schedulerRoot builds the root of a machine, a graph or a sequence, which stands at a state or for the whole script,
// and the blocks that run below it.
func (m *migrator) schedulerRoot(root *core.Thread, saved *savedThread) {
	in := m.scriptOf(saved)
	if in.script.Kind == flow.KindMachine {
		m.machineRoot(root, saved)
		return
	}
	step := in.step(saved.StepRef)
	if step == nil || step.Block != in.script.Body {
		m.cannotGoOn(m.RunOf(root), "%s has changed too much", in.saved.Name)
		m.discard(saved)
		return
	}
	m.resume(root, saved, step)
	m.restoreSkips(root, saved)
	for child := range saved.children() {
		if saved.forked(child) {
			m.forkedBlock(root, child)
		} else {
			m.callee(root, child)
		}
	}
}

// lostCallee reports whether a thread waited for a run that it cannot wait for at a step.
func (m *migrator) lostCallee(saved *savedThread, step *core.Step) bool {
	for child := range saved.children() {
		if child.Run != saved.Run && !mayCall(step, m.scriptOf(child).script) {
			return true
		}
	}
	return false
}

// callees builds the runs that a thread waits for.
func (m *migrator) callees(t *core.Thread, saved *savedThread) {
	for child := range saved.children() {
		if !saved.forked(child) {
			m.callee(t, child)
		}
	}
}

// callee builds a run that a thread waits for, or the notice that such a run was stopped.
func (m *migrator) callee(t *core.Thread, child *savedThread) {
	switch {
	case child.Place == 0:
		notice := m.NewThread(t.Run, t, &core.Block{Entry: m.Program.Stopped})
		notice.Frame = 0
		m.resume(notice, child, m.Program.Stopped)
	case mayCall(m.StepOf(t), m.scriptOf(child).script):
		m.run(child, t, false)
	default:
		m.run(child, nil, true)
	}
}

// discard gives up a thread and all below it. The runs that they wait for are stopped.
func (m *migrator) discard(saved *savedThread) {
	for child := range saved.children() {
		if child.Run == saved.Run {
			m.discard(child)
		} else {
			m.run(child, nil, true)
		}
	}
	if saved.Place == 0 || m.scriptOf(saved).saved.Outline[saved.node()].Kind != "walk" {
		return
	}
	for _, v := range saved.Data {
		if v.Name == "entity" {
			m.released = append(m.released, m.IDs.Value(v.Value).Entity())
		}
	}
}

// resume puts a new thread at its step, with all that it held there.
func (m *migrator) resume(t *core.Thread, saved *savedThread, step *core.Step) {
	in := m.scriptOf(saved)
	saved.built = t
	t.Step, t.Ticket, t.Since, t.Waits = step.Index, saved.Ticket, saved.Since, saved.Waits
	fields := saved.flags()
	flags := bitsOf(fields[:])
	if step.Call == nil {
		flags &^= core.FlagCalling
	}
	m.SetFlags(t, flags)
	m.SetEvent(t, m.event(saved.Event))
	if frame := step.Block.Frame; frame != nil {
		m.fill(in, frame, m.Slots.Block(t.Frame, frame.Size()), saved.Frame)
	}
	if len(saved.Data) > 0 && step.Data.Size() > 0 {
		m.fill(in, &step.Data, m.Data(t), saved.Data)
	}
	if saved.Due != 0 && canWake(step) {
		ticks := m.time(int64(saved.Ticks)*core.SubTicks) / core.SubTicks
		m.StartTimer(t, max(m.time(saved.Due), 1), saved.Order, ticks)
	}
	m.keepEvents(t, saved)
	if saved.Place != 0 && !in.Same {
		m.followEdit(t, saved)
	} else if saved.Place != 0 {
		m.queueEntities(t, saved, func(loop *core.Step) bool { return step.Place.Within(loop.Place) })
	}
}

func (m *migrator) keepEvents(t *core.Thread, saved *savedThread) {
	for _, kept := range saved.KeptEvents {
		m.KeepEvent(t, m.Events.At(m.event(kept.Event)), kept.Mark)
	}
}

// queueEntities gives a thread the entities that a saved one had set aside for the wanted steps.
func (m *migrator) queueEntities(t *core.Thread, saved *savedThread, wanted func(*core.Step) bool) {
	for _, queued := range saved.EachQueue {
		if step := m.scriptOf(saved).step(queued.StepRef); step != nil && wanted(step) {
			m.QueueForEach(t, step, core.Index(m.IDs.Find(queued.Entity)))
		}
	}
}

func (m *migrator) restoreSkips(t *core.Thread, saved *savedThread) {
	for _, skip := range saved.Skips {
		if place := m.scriptOf(saved).place(skip.Place - 1); place != nil {
			m.SkipOnce(t, place, skip.Failed)
		}
	}
}
