package replay

import (
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
)

// threadPositions numbers the threads of a run from 1, each before its children. A recording names a waiting call by
// that number, because a thread's index differs between the game and the replay.
//
// A game often completes many calls of one run in a row, so the numbering is kept until a thread starts, ends or moves.
type threadPositions struct {
	validFor  numberingKey
	threads   []*core.Thread
	positions []int // by thread index
}

// numberingKey changes whenever the numbering may be out of date.
type numberingKey struct {
	run     core.RunID
	epoch   uint32
	tickets uint64
	threads int
}

// positionOf returns the number of a thread in its run.
func (p *threadPositions) positionOf(e *core.Engine, t *core.Thread) int {
	p.number(e, e.RunOf(t))
	return p.positions[t.ID]
}

// threadAt returns the thread of a run that has a number, or nil.
func (p *threadPositions) threadAt(e *core.Engine, run *core.Run, position int) *core.Thread {
	p.number(e, run)
	if position < 1 || position > len(p.threads) {
		return nil
	}
	return p.threads[position-1]
}

func (p *threadPositions) number(e *core.Engine, run *core.Run) {
	key := numberingKey{run.ID, e.Epoch, e.Tickets, e.Threads.Len()}
	if key != p.validFor {
		p.validFor, p.threads = key, p.threads[:0]
		p.add(e, e.Threads.At(run.Root))
	}
}

func (p *threadPositions) add(e *core.Engine, t *core.Thread) {
	p.threads = append(p.threads, t)
	*dense.At(&p.positions, t.ID) = len(p.threads)
	for child := range e.Children(t) {
		if child.Run == t.Run {
			p.add(e, child)
		}
	}
}
