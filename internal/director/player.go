package director

import (
	"math"
	"math/bits"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// field is one of the hidden variables that make up a playhead. Speeds are in sub-ticks a tick.
type field int32

const (
	fieldTime field = iota // where it was at fieldClock
	fieldClock
	fieldPace // how fast it has moved since
	fieldDone // how many of the moments at fieldTime are over
	fieldFlags
	fieldSpeed // as asked for; negative in reverse
	fieldLoop
	fieldSeek    // where flagSeeking takes it
	fieldJumps   // seeks and loops so far
	fieldBegan   // the clock at its start
	fieldRandom  // the random stream that a cosmetic key has borrowed
	fieldTrigger // the id of the trigger that asked for it
	fieldErrata  // the moments of this pass that an edit has moved across the playhead
)

func fieldNames() []string {
	return []string{"time", "clock", "pace", "done", "flags", "speed", "loop", "seek", "jumps", "began", "random", "trigger", "errata"}
}

// The bits of fieldFlags.
const (
	flagBackward = 1 << iota // the way it is heading
	flagBounced              // ping-pong has turned it against its speed
	flagPaused
	flagSeeking
	flagSkipping
	flagHolding
	flagResting // a timer ended its hold in this tick, so this tick's time is used up
	flagJudged  // as a request, it has had its busy policy applied
)

// allDone is fieldDone when no moment at fieldTime is left, however many there are.
const allDone = math.MaxInt32

const never = math.MaxInt64

// player is a view of a run of a sequence.
type player struct {
	d      *Director
	slots  *core.Slots
	seq    *sequence
	root   *core.Thread
	ticket uint64
	head   int32
}

func (d *Director) player(root *core.Thread) player {
	seq := d.sequenceOf(root)
	return player{d, &d.e.Slots, seq, root, root.Ticket, d.e.RunOf(root).Locals + seq.head}
}

func (d *Director) sequenceOf(t *core.Thread) *sequence {
	if script := int(d.e.RunOf(t).Script); script < len(d.sequences) {
		return d.sequences[script]
	}
	return nil
}

// top returns the player of which a run is a part, or its own.
func (d *Director) top(root *core.Thread) player {
	for root.Step == d.sequenceOf(root).nested.Index {
		root = d.e.Threads.At(d.e.Threads.At(root.Parent).Parent)
	}
	return d.player(root)
}

// alive must be asked after anything that may have run steps: the other methods assume it.
func (p *player) alive() bool { return p.root.Ticket == p.ticket && !p.root.CancelPending() }

func (p *player) slot(f field) *flow.Value { return &p.slots.Values[p.head+int32(f)] }
func (p *player) get(f field) int64        { return p.slot(f).Int() }
func (p *player) set(f field, n int64)     { *p.slot(f) = flow.Int(n) }
func (p *player) is(flags int64) bool      { return p.get(fieldFlags)&flags != 0 }

func (p *player) mark(flag int64, on bool) {
	flags := p.get(fieldFlags) &^ flag
	if on {
		flags |= flag
	}
	p.set(fieldFlags, flags)
}

func (p *player) heading() int64 { return sign(p.is(flagBackward)) }

// wantedPace is how fast it is to move from now on.
func (p *player) wantedPace() int64 {
	if p.is(flagPaused | flagHolding) {
		return 0
	}
	return abs(p.get(fieldSpeed))
}

// misdirected reports whether it has to turn round.
func (p *player) misdirected() bool {
	speed := p.get(fieldSpeed)
	return speed != 0 && (speed < 0 != p.is(flagBounced)) != p.is(flagBackward)
}

// stirred reports whether a control or the end of a hold has yet to take effect.
func (p *player) stirred() bool {
	pace := p.wantedPace()
	return p.is(flagSeeking|flagSkipping|flagResting) || pace != p.get(fieldPace) || pace != 0 && p.misdirected()
}

// edge is the time at which its pass ends.
func (p *player) edge() int64 {
	if p.is(flagBackward) {
		return 0
	}
	return p.seq.length
}

// here returns the moments at fieldTime, and how far it is from there to the next ones or to the edge.
func (p *player) here() (moments []moment, gap int64) {
	list, time, heading := p.seq.schedule(p.is(flagBackward)), p.get(fieldTime), p.heading()
	list = list[before(list, time, heading):]
	n := 0
	if len(list) > 0 && list[0].time == time {
		n = before(list, time+heading, heading)
	}
	if n < len(list) {
		return list[:n], abs(list[n].time - time)
	}
	return list, max((p.edge()-time)*heading, 0)
}

// due returns the time on its clock at which it needs more than sampling.
func (p *player) due() int64 {
	pace := p.get(fieldPace)
	if p.stirred() {
		return unknown
	} else if pace == 0 {
		return never
	}
	moments, gap := p.here()
	if int(p.get(fieldDone)) < len(moments) || p.owes() {
		gap = 0
	}
	return p.get(fieldClock) + scale(gap, core.SubTicks, pace, pace-1)
}

// covered returns how far it moves in so much time on its clock.
func (p *player) covered(elapsed int64) int64 {
	return scale(elapsed, p.get(fieldPace), core.SubTicks, 0)
}

// spot returns where it is now.
func (p *player) spot() spot {
	s := p.anchor()
	s.time += p.heading() * p.covered(p.d.e.Now(p.root)-p.get(fieldClock))
	s.time = min(max(s.time, 0), p.seq.length)
	return s
}

// anchor returns where it was at fieldClock.
func (p *player) anchor() spot {
	return spot{thread: p.root, ticket: p.ticket, seq: p.seq, time: p.get(fieldTime), rate: 1}
}

// scale returns (n*times + plus) / over, or a time that never comes if that is too large.
func scale(n, times, over, plus int64) int64 {
	if times == over {
		return n
	}
	const far = 1 << 61
	high, low := bits.Mul64(uint64(max(n, 0)), uint64(times))
	low, carry := bits.Add64(low, uint64(plus), 0)
	if high += carry; high >= uint64(over) {
		return far
	}
	quotient, _ := bits.Div64(high, low, uint64(over))
	return int64(min(quotient, far))
}

func abs(n int64) int64 { return max(n, -n) }
