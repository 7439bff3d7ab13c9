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
	slot        int32 // in Slots or Globals, or the actor's index; if it is vacant, how many vacant ones follow
	wiring
}

type wiring struct {
	route    laneRoute
	clock    uint8
	every    uint8 // ticks between samples, or 0 for never
	property uint8 // in Director.Properties
}

// word returns how the lane is wired as one number, which takes one comparison.
func (w *wiring) word() uint32 {
	return uint32(w.route) | uint32(w.clock)<<8 | uint32(w.every)<<16 | uint32(w.property)<<24
}

func (l *lane) serves(word uint32, now int64) bool { return l.word() == word && now < l.until }

func (l *lane) number(now float64) float64 { return l.base + l.cubic.at(l.x(now)) }
func (l *lane) x(now float64) float64      { return (now - l.zero) / l.width }

// laneRoute is how a lane's value gets to its target.
type laneRoute uint8

const (
	vacant    laneRoute = iota // it has no track
	idle                       // its track is over
	viaSlot                    // a cubic, into a float that nothing waits on
	viaGlobal                  // the same
	viaSetter                  // a cubic, into a float of the game's
	viaEase                    // another ease, by one of those routes; the cubic is only the rise
	viaTrack                   // anything else; x is the fraction between the keys
)

// laneDetail is the part of a lane that most ticks do not need.
type laneDetail struct {
	track    *propertyTrack
	thread   *core.Thread
	actor    flow.EntityID
	anchor   float64 // the player's fieldClock
	time     float64 // the run's, then
	pace     float64
	from, to int32
	direct   laneRoute // the way to a float target, or idle
}

// bank is the lanes of all members for one audience.
type bank struct {
	lanes   []lane
	details []laneDetail // by lane
}

// sampleLanes writes a stretch of a bank's lanes.
func (d *Director) sampleLanes(b *bank, i, end int, frozen bool) {
	e, lanes := d.e, b.lanes[:end]
	for i < len(lanes) {
		l := &lanes[i]
		switch now := e.Clocks[l.clock&1]; {
		case l.route == vacant:
			i += 1 + int(l.slot)
		case frozen && l.clock == 0 || l.every != 1 && l.rests(e.Tick):
			i++
		case now >= l.until:
			d.aim(l, &b.details[i], now)
			i++
		case l.route == viaSlot:
			i += fill(lanes[i:], e.Slots.Values, now)
		case l.route == viaGlobal:
			i += fill(lanes[i:], e.Globals, now)
		case l.route == viaSetter && l.every == 1:
			i += d.batchFor(l.property).gather(lanes[i:], now)
		default:
			d.sampleLane(l, &b.details[i], now)
			i++
		}
	}
}

// rests reports whether a lane's level of detail leaves a tick out.
func (l *lane) rests(tick int64) bool {
	return l.every == 0 || (uint32(tick)+uint32(l.slot))%uint32(l.every) != 0
}

// fill writes the leading lanes that are wired alike, and returns their number.
func fill(lanes []lane, values []flow.Value, now int64) int {
	like, clock := lanes[0].word(), float64(now)
	for i := range lanes {
		l := &lanes[i]
		if !l.serves(like, now) {
			return i
		}
		values[l.slot] = flow.Float(l.number(clock))
	}
	return len(lanes)
}

func (d *Director) sampleLane(l *lane, detail *laneDetail, now int64) {
	switch l.route {
	case idle:
	case viaTrack:
		d.sampleTrack(detail, l.x(float64(now)))
	case viaEase:
		d.put(l, detail.direct, l.base+float64(l.cubic.a*detail.track.eases[detail.to].At(l.x(float64(now)))))
	default:
		d.put(l, l.route, l.number(float64(now)))
	}
}

// sampleTrack is the way of any lane. One of the game's is sampled inside a question, and so asks none of its own.
func (d *Director) sampleTrack(detail *laneDetail, fraction float64) {
	track := detail.track
	switch value, ok := track.sample(d.e, detail.thread, int(detail.from), int(detail.to), fraction); {
	case !ok:
	case track.target != toGame:
		d.store(detail.thread, track, value, false)
	case track.game.Set != nil:
		d.deliver()
		track.game.Set(detail.actor, value)
	}
}

func (d *Director) put(l *lane, route laneRoute, value float64) {
	switch route {
	case viaSlot:
		d.e.Slots.Values[l.slot] = flow.Float(value)
	case viaGlobal:
		d.e.Globals[l.slot] = flow.Float(value)
	default:
		b := d.batchFor(l.property)
		b.Actors[b.Count], b.Values[b.Count] = uint32(l.slot), value
		b.Count++
	}
}
