package core

import (
	"math"

	"github.com/stagecraft/stagecraft/flow"
)

// MaxScale is how many times faster than the game script time may run.
const MaxScale = 1000

// Command passes an input that has no method of its own through the gateway.
func (e *Engine) Command(in Input) error {
	if e.showsInputs() {
		e.showInput(in)
	}
	if e.Resting() && !e.Ticking {
		e.NewCause()
		defer e.NewCause()
	}
	switch in.Op {
	case OpStop:
		if run := e.Run(in.Run); run != nil {
			e.Stop(run)
		}
	case OpSet, OpSetLocal:
		return e.setVariable(in)
	case OpTag, OpEnable:
		return e.setTagOrEnabled(in)
	case OpResult:
		return e.setResult(in)
	case OpPause:
		e.Paused = in.Value.Bool()
	case OpScale:
		scale := in.Value.Float()
		if !(scale >= 0 && scale <= MaxScale) {
			return problem(flow.CodeBadValue, "the time scale must be from 0 to %d, not %v", MaxScale, scale)
		}
		e.TickLength = int64(math.Round(scale * SubTicks))
	case OpLevel:
		return e.ChangeLevel(in.Name, in.Value.Bool())
	case OpSubscribe:
		e.Program.EventType(in.Name).Subscribed = in.Value.Bool()
	case OpShutDown:
		e.shutDown()
	default:
		command := e.Program.Commands[in.Op]
		if command == nil {
			return problem(flow.CodeUnsupported, "there is no input %q", in.Op)
		}
		return command(e, in)
	}
	return nil
}

// ChangeLevel loads or unloads a level by name.
func (e *Engine) ChangeLevel(name string, load bool) error {
	level, err := Lookup(&e.Program.Levels, "level", name)
	switch {
	case err != nil:
		return err
	case load:
		e.LoadLevel(level)
	case level.Index == 0:
		return problem(flow.CodeBadValue, "the main level stays loaded")
	default:
		e.UnloadLevel(level)
	}
	return nil
}

// checkedVariable finds a variable that the game has named, and converts the game's value to its type.
func checkedVariable(layout *Layout, name string, value flow.Value) (*Variable, flow.Value, error) {
	v, err := Lookup(&layout.Table, "variable", name)
	if err == nil && value.Type() != flow.TypeNone {
		value, err = Checked(value, v.Type, name)
	}
	return v, value, err
}

// setVariable carries out OpSet and OpSetLocal.
func (e *Engine) setVariable(in Input) error {
	layout, t, entity := &e.Program.Globals, e.NoThread(), e.Entity(in.Entity)
	switch run := e.Run(in.Run); {
	case in.Op == OpSetLocal && run != nil:
		layout, t = &e.ScriptOf(run).Locals, e.Threads.At(run.Root)
	case in.Op == OpSetLocal:
		return problem(flow.CodeBadValue, "the run has ended")
	case entity != nil:
		layout = &e.Program.EntityVars
	case in.Entity != 0:
		return problem(flow.CodeBadValue, "the entity has been removed")
	}
	v, value, err := checkedVariable(layout, in.Name, in.Value)
	switch {
	case err != nil:
	case v.Home == InEntity:
		e.SetEntityVar(entity, v, value)
	default:
		e.Store(t, v, value)
	}
	return err
}

// setTagOrEnabled carries out OpTag and OpEnable.
func (e *Engine) setTagOrEnabled(in Input) error {
	entity := e.Entity(in.Entity)
	switch {
	case in.Op == OpTag && in.Entity == 0:
		entity = e.Game()
	case entity == nil:
		return problem(flow.CodeBadValue, "the entity has been removed")
	}
	if in.Op == OpEnable {
		e.SetEnabled(entity, in.Value.Bool())
		return nil
	}
	if err := CheckTag(in.Name); err != nil {
		return err
	}
	e.SetTag(entity, e.Program.Tag(in.Name), in.Value.Bool())
	return nil
}

// setResult carries out OpResult. It does nothing if the call is over, or the script does not use its result.
func (e *Engine) setResult(in Input) error {
	t, site := e.Current, e.calling
	if in.Ticket != 0 {
		t = e.ThreadWithTicket(in.Thread, in.Ticket)
		if t == nil {
			return nil
		}
		site = e.StepOf(t).Call
	}
	if site == nil || site.Result == nil {
		return nil
	}
	value, err := Checked(in.Value, site.Result.Type, "the result of "+site.Action.Name)
	if err == nil {
		e.Store(t, site.Result, value)
	}
	return err
}

// Do runs a block that cannot wait on the game's behalf, outside any script. It returns why the block failed, if it
// did.
func (e *Engine) Do(block *Block) error {
	outer := e.Resting()
	status := e.Exec(e.NoThread(), block)
	if outer {
		e.EachQueue.Clear(Left, 0)
	}
	if status != flow.Done {
		return problem(flow.CodeStepFailed, "%s", e.Failure())
	}
	return nil
}
