package core

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/suggest"
)

// Launch starts a script for the game, on an entity or for 0 in the main level. Outcome may be nil.
func (e *Engine) Launch(name string, on flow.EntityID, args []flow.Arg, outcome *Outcome) error {
	script, err := Lookup(&e.Program.Scripts, "script", name)
	if err != nil {
		return err
	}
	entity := e.Entity(on)
	if on != 0 && entity == nil || e.Closed(entity, 0) {
		return problem(flow.CodeBadValue, "%s cannot start on what has been removed", name)
	}
	if e.FindRun(script, entity, 0) != nil {
		return problem(flow.CodeStepFailed, "%s already runs there", name)
	}
	if e.showsInputs() {
		e.showInput(Input{Op: OpLaunch, Name: name, Entity: on, Args: slices.Clone(args)})
	}
	cause := e.Cause
	if e.Resting() && cause.Root == 0 {
		e.NewCause()
		defer func() { e.Cause = cause }()
	} else if e.ExtendCause(script.Place) {
		defer func() { e.Cause.Depth = cause.Depth }()
	} else {
		return problem(flow.CodeEventLimit, "%s was not started: one cause led to too many launches", name)
	}
	root, err := e.NewRunWith(script, entity, 0, nil, args)
	if err != nil {
		return err
	}
	if outcome != nil {
		e.trackOutcome(e.RunOf(root), outcome)
	}
	e.StartThread(root)
	return nil
}

// AddExternal records an entity that the game made. It is the declared external entity of that name if there is one,
// or else like the prefab if that is not "". The name may be "".
func (e *Engine) AddExternal(name, prefab, level string) (*Entity, error) {
	home, err := Lookup(&e.Program.Levels, "level", cmp.Or(level, mainLevel))
	if err != nil {
		return nil, err
	}
	if level != "" && !e.Levels[home.Index].Loaded {
		return nil, problem(flow.CodeBadValue, "the level %s is not loaded", level)
	}
	template := e.Program.Templates[0]
	if known := e.Program.Names.Find(name); known != nil && known.Template != nil {
		template = known.Template
		if !template.Spec.External {
			return nil, problem(flow.CodeDuplicateName, "the project makes %s itself; declare it with external: true to attach it", name)
		}
	} else if meant, near := e.Program.externals[strings.ToLower(name)]; near && known == nil {
		return nil, problem(flow.CodeUnknownName, "names are case-sensitive, and the project declares %q", meant)
	} else if prefab != "" {
		template, err = Lookup(&e.Program.Prefabs, "prefab", prefab)
		if err != nil {
			return nil, err
		}
	}
	if e.Full() {
		return nil, e.TakeFault()
	}
	if e.Tap != nil {
		in := Input{Op: OpAdopt, Name: name, Value: flow.Text(prefab)}
		if level != "" {
			in.Args = []flow.Arg{{Name: "level", Value: flow.Text(level)}}
		}
		e.Tap.Input(in)
	}
	entity := e.NewEntity(template, name, home.Index)
	entity.Flags |= EntityExternal
	return entity, nil
}

// Spawn makes an entity from a prefab, for the game. Args are entity variables.
func (e *Engine) Spawn(prefab, name string, pose Pose, args []flow.Arg) (flow.EntityID, error) {
	template, err := Lookup(&e.Program.Prefabs, "prefab", prefab)
	if err != nil {
		return 0, err
	}
	if _, err := Checked(flow.Vector(flow.Vec{X: pose.At.X + pose.At.Y, Y: pose.Rotation}), flow.TypeVec, "a pose"); err != nil {
		return 0, err
	}
	for _, arg := range args {
		if _, _, err := checkedVariable(&e.Program.EntityVars, arg.Name, arg.Value); err != nil {
			return 0, err
		}
	}
	if e.Full() {
		return 0, e.TakeFault()
	}
	if e.showsInputs() {
		e.showInput(Input{
			Op: OpSpawn, Name: name, Value: flow.Text(prefab), Sensed: Sensed{Point: pose.At, Impulse: pose.Rotation}, Args: slices.Clone(args),
		})
	}
	entity := e.NewEntity(template, name, 0)
	for _, arg := range args {
		v, value, _ := checkedVariable(&e.Program.EntityVars, arg.Name, arg.Value)
		e.SetEntityVar(entity, v, value)
	}
	e.World.Create(entity.ID, template, pose)
	return entity.ID, nil
}

// Remove tells that the game has removed an entity, or wants it removed. Between BeginTick and Lifecycle,
// it goes in this tick.
func (e *Engine) Remove(id flow.EntityID) {
	if entity := e.Entity(id); entity != nil {
		if e.showsInputs() {
			e.showInput(Input{Op: OpRemove, Entity: id})
		}
		e.Despawn(entity)
	}
}

// Lookup returns the item of that name, or an error with a suggestion.
func Lookup[T any](table *Table[*T], what, name string) (*T, error) {
	if item := table.Find(name); item != nil && name != "" {
		return item, nil
	}
	return nil, problem(flow.CodeUnknownName, "there is no %s %q%s", what, name, suggest.Hint(name, slices.Values(table.Names)))
}

// Sense takes what the world sensed, in the order in which scripts are to hear it. It keeps Inside and Touching,
// and ignores what does not change them, so that each beginning has exactly one end.
func (e *Engine) Sense(s Sensed) {
	if e.showsInputs() {
		e.showInput(Input{Op: OpSense, Sensed: s})
	}
	if e.Entity(s.A) != nil && e.Entity(s.B) != nil {
		e.sense(s)
	}
}

// Complete queues the end of a call that the game has finished. It does nothing if the call is dead.
func (e *Engine) Complete(c Call, status flow.Status) {
	if uint32(c.Thread) > uint32(e.Threads.last) {
		return
	}
	t := e.Threads.At(c.Thread)
	if !e.isCalling(t, c) {
		return
	}
	if e.mayQueueCompletionDirectly() {
		item := e.growInbox()
		e.CloseCall(t)
		*item = Item{Kind: ItemComplete, Ref: c.Thread, Ticket: c.Ticket, Status: status}
		return
	}
	e.completeWithCause(t, status)
}

// completeWithCause is the general path of Complete. Within a tick it counts the completion as a link of the current
// cause, since two actions that complete each other would otherwise never let the tick end.
func (e *Engine) completeWithCause(t *Thread, status flow.Status) {
	e.CloseCall(t)
	if e.showsInputs() {
		e.showInput(Input{Op: OpComplete, Ticket: t.Ticket, Thread: t.ID, Status: status})
	}
	if e.Completed != nil {
		e.Completed(t.Ticket)
	}
	place, trace := e.StepOf(t).Place, e.Cause.Trace
	if e.Tracer != nil {
		e.Cause.Trace = e.Tracer.Note(Note{Kind: NoteComplete, Thread: t, Place: place, Status: status})
	}
	e.wakeLater(t, ItemComplete, status, place)
	t.Flags &^= FlagWoken
	e.Cause.Trace = trace
}
