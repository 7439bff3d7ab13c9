package core

import (
	"fmt"
	"iter"
	"math/bits"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/dense"
)

// RunID is a run's handle. Later runs have greater ids.
type RunID uint64

// Run is one instance of a script.
type Run struct {
	ID     RunID
	Self   flow.EntityID // 0 for a level's script
	Random uint64

	Script, Root, Level int32
	Locals              int32 // slots
	next, prev          int32 // the runs of Self, oldest first; the first one's prev is the last
}

// ScriptOf returns a run's script.
func (e *Engine) ScriptOf(run *Run) *Script { return e.Program.Scripts.List[run.Script] }

// Run returns the run with that id, or nil if it has ended.
func (e *Engine) Run(id RunID) *Run {
	if index := Index(id); index != 0 && index <= e.Runs.last && e.Runs.At(index).ID == id {
		return e.Runs.At(index)
	}
	return nil
}

// RunsOn yields the runs of an entity, or for nil those of no entity, oldest first. The loop must not end any.
func (e *Engine) RunsOn(entity *Entity) iter.Seq[*Run] {
	if entity == nil {
		entity = e.Entities.At(0)
	}
	return func(yield func(*Run) bool) {
		for index := entity.runs; index != 0 && yield(e.Runs.At(index)); index = e.Runs.At(index).next {
		}
	}
}

// AnyLevel makes FindRun look in every level.
const AnyLevel = -1

// FindRun returns the oldest run of a script on an entity, or for nil in a level, that is not being cancelled.
func (e *Engine) FindRun(script *Script, on *Entity, level int32) *Run {
	if !e.Running(script) {
		return nil
	}
	for run := range e.RunsOn(on) {
		if run.Script == script.Index && (on != nil || level == AnyLevel || run.Level == level) && !e.Threads.At(run.Root).CancelPending() {
			return run
		}
	}
	return nil
}

// Running reports whether a script runs anywhere.
func (e *Engine) Running(script *Script) bool { return dense.Get(e.RunCounts, script.Index) > 0 }

// NewRun makes a run of a script, on an entity or for nil in a level, with its declared values. It returns the root
// thread, a child of caller if that is not nil. The starter fills in inputs with Slot, and then calls StartThread.
func (e *Engine) NewRun(script *Script, on *Entity, level int32, caller *Thread) *Thread {
	e.RunSerial++
	index, run := e.Runs.New()
	*run = Run{
		ID: MakeHandle[RunID](e.RunSerial, index), Random: mix(e.Seed + mix(e.RunSerial)),
		Script: script.Index, Level: level, Locals: e.Slots.Alloc(script.Locals.Size()),
	}
	if on != nil {
		run.Self, run.Level = on.ID, on.Level
	}
	e.linkRun(run)
	for _, v := range script.Locals.List {
		e.Slots.Values[run.Locals+v.Slot] = e.Resolve(run.Level, v.Type, v.Initial)
	}
	root := e.NewThread(index, caller, script.Body)
	run.Root = root.ID
	*dense.At(&e.RunCounts, script.Index)++
	e.runChanged(script, run.Self)
	e.Note(NoteStart, root, script.Place, nil)
	return root
}

func (e *Engine) linkRun(run *Run) {
	index, owner := Index(run.ID), e.Entities.At(Index(run.Self))
	run.next, run.prev = 0, index
	if owner.runs == 0 {
		owner.runs = index
		return
	}
	first := e.Runs.At(owner.runs)
	e.Runs.At(first.prev).next, run.prev, first.prev = index, first.prev, index
}

func (e *Engine) unlinkRun(run *Run) {
	owner := e.Entities.At(Index(run.Self))
	if owner.runs == Index(run.ID) {
		owner.runs = run.next
	} else {
		e.Runs.At(run.prev).next = run.next
	}
	if run.next != 0 {
		e.Runs.At(run.next).prev = run.prev
	} else if owner.runs != 0 {
		e.Runs.At(owner.runs).prev = run.prev
	}
}

