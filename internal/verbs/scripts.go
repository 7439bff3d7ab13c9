package verbs

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// namedItem compiles a field that names an item of a table. The item is known at load unless the name has ${...};
// the closure gives nil after a fault.
func namedItem[T any](b *tree.Builder, table *core.Table[*T], what string, text flow.Expr, src *flow.Source) (known *T, find func(*engine) *T) {
	name := b.Text(text, src)
	if name.IsConstant() {
		known = expr.Find(&b.Scope, table, what, name.Constant.Text(), src.Start())
		return known, func(*engine) *T { return known }
	}
	return nil, func(e *engine) *T {
		item, err := core.Lookup(table, what, name.Text(e))
		if err != nil {
			e.FaultError(err)
		}
		if e.Faulted() {
			return nil
		}
		return item
	}
}

// owner compiles the `on` of a step. The closure gives nil for the level, and also after a fault.
func owner(b *tree.Builder, on flow.Expr, src *flow.Source) func(*engine) *core.Entity {
	if on == "" {
		return func(e *engine) *core.Entity { return e.Entity(e.RunOf(e.Current).Self) }
	}
	if on == "level" && b.EntityName(on) == nil && b.Bound("level") == nil {
		return func(*engine) *core.Entity { return nil }
	}
	entity := b.Scope.Field(on, flow.TypeEntity, src).Entity
	return func(e *engine) *core.Entity { return e.RequireEntity(entity(e)) }
}

func run(b *tree.Builder, s flow.Run) tree.Fragment {
	return start(b, s, true, func(kind flow.Kind) bool { return kind != flow.KindSequence })
}

func play(b *tree.Builder, s flow.Play) tree.Fragment {
	return start(b, flow.Run(s), true, func(kind flow.Kind) bool { return kind == flow.KindSequence })
}

func launch(b *tree.Builder, s flow.Launch) tree.Fragment {
	return start(b, flow.Run(s), false, func(flow.Kind) bool { return true })
}

const wrongKind = "%s is a %s: run waits for a tree or a machine, and play for a sequence"

// start compiles run, play or launch. Accepts tells which kinds of script the verb can start.
func start(b *tree.Builder, s flow.Run, waits bool, accepts func(flow.Kind) bool) tree.Fragment {
	place, src := b.Place, b.Source.At(b.Place.Kind)
	known, find := namedItem(b, &b.Program.Scripts, "script", s.Script, src.At("script"))
	where := owner(b, s.On, src.At("on"))
	var starter *tree.Starter
	if known != nil {
		starter = b.Starter(known, s.With, src.At("with"))
	}
	prepare := preparer(b, starter, s, src.At("with"))
	if known != nil && !accepts(known.Kind) {
		b.Errorf(flow.CodeTypeMismatch, src.At("script").Start(), wrongKind, known.Name, known.Kind)
	} else if known != nil && waits && known.Kind != flow.KindSequence {
		b.Calls(known, place.Pos)
	}
	whole := b.Leaf("", func(e *engine, t *thread) flow.Status {
		script, on, level, depth := find(e), where(e), e.RunOf(t).Level, e.Cause.Depth
		switch {
		case e.Faulted():
			return flow.Failed
		case !accepts(script.Kind):
			return e.Faultf(flow.CodeBadValue, wrongKind, script.Name, script.Kind)
		case e.Closed(on, level):
			return e.Fail(t, place, "what it would run on is being removed")
		case e.QuestRuns(script):
			return e.Fail(t, place, core.QuestRunsReason)
		case !waits && e.FindRun(script, on, level) != nil:
			return e.Fail(t, place, "it already runs there")
		case !e.ExtendCause(place):
			return e.FailOnPurpose(t, place, "the event limit cut it")
		}
		caller, status := t, flow.Failed
		if !waits {
			caller = nil
		}
		if root := prepare(e, script, on, caller); root != nil {
			status = e.StartThread(root)
			if !waits {
				status = flow.Done
			}
		}
		e.Cause.Depth = depth
		return status
	})
	if starter != nil && waits {
		// A run that is made of steps which an edit has extracted from this script has yet to get its inputs.
		whole.Entry.Reapply = func(e *engine, t *thread) flow.Status {
			starter.Give(e, e.Threads.At(t.Child), true)
			return flow.Waiting
		}
	}
	return whole
}

// preparer returns what makes the run with its inputs, or gives nil after a fault. The starter is nil if the script
// is not known at load.
func preparer(b *tree.Builder, starter *tree.Starter, s flow.Run, src *flow.Source) func(*engine, *core.Script, *core.Entity, *thread) *thread {
	if starter != nil {
		return func(e *engine, _ *core.Script, on *core.Entity, caller *thread) *thread {
			return starter.Prepare(e, on, caller)
		}
	}
	inputs := computedArgs(b, s.With, src, b.Program.Scripts.List, inputType)
	return func(e *engine, script *core.Script, on *core.Entity, caller *thread) *thread {
		args := inputs(e, script)
		if script.Input(tree.Instigator) != nil {
			args = append([]flow.Arg{{Name: tree.Instigator, Value: tree.DefaultInstigator(e)}}, args...)
		}
		if e.Full() {
			return nil
		}
		root, err := e.NewRunWith(script, on, e.RunOf(e.Current).Level, caller, args)
		if err != nil {
			e.FaultError(err)
		}
		return root
	}
}

func stop(b *tree.Builder, s flow.Stop) tree.Fragment {
	src := b.Source.At("stop")
	_, find := namedItem(b, &b.Program.Scripts, "script", s.Script, src.At("script"))
	where := owner(b, s.On, src.At("on"))
	return b.Leaf("", func(e *engine, t *thread) flow.Status {
		script, on, level := find(e), where(e), e.RunOf(t).Level
		if e.Faulted() {
			return flow.Failed
		}
		// Without `on`, a script that does not run here is looked for in the level, and then in the others.
		if s.On == "" && e.FindRun(script, on, level) == nil {
			on = nil
			if e.FindRun(script, nil, level) == nil {
				level = core.AnyLevel
			}
		}
		// A run that the clean-up of a stopped one starts is left running.
		newest := e.RunSerial
		for run := e.FindRun(script, on, level); run != nil && core.Serial(run.ID) <= newest; run = e.FindRun(script, on, level) {
			e.Stop(run)
		}
		return flow.Done
	})
}
