package core

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/dense"
)

// Outcome follows a run for the game, and keeps its status after it has ended. It is no part of the State.
type Outcome struct {
	Run    RunID
	Script *Script
	Status flow.Status
}

// trackOutcome makes an outcome follow a run.
func (st *store) trackOutcome(run *Run, outcome *Outcome) {
	*outcome = Outcome{Run: run.ID, Script: st.ScriptOf(run), Status: flow.Waiting}
	*dense.At(&st.outcomes, Index(run.ID)) = outcome
}

// Outcome returns the one that follows a run, which is made if there is none.
func (st *store) Outcome(run *Run) *Outcome {
	if *dense.At(&st.outcomes, Index(run.ID)) == nil {
		st.trackOutcome(run, &Outcome{})
	}
	return st.outcomes[Index(run.ID)]
}

// matchOutcomes is for a state that has just been replaced. It finds each followed run in it again, and marks the
// outcomes of the others as cancelled.
func (st *store) matchOutcomes() {
	var moved map[uint64]*Outcome
	for index, outcome := range st.outcomes {
		if outcome == nil {
			continue
		}
		if run := st.Run(outcome.Run); run != nil && st.ScriptOf(run).Name == outcome.Script.Name {
			outcome.Script = st.ScriptOf(run)
			continue
		}
		if moved == nil {
			moved = map[uint64]*Outcome{}
		}
		outcome.Status, moved[Serial(outcome.Run)], st.outcomes[index] = flow.Cancelled, outcome, nil
	}
	if moved == nil {
		return
	}
	for run := range st.Runs.All() {
		if outcome := moved[Serial(run.ID)]; outcome != nil && outcome.Script.Name == st.ScriptOf(run).Name {
			st.trackOutcome(run, outcome)
		}
	}
}
