package dialogue

import (
	"cmp"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// floor decides whose line is up. Lines come up in the order in which they began, but a conversation is not cut into:
// a line that a script begins in the tick in which its last one ended goes first. An answered line keeps the floor,
// unseen, until its thread wakes. A frozen line yields it.
type floor struct {
	queue  core.ThreadQueue // the threads that listen to Dialogue.speaking
	filled bool             // whether the queue has been filled
	epoch  uint32           // of the state from which it was filled

	// The conversation whose line ended last, and in which tick.
	lastRun  core.RunID
	lastTick int64
	ended    endedLine // that line, if it has the tag lastline and no ask has taken it
}

// conversationOf returns the run that a thread belongs to or, if a script has called that, the outermost caller.
func conversationOf(e *core.Engine, t *core.Thread) core.RunID {
	for t.Parent != 0 {
		t = e.Threads.At(t.Parent)
	}
	return e.RunOf(t).ID
}

// keepFloor lets the conversation of a line that ends go on with another.
func (d *Dialogue) keepFloor(e *core.Engine, t *core.Thread) {
	d.refresh(e)
	d.floor.lastRun, d.floor.lastTick, d.floor.ended = conversationOf(e, t), e.Tick, endedLine{}
}

// goesOn reports whether the line that ended last was of a thread's conversation, and ended in this tick.
func (d *Dialogue) goesOn(e *core.Engine, t *core.Thread) bool {
	d.refresh(e)
	return e.Ticking && d.floor.lastTick == e.Tick && d.floor.lastRun == conversationOf(e, t)
}

// speak makes a thread's line wait for its turn and its answer.
func (d *Dialogue) speak(e *core.Engine, t *core.Thread, l *line) {
	if d.goesOn(e, t) && e.First(d.speaking) != nil {
		*e.Slot(t, l.hasFloor) = flow.Bool(true)
		// Of several lines of one script, such as those of a parallel, only the first jumps the queue.
		d.floor.lastRun = 0
	}
	*e.Slot(t, l.answered) = flow.Bool(false)
	e.Lock(t)
	e.Unlisten(t) // after an edit, a line that is up begins again
	e.ListenAt(t, d.speaking, 0)
	d.floor.queue.Add(d.queued(e, t))
}

// rejoin makes a restored thread wait for its turn again, unless it is past its line and runs an option.
func (d *Dialogue) rejoin(e *core.Engine, t *core.Thread) {
	if !d.lines[t.Step].isAnswered(e, t) || t.Flags&core.FlagWoken != 0 {
		e.ListenAt(t, d.speaking, 0)
		d.floor.filled = false
	}
}

func (d *Dialogue) queued(e *core.Engine, t *core.Thread) core.QueuedThread {
	entry := core.QueuedThread{Thread: t, Ticket: t.Ticket, Order: t.Ticket}
	if isSet(e, t, d.lines[t.Step].hasFloor) {
		entry.Priority = 1
	}
	return entry
}

// refresh fills the queue again after a restore or a reload has replaced the state.
func (d *Dialogue) refresh(e *core.Engine) {
	f := &d.floor
	if f.filled && f.epoch == e.Epoch {
		return
	}
	f.filled, f.epoch, f.lastRun = true, e.Epoch, 0
	f.queue.Clear()
	for t := range e.Listeners(d.speaking) {
		f.queue.Add(d.queued(e, t))
	}
}

// NextToAnswer returns the thread whose line the player must answer before that of another can end. That is the other
// itself, unless it waits for its turn.
func (d *Dialogue) NextToAnswer(e *core.Engine, t *core.Thread) *core.Thread {
	return cmp.Or(d.waitingThread(e), t)
}

// waitingThread returns the thread whose line is up, or nil.
func (d *Dialogue) waitingThread(e *core.Engine) *core.Thread {
	t := d.floorHolder(e)
	if t == nil || d.lines[t.Step].isAnswered(e, t) {
		return nil
	}
	return t
}

// floorHolder returns the thread that has the floor, or nil.
func (d *Dialogue) floorHolder(e *core.Engine) *core.Thread {
	d.refresh(e)
	first, found := d.floor.queue.First()
	// An ask's thread stays at its step while the chosen option runs, but it no longer locks input.
	for found && first.Thread.Flags&core.FlagLocking == 0 {
		d.floor.queue.Pop()
		first, found = d.floor.queue.First()
	}
	if !found || !e.Frozen(first.Thread) {
		return first.Thread
	}
	first = core.QueuedThread{}
	for t := range e.Listeners(d.speaking) {
		entry := d.queued(e, t)
		if !e.Frozen(t) && (first.Thread == nil || core.CompareQueued(entry, first) < 0) {
			first = entry
		}
	}
	return first.Thread
}
