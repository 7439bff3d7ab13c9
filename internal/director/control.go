package director

import (
	"fmt"
	"math"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dialogue"
)

// The director's inputs.
const (
	OpSkip     core.Op = "skip" // the cutscene that plays
	OpAnswer           = dialogue.OpAnswer
	OpReplay   core.Op = "replay"   // Value, a bool
	OpPlayback core.Op = "playback" // Run; Name is a Control, and Value is its
)

// Control is one thing that can be asked of a sequence. Controls only leave a note for the next advance,
// so they are safe in the middle of one.
type Control string

// The controls, with what each takes.
const (
	Pause Control = "pause" // a bool
	Seek  Control = "seek"  // a duration
	Speed Control = "speed" // a float
	Loop  Control = "loop"  // an int, a cinematics.Loop
	Skip  Control = "skip"
)

func refusal(format string, args ...any) error {
	return flow.Diagnostics{{Severity: flow.Error, Code: flow.CodeBadValue, Message: fmt.Sprintf(format, args...)}}
}

func (d *Director) addCommands(commands map[core.Op]func(*core.Engine, core.Input) error) {
	commands[OpReplay] = func(e *core.Engine, in core.Input) error {
		e.Globals[d.triggers.replay.Slot] = flow.Bool(in.Value.Bool())
		return nil
	}
	commands[OpSkip] = func(e *core.Engine, _ core.Input) error {
		d.e = e
		if p, ok := d.cutscene(); ok {
			return p.control(Skip, flow.Value{})
		}
		return nil
	}
	commands[OpPlayback] = func(e *core.Engine, in core.Input) error {
		d.e = e
		if p, ok := d.find(in.Run); ok {
			return p.control(Control(in.Name), in.Value)
		}
		return nil
	}
}

// find returns the top player of a run, if that is of a sequence and has not ended.
func (d *Director) find(id core.RunID) (p player, ok bool) {
	if run := d.e.Run(id); run != nil && d.e.ScriptOf(run).Kind == flow.KindSequence {
		return d.top(d.e.Threads.At(run.Root)), true
	}
	return p, false
}

// objection says what is wrong with a control for a sequence, if anything.
func (s *sequence) objection(control Control, value flow.Value) string {
	switch {
	case control == Speed && !(math.Abs(value.Float()) <= cinematics.MaxSpeed):
		return fmt.Sprintf("a speed is from -%d to %[1]d, not %s", cinematics.MaxSpeed, value)
	case control == Loop && uint64(value.Int()) > uint64(cinematics.LoopPingPong):
		return fmt.Sprintf("there is no loop mode %s", value)
	case control == Loop && value.Int() != 0 && !s.ambient:
		return fmt.Sprintf("%s is a cutscene, and would never give control back if it looped; make it ambient", s.script.Name)
	}
	return ""
}

func (p *player) control(control Control, value flow.Value) error {
	if why := p.seq.objection(control, value); why != "" {
		return refusal("%s", why)
	}
	switch control {
	case Pause:
		p.mark(flagPaused, value.Bool())
	case Seek:
		p.mark(flagSeeking, true)
		p.set(fieldSeek, min(p.d.e.Program.Ticks(value.Float())*core.SubTicks, p.seq.length))
	case Speed:
		p.set(fieldSpeed, round(value.Float()*core.SubTicks))
	case Loop:
		p.set(fieldLoop, value.Int())
	case Skip:
		p.mark(flagSkipping, p.seq.skippable)
	}
	p.d.stir(p)
	return nil
}

// CanSkip reports whether a skip would move on a run's sequence or, for 0, the cutscene that plays.
func (d *Director) CanSkip(run core.RunID) bool {
	p, ok := d.cutscene()
	if run != 0 {
		p, ok = d.find(run)
	}
	return ok && p.skippable()
}

// Find returns the oldest run of a sequence, on an entity or for nil anywhere, that is no part of another.
func (d *Director) Find(script *core.Script, on *core.Entity) (found *core.Run) {
	e := d.e
	if !e.Running(script) {
		return nil
	}
	// For nil, a run on no entity goes before all others.
	better := func(run *core.Run) bool {
		return found == nil || run.Self == 0 && found.Self != 0 || (run.Self == 0) == (found.Self == 0) && run.ID < found.ID
	}
	consider := func(run *core.Run) {
		root := e.Threads.At(run.Root)
		if run.Script == script.Index && !root.CancelPending() && root.Step != d.sequences[run.Script].nested.Index && better(run) {
			found = run
		}
	}
	if on != nil {
		for run := range e.RunsOn(on) {
			consider(run)
		}
		return found
	}
	for root := range e.Listeners(d.sequences[script.Index].roster) {
		consider(e.RunOf(root))
	}
	if found == nil || found.Self != 0 {
		// One that is to start again, after an edit, is on no roster yet.
		for _, item := range e.Sliced {
			if t := e.ThreadWithTicket(item.Ref, item.Ticket); t != nil && e.RunOf(t).Self == 0 {
				consider(e.RunOf(t))
			}
		}
	}
	return found
}
