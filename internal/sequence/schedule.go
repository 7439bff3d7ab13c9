package sequence

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/stagecraft/stagecraft/cinematics"
)

// moment is something that happens at a point in the time of a top sequence: one that is no sub-sequence.
type moment struct {
	kind      momentKind
	time      int64
	localTime int64    // the same, in the time of the sequence that it concerns
	path      *subPath // to that sequence; nil for the top one
	key       *timelineKey
	track     *propertyTrack // for trackEnds, in place of key
}

// momentKind tells what happens at a moment. Saved fingerprints depend on these numbers.
type momentKind uint8

const (
	trackEnds  momentKind = iota // a property track writes its last value
	keyFires                     // an event key or an animation marker
	subStarts                    // a sub-sequence starts
	subRepeats                   // it starts another pass of its loop
	subEnds                      // it ends
)

// subPath is the way from a top sequence down to one of its sub-sequences, as a list that starts at the far end.
type subPath struct {
	parent *subPath
	sub    *subSequence
}

// schedule returns the moments of one pass in a direction, in the order in which they happen. Of those at one time,
// the ends of property tracks come first, and the rest follow the order of the tracks.
func (seq *sequence) schedule(backward bool) []moment {
	list := &seq.schedules[directionIndex(backward)]
	if *list == nil {
		*list = seq.makeSchedule(backward)
	}
	return *list
}

func (seq *sequence) makeSchedule(backward bool) []moment {
	whole := pass{from: 0, to: float64(seq.length), scale: 1}
	if backward {
		whole.from, whole.to, whole.backward = whole.to, whole.from, true
	}
	list := seq.appendMoments([]moment{}, whole)
	slices.SortStableFunc(list, func(a, b moment) int {
		byTime := cmp.Compare(a.time, b.time) * int(sign(backward))
		trackEndsFirst := cmp.Compare(min(a.kind, keyFires), min(b.kind, keyFires))
		return cmp.Or(byTime, trackEndsFirst)
	})
	return list
}

// countBefore returns how many moments of a schedule come before a time.
func countBefore(schedule []moment, time, direction int64) int {
	return sort.Search(len(schedule), func(i int) bool { return (schedule[i].time-time)*direction >= 0 })
}

// pass is a stretch of a sequence's own time that is played in one go, and how it maps to the top sequence's time.
type pass struct {
	path          *subPath
	from, to      float64
	backward      bool
	origin, scale float64 // see topTime
	// afterTurn is set if the pass before ended at from, as in a ping-pong, and so has fired the keys there.
	afterTurn bool
}

func (p pass) topTime(local float64) float64 { return p.origin + float64(local*p.scale) }

func (p pass) moment(kind momentKind, local float64, key *timelineKey) moment {
	return moment{kind: kind, time: round(p.topTime(local)), localTime: round(local), path: p.path, key: key}
}

// appendMoments appends what happens in one pass of the sequence, track by track.
func (seq *sequence) appendMoments(list []moment, p pass) []moment {
	from, low, high := round(p.from), round(min(p.from, p.to)), round(max(p.from, p.to))
	for _, track := range seq.properties {
		// A track that is over when the pass starts is written then, and needs no moment.
		over := track.end < low || track.end == from && !p.backward
		if !over && low != high {
			m := p.moment(trackEnds, min(float64(track.end), p.to), nil)
			m.track = track
			list = append(list, m)
		}
	}
	for i := range seq.keys {
		key := &seq.keys[i]
		if key.sub != nil {
			list = key.appendSubMoments(list, p)
			continue
		}
		for n := range key.repeats(seq.length) {
			at := key.at + n*key.interval
			if at >= low && at <= high && (at != from || !p.afterTurn) {
				list = append(list, p.moment(keyFires, float64(at), key))
			}
		}
	}
	return list
}

// appendSubMoments appends the start of the key's sub-sequence, all that happens in it, and its end.
func (k *timelineKey) appendSubMoments(list []moment, parent pass) []moment {
	sub := k.sub
	from, to := max(min(parent.from, parent.to), float64(sub.start)), min(max(parent.from, parent.to), sub.end)
	if round(from) > round(to) {
		return list
	}
	if parent.backward {
		from, to = to, from
	}
	passes := sub.passes(parent, sub.unrolled(from), sub.unrolled(to))
	passes[0].afterTurn = parent.afterTurn && round(from) == round(parent.from)
	first, last := passes[0], passes[len(passes)-1]
	start, end := first.moment(subStarts, first.from, k), last.moment(subEnds, last.to, k)
	start.time, end.time = round(parent.topTime(from)), round(parent.topTime(to))

	list = append(list, start)
	inside := len(list)
	for i, p := range passes {
		if i > 0 && !p.afterTurn {
			list = append(list, p.moment(subRepeats, p.from, k))
		}
		list = sub.child.appendMoments(list, p)
	}
	// Rounding must not put a moment of the sub-sequence before its start or after its end.
	for i := inside; i < len(list); i++ {
		list[i].time = min(max(list[i].time, min(start.time, end.time)), max(start.time, end.time))
	}
	return append(list, end)
}

// passes splits a stretch of the child's unrolled time into passes, in the order in which they are played.
func (sub *subSequence) passes(parent pass, from, to float64) []pass {
	length, low, high := float64(sub.child.length), min(from, to), max(from, to)
	var first, last float64
	if sub.child.loop != cinematics.LoopNone {
		first = math.Floor(math.Round(low) / length)
		last = max(first, math.Ceil(math.Round(high)/length)-1)
	}
	pingPong := sub.child.loop == cinematics.LoopPingPong
	path := &subPath{parent.path, sub}
	var passes []pass
	for n := first; n <= last; n++ {
		start := float64(n * length)
		p := pass{
			path: path, from: max(low-start, 0), to: min(high-start, length), backward: parent.backward, afterTurn: pingPong,
			origin: parent.topTime(float64(sub.start) + (start-float64(sub.offset))/sub.speed), scale: parent.scale / sub.speed,
		}
		if parent.backward {
			p.from, p.to = p.to, p.from
		}
		if pingPong && int64(n)%2 == 1 {
			p.from, p.to, p.backward = length-p.from, length-p.to, !p.backward
			p.origin, p.scale = p.topTime(length), -p.scale
		}
		passes = append(passes, p)
	}
	if parent.backward {
		slices.Reverse(passes)
	}
	return passes
}
