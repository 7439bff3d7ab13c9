package core

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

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
		e.stirred = true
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

// Frozen reports whether a freeze holds a thread.
func (e *Engine) Frozen(t *Thread) bool { return e.Freezes > 0 && t.Flags&FlagExempt == 0 }

func (e *Engine) hold(item Item) {
	if e.Freezes > 0 {
		e.Held = append(e.Held, item)
	} else {
		e.push(item)
	}
}

// parting reports whether an event is about an entity or a level that is on its way out.
func (e *Engine) parting(event *Event) bool {
	dying := func(id flow.EntityID) bool { return e.Entity(id) != nil && !e.Alive(id) }
	return dying(event.Target) || dying(event.Other) || event.Level != 0 && e.Levels[event.Level-1].WantUnload
}

// drainParting is Drain for a removal. A freeze lets go of the events that are about what goes: by the thaw,
// their listeners would be cancelled and their parties would no longer answer.
func (e *Engine) drainParting() {
	e.Drain()
	e.Held = slices.DeleteFunc(e.Held, func(item Item) bool {
		urgent := item.Kind == ItemHeldEvent && e.parting(e.Events.At(item.Ref))
		if urgent {
			e.push(item)
		}
		return urgent
	})
	e.Drain()
}
