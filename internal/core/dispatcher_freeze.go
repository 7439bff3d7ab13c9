package core

import "github.com/stagecraft/stagecraft/flow"

// Lock makes a thread lock input until it calls Unlock or leaves its step.
func (d *dispatcher) Lock(t *Thread) {
	if t.Flags&FlagLocking == 0 {
		t.Flags |= FlagLocking
		d.Locks++
		if d.Locks == 1 {
			d.Changed(TopicLock, 0)
		}
	}
}

// Unlock gives up a thread's input lock, if it has one.
func (d *dispatcher) Unlock(t *Thread) {
	if t.Flags&FlagLocking != 0 {
		t.Flags &^= FlagLocking
		d.Locks--
		if d.Locks == 0 {
			d.Changed(TopicLock, 0)
		}
	}
}

// Freeze stops every thread except this one and those that it forks from now on: their clock stands still, and their
// events and wake-ups are held back. It lasts until the thread leaves its step. The thread must have no timer.
func (d *dispatcher) Freeze(t *Thread) {
	if t.Flags&FlagFreezing == 0 {
		t.Flags |= FlagFreezing | FlagExempt
		d.Freezes++
	}
}

// unfreeze ends a thread's freeze, if it has one. If that was the last, the held items go back into the queue.
func (d *dispatcher) unfreeze(t *Thread) {
	if t.Flags&FlagFreezing == 0 {
		return
	}
	t.Flags &^= FlagFreezing
	d.Freezes--
	if d.Freezes > 0 {
		return
	}
	for _, item := range d.Held {
		d.enqueueCopy(item)
	}
	d.Held = d.Held[:0]
}

// Frozen reports whether a freeze holds a thread.
func (d *dispatcher) Frozen(t *Thread) bool { return d.Freezes > 0 && t.Flags&FlagExempt == 0 }

// holdUntilUnfrozen keeps an item until no freeze is left. If none is left already, it queues the item.
func (d *dispatcher) holdUntilUnfrozen(item Item) {
	if d.Freezes > 0 {
		d.Held = append(d.Held, item)
	} else {
		d.enqueueCopy(item)
	}
}

// concernsRemoval reports whether an event is about an entity that is being removed, or a level that is being unloaded.
func (d *dispatcher) concernsRemoval(event *Event) bool {
	removed := func(id flow.EntityID) bool { return d.Entity(id) != nil && !d.Alive(id) }
	return removed(event.Target) || removed(event.Other) || event.Level != 0 && d.Levels[event.Level-1].WantUnload
}
