package sequence

import "github.com/stagecraft/stagecraft/internal/core"

// advanceAll brings all that plays up to the clock, in the order in which it started. Few sequences are due in any one
// tick. Those advance one by one, and the cursors of all that lie between them are written in one sweep. Where a sweep
// ends follows from the state alone, so a replay finds the same sweeps.
func (s *Sequencer) advanceAll() {
	e, a := s.engine, &s.active
	if a.ended > 16+len(a.sequences)/2 {
		a.compact()
	}
	if len(a.sequences) == 0 {
		return
	}
	a.removingSeen = 0
	if removed := e.EntitySerial - uint64(e.Entities.Len()); removed != a.removedSeen {
		a.removedSeen, a.removingSeen = removed, -1 // which forces a check
	}
	frozen := e.Freezes > 0
	for from, due := 0, s.nextDue(0, frozen); ; from, due = due, s.nextDue(due+1, frozen) {
		s.sweep(from, due, frozen)
		e.NewCause()
		e.Drain()
		if due == len(a.sequences) {
			return
		}
		active := &a.sequences[due]
		if !active.ended {
			active.advance()
		}
		if !active.ended {
			s.assignCursors(due)
		}
	}
}

// nextDue returns the first sequence, from an index on, that needs to advance in this tick, or else their number.
// On the way it gives new cursors to those that were invalidated and turn out not to be due.
func (s *Sequencer) nextDue(i int, frozen bool) int {
	e, a := s.engine, &s.active
	// After a freeze the two clocks differ, and the cached due times are only lower bounds.
	dueTimesAreExact := e.Clocks[0] == e.Clocks[1]
	for ; ; i++ {
		i = a.dueTimes.next(i, e.Clocks[1])
		if i == len(a.sequences) {
			return i
		}
		active := &a.sequences[i]
		if frozen && active.root.Flags&core.FlagExempt == 0 {
			continue
		}
		if dueTimesAreExact && a.dueTimes.times[i] != dueNow || e.Now(active.root) >= active.due() {
			return i
		}
		s.assignCursors(i)
	}
}

// sweep writes the cursors of the sequences from one index up to another.
func (s *Sequencer) sweep(from, to int, frozen bool) {
	e, a := s.engine, &s.active
	if a.removingSeen != len(e.Removing) {
		a.removingSeen = len(e.Removing)
		a.dropLostActors(e)
	}
	s.writeCursors(&a.cursors[ownedByScripts], a.firstCursor(from, ownedByScripts), a.firstCursor(to, ownedByScripts), frozen)
	if a.gameWriters == 0 {
		return
	}
	// How many of the game's properties are written depends on the level of detail, which a replay does not know.
	// So they all count as one call of the game.
	a.batch.Count = 0 // a panic may have left some values
	e.CallGame(nil, func() {
		s.writeCursors(&a.cursors[ownedByGame], a.firstCursor(from, ownedByGame), a.firstCursor(to, ownedByGame), frozen)
		s.flushBatch()
	})
}

func (a *activeSet) firstCursor(index int, o owner) int {
	if index == len(a.sequences) {
		return len(a.cursors[o].cursors)
	}
	return int(a.sequences[index].cursors[o].first)
}

// dropLostActors stops the cursors whose actors have been removed.
func (a *activeSet) dropLostActors(e *core.Engine) {
	for _, table := range a.cursors {
		for i := range table.bindings {
			if binding := &table.bindings[i]; binding.actor != 0 && !e.Alive(binding.actor) {
				table.cursors[i], binding.actor = unusedCursor(0), 0
			}
		}
	}
}
