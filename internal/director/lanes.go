package director

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// lane is a property track between two of its keys, in terms of the clock. What it writes in a tick follows from
// the state alone, and not from when it was aimed, so a cache that is made anew after a restore gives the same bits.
type lane struct {
	until       int64   // the clock at which it must be aimed again
	zero, width float64 // the clock at which x is 0, and from there to where it is 1
	base        float64
	cubic       cubic
	slot        int32 // in Slots or Globals, or the actor's index
	wiring
}

type wiring struct {
	route    laneRoute
	clock    uint8
	every    uint8 // ticks between samples, or 0 for never
	property uint8 // in Director.Properties
}

// word returns the wiring as one number, which takes one comparison.
func (w *wiring) word() uint32 {
	return uint32(w.route) | uint32(w.clock)<<8 | uint32(w.every)<<16 | uint32(w.property)<<24
}

// laneRoute is how a lane's value gets to its target.
type laneRoute uint8

const (
	idle      laneRoute = iota
	viaSlot             // a cubic, into a float that nothing waits on
	viaGlobal           // the same
	viaSetter           // a cubic, into a float of the game's
	viaEase             // another ease, by one of those routes; the cubic is only the rise
	viaTrack            // anything else; x is the fraction between the keys
)

// laneDetail is the part of a lane that most ticks do not need.
type laneDetail struct {
	due      int64          // of its player, in the player's first lane; otherwise never
	track    *propertyTrack // nil if the lane is not in use
	anchor   float64        // the player's fieldClock
	time     float64        // the run's, then
	pace     float64
	from, to int32
	direct   laneRoute // the way to a float target, or idle
	member   int32
	actor    flow.EntityID
	thread   *core.Thread
}

// advanceAll moves everything that plays to the clock.
func (d *Director) advanceAll() {
	if d.ended > 16+len(d.members)/2 {
		d.compact()
	}
	if len(d.lanes) == 0 {
		return
	}
	e := d.e
	d.reviewDetail()
	removed := e.EntitySerial - uint64(e.Entities.Len())
	if d.dying = 0; removed != d.removed {
		d.removed, d.dying = removed, -1
	}
	frozen := e.Freezes > 0
	for i := 0; ; i++ {
		if d.dying != len(e.Dying) {
			d.dropLostActors()
		}
		if i = d.sampleLanes(i, frozen); i == len(d.lanes) {
			break
		}
		d.attend(i)
	}
	e.NewCause()
	e.Drain()
}

func (d *Director) dropLostActors() {
	d.dying = len(d.e.Dying)
	for i := range d.details {
		if detail := &d.details[i]; detail.actor != 0 && !d.e.Alive(detail.actor) {
			detail.track, detail.actor, d.lanes[i].route = nil, 0, idle
		}
	}
}

// sampleLanes writes the lanes from one on, up to the first that needs more than that, which it returns.
func (d *Director) sampleLanes(i int, frozen bool) int {
	e := d.e
	for i < len(d.lanes) {
		l := &d.lanes[i]
		switch now := e.Clocks[l.clock&1]; {
		case frozen && l.clock == 0:
			i++
		case now >= l.until:
			return i
		case l.route == viaSlot:
			i += fill(d.lanes[i:], e.Slots.Values, now)
		case l.route == viaGlobal:
			i += fill(d.lanes[i:], e.Globals, now)
		case l.route == viaSetter && l.every == 1:
			n := gather(d.lanes[i:], d.batch[:], now)
			d.Properties.List[l.property].Floats.Set(d.batch[:n])
			i += n
		default:
			d.sampleLane(i, now)
			i++
		}
	}
	return i
}

// fill writes the leading lanes that are wired alike, and returns their number.
func fill(lanes []lane, values []flow.Value, now int64) int {
	like, clock := lanes[0].word(), float64(now)
	for i := range lanes {
		l := &lanes[i]
		if l.word() != like || now >= l.until {
			return i
		}
		values[l.slot] = flow.Float(l.number(clock))
	}
	return len(lanes)
}

// gather is fill for a batch that goes to the game.
func gather(lanes []lane, batch []Sample, now int64) int {
	like, clock := lanes[0].word(), float64(now)
	lanes = lanes[:min(len(lanes), len(batch))]
	batch = batch[:len(lanes)]
	for i := range lanes {
		l := &lanes[i]
		if l.word() != like || now >= l.until {
			return i
		}
		batch[i] = Sample{l.slot, l.number(clock)}
	}
	return len(lanes)
}

func (l *lane) x(now float64) float64      { return (now - l.zero) / l.width }
func (l *lane) number(now float64) float64 { return l.base + l.cubic.at(l.x(now)) }

func (d *Director) sampleLane(i int, now int64) {
	l := &d.lanes[i]
	switch detail := &d.details[i]; {
	case l.route == idle || d.rests(i):
	case l.route == viaTrack:
		d.sample(detail.thread, detail.track, int(detail.from), int(detail.to), l.x(float64(now)), false)
	case l.route == viaEase:
		d.put(l, detail.direct, l.base+float64(l.cubic.a*detail.track.eases[detail.to].At(l.x(float64(now)))))
	default:
		d.put(l, l.route, l.number(float64(now)))
	}
}

// rests reports whether a lane's level of detail leaves this tick out.
func (d *Director) rests(i int) bool {
	every := d.lanes[i].every
	return every != 1 && (every == 0 || (d.e.Tick+int64(d.details[i].member))%int64(every) != 0)
}

func (d *Director) put(l *lane, route laneRoute, value float64) {
	switch route {
	case viaSlot:
		d.e.Slots.Values[l.slot] = flow.Float(value)
	case viaGlobal:
		d.e.Globals[l.slot] = flow.Float(value)
	default:
		d.batch[0] = Sample{l.slot, value}
		d.Properties.List[l.property].Floats.Set(d.batch[:1])
	}
}
