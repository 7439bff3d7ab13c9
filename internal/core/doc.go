// Package core is what trees, machines, graphs and sequences share: a compiled [Program], the plain-data [State]
// of a game, and the [Engine] that moves one by the other.
//
// # Runs, threads and steps
//
// A [Run] is one instance of a [Script], with its variables. It has a tree of [Thread]s, and each thread stands at
// a compiled [Step]. A step's hooks are the scheduler: Begin when the thread arrives, then Hear, Wake or Joined when
// something that it waits for happens. A hook returns flow.Waiting to stay, or Done or Failed to go on to the
// step's successor. Leaving a step cancels the thread's children and drops its timer, watches, data and locks.
//
// All four kinds of script are made of this. A machine's root thread stands at its active state ([Engine.MoveTo]), a
// sequence's at its timeline. What may wait is a child thread ([Engine.Fork]); what cannot runs in place
// ([Engine.Exec]); a script that another calls is a run whose root is a child of the caller ([Engine.NewRun]).
// Whatever else a script must remember is a [Variable]. So snapshots, saves and reloads know no kind of script.
//
// Wake-ups never nest: only [Engine.Drain] and [Engine.Resume] wake a thread, and only while none executes.
// A hook may still hand work to a child of its own thread, with [Engine.RunChild].
// Pointers to threads, runs, events and entities stay valid until the record is freed. Pointers to slots do not
// survive a call that may allocate slots. Cancelling a thread that executes is put off until its step returns,
// so a hook that runs other steps checks [Thread.CancelPending] afterwards.
//
// # Shortcuts
//
// While nobody traces, the queue goes straight from an item to the game's code where it can: see
// handOver, [Leap], completeAll and [Engine.Attempt]. Each gives way to the steps' own hooks as soon as anything is
// unusual, so a traced game is their model, and a test holds the two to the same calls, reports and hashes.
//
// # A tick
//
// [Engine.BeginTick], then [Engine.Remove] for what the game removed, [Engine.Lifecycle], [Engine.Sense] for what
// was sensed, [Engine.Flow], [Engine.FireTimers] and [Engine.EndTick], which runs the director.
//
// # The gateway
//
// All that comes from outside is an [Input], which the [Tap] sees, or the answer to a question: a call of the
// [World], or of the game through [Engine.AskGame]. Nothing else may change the State.
package core
