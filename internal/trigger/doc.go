// Package trigger answers events with sequences.
//
// Which of the triggers for an event wins is decided by [cinematics.Evaluator], which knows no engine. This package
// compiles the triggers' conditions (compile.go), shows the evaluator the engine's state (state.go), and asks the
// sequencer for the winner's sequence (set.go). The sequencer calls back when that sequence's turn comes (trigger.go).
//
// Whether a trigger is spent or cooling down is kept in hidden globals, so it is saved with the other variables.
package trigger
