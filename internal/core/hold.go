package core

// Lock makes a thread lock input until it calls Unlock or leaves its step.
func (e *Engine) Lock(t *Thread) {
	if t.Flags&FlagLocking == 0 {
		t.Flags |= FlagLocking
		if e.Locks++; e.Locks == 1 {
			e.Changed(TopicLock, 0)
		}
	}
}

// Unlock gives up a thread's input lock, if it has one.
func (e *Engine) Unlock(t *Thread) {
	if t.Flags&FlagLocking != 0 {
		t.Flags &^= FlagLocking
		if e.Locks--; e.Locks == 0 {
			e.Changed(TopicLock, 0)
		}
	}
}

// Freeze holds every thread but this one, which must have no timer, and those that it forks from now on:
// their clock stops, and their events and wake-ups wait. It lasts until thaw, or until the thread leaves its step.
func (e *Engine) Freeze(t *Thread) {
	if t.Flags&FlagFreezing == 0 {
		t.Flags |= FlagFreezing | FlagExempt
		e.Freezes++
	}
}

// thaw ends a thread's freeze, if it has one.
func (e *Engine) thaw(t *Thread) {
	if t.Flags&FlagFreezing == 0 {
		return
	}
	t.Flags &^= FlagFreezing
	if e.Freezes--; e.Freezes > 0 {
		return
	}
	for _, item := range e.Held {
		e.push(item)
	}
	e.Held = e.Held[:0]
}

// Holds reports whether a freeze holds a thread.
func (e *Engine) Holds(t *Thread) bool { return e.Freezes > 0 && t.Flags&FlagExempt == 0 }

func (e *Engine) hold(item Item) {
	if e.Freezes > 0 {
		e.Held = append(e.Held, item)
	} else {
		e.push(item)
	}
}
