package core

import (
	"iter"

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
	Locals              int32 // the block of Slots with its variables
	next, prev          int32 // the runs of Self, oldest first; the first one's prev is the last
}

// ScriptOf returns a run's script.
func (st *store) ScriptOf(run *Run) *Script { return st.Program.Scripts.List[run.Script] }

// Run returns the run with that id, or nil if it has ended.
func (st *store) Run(id RunID) *Run {
	if index := Index(id); index != 0 && index <= st.Runs.last && st.Runs.At(index).ID == id {
		return st.Runs.At(index)
	}
	return nil
}

// RunsOn yields the runs of an entity, or for nil those of no entity, oldest first. The loop must not end any.
func (st *store) RunsOn(entity *Entity) iter.Seq[*Run] {
	if entity == nil {
		entity = st.Entities.At(0)
	}
	return func(yield func(*Run) bool) {
		for index := entity.runs; index != 0 && yield(st.Runs.At(index)); index = st.Runs.At(index).next {
		}
	}
}

// AnyLevel makes FindRun look in every level.
const AnyLevel = -1

// FindRun returns the oldest run of a script on an entity, or for nil in a level, that is not being cancelled.
// A quest belongs to the whole game, so its run is found wherever it is.
func (st *store) FindRun(script *Script, on *Entity, level int32) *Run {
	if !st.Running(script) {
		return nil
	}
	if script.QuestResult != nil {
		return st.questRun(script)
	}
	for run := range st.RunsOn(on) {
		if run.Script == script.Index && (on != nil || level == AnyLevel || run.Level == level) && !st.Threads.At(run.Root).CancelPending() {
			return run
		}
	}
	return nil
}

// Running reports whether a script runs anywhere.
func (st *store) Running(script *Script) bool { return dense.Get(st.RunCounts, script.Index) > 0 }

// Closed reports whether an entity, or for nil a level, is on its way out and takes no new run.
func (st *store) Closed(on *Entity, level int32) bool {
	if on != nil {
		return on.Flags&entityClosed != 0 || !st.Levels[on.Level].Loaded
	}
	return !st.Levels[level].Loaded
}

// linkRun adds a run to the end of its entity's list.
func (st *store) linkRun(run *Run) {
	index, owner := Index(run.ID), st.Entities.At(Index(run.Self))
	run.next, run.prev = 0, index
	if owner.runs == 0 {
		owner.runs = index
		return
	}
	first := st.Runs.At(owner.runs)
	st.Runs.At(first.prev).next, run.prev, first.prev = index, first.prev, index
}

// unlinkRun takes a run off its entity's list.
func (st *store) unlinkRun(run *Run) {
	owner := st.Entities.At(Index(run.Self))
	if owner.runs == Index(run.ID) {
		owner.runs = run.next
	} else {
		st.Runs.At(run.prev).next = run.next
	}
	if run.next != 0 {
		st.Runs.At(run.next).prev = run.prev
	} else if owner.runs != 0 {
		st.Runs.At(owner.runs).prev = run.prev
	}
}
