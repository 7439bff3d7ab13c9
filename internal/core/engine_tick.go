package core

// BeginTick starts a tick, and reports whether it did: a paused game counts none, and its other phases do nothing.
func (e *Engine) BeginTick() bool {
	if e.Halted {
		return false
	}
	if e.Tap != nil {
		e.Tap.Input(Input{Op: OpBeginTick})
	}
	if e.Paused {
		return false
	}
	e.NewCause()
	e.Ticking = true
	e.Era++
	e.Tick++
	e.Clocks[1] += e.TickLength
	if e.Freezes == 0 {
		e.Clocks[0] += e.TickLength
	}
	return true
}

// PausedOrHalted reports whether no ticks are counted, because the game has paused or a debugger has halted it.
func (e *Engine) PausedOrHalted() bool { return e.Paused || e.Halted }

// beginPhase adds the start of a phase to a recording, and reports whether the phase is to run: it does not in a
// paused game.
func (e *Engine) beginPhase(op Op) bool {
	if e.Ticking && e.showsInputs() {
		e.showInput(Input{Op: op})
	}
	if e.Ticking {
		e.Phase = op
	}
	return e.Ticking
}

// Lifecycle is the first phase of a tick: runs that used up their steps in the last tick go on, removed entities hear
// their last events and end, and new entities and scripts start. It then moves the Inbox into the queue, for Flow.
func (e *Engine) Lifecycle() {
	if e.beginPhase(OpLifecycle) {
		e.runLifecycle()
	}
}

func (e *Engine) runLifecycle() {
	// What is postponed from here on belongs to the next tick.
	e.Inbox, e.inboxOfTick = e.inboxOfTick[:0], e.Inbox
	sliced := len(e.Sliced)
	for i := range sliced {
		item := e.Sliced[i]
		if t := e.ThreadWithTicket(item.Ref, item.Ticket); t != nil {
			e.Cause = item.Cause
			e.wake(t, item)
		}
	}
	e.Sliced = append(e.Sliced[:0], e.Sliced[sliced:]...)
	e.NewCause()
	e.deliverBeforeRemovals()
	e.unloadLevels()
	e.startWhatIsNew()
	if len(e.queue) == 0 {
		e.queue, e.inboxOfTick = e.inboxOfTick, e.queue
	} else {
		e.queue = append(e.queue, e.inboxOfTick...)
	}
}

// Flow is the second phase of a tick: it handles what was queued since the last one, and what was sensed.
func (e *Engine) Flow() {
	if !e.beginPhase(OpFlow) {
		return
	}
	for index := 0; index < len(e.Levels) && e.HasListeners(e.Builtin(LevelUpdate)); index++ {
		if e.Levels[index].Started {
			e.raiseLevel(LevelUpdate, e.Program.Levels.List[index])
		}
	}
	e.Drain()
}

// EndTick is the last phase of a tick, in which sequences advance and start.
func (e *Engine) EndTick() {
	if !e.beginPhase(OpEndTick) {
		return
	}
	if sequencer := e.Program.Sequencer; sequencer != nil {
		sequencer.Update(e)
	}
	e.NewCause()
	e.Drain()
	e.Ticking, e.Phase = false, ""
	// The queue's memory is still in the processor's cache, so it becomes the Inbox for the game's next inputs.
	if len(e.Inbox) == 0 && cap(e.queue) > cap(e.Inbox) {
		e.Inbox, e.queue = e.queue, e.Inbox
	}
}

// shutDown ends the game: every level shuts down, and every script is cancelled.
func (e *Engine) shutDown() {
	e.Ticking = true
	e.Era++
	for _, level := range e.Program.Levels.List {
		if e.Levels[level.Index].Loaded {
			e.UnloadLevel(level)
		}
	}
	e.unloadLevels()
	e.Ticking = false
}

// FireTimers is the third phase of a tick.
func (e *Engine) FireTimers() {
	if !e.beginPhase(OpTimers) {
		return
	}
	for taken := 0; ; taken++ {
		if taken%prefetchGroup == 0 {
			e.prefetchDue()
		}
		timer, ok := e.nextDue(0)
		if !ok {
			break
		}
		if !e.Lapsed(timer) {
			e.fireTimer(e.Threads.At(timer.Thread))
		}
	}
	e.NewCause()
	e.Drain()
}

func (e *Engine) fireTimer(t *Thread) {
	t.Due = 0
	e.NewCause()
	if e.Tracer != nil {
		e.Cause.Trace = e.Tracer.Note(Note{Kind: NoteTimer, Thread: t, Place: e.StepOf(t).Place})
	}
	e.wake(t, Item{Kind: ItemWake})
}
