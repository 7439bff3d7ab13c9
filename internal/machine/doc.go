// Package machine compiles state machines into the core's steps. A machine needs no data of its own kind:
//
//   - It is a run whose root thread stands at the step of its active state. While a transition's `do` waits, the root
//     stands at that transition's step.
//   - The root listens once, for every event that the machine and its submachines name.
//   - Its children are what goes on in the state: the `run`, the submachine, the class's updates, and the watch on the
//     `when` conditions.
//   - Its timer is the state's `after`.
//   - Its kept events are those that are deferred, or that came while no state was active.
//   - History and a quest's journal are hidden variables.
//
// This package decides which transition to take (hear.go, state.go), and says what leaving and entering a state do.
// The transition itself is taken by [core.Engine.TakeTransition].
package machine
