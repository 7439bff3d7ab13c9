package director

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/stagecraft/stagecraft/cinematics"
)

// moment is something that happens at a point in the time of a top sequence.
type moment struct {
	time  int64
	local int64  // the same, in the time of the sequence that it concerns
	route *route // to that sequence; nil for the top one
	cue   *cue
	track *propertyTrack
	kind  momentKind
}

type momentKind uint8

const (
	settle momentKind = iota // a property track writes its last value
	fire                     // an event key or a marker
	enter                    // a sub-sequence starts
	rewind                   // it starts another pass
	exit                     // it ends
)

// route is the way down to a sub-sequence, from its far end.
type route struct {
	up   *route
	part *part
}

// maxMoments bounds a schedule, which nested and looping sub-sequences can multiply.
const maxMoments = 1_000_000

// schedule returns the moments of a pass in one direction, in order. Of those at one time, the settling of tracks
// comes first, and the rest follows the order of the tracks.
func (s *sequence) schedule(backward bool) []moment {
	list := &s.schedules[0]
	if backward {
		list = &s.schedules[1]
	}
	if *list == nil {
		*list = s.plan(backward)
	}
	return *list
}

func (s *sequence) plan(backward bool) []moment {
	whole := window{to: float64(s.length), scale: 1}
	if backward {
		whole = window{from: float64(s.length), scale: 1, backward: true}
	}
	list := s.lay([]moment{}, whole)
	slices.SortStableFunc(list, func(a, b moment) int {
		return cmp.Or(cmp.Compare(a.time, b.time)*int(sign(backward)), cmp.Compare(min(a.kind, fire), min(b.kind, fire)))
	})
	return list
}

// before returns how many moments of a schedule come before a time.
func before(list []moment, time, heading int64) int {
	return sort.Search(len(list), func(i int) bool { return (list[i].time-time)*heading >= 0 })
}

func sign(backward bool) int64 {
	if backward {
		return -1
	}
	return 1
}

// window is the stretch of a sequence's own time that one pass covers, and how it maps to the top sequence's.
type window struct {
	route         *route
	from, to      float64
	origin, scale float64
	backward      bool
	turned        bool // the pass before ended at from, and has fired the keys there
}

func (w window) top(local float64) float64 { return w.origin + float64(local*w.scale) }

func (w window) moment(kind momentKind, local float64) moment {
	return moment{kind: kind, time: round(w.top(local)), local: round(local), route: w.route}
}

func (s *sequence) lay(list []moment, w window) []moment {
	from, low, high := round(w.from), min(w.from, w.to), max(w.from, w.to)
	for _, track := range s.properties {
		if track.end < round(low) || track.end == from && !w.backward || round(low) == round(high) {
			continue
		}
		m := w.moment(settle, min(float64(track.end), w.to))
		m.track = track
		list = append(list, m)
	}
	for i := range s.cues {
		c := &s.cues[i]
		if c.part != nil {
			list = c.layPart(list, w)
			continue
		}
		for n := range c.count(s.length) {
			if at := c.at + n*c.every; at >= round(low) && at <= round(high) && (at != from || !w.turned) {
				m := w.moment(fire, float64(at))
				m.cue = c
				list = append(list, m)
			}
		}
	}
	return list
}

func (c *cue) layPart(list []moment, w window) []moment {
	p := c.part
	from, to := max(min(w.from, w.to), float64(p.at)), min(max(w.from, w.to), p.end)
	if round(from) > round(to) {
		return list
	}
	if w.backward {
		from, to = to, from
	}
	passes := p.passes(w, p.unrolled(from), p.unrolled(to))
	passes[0].turned = w.turned && round(from) == round(w.from)
	edge := func(kind momentKind, pass window, local, parent float64) {
		m := pass.moment(kind, local)
		if m.cue = c; kind != rewind {
			m.time = round(w.top(parent))
		}
		list = append(list, m)
	}
	edge(enter, passes[0], passes[0].from, from)
	first := len(list)
	for i, pass := range passes {
		if i > 0 && !pass.turned {
			edge(rewind, pass, pass.from, 0)
		}
		list = p.child.lay(list, pass)
	}
	last := passes[len(passes)-1]
	edge(exit, last, last.to, to)
	// Rounding must not put any of the part's moments outside it.
	low, high := min(list[first-1].time, list[len(list)-1].time), max(list[first-1].time, list[len(list)-1].time)
	for i := first; i < len(list); i++ {
		list[i].time = min(max(list[i].time, low), high)
	}
	return list
}

// passes splits a stretch of the child's unrolled time into windows, in the order travelled.
func (p *part) passes(parent window, from, to float64) []window {
	length, low, high := float64(p.child.length), min(from, to), max(from, to)
	var first, last float64
	if p.child.loop != cinematics.LoopNone {
		first = math.Floor(math.Round(low) / length)
		last = max(first, math.Ceil(math.Round(high)/length)-1)
	}
	var passes []window
	way := &route{parent.route, p}
	for n := first; n <= last; n++ {
		start := float64(n * length)
		w := window{
			route: way, from: max(low-start, 0), to: min(high-start, length), backward: parent.backward,
			origin: parent.top(float64(p.at) + (start-float64(p.offset))/p.speed), scale: parent.scale / p.speed,
			turned: p.child.loop == cinematics.LoopPingPong,
		}
		if parent.backward {
			w.from, w.to = w.to, w.from
		}
		if w.turned && int64(n)%2 == 1 {
			w.from, w.to, w.backward = length-w.from, length-w.to, !w.backward
			w.origin, w.scale = w.top(length), -w.scale
		}
		passes = append(passes, w)
	}
	if parent.backward {
		slices.Reverse(passes)
	}
	return passes
}
