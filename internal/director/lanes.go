package director

import (
	"math"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// lane is a property track between two of its keys, in terms of the clock. What it writes in a tick follows from
// the state alone, and not from when it was aimed, so a cache that is made anew after a restore gives the same bits.
type lane struct {
	until       int64   // the clock at which it must be aimed again
	zero, width float64 // the clock at the earlier key, and from there to the later one
	from, to    float64
	ease        cinematics.Easing
	slot        int32
	kind        laneKind
	exempt      bool // which clock
	every       uint8
}

type laneKind uint8

const (
	laneIdle      laneKind = iota
	laneSlot               // a float in Slots that nothing waits on
	laneGlobal             // the same in Globals
	laneGameFloat          // a float of the game's
	laneGame               // any other property of the game's
	laneOther
)

// laneDetail is the part of a lane that most ticks do not need.
type laneDetail struct {
	actor    flow.EntityID
	thread   *core.Thread
	track    *propertyTrack // nil if the lane is not in use
	time     float64        // the run's, at the player's fieldClock
	pace     float64
	member   int32
	from, to int32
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
	wary, frozen := removed != d.removed, e.Freezes > 0
	d.removed = removed
	for i := 0; ; i++ {
		if i = d.sampleLanes(i, wary || len(e.Dying) > 0, frozen); i == len(d.lanes) {
			break
		}
		d.attend(i)
	}
	e.NewCause()
	e.Drain()
}

// sampleLanes writes the lanes from one on, up to the first that needs more than that, which it returns.
func (d *Director) sampleLanes(first int, wary, frozen bool) int {
	e, lanes := d.e, d.lanes
	slots, clocks := e.Slots.Values, e.Clocks
	for i := first; i < len(lanes); i++ {
		l, now := &lanes[i], clocks[0]
		if l.exempt {
			now = clocks[1]
		} else if frozen {
			continue
		}
		if now >= l.until || wary && l.kind != laneIdle && d.details[i].actor != 0 && !e.Alive(d.details[i].actor) {
			return i
		}
		if l.kind == laneSlot {
			slots[l.slot] = flow.Float(l.number(now))
		} else if l.kind != laneIdle {
			d.sampleLane(i, now)
		}
	}
	return len(lanes)
}

func (l *lane) fraction(now int64) float64 { return (float64(now) - l.zero) / l.width }
func (l *lane) number(now int64) float64 {
	return cinematics.Lerp(l.from, l.to, l.ease.At(l.fraction(now)))
}

func (d *Director) sampleLane(i int, now int64) {
	e, l := d.e, &d.lanes[i]
	if l.every != 1 && (l.every == 0 || (e.Tick+int64(d.details[i].member))%int64(l.every) != 0) {
		return
	}
	switch detail := &d.details[i]; l.kind {
	case laneIdle:
	case laneSlot:
		e.Slots.Values[l.slot] = flow.Float(l.number(now))
	case laneGlobal:
		e.Globals[l.slot] = flow.Float(l.number(now))
	case laneGameFloat:
		detail.track.game.SetFloat(detail.actor, l.number(now))
	default:
		d.sample(detail.thread, detail.track, int(detail.from), int(detail.to), l.fraction(now), false)
	}
}

// attend sees to a lane that has run out, and to its player if that is due.
func (d *Director) attend(i int) {
	e, m := d.e, &d.members[d.details[i].member]
	now := e.Now(m.root)
	if now >= m.due && i == int(m.first) {
		if now >= m.player.due() {
			e.NewCause()
			if e.Drain(); !m.ended {
				m.advance()
			}
		}
		if m.ended {
			return
		}
		d.assign(m)
	}
	d.aim(i, m, now)
	d.sampleLane(i, now)
}

// assign gives a member's lanes to the tracks that play now.
func (d *Director) assign(m *member) {
	m.due = m.player.due()
	i := m.first
	if pace := m.get(fieldPace) * m.heading(); pace != 0 && m.seq.width > 0 {
		d.spots = d.spread(d.spots[:0], m.anchor(), float64(m.heading()))
		for _, s := range d.spots {
			for _, track := range s.seq.properties {
				detail := &d.details[i]
				detail.thread, detail.track = s.thread, track
				detail.time, detail.pace = float64(s.time), float64(float64(pace)/core.SubTicks*s.rate)
				d.lanes[i].until = 0
				i++
			}
		}
	}
	for ; i < m.first+m.count; i++ {
		d.details[i].track, d.lanes[i].kind, d.lanes[i].until = nil, laneIdle, never
	}
}

// aim points a lane at the keys between which its track is now.
func (d *Director) aim(i int, m *member, now int64) {
	l, detail := &d.lanes[i], &d.details[i]
	l.kind, l.until, l.every = laneIdle, never, 1
	if i == int(m.first) {
		l.until = m.due
	}
	track := detail.track
	if track == nil {
		return
	}
	actor, there := track.actorOf(d.e, detail.thread)
	if !there {
		return
	}
	detail.actor = actor
	anchor := float64(m.get(fieldClock))
	clockAt := func(key int) float64 { return anchor + (float64(track.times[key])-detail.time)/detail.pace }
	from, to := track.segment(detail.time + float64((float64(now)-anchor)*detail.pace))
	if ahead := detail.pace > 0; ahead && from != to {
		l.until = min(l.until, justBefore(clockAt(to)))
	} else if !ahead {
		l.until = min(l.until, justBefore(clockAt(from)))
	}
	if from != to {
		detail.from, detail.to = int32(from), int32(to)
		l.zero, l.width = clockAt(from), float64(track.times[to]-track.times[from])/detail.pace
		d.wire(l, detail, m)
	}
}

// justBefore errs on the early side, which only costs another aim.
func justBefore(clock float64) int64 { return int64(min(clock, 1<<62)) - 1 }

// wire finds the shortest way from a lane to its target.
func (d *Director) wire(l *lane, detail *laneDetail, m *member) {
	e, t, track := d.e, detail.thread, detail.track
	from, to := track.key(e, t, int(detail.from)), track.key(e, t, int(detail.to))
	l.kind, l.from, l.to, l.ease = laneOther, from.Float(), to.Float(), track.eases[detail.to]
	if track.target == toGame {
		l.kind, l.every = laneGame, m.every
	}
	plain := track.blending == asNumber && from.Type() == flow.TypeFloat && to.Type() == flow.TypeFloat &&
		!l.ease.IsSpline() && math.Abs(l.from)+math.Abs(l.to) < 1e100
	switch v := track.variable; {
	case !plain:
	case track.target == toGame:
		if track.game.SetFloat != nil {
			l.kind = laneGameFloat
		}
	case v.Topic != 0:
	case v.Home == core.InGlobals:
		l.kind, l.slot = laneGlobal, v.Slot
	case v.Home == core.InRun:
		l.kind, l.slot = laneSlot, e.RunOf(t).Locals+v.Slot
	default:
		if edge := e.Vars.Find(core.Index(detail.actor), v.Slot); edge != 0 {
			l.kind, l.slot = laneSlot, e.Vars.At(edge).N
		}
	}
}
