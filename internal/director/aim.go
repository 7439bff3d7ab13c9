package director

import (
	"math"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// attend sees to a lane that has run out, and first to its player if that may be due.
func (d *Director) attend(i int) {
	e, detail := d.e, &d.details[i]
	now := e.Clocks[d.lanes[i].clock&1]
	if now >= detail.due {
		m := &d.members[detail.member]
		if detail.due != unknown || now >= m.due() {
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
	d.aim(i, now)
}

// assign gives a member's lanes to the tracks that play now.
func (d *Director) assign(m *member) {
	i := m.first
	if pace := m.get(fieldPace) * m.heading(); pace != 0 && m.seq.width > 0 {
		anchor := float64(m.get(fieldClock))
		d.spots = d.spread(d.spots[:0], m.anchor(), float64(m.heading()))
		for _, s := range d.spots {
			for _, track := range s.seq.properties {
				if actor, there := track.actorOf(d.e, s.thread); there {
					detail := &d.details[i]
					detail.thread, detail.track, detail.actor = s.thread, track, actor
					detail.anchor, detail.time, detail.pace = anchor, float64(s.time), float64(float64(pace)/core.SubTicks*s.rate)
					d.wire(&d.lanes[i], detail, m.every)
					i++
				}
			}
		}
	}
	for ; i < m.first+m.count; i++ {
		d.details[i].track, d.details[i].actor, d.lanes[i].route, d.lanes[i].until = nil, 0, idle, never
	}
	d.details[m.first].due = m.due()
}

// wire finds the shortest way from a lane to its target.
func (d *Director) wire(l *lane, detail *laneDetail, every uint8) {
	e, track := d.e, detail.track
	l.until, l.every, detail.direct = 0, 1, idle
	if track.target == toGame {
		l.every = every
	}
	switch v := track.variable; {
	case track.blending != asNumber || track.typ != flow.TypeFloat:
	case track.target == toGame:
		if track.game.Floats != nil && track.property <= math.MaxUint8 {
			track.game.Floats.Bind(detail.actor)
			detail.direct, l.slot, l.property = viaSetter, core.Index(detail.actor), uint8(track.property)
		}
	case v.Topic != 0:
	case v.Home == core.InGlobals:
		detail.direct, l.slot = viaGlobal, v.Slot
	case v.Home == core.InRun:
		detail.direct, l.slot = viaSlot, e.RunOf(detail.thread).Locals+v.Slot
	default:
		// The start gave the entity the variable, unless a key could not be worked out or an edit added the track.
		if edge := e.Vars.Find(core.Index(detail.actor), v.Slot); edge != 0 {
			detail.direct, l.slot = viaSlot, e.Vars.At(edge).N
		}
	}
}

// aim points a lane at the keys between which its track is now, and samples it.
func (d *Director) aim(i int, now int64) {
	l, detail := &d.lanes[i], &d.details[i]
	l.route, l.until = idle, detail.due
	track := detail.track
	if track == nil {
		return
	}
	from, to := track.segment(detail.time + float64((float64(now)-detail.anchor)*detail.pace))
	start := detail.anchor + (float64(track.times[from])-detail.time)/detail.pace
	width := float64(track.times[to]-track.times[from]) / detail.pace
	if detail.pace < 0 || from != to {
		// Erring on the early side only costs another aim.
		l.until = min(l.until, int64(min(max(start, start+width), 1<<62))-1)
	}
	if from == to {
		if detail.pace < 0 && float64(now) == start {
			d.sample(detail.thread, track, from, to, 1, false)
		}
		return
	}
	detail.from, detail.to = int32(from), int32(to)
	l.route, l.zero, l.width = viaTrack, start, width
	if first, ok := d.shorten(l, detail); ok && float64(now) == start && !d.rests(i) {
		// On a key the value is the key's, to the last bit.
		d.put(l, detail.direct, first)
		return
	}
	d.sampleLane(i, now)
}

// shorten puts a lane on its direct route, if it has one, and returns the value of the earlier key.
func (d *Director) shorten(l *lane, detail *laneDetail) (first float64, ok bool) {
	if detail.direct == idle {
		return 0, false
	}
	track, from, to := detail.track, int(detail.from), int(detail.to)
	key := func(i int) *flow.Value { return track.key(d.e, detail.thread, i) }
	earlier, later, ease := key(from), key(to), &track.eases[to]
	first, rise := earlier.Float(), later.Float()-earlier.Float()
	curve, route := ease.cubic.times(float64(rise*(1-ease.centre))), detail.direct
	if ease.IsSpline() {
		curve = through(func(x float64) float64 {
			return track.between(from, to, x, func(i int) float64 { return key(i).Float() }) - first
		})
	} else if !ease.isCubic {
		curve, route = cubic{a: rise}, viaEase
	}
	// What could overflow takes the way that checks.
	if !isSet(*earlier) || !isSet(*later) || !(math.Abs(first)+math.Abs(curve.a)+math.Abs(curve.b)+math.Abs(curve.c) < 1e100) {
		return 0, false
	}
	l.route, l.base, l.cubic = route, first+float64(rise*ease.centre), curve
	l.zero, l.width = l.zero+float64(l.width*ease.centre), float64(l.width*(1-ease.centre))
	return first, true
}
