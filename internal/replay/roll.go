package replay

import (
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
)

// roll numbers the threads of a run, each before its children. It keeps the last run's for as long as no thread
// has come, gone or moved, since a game completes its calls many at a time.
type roll struct {
	of        rollKey
	threads   []*core.Thread
	positions []int // by thread, from 1
}

type rollKey struct {
	run     core.RunID
	epoch   uint32
	tickets uint64
	threads int
}

func (r *roll) call(e *core.Engine, run *core.Run) {
	if key := (rollKey{run.ID, e.Epoch, e.Tickets, e.Threads.Len()}); key != r.of {
		r.of, r.threads = key, r.threads[:0]
		r.add(e, e.Threads.At(run.Root))
	}
}

func (r *roll) add(e *core.Engine, t *core.Thread) {
	r.threads = append(r.threads, t)
	*dense.At(&r.positions, t.ID) = len(r.threads)
	for child := range e.Children(t) {
		if child.Run == t.Run {
			r.add(e, child)
		}
	}
}

// position returns that of a thread in its run.
func (r *roll) position(e *core.Engine, t *core.Thread) int {
	r.call(e, e.RunOf(t))
	return r.positions[t.ID]
}

// thread undoes position, or returns nil.
func (r *roll) thread(e *core.Engine, run *core.Run, position int) *core.Thread {
	if r.call(e, run); position < 1 || position > len(r.threads) {
		return nil
	}
	return r.threads[position-1]
}
