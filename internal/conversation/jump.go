package conversation

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// maxNested is the most runs that may wait above the destination of a jump or a detour.
const maxNested = 1000

const isSequence = "%s is a sequence; play it instead"

// CompileJump compiles a jump.
func CompileJump(b *tree.Builder, s flow.Jump) tree.Fragment {
	if script := b.Place.Script; !isNode(script) {
		b.Errorf(flow.CodeUnsupported, b.Place.Pos, "only a tree can jump; use detour or run here")
	}
	destination, place := destination(b, s.Script), b.Place
	whole := b.Leaf("", func(e *engine, t *thread) flow.Status {
		script := destination(e)
		if script == nil {
			return flow.Failed
		}
		first := firstNode(e, t)
		leave(e, t, first, script.Name)
		if limit := place.Script.Limits.MaxLoopIterations; e.Data(first)[keptJumps].Int() > int64(limit) {
			e.Reportf(flow.Error, flow.CodeLoopLimit, t, place,
				"the conversation jumped more than max_loop_iterations (%d) times without a line or a wait, so it is aborted", limit)
			e.Abort(first)
		}
		return flow.Waiting
	})
	// A thread waits at a jump only if it was saved in steps that an edit has since moved to the destination.
	whole.Entry.Joined, place.Detours = joinedAfterJump, true
	return whole
}

// joinedAfterJump ends the conversation when the destination has ended.
func joinedAfterJump(e *engine, t *thread, child *core.Block, status flow.Status) flow.Status {
	if status == flow.Done {
		return leave(e, t, firstNode(e, t), "")
	}
	return joined(e, t, child, status)
}

func isNode(script *core.Script) bool {
	steps := script.Place.Children
	if len(steps) == 0 {
		return false
	}
	_, wrapped := steps[0].Spec.(Node)
	return wrapped
}

// CompileDetour compiles a detour.
func CompileDetour(b *tree.Builder, s flow.Detour) tree.Fragment {
	destination := destination(b, s.Script)
	whole := b.Leaf("", func(e *engine, t *thread) flow.Status { return start(e, t, destination(e)) })
	whole.Entry.Joined, b.Place.Detours = joined, true
	return whole
}

// CompileReturn compiles a Return.
func CompileReturn(b *tree.Builder, _ Return) tree.Fragment {
	return b.Leaf("", func(e *engine, t *thread) flow.Status { return leave(e, t, nodeOf(e, t), "") })
}

// CompileEnd compiles an End.
func CompileEnd(b *tree.Builder, _ End) tree.Fragment {
	return b.Leaf("", func(e *engine, t *thread) flow.Status { return leave(e, t, firstNode(e, t), "") })
}

// CompileEvaluate compiles an Evaluate.
func CompileEvaluate(b *tree.Builder, s Evaluate) tree.Fragment {
	value := b.Expression(s.Value, b.Source).Value()
	return b.Leaf("", func(e *engine, _ *thread) flow.Status {
		value(e)
		if e.Faulted() {
			return flow.Failed
		}
		return flow.Done
	})
}

// destination compiles the name of the script that a step leads to. The closure gives nil after a fault.
func destination(b *tree.Builder, written flow.Expr) func(*engine) *core.Script {
	src := b.Source.At(b.Place.Kind)
	name := b.Text(written, src)
	if !name.IsConstant() {
		return func(e *engine) *core.Script { return find(e, name.Text(e)) }
	}
	known := expr.Find(&b.Scope, &b.Program.Scripts, "node or script", name.Constant.Text(), src.Start())
	if known != nil && known.Kind == flow.KindSequence {
		b.Errorf(flow.CodeTypeMismatch, src.Start(), isSequence, known.Name)
	} else if known != nil {
		b.Starter(known, nil, src) // reports the inputs that it needs, which nothing can give
	}
	return func(*engine) *core.Script { return known }
}

// find returns the script that a jump or a detour names, or nil after a fault.
func find(e *engine, name string) *core.Script {
	script, err := core.Lookup(&e.Program.Scripts, "node or script", name)
	if err != nil {
		e.FaultError(err)
	} else if script.Kind == flow.KindSequence {
		e.Faultf(flow.CodeBadValue, isSequence, name)
	}
	if e.Faulted() {
		return nil
	}
	return script
}

// start runs a script below a thread, on the same entity. A nil script stands for a fault.
func start(e *engine, t *thread, script *core.Script) flow.Status {
	run := e.RunOf(t)
	on := e.Entity(run.Self)
	switch {
	case script == nil || e.Full():
		return flow.Failed
	case e.Closed(on, run.Level):
		return e.Fail(t, e.StepOf(t).Place, "what it would run on is being removed")
	case runsAbove(e, t) >= maxNested:
		return e.Faultf(flow.CodeTooLarge, "%d nodes are waiting for detours and runs to return; use jump where the story does not come back", maxNested)
	}
	root, err := e.NewRunWith(script, on, run.Level, t, nil)
	if err != nil {
		return e.FaultError(err)
	}
	return e.StartThread(root)
}

func runsAbove(e *engine, t *thread) (count int) {
	for ; t.ID != 0; count++ {
		t = e.Threads.At(e.Threads.At(e.RunOf(t).Root).Parent)
	}
	return count
}
