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

func (e *Engine) follow(run *Run, outcome *Outcome) {
	*outcome = Outcome{Run: run.ID, Script: e.ScriptOf(run), Status: flow.Waiting}
	*dense.At(&e.outcomes, Index(run.ID)) = outcome
}

// Outcome returns the one that follows a run, which is made if there is none.
func (e *Engine) Outcome(run *Run) *Outcome {
	if *dense.At(&e.outcomes, Index(run.ID)) == nil {
		e.follow(run, &Outcome{})
	}
	return e.outcomes[Index(run.ID)]
}

// matchOutcomes finds each followed run in a state that replaced the one it started in. The others count as cancelled.
func (e *Engine) matchOutcomes() {
	var moved map[uint64]*Outcome
	for index, outcome := range e.outcomes {
		if outcome == nil {
			continue
		}
		if run := e.Run(outcome.Run); run != nil && e.ScriptOf(run).Name == outcome.Script.Name {
			outcome.Script = e.ScriptOf(run)
			continue
		}
		if moved == nil {
			moved = map[uint64]*Outcome{}
		}
		outcome.Status, moved[Serial(outcome.Run)], e.outcomes[index] = flow.Cancelled, outcome, nil
	}
	if moved == nil {
		return
	}
	for run := range e.Runs.All() {
		if outcome := moved[Serial(run.ID)]; outcome != nil && outcome.Script.Name == e.ScriptOf(run).Name {
			e.follow(run, outcome)
		}
	}
}
