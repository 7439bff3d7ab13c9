package graph

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// output is a list of wires.
type output struct{ first, last *wire }

type wire struct {
	next  *wire // of the same output
	way         // zero if it leads to a node on a loop
	from  *node
	to    *input
	place *core.Place
}

func (out *output) add(w *wire) {
	if out.first == nil {
		out.first = w
	} else {
		out.last.next = w
	}
	out.last = w
}

// fire sends an event along a wire, which may be nil, and those after it: in order, and depth first.
// An output's last wire leads on without recursion, so a long chain needs no stack.
func (w *wire) fire(e *engine, root *thread) {
	depth := e.Cause.Depth
	for w != nil && !root.CancelPending() {
		if e.HasRoom(1) {
			e.ExtendCauseUnchecked()
		} else if !e.ExtendCause(w.place) {
			break
		}
		e.Moment++
		var out *wire
		reached := e.Cause.Depth
		switch {
		case w.calls != nil && e.MayRunCallChain(w.calls):
			last, status := e.RunCallChain(root, w.calls)
			out = w.beyond
			if status != flow.Done || last.Next != nil {
				out = w.from.callers[last.Tag].conclude(e, root, last, status)
			}
		case w.take == nil || e.Tracer != nil:
			out = w.cross(e, root)
		case w.test != nil && w.test(e) && !e.Faulted():
			out = w.beyond
		default:
			out = w.take(e, root)
		}
		if w.next == nil {
			w = out
			continue
		}
		if out != nil {
			out.fire(e, root)
		}
		e.Cause.Depth, w = reached-1, w.next
	}
	e.Cause.Depth = depth
}

// cross takes an event along a wire that is traced, or leads to a node on a loop. It returns what is left to fire.
func (w *wire) cross(e *engine, root *thread) *wire {
	e.Note(core.NoteWire, root, w.place, nil)
	if !w.to.node.looped {
		return w.to.reach(e, root)
	}
	w.to.reachInTurn(e, root)
	return nil
}

func (in *input) reach(e *engine, root *thread) *wire {
	if e.Tracer != nil {
		e.Tracer.Note(core.Note{Kind: core.NoteNode, Thread: root, Place: in.node.place, Detail: in.name})
	}
	if in.test != nil && in.test(e) && !e.Faulted() {
		return in.beyond
	}
	return in.take(e, root)
}
