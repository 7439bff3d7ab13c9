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
		if track.game.SetFloats != nil && track.property <= math.MaxUint8 {
			track.game.Bind(detail.actor)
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
	first, last, ease := track.key(d.e, detail.thread, from), track.key(d.e, detail.thread, to), &track.eases[to]
	l.route, l.zero, l.width = viaTrack, start, width
	if detail.direct != idle && ease.isCubic && isSet(*first) && isSet(*last) && math.Abs(first.Float())+math.Abs(last.Float()) < 1e100 {
		rise := last.Float() - first.Float()
		l.route, l.zero, l.width = detail.direct, start+float64(width*ease.centre), float64(width*(1-ease.centre))
		l.base, l.cubic = first.Float()+float64(rise*ease.centre), ease.cubic.times(float64(rise*(1-ease.centre)))
		if float64(now) == start && !d.rests(i) {
			// On a key the value is the key's, to the last bit.
			d.put(l, l.route, first.Float())
			return
		}
	}
	d.sampleLane(i, now)
}
