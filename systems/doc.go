// Package systems holds the arche systems that make up a stage's tick.
//
// A stage's Update runs them all. A game that schedules systems itself, as with arche-model, takes them from the
// stage's Systems method instead, and adds them in that order after its physics step:
//
//   - [Lifecycle] ends what was removed and starts what is new.
//   - [Volumes], [Contacts] and [Interactions] sense.
//   - [Flow] handles events.
//   - [Timers] ends waits.
//   - [Sequencer] advances and starts sequences, and ends the tick.
//
// The game's own systems may stand between them.
package systems