// disown passes a run, and those that it calls on the same entity, to the level.
func (e *Engine) disown(t *Thread, self flow.EntityID) {
	run := e.RunOf(t)
	owned := run.Self == self
	if owned {
		e.orphan(t)
	}
	for child := range e.Children(t) {
		e.disown(child, self)
	}
	if owned && run.Root == t.ID {
		e.unlinkRun(run)
		run.Self = 0
		e.linkRun(run)
	}
}

func (e *Engine) runChanged(script *Script, self flow.EntityID) {
	e.runStamps++
	if e.runStamp = e.runStamps; script.Topic == 0 {
		return
	}
	e.Changed(script.Topic, 0)
	if self != 0 {
		e.Changed(script.Topic, self)
	}
}

func (e *Engine) endRun(run *Run, status flow.Status) {
	index, script := Index(run.ID), e.ScriptOf(run)
	if e.failure.aborted = e.Threads.At(run.Root).Flags&flagAborted != 0; e.failure.aborted {
		status = flow.Failed
	}
	if e.Tracer != nil {
		e.Tracer.Note(Note{Kind: NoteEnd, Thread: e.Threads.At(run.Root), Place: script.Place, Status: status})
	}
	if int(index) < len(e.outcomes) && e.outcomes[index] != nil {
		e.outcomes[index].Status, e.outcomes[index] = status, nil
	}
	e.unlinkRun(run)
	e.RunCounts[script.Index]--
	e.runChanged(script, run.Self)
	e.Slots.Free(run.Locals, script.Locals.Size())
	e.Runs.Free(index, run)
	e.Raise(script.Place, e.Builtin(ScriptFinished), 0, 0, flow.Text(script.Name), flow.Bool(status == flow.Done))
}

// NewRunWith is NewRun for inputs that were not checked at load.
func (e *Engine) NewRunWith(script *Script, on *Entity, level int32, caller *Thread, args []flow.Arg) (*Thread, error) {
	for _, arg := range args {
		input := script.Input(arg.Name)
		if input == nil {
			return nil, problem(flow.CodeUnknownName, "%s has no input %q", script.Name, arg.Name)
		}
		if _, err := Checked(arg.Value, input.Type, input.Name); err != nil {
			return nil, err
		}
	}
	for _, input := range script.Inputs {
		if !input.Optional && Argument(args, input.Name).Type() == flow.TypeNone {
			return nil, problem(flow.CodeMissingInput, "%s needs the input %s (%s)", script.Name, input.Name, input.Type)
		}
	}
	root := e.NewRun(script, on, level, caller)
	for _, arg := range args {
		input := script.Input(arg.Name)
		*e.Slot(root, input), _ = Convert(arg.Value, input.Type)
	}
	return root, nil
}

// Argument returns the value of that name, or the unset one.
func Argument(args []flow.Arg, name string) flow.Value {
	for i := range args {
		if args[i].Name == name {
			return args[i].Value
		}
	}
	return flow.Value{}
}

// Checked converts a value from outside to the type of what it fills.
func Checked(value flow.Value, typ flow.Type, what string) (flow.Value, error) {
	converted, ok := Convert(value, typ)
	if !ok {
		return converted, problem(flow.CodeTypeMismatch, "%s takes %s, not %s", what, typ, value.Type())
	}
	if !Finite(converted) {
		return flow.Value{}, problem(flow.CodeBadValue, "%s cannot be %s", what, converted)
	}
	return converted, nil
}

func problem(code flow.Code, format string, args ...any) error {
	return flow.Diagnostics{{Severity: flow.Error, Code: code, Message: fmt.Sprintf(format, args...)}}
}

// Random returns the next number of the current run's stream, from 0 up to but not including 1.
func (e *Engine) Random() float64 { return float64(e.randomBits()>>11) / (1 << 53) }

// RandomBelow returns the next whole number of the current run's stream, from 0 up to but not including n.
func (e *Engine) RandomBelow(n uint64) uint64 {
	high, _ := bits.Mul64(e.randomBits(), n)
	return high
}

func (e *Engine) randomBits() uint64 {
	run := e.RunOf(e.Current)
	run.Random += 0x9e3779b97f4a7c15
	return mix(run.Random)
}

// mix is SplitMix64's output function.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
