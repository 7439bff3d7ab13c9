package sequence

import (
	"math"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// cursorBinding ties a cursor to a track of a run. It is needed only to select a segment, and on the general route.
type cursorBinding struct {
	track *propertyTrack
	root  *core.Thread
	actor flow.EntityID

	// The run's time is anchorTime at anchorClock, and moves by rate for each sub-tick of the clock.
	anchorClock, anchorTime, rate float64

	from, to int   // the keys of the selected segment
	best     route // the most direct route that the track's target allows
}

// assignCursors gives an active sequence's cursors to the tracks that play now, and notes when it is next due.
func (s *Sequencer) assignCursors(index int) {
	e, a := s.engine, &s.active
	active := &a.sequences[index]
	a.clearCursors(index)
	if pace := active.get(fieldPace); pace != 0 && active.seq.animates() {
		direction := active.direction()
		topRate := float64(pace*direction) / core.SubTicks
		s.positions = s.appendPositions(s.positions[:0], active.anchor(), direction)
		for i := range s.positions {
			at := &s.positions[i]
			for _, track := range at.seq.properties {
				if actor, ok := track.actorOf(e, at.root); ok {
					s.bindCursor(active, cursorBinding{
						track: track, root: at.root, actor: actor,
						anchorClock: float64(active.get(fieldClock)), anchorTime: float64(at.time), rate: float64(topRate * at.rate),
					})
				}
			}
		}
	}
	// Due times are on the clock that no freeze stops. The sequence's own clock only ever falls further behind that.
	behind := e.Clocks[1] - e.Now(active.root)
	a.dueTimes.set(index, min(active.due(), never-behind)+behind)
}

// bindCursor gives a track the next of a sequence's cursors. That selects its segment when it is first written.
func (s *Sequencer) bindCursor(active *activeSequence, binding cursorBinding) {
	e, track := s.engine, binding.track
	c := cursor{slot: core.Index(binding.actor), routing: routing{route: finished, interval: everyTick}}
	if active.root.Flags&core.FlagExempt != 0 {
		c.clock = 1
	}
	if track.target == toGame {
		c.interval = active.interval
	}
	binding.best = general
	switch v := track.variable; {
	case track.blending != asNumber || track.typ != flow.TypeFloat:
	case track.target == toGame:
		if track.property.Floats != nil && track.propertyIndex <= math.MaxUint8 {
			binding.best, c.property = directBatch, uint8(track.propertyIndex)
		}
	case v.Topic != 0:
		// Writing it must wake the conditions that wait on it.
	case v.Home == core.InGlobals:
		binding.best, c.slot = directGlobal, v.Slot
	case v.Home == core.InRun:
		binding.best, c.slot = directSlot, e.RunOf(binding.root).Locals+v.Slot
	default:
		// The start gave the entity the variable, unless a key could not be worked out or an edit has added the track.
		if edge := e.Vars.Find(core.Index(binding.actor), v.Slot); edge != 0 {
			binding.best, c.slot = directSlot, e.Vars.At(edge).N
		}
	}
	table, own := &s.active.cursors[track.owner()], &active.cursors[track.owner()]
	table.cursors[own.first+own.used], table.bindings[own.first+own.used] = c, binding
	own.used++
}

// selectSegment points a cursor at the two keys between which its track is now.
func (s *Sequencer) selectSegment(c *cursor, binding *cursorBinding, now int64) {
	track, backward := binding.track, binding.rate < 0
	from, to := track.keysAround(int64(binding.anchorTime + float64((float64(now)-binding.anchorClock)*binding.rate)))
	binding.from, binding.to = from, to
	c.start = binding.anchorClock + (float64(track.times[from])-binding.anchorTime)/binding.rate
	c.span = float64(track.times[to]-track.times[from]) / binding.rate
	c.until = never
	if backward || from != to {
		// Erring on the early side only costs another selection.
		c.until = int64(min(max(c.start, c.start+c.span), farFuture)) - 1
	}
	if from == to {
		c.route = finished
		if backward && float64(now) == c.start {
			s.writeGeneral(binding, 1) // it comes back to its last key in this very tick
		}
		return
	}
	c.route = general
	if binding.best == general || track.eases[to].IsSpline() {
		return
	}
	earlier, later := track.keyValue(s.engine, binding.root, from), track.keyValue(s.engine, binding.root, to)
	// A value that could overflow stays on the general route, which checks for that.
	const safe = 1e100
	if earlier.IsSet() && later.IsSet() && math.Abs(earlier.Float())+math.Abs(later.Float()) < safe && track.eases[to].At(0.5) < safe {
		c.route, c.ease = binding.best, &track.eases[to]
		c.base, c.rise = earlier.Float(), later.Float()-earlier.Float()
	}
}
