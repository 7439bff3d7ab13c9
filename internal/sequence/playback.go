package sequence

import (
	"cmp"
	"math"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// field is one of the hidden variables that hold a playhead. Speeds are in sub-ticks a tick.
//
// The playhead is not written in every tick. It is anchored at a time and a clock, and follows from those and its pace.
type field int32

const (
	fieldTime    field = iota // the time at the anchor
	fieldClock                // the clock at the anchor
	fieldPace                 // how fast it has moved since, in either direction; 0 in a pause or a hold
	fieldDone                 // how many of the moments at fieldTime have happened
	fieldFlags                // see the flags below
	fieldSpeed                // the speed that was asked for; negative in reverse
	fieldLoop                 // a cinematics.Loop
	fieldSeek                 // the time to go to, while flagSeeking is set
	fieldJumps                // counts seeks, skips and loops, after each of which sounds start afresh
	fieldBegan                // the clock at the start, for blending in
	fieldRandom               // the run's random stream, while a cosmetic key uses another
	fieldTrigger              // the id of the trigger that asked for the sequence
	fieldFired                // corrections: moments ahead of the playhead that have happened already
	fieldOwed                 // corrections: moments behind it that have yet to happen
	fieldCount
)

// playheadFields describes the variable of each field. Saves hold their names.
func playheadFields(loop cinematics.Loop) [fieldCount]core.Variable {
	return [fieldCount]core.Variable{
		fieldTime:    {Name: "time", Type: flow.TypeInt, Time: true},
		fieldClock:   {Name: "clock", Type: flow.TypeInt, Time: true},
		fieldPace:    {Name: "pace", Type: flow.TypeInt},
		fieldDone:    {Name: "done", Type: flow.TypeInt},
		fieldFlags:   {Name: "flags", Type: flow.TypeInt},
		fieldSpeed:   {Name: "speed", Type: flow.TypeInt, Initial: flow.Int(normalSpeed)},
		fieldLoop:    {Name: "loop", Type: flow.TypeInt, Initial: flow.Int(int64(loop))},
		fieldSeek:    {Name: "seek", Type: flow.TypeInt, Time: true},
		fieldJumps:   {Name: "jumps", Type: flow.TypeInt},
		fieldBegan:   {Name: "began", Type: flow.TypeInt, Time: true},
		fieldRandom:  {Name: "random", Type: flow.TypeInt},
		fieldTrigger: {Name: "trigger", Type: flow.TypeText},
		fieldFired:   {Name: "fired", Type: flow.ListOf(flow.TypeInt)},
		fieldOwed:    {Name: "owed", Type: flow.ListOf(flow.TypeInt)},
	}
}

// The bits of fieldFlags. Saves hold them, so a new one goes at the end.
const (
	flagBackward    = 1 << iota // it is moving towards 0
	flagBounced                 // ping-pong has turned it against the sign of its speed
	flagPaused                  // by the control Pause
	flagSeeking                 // a seek has been asked for
	flagSkipping                // a skip has been asked for, and lasts until the end or a choice
	flagHolding                 // a hold key is running
	flagTickUsed                // a timer ended its hold in this tick, so it does not also move in this tick
	flagBusyJudged              // it is queued, and its trigger's busy policy has been applied
	flagEndlessHold             // a skip has given up hurrying the hold that is running
)

const normalSpeed = core.SubTicks

// allDone is fieldDone once every moment at fieldTime has happened, however many an edit may put there.
const allDone = math.MaxInt32

// playback is a view of one run of a sequence. It is cheap to make, and holds no state of its own.
type playback struct {
	s          *Sequencer
	slots      *core.Slots
	seq        *sequence
	root       *core.Thread
	ticket     uint64 // the root's, which changes when the run starts or ends
	firstField int32  // in slots
}

func (s *Sequencer) playbackOf(root *core.Thread) playback {
	seq := s.sequenceOf(root)
	return playback{s, &s.engine.Slots, seq, root, root.Ticket, s.engine.RunOf(root).Locals + seq.firstField}
}

// topPlayback returns the playback of the outermost sequence that a run is a sub-sequence of, or else its own.
// Only that one has a playhead.
func (s *Sequencer) topPlayback(root *core.Thread) playback {
	for root.Step == s.sequenceOf(root).nested.Index {
		link := s.engine.Threads.At(root.Parent)
		root = s.engine.Threads.At(link.Parent)
	}
	return s.playbackOf(root)
}

// cutscene returns the playback of the cutscene that plays, if one does.
func (s *Sequencer) cutscene() (p playback, ok bool) {
	root := s.engine.First(s.playingCutscene)
	if root == nil {
		return p, false
	}
	return s.playbackOf(root), true
}

// alive reports whether the run is still there. Any step, and any of the game's code, may end it, so ask again after
// those. The other methods take it for granted.
func (p *playback) alive() bool { return p.root.Ticket == p.ticket && !p.root.CancelPending() }

func (p *playback) slot(f field) *flow.Value { return &p.slots.Values[p.firstField+int32(f)] }
func (p *playback) get(f field) int64        { return p.slot(f).Int() }
func (p *playback) set(f field, n int64)     { *p.slot(f) = flow.Int(n) }

// is reports whether any of the flags is set.
func (p *playback) is(flags int64) bool { return p.get(fieldFlags)&flags != 0 }

func (p *playback) setFlag(flags int64, on bool) {
	all := p.get(fieldFlags) &^ flags
	if on {
		all |= flags
	}
	p.set(fieldFlags, all)
}

func (p *playback) countJump() { p.set(fieldJumps, p.get(fieldJumps)+1) }

func (p *playback) loop() cinematics.Loop { return cinematics.Loop(p.get(fieldLoop)) }

// direction is 1 while it moves forward, and -1 while it moves backward.
func (p *playback) direction() int64 { return sign(p.is(flagBackward)) }

// wantedPace is how fast it is to move from now on. A skip goes through a pause and a speed of 0.
func (p *playback) wantedPace() int64 {
	speed := abs(p.get(fieldSpeed))
	switch {
	case p.is(flagHolding):
		return 0
	case p.is(flagSkipping):
		return cmp.Or(speed, normalSpeed)
	case p.is(flagPaused):
		return 0
	default:
		return speed
	}
}

// mustTurn reports whether it moves against the direction that its speed asks for.
func (p *playback) mustTurn() bool {
	speed := p.get(fieldSpeed)
	wantsBackward := (speed < 0) != p.is(flagBounced)
	return speed != 0 && wantsBackward != p.is(flagBackward)
}

// hasChange reports whether a control, or the end of a hold, has yet to take effect.
func (p *playback) hasChange() bool {
	pace := p.wantedPace()
	return p.is(flagSeeking|flagSkipping|flagTickUsed) || pace != p.get(fieldPace) || pace != 0 && p.mustTurn()
}

// endOfPass is the time towards which it moves.
func (p *playback) endOfPass() int64 {
	if p.is(flagBackward) {
		return 0
	}
	return p.seq.length
}

func (p *playback) schedule() []moment { return p.seq.schedule(p.is(flagBackward)) }

// momentsHere returns the moments at fieldTime, and the distance to the next ones or else to the end of the pass.
func (p *playback) momentsHere() (here []moment, gap int64) {
	ahead, time, direction := p.schedule(), p.get(fieldTime), p.direction()
	ahead = ahead[countBefore(ahead, time, direction):]
	count := 0
	if len(ahead) > 0 && ahead[0].time == time {
		count = countBefore(ahead, time+direction, direction)
	}
	if count < len(ahead) {
		return ahead[:count], abs(ahead[count].time - time)
	}
	return ahead, max((p.endOfPass()-time)*direction, 0)
}

// momentsPassed returns how many moments of its schedule lie behind the playhead.
func (p *playback) momentsPassed() int {
	here, _ := p.momentsHere()
	return countBefore(p.schedule(), p.get(fieldTime), p.direction()) + min(int(p.get(fieldDone)), len(here))
}

// due returns the time on its clock at which it next needs to advance. Until then its cursors do all that is needed.
func (p *playback) due() int64 {
	pace := p.get(fieldPace)
	if p.hasChange() {
		return dueNow
	}
	if pace == 0 {
		return never
	}
	here, gap := p.momentsHere()
	if int(p.get(fieldDone)) < len(here) || p.slot(fieldOwed).IsSet() {
		gap = 0
	}
	return p.get(fieldClock) + mulDiv(gap, core.SubTicks, pace, pace-1)
}

// distanceIn returns how far it moves in so much time on its clock.
func (p *playback) distanceIn(elapsed int64) int64 {
	return mulDiv(elapsed, p.get(fieldPace), core.SubTicks, 0)
}

// anchor returns where it was at fieldClock.
func (p *playback) anchor() position {
	return position{root: p.root, ticket: p.ticket, seq: p.seq, time: p.get(fieldTime), rate: 1}
}

// position returns where it is now.
func (p *playback) position() position {
	now := p.anchor()
	now.time += p.direction() * p.distanceIn(p.s.engine.Now(p.root)-p.get(fieldClock))
	now.time = min(max(now.time, 0), p.seq.length)
	return now
}
