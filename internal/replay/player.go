package replay

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"runtime/debug"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/save"
	"github.com/stagecraft/stagecraft/internal/script"
)

// Divergence tells where a replay first differs from what was recorded.
type Divergence struct {
	Tick int64
	Why  string
	// OlderRules is set if an earlier release made the recording. Its scripts may have run differently, or only
	// have been hashed differently.
	OlderRules bool
}

// Error names the tick.
func (d *Divergence) Error() string {
	if d.OlderRules {
		return fmt.Sprintf("the recording was made under older rules, and the replay differs from tick %d on: %s", d.Tick, d.Why)
	}
	return fmt.Sprintf("the replay differs in tick %d: %s", d.Tick, d.Why)
}

// Player plays one recording.
type Player struct {
	Log    func(tick int64, line string) // may be nil
	Report func(flow.Diagnostic)         // may be nil

	Engine   *core.Engine // nil until the first checkpoint
	Ticks    int          // how many were played
	CutShort bool
	// Differs is the first difference in a recording that was made under older rules, or nil.
	Differs *Divergence

	olderRules bool
	entries    []entry // of the chunk at hand
	next       int
	depth      int   // of questions
	err        error // once it is set, the engine only unwinds; io.EOF if the entries have run out
	outlines   save.Outlines
	hasher     save.Hasher
	ids        save.IDs
	runs       map[uint64]core.RunID
	seenRuns   uint64 // each run up to this serial number is among those, or has ended
	positions  threadPositions
	poses      map[flow.EntityID]core.Pose // the last that were recorded, for reads that were not
}

// Hash returns that of the engine's state.
func (p *Player) Hash() uint64 { return p.hasher.Hash(p.Engine) }

// Play plays a recording to its end, or to the first difference.
func (p *Player) Play(in io.Reader) (err error) {
	// A recording is how a crash gets reported, so one is a result here.
	defer func() {
		if cause := recover(); cause != nil {
			err, p.Engine = fmt.Errorf("the replay panicked after %d ticks: %v\n%s", p.Ticks, cause, debug.Stack()), nil
		}
	}()
	if _, err := save.ReadKind(in, fileKind); err != nil {
		return err
	}
	for p.err == nil {
		clear(p.entries)
		p.entries, p.next = p.entries[:0], 0
		if p.err = save.ReadChunk(in, &p.entries); p.err == nil {
			p.playTo(len(p.entries))
		}
	}
	p.CutShort = errors.Is(p.err, save.ErrCutShort)
	switch ended := p.CutShort || errors.Is(p.err, io.EOF); {
	case !ended:
		return p.err
	case p.Engine == nil:
		return save.ErrCutShort
	}
	return nil
}

func (p *Player) playTo(end int) {
	for p.err == nil && p.next < end {
		own := &p.entries[p.next]
		p.next++
		switch {
		case own.Op == opGame || own.Op == opWorld:
		case own.Op == opCheckpoint && own.Checkpoint != nil && own.Checkpoint.State != nil && p.depth == 0:
			p.err = p.restore(own.Checkpoint)
		case p.Engine == nil:
			p.err = fmt.Errorf("%w: it does not start with a state", save.ErrDamaged)
		case own.Op != opHash:
			p.apply(own)
		default:
			p.endTick(own.Hash)
		}
	}
}

// endTick compares the state with the recorded hash.
func (p *Player) endTick(recorded uint64) {
	if p.Differs == nil && p.Hash() != recorded {
		p.diverge("the state's hash is %016x, and was %016x", p.Hash(), recorded)
	}
	if p.err == nil {
		p.Ticks++
	}
}

// diverge notes a difference from the recording. That ends the replay, unless older rules may explain it.
func (p *Player) diverge(format string, args ...any) {
	difference := &Divergence{Tick: p.Engine.Tick, Why: fmt.Sprintf(format, args...), OlderRules: p.olderRules}
	if p.olderRules {
		p.Differs = cmp.Or(p.Differs, difference)
	} else if p.err == nil {
		p.err = difference
	}
}

func (p *Player) restore(s *checkpoint) error {
	if s.Rules > Rules {
		return fmt.Errorf("%w: its scripts ran under later rules", save.ErrNewer)
	}
	p.olderRules = s.Rules < Rules
	program, err := p.program(s)
	if err == nil {
		err = s.State.Validate()
	}
	if err != nil {
		return err
	}
	if p.Engine == nil {
		p.Engine = core.NewEngine(program, p)
		p.Engine.Heard, p.Engine.Log, p.Engine.Report = func(*core.Event) {}, p.log, p.report
	}
	e := p.Engine
	m := save.Migrate(s.State, program, &e.State, &p.outlines)
	for _, t := range program.Events.List {
		t.Subscribed = false
	}
	for _, name := range s.Subscribed {
		program.EventType(name).Subscribed = true
	}
	e.Tap = nil
	e.ReplaceWithBuilt(m.State)
	p.ids, p.runs, p.poses = m.IDs, map[uint64]core.RunID{}, map[flow.EntityID]core.Pose{}
	if m.Edited { // an earlier release may have compiled the same project to other steps
		m.Apply(e, func(flow.Diagnostic) bool { return false }, func() {})
	}
	p.seenRuns = 0
	e.SetTap(p)
	return nil
}

func (p *Player) program(s *checkpoint) (*core.Program, error) {
	if s.Project == nil && p.Engine != nil {
		return p.Engine.Program, nil
	}
	var project, declared script.Project
	if err := errors.Join(decodeSpec(s.Project, &project), decodeSpec(s.Game, &declared)); err != nil {
		return nil, err
	}
	linked, problems := compile.Compile(&project, compile.AbsentGame(&declared))
	return linked.Program, problems.Err()
}

func (p *Player) log(_ *core.Thread, line string) {
	if p.Log != nil && p.err == nil {
		p.Log(p.Engine.Tick, line)
	}
}

func (p *Player) report(d flow.Diagnostic) {
	if p.Report != nil && p.err == nil {
		p.Report(d)
	}
}
