// Package systems holds the arche systems that make up a stage's tick.
//
// A stage's Update runs them all. A game that schedules systems itself, as with arche-model, takes them from the
// stage's Systems method instead, and adds them in that order after its physics step:
//
//   - [Lifecycle] ends what was removed and starts what is new.
//   - [Volumes], [Contacts] and [Interactions] sense.
//   - [Flow] starts and stops the scripts of TreeRunner components, and handles events.
//   - [Timers] ends waits.
//   - [Sequencer] advances and starts sequences, and ends the tick.
//
// The game's own systems may stand between them.
//
// This package is all that knows arche's entities. Each system queries package components for what the game has added,
// edited or removed, and tells the part of the stage that is the same in every world.
package systems
