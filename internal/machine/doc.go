// Package machine compiles state machines into the core's steps.
//
// A machine is a run whose root thread is parked at the step of its active state or, while a transition's `do`
// runs, at that transition's. The root listens once, for all that the machine and its submachines name. Its
// children are the state's run, its submachine and its class's updates, or the `do`; its timer is the state's
// `after`; its Mail is the deferred and queued events; and history is kept in hidden variables, as states' names.
// So a machine has no state of its own kind.
package machine
