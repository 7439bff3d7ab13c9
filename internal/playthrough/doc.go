// Package playthrough turns what a person has played into a scenario.
//
// A Recorder notes what reaches a stage from outside, and where the player goes (recorder.go, inputs.go). A Play is all
// that it has noted, with conditions that tell how the game then stood (outcome.go). There are several ways to write a
// Play as steps, from the shortest to the most exact (steps.go, movement.go). Scenario plays each without the game, and
// takes the first that comes out the same (scenario.go, trial.go).
package playthrough
