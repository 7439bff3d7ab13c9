// Package core is what trees, machines, graphs and sequences share: a compiled [Program], the plain-data [State] of a
// game, and the [Engine] that runs the one on the other. docs/architecture.md has a glossary, and follows an event
// through this package.
//
// # The parts
//
// The Engine is made of parts, each a type whose comment says what it is for and what must stay true. A part's files
// start with its name. From the bottom up:
//
//	store       holds the state and answers questions about it
//	faults      holds the error of the expression or call at hand
//	gateway     calls the game, and lets a recording or a trace look on
//	failures    remembers and reports why a step failed
//	limiter     cuts events that cause each other without end
//	dispatcher  knows who listens for what, and queues their work
//	writer      changes variables, tags and entities, and wakes those who wait for that
//	scheduler   starts, runs and cancels threads
//	levels      loads and unloads levels, and starts and ends their entities
//
// The files named engine have the phases of a tick, the inputs from the game, and a machine's transition. Those named
// fastpath have every shortcut, and can be left for last. The rest describe the Program.
//
// # Runs, threads and steps
//
// A [Run] is one instance of a [Script], with its variables. It has a tree of [Thread]s, and each thread stands at a
// compiled [Step]. The step's hooks say what happens there: Begin when the thread arrives, and then Hear, Wake or Joined
// when something that it waits for happens. A hook returns flow.Waiting to stay, or Done or Failed to go on to the
// step's successor. Leaving a step cancels the thread's children, and drops its timer, watches, data and locks.
//
// All four kinds of script are made of this. A machine's root thread stands at its active state, and a sequence's at
// its timeline. What may wait runs in a child thread ([Engine.Fork]), and what cannot runs in place ([Engine.Exec]).
// A script that another calls is a run whose root is a child of the caller ([Engine.NewRun]). Whatever else a script
// must remember is a [Variable]. So snapshots, saves and reloads need to know no kind of script.
//
// # Rules for a hook
//
//   - Check [Engine.Faulted] after evaluating expressions, before using their values.
//   - Check [Thread.CancelPending] after running other steps: they may have stopped this very script.
//   - A pointer to a thread, run, event or entity is good until that record is freed. A pointer to a slot is not good
//     after any call that may allocate slots.
//
// # A tick
//
// The stage calls [Engine.BeginTick], [Engine.Remove] for what the game has removed, [Engine.Lifecycle], [Engine.Sense]
// for what was sensed, [Engine.Flow], [Engine.FireTimers] and [Engine.EndTick], which advances the sequences.
//
// All that comes from outside is an [Input], or the answer to a call of the [World] or of [Engine.AskGame]. Nothing else
// may change the State, or recordings would not replay.
package core
