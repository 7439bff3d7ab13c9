package director

import (
	"math"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// assign gives a member's lanes to the tracks that play now, and notes when it is due.
func (d *Director) assign(index int) {
	e, m := d.e, &d.members[index]
	d.vacate(m)
	if pace := m.get(fieldPace) * m.heading(); pace != 0 && m.seq.animates() {
		anchor := float64(m.get(fieldClock))
		d.spots = d.spread(d.spots[:0], m.anchor(), float64(m.heading()))
		for _, s := range d.spots {
			for _, track := range s.seq.properties {
				if actor, there := track.actorOf(e, s.thread); there {
					d.seat(m, laneDetail{
						track: track, thread: s.thread, actor: actor, direct: idle,
						anchor: anchor, time: float64(s.time), pace: float64(float64(pace) / core.SubTicks * s.rate),
					})
				}
			}
		}
	}
	// Its own clock only ever falls further behind.
	behind := e.Clocks[1] - e.Now(m.root)
	d.agenda.set(index, min(m.due(), never-behind)+behind)
}

// seat gives a track the next of a member's lanes, and finds the shortest way from there to its target.
func (d *Director) seat(m *member, seated laneDetail) {
	e, track := d.e, seated.track
	b, s := &d.banks[track.audience()], &m.seats[track.audience()]
	l, detail := &b.lanes[s.first+s.taken], &b.details[s.first+s.taken]
	s.taken++
	*l, *detail = lane{slot: core.Index(seated.actor), wiring: wiring{route: idle, every: 1}}, seated
	if m.root.Flags&core.FlagExempt != 0 {
		l.clock = 1
	}
	if track.target == toGame {
		l.every = m.every
	}
	switch v := track.variable; {
	case track.blending != asNumber || track.typ != flow.TypeFloat:
	case track.target == toGame:
		if track.game.Floats != nil && track.property <= math.MaxUint8 {
			track.game.Floats.Bind(detail.actor)
			detail.direct, l.property = viaSetter, uint8(track.property)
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
func (d *Director) aim(l *lane, detail *laneDetail, now int64) {
	l.route, l.until = idle, never
	track := detail.track
	from, to := track.segment(detail.time + float64((float64(now)-detail.anchor)*detail.pace))
	start := detail.anchor + (float64(track.times[from])-detail.time)/detail.pace
	width := float64(track.times[to]-track.times[from]) / detail.pace
	if detail.pace < 0 || from != to {
		// Erring on the early side only costs another aim.
		l.until = int64(min(max(start, start+width), 1<<62)) - 1
	}
	if detail.from, detail.to = int32(from), int32(to); from == to {
		if detail.pace < 0 && float64(now) == start {
			d.sampleTrack(detail, 1)
		}
		return
	}
	l.route, l.zero, l.width = viaTrack, start, width
	if first, ok := d.shorten(l, detail); ok && float64(now) == start {
		// On a key the value is the key's, to the last bit.
		d.put(l, detail.direct, first)
		return
	}
	d.sampleLane(l, detail, now)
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
