package graph

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// output is a pin from which wires leave, in the order written.
type output struct{ first, last *wire }

// wire leads from an output to an input.
type wire struct {
	next        *wire // of the same output
	inputAction       // zero if it leads to a node on a loop
	from        *node
	to          *input
	place       *core.Place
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
		if !e.TryExtendCause() { // which is inlined
			if !e.ExtendCause(w.place) {
				break
			}
		}
		e.Moment++
		var out *wire
		reached := e.Cause.Depth
		switch {
		case w.calls != nil && e.MayRunCallChain(w.calls):
			last, status := e.RunCallChain(root, w.calls)
			out = w.onSuccess
			if status != flow.Done || last.Next != nil {
				out = w.from.chainNodes[last.Tag].chainStopped(e, root, last, status)
			}
		case w.take == nil || e.Tracer != nil:
			out = w.traverse(e, root)
		case w.test != nil && w.test(e) && !e.Faulted():
			out = w.onSuccess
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

// traverse is the general way along a wire, for one that is traced or leads to a node on a loop. It returns what is
// left to fire.
func (w *wire) traverse(e *engine, root *thread) *wire {
	e.Note(core.NoteWire, root, w.place, nil)
	if !w.to.node.looped {
		return w.to.receive(e, root)
	}
	w.to.receiveOnLoop(e, root)
	return nil
}

// receive gives an event to an input, and returns the wire to fire next.
func (in *input) receive(e *engine, root *thread) *wire {
	if e.Tracer != nil {
		e.Tracer.Note(core.Note{Kind: core.NoteNode, Thread: root, Place: in.node.place, Detail: in.name})
	}
	if in.test != nil && in.test(e) && !e.Faulted() {
		return in.onSuccess
	}
	return in.take(e, root)
}
