package core

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// deliverBeforeRemovals handles the work that was queued for entities and levels which are about to go, while their
// scripts still run and their variables can still be read. To keep the order, it handles all that was queued before
// that too, and first starts the new scripts that may listen for it.
func (e *Engine) deliverBeforeRemovals() {
	unloading := e.levelsDue.unload && slices.ContainsFunc(e.Levels, func(l LevelState) bool { return l.WantUnload })
	if len(e.Removing) == 0 && !unloading {
		return
	}
	changingLevels := unloading && slices.ContainsFunc(e.Levels, func(l LevelState) bool { return l.WantLoad || l.Loaded && !l.Started })
	count := len(e.inboxOfTick)
	for count > 0 && !e.concernsWhatGoes(e.inboxOfTick[count-1], changingLevels) {
		count--
	}
	if count == 0 {
		return
	}
	switch {
	case e.Freezes > 0:
	case unloading:
		// New levels must start after the old ones have shut down.
		e.startEntitiesOfStartedLevels()
	default:
		e.startWhatIsNew()
	}
	e.queue = append(e.queue, e.inboxOfTick[:count]...)
	e.inboxOfTick = slices.Delete(e.inboxOfTick, 0, count)
	e.Drain()
	e.NewCause()
}

// startWhatIsNew starts the scripts of new levels and entities, and queues Level.Loaded.
func (e *Engine) startWhatIsNew() {
	var started []*Level
	if e.Freezes == 0 {
		started = e.startLevels()
	}
	e.Drain()
	for _, level := range started {
		e.raiseLevel(LevelLoaded, level)
	}
}

func (e *Engine) startEntitiesOfStartedLevels() {
	ready := slices.DeleteFunc(e.takeSorted(&e.Spawned), func(id flow.EntityID) bool {
		entity := e.Entity(id)
		waits := entity != nil && !e.Levels[entity.Level].Started
		if waits {
			e.Spawned = append(e.Spawned, id)
		}
		return waits
	})
	e.startEntities(ready)
}

// concernsWhatGoes reports whether an item would be lost, or could not be read, after this tick's removals.
func (e *Engine) concernsWhatGoes(item Item, changingLevels bool) bool {
	if item.Kind != ItemEvent && item.Kind != ItemHeldEvent {
		t := e.ThreadWithTicket(item.Ref, item.Ticket)
		return t != nil && e.runGoes(e.RunOf(t))
	}
	event := e.EventIn(item)
	if e.entityGoes(event.Target) || e.entityGoes(event.Other) || event.Data != 0 && slices.ContainsFunc(e.EventData(event), e.valueGoes) {
		return true
	}
	// A broadcast that comes with a change of levels is for the new level.
	if changingLevels && event.Target == 0 {
		return false
	}
	base := len(e.listeners)
	e.collectListeners(e.TypeOf(event).Topic, event, e.Entity(event.Target))
	heard := slices.ContainsFunc(e.listeners[base:], func(l listener) bool { return e.runGoes(e.Runs.At(Index(l.run))) })
	e.listeners = e.listeners[:base]
	return heard
}

func (e *Engine) entityGoes(id flow.EntityID) bool {
	entity := e.Entity(id)
	return entity != nil && (entity.Flags&EntityRemoving != 0 || e.Levels[entity.Level].WantUnload)
}

func (e *Engine) runGoes(run *Run) bool {
	return e.entityGoes(run.Self) || e.Levels[run.Level].WantUnload
}

func (e *Engine) valueGoes(value flow.Value) bool {
	if value.Type().IsList() {
		for item := range value.Items() {
			if e.valueGoes(item) {
				return true
			}
		}
	}
	return value.Type() == flow.TypeEntity && e.entityGoes(value.Entity())
}
