package sequence

import (
	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
)

// cursor writes one property track in the ticks between two of its keys, from nothing but the clock.
//
// What it writes follows from the state alone, and not from the tick in which it was set up. So the cache gives the
// same values, to the last bit, when it is made again after a restore.
type cursor struct {
	until       int64   // the clock at which it must select another segment
	start, span float64 // the clock at the earlier key, and from there to the later one; negative when playing backward

	// For the direct routes.
	ease       *cinematics.Easing
	base, rise float64 // the value of the earlier key, and from there to that of the later one
	// slot is an index in Slots or Globals, or the actor's index. For an unused cursor it is how many more follow it.
	slot int32

	routing
}

// routing is how and when a cursor writes. Neighbours with the same routing are written in one tight loop.
type routing struct {
	route    route
	clock    uint8 // an index in Engine.Clocks
	interval uint8 // the ticks between writes, or 0 for never
	property uint8 // an index in Sequencer.Properties
}

// route is the way by which a cursor's value gets to its target. The three direct routes are for a float that blends
// as a plain number, on which no condition waits.
type route uint8

const (
	unused       route = iota // it has no track
	finished                  // its track is over
	general                   // through sample and store
	directSlot                // into a run's or an entity's variable
	directGlobal              // into a global
	directBatch               // into a property of the game's
)

func unusedCursor(following int32) cursor { return cursor{slot: following} }

// fraction returns how much of the time between the two keys has passed.
func (c *cursor) fraction(now int64) float64 { return (float64(now) - c.start) / c.span }

// number returns the value of a cursor on a direct route, given what its ease makes of the fraction.
func (c *cursor) number(eased float64) float64 { return c.base + float64(c.rise*eased) }

// nextGroup returns the leading cursors that move in step, and their eased fraction, which is then worked out only once.
// Runs of one sequence move in step if they started in the same tick, as the entities of a level do. The group is empty unless the
// first cursor has the given routing and is still within its segment.
func nextGroup(cursors []cursor, wanted routing, now int64) (group []cursor, eased float64) {
	if len(cursors) == 0 || cursors[0].routing != wanted || now >= cursors[0].until {
		return nil, 0
	}
	first, size := &cursors[0], 1
	start, span, ease := first.start, first.span, first.ease
	for ; size < len(cursors); size++ {
		if c := &cursors[size]; c.start != start || c.span != span || c.ease != ease || c.routing != first.routing {
			break
		}
	}
	return cursors[:size], ease.At(first.fraction(now))
}

// cursorTable is the cursors of all active sequences for one owner. What a tick needs is kept apart from the rest.
type cursorTable struct {
	cursors  []cursor
	bindings []cursorBinding // by cursor
}

// writeCursors writes a stretch of a table's cursors.
func (s *Sequencer) writeCursors(table *cursorTable, i, end int, frozen bool) {
	e, cursors := s.engine, table.cursors[:end]
	for i < len(cursors) {
		c := &cursors[i]
		now := e.Clocks[c.clock&1]
		switch {
		case c.route == unused:
			i += 1 + int(c.slot)
		case frozen && c.clock == 0 || c.interval != everyTick && c.restsIn(e.Tick):
			i++
		case now >= c.until:
			s.selectSegment(c, &table.bindings[i], now)
			s.writeCursor(c, &table.bindings[i], now)
			i++
		case c.route == directSlot:
			i += writeVariables(cursors[i:], e.Slots.Values, now)
		case c.route == directGlobal:
			i += writeVariables(cursors[i:], e.Globals, now)
		case c.route == directBatch && c.interval == everyTick:
			i += s.batchFor(c.property).fill(cursors[i:], now)
		default:
			s.writeCursor(c, &table.bindings[i], now)
			i++
		}
	}
}

// restsIn reports whether the cursor's level of detail leaves a tick out. Actors take turns, to spread the work.
func (c *cursor) restsIn(tick int64) bool {
	return c.interval == 0 || (uint32(tick)+uint32(c.slot))%uint32(c.interval) != 0
}

// writeVariables writes the first cursor, and those after it for as long as they have its routing and are still
// within their segments. It returns how many it wrote.
func writeVariables(cursors []cursor, variables []flow.Value, now int64) (n int) {
	routing := cursors[0].routing
	for {
		group, eased := nextGroup(cursors[n:], routing, now)
		if len(group) == 0 {
			return n
		}
		for i := range group {
			variables[group[i].slot] = flow.Float(group[i].number(eased))
		}
		n += len(group)
	}
}

// writeCursor writes one cursor, whatever its route.
func (s *Sequencer) writeCursor(c *cursor, binding *cursorBinding, now int64) {
	switch c.route {
	case finished:
		return
	case general:
		s.writeGeneral(binding, c.fraction(now))
		return
	}
	number := c.number(c.ease.At(c.fraction(now)))
	switch c.route {
	case directSlot:
		s.engine.Slots.Values[c.slot] = flow.Float(number)
	case directGlobal:
		s.engine.Globals[c.slot] = flow.Float(number)
	default:
		s.batchFor(c.property).add(c.slot, number)
	}
}

// writeGeneral writes any kind of track.
func (s *Sequencer) writeGeneral(binding *cursorBinding, fraction float64) {
	track := binding.track
	value, ok := track.sample(s.engine, binding.root, segment{binding.from, binding.to, fraction})
	switch {
	case !ok:
	case track.target != toGame:
		s.store(binding.root, track, value, false)
	case track.property.Set != nil:
		// The sweep is inside one call of the game already, so this does not go through store, which would make another.
		s.flushBatch()
		track.property.Set(binding.actor, value)
	}
}
