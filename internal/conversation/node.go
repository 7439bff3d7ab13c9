package conversation

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// What a thread keeps while it stands at a Node, by position in its Data.
const (
	keptNext  = iota // set once the steps below have been left: the script to go on with, or "" to end
	keptJumps        // how many jumps there have been since anything below it waited
)

// CompileNode compiles a Node.
func CompileNode(b *tree.Builder, s Node) tree.Fragment {
	whole := b.Leaf("", nil)
	step, body := whole.Entry, b.Branch(s.Do)
	tree.Keep(step, "next", flow.TypeText)
	tree.Keep(step, "jumps", flow.TypeInt)
	b.Place.Detours = true
	step.Begin = func(e *engine, t *thread) flow.Status {
		status := e.Fork(t, body)
		if status == flow.Done {
			countVisit(e, t)
		}
		return goOn(e, t, status)
	}
	step.Joined = func(e *engine, t *thread, child *core.Block, status flow.Status) flow.Status {
		if child == body && status == flow.Done {
			countVisit(e, t)
		}
		return joined(e, t, child, status)
	}
	step.Wake = func(e *engine, t *thread) flow.Status {
		status := goOn(e, t, flow.Waiting)
		if status != flow.Waiting {
			t.Waits-- // the scheduler counts this wake-up as a wait, and leave has counted the real ones
		}
		return status
	}
	step.Describe = describe
	return whole
}

// describe tells where a conversation has jumped to.
func describe(e *engine, t *thread) string {
	label := e.StepOf(t).Place.Label()
	if below := e.Threads.At(t.Child); t.Child != 0 && below.Run != t.Run {
		return label + ", which has gone on to " + e.ScriptOf(e.RunOf(below)).Name
	}
	return label
}

// goOn follows jumps until something below a node's thread waits, or the node ends.
func goOn(e *engine, t *thread, status flow.Status) flow.Status {
	for status == flow.Waiting && t.Data != 0 && !t.CancelPending() {
		next := e.Data(t)[keptNext]
		if !next.IsSet() {
			break
		}
		e.Data(t)[keptNext] = flow.Value{}
		if next.Text() == "" {
			return flow.Done
		}
		status = start(e, t, find(e, next.Text()))
	}
	return status
}

// joined takes the end of a part of a conversation. To stop any part is to stop the whole.
func joined(e *engine, t *thread, child *core.Block, status flow.Status) flow.Status {
	if first := firstNode(e, t); child == e.Program.Stopped.Block && first != nil {
		e.Stop(e.RunOf(first))
		return flow.Waiting
	}
	return status
}

// nodeOf returns the thread that stands at the Node of a thread's run, or nil if its script has none.
func nodeOf(e *engine, t *thread) *thread {
	root := e.Threads.At(e.RunOf(t).Root)
	if _, isNode := e.StepOf(root).Place.Spec.(Node); !isNode {
		return nil
	}
	return root
}

// firstNode returns the thread of the node with which a thread's conversation began, or nil if it is in none.
func firstNode(e *engine, t *thread) (first *thread) {
	for node := nodeOf(e, t); node != nil; node = nodeOf(e, t) {
		first, t = node, e.Threads.At(node.Parent)
		if node.Parent == 0 || !e.StepOf(t).Place.Detours {
			break
		}
	}
	return first
}

// leave cancels all below a node's thread, from a thread that is among that. The node then goes on with the script
// named next or, for "", ends. Each node that is left on the way has been visited.
func leave(e *engine, from, node *thread, next string) flow.Status {
	below, waited := from, false
	for t := from; t != node; t = e.Threads.At(t.Parent) {
		below, waited = t, waited || t.Waits != 0
		if parent := e.Threads.At(t.Parent); parent.Run == t.Run && parent == nodeOf(e, t) {
			countVisit(e, parent)
		}
	}
	kept := e.Data(node)
	if waited {
		node.Waits++
		kept[keptJumps] = flow.Int(0)
	}
	kept[keptNext], kept[keptJumps] = flow.Text(next), flow.Int(kept[keptJumps].Int()+1)
	from.Flags |= core.FlagIdle // its step is done, so a trace must not call that cancelled
	e.Cancel(below)
	if !node.Executing() { // otherwise it is in goOn, or about to be
		e.WakeLater(node)
	}
	return flow.Waiting
}

func countVisit(e *engine, node *thread) {
	if visits := e.ScriptOf(e.RunOf(node)).Visits; visits != nil {
		e.Store(node, visits, flow.Int(e.Slot(node, visits).Int()+1))
	}
}
