package replay

import (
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
}

// Error names the tick.
func (d *Divergence) Error() string {
	return fmt.Sprintf("the replay differs in tick %d: %s", d.Tick, d.Why)
}

// Player plays one recording.
type Player struct {
	Log    func(tick int64, line string) // may be nil
	Report func(flow.Diagnostic)         // may be nil

	Engine   *core.Engine // nil until the first scene
	Marks    int          // that have matched
	CutShort bool

	entries  []entry // of the chunk at hand
	next     int
	depth    int   // of questions
	err      error // once it is set, the engine only unwinds; io.EOF if the entries have run out
	hasher   save.Hasher
	ids      save.IDs
	runs     map[uint64]core.RunID
	seenRuns uint64 // each run up to this serial number is among those, or has ended
	roll     roll
	poses    map[flow.EntityID]core.Pose // the last known, for what only looks
}

// Hash returns that of the engine's state.
func (p *Player) Hash() uint64 { return p.hasher.Hash(p.Engine) }

// Play plays a recording to its end, or to the first difference.
func (p *Player) Play(in io.Reader) (err error) {
	// A recording is how a crash gets reported, so one is a result here.
	defer func() {
		if cause := recover(); cause != nil {
			err, p.Engine = fmt.Errorf("the replay panicked after %d ticks: %v\n%s", p.Marks, cause, debug.Stack()), nil
		}
	}()
	if err := save.ReadKind(in, fileKind); err != nil {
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
		case own.Op == opScene && own.Scene != nil && own.Scene.State != nil && p.depth == 0:
			p.err = p.stage(own.Scene)
		case p.Engine == nil:
			p.err = fmt.Errorf("%w: it does not start with a state", save.ErrDamaged)
		case own.Op != opMark:
			p.apply(own)
		case p.Hash() != own.Hash:
			p.diverge("the state's hash is %016x, and was %016x", p.Hash(), own.Hash)
		default:
			p.Marks++
		}
	}
}

func (p *Player) diverge(format string, args ...any) {
	if p.err == nil {
		p.err = &Divergence{p.Engine.Tick, fmt.Sprintf(format, args...)}
	}
}

func (p *Player) stage(s *scene) error {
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
	fitted := save.Fit(s.State, program, &e.State)
	if fitted.Lost != nil {
		return fitted.Lost
	}
	for _, t := range program.Events.List {
		t.Subscribed = false
	}
	for _, name := range s.Subscribed {
		program.EventType(name).Subscribed = true
	}
	e.Tap = nil
	e.ReplaceWithDraft(fitted.Draft)
	p.seenRuns = 0
	e.SetTap(p)
	p.ids, p.runs, p.poses = fitted.IDs, map[uint64]core.RunID{}, map[flow.EntityID]core.Pose{}
	return nil
}

func (p *Player) program(s *scene) (*core.Program, error) {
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
