// Package sequence compiles and plays timelines: cutscenes and ambient sequences.
//
// A sequence that has been asked for is a run, like any other script. Its root thread stands at the step "queued"
// until its turn comes (queue.go), and then at the step "playing" (lifecycle.go). The playhead is kept in hidden
// variables of the run (playback.go), so it is saved with them. A hold key is a child thread of the root. A
// sub-sequence is a child thread too, with the sub-sequence's own run below it (subsequence.go).
//
// All that happens at a point in time, in a sequence and its sub-sequences, is laid out in one sorted list of moments:
// the schedule (schedule.go). Playing, seeking and skipping all move along that list with the same code (play.go).
// A skip plays the remaining ticks early, one after another, and jumps over those in which nothing happens (skip.go).
//
// Between two moments no state changes, because the playhead follows from the clock. In those ticks only the property
// tracks are written, from a flat cache of cursors (active.go, cursor.go). Tracks that are only shown, such as the
// camera, are worked out when the game asks for a frame (frame.go).
//
// A save holds a fingerprint of the schedule (fingerprint.go). From it a restore tells which keys an edit has moved
// across the playhead, so that each still runs once (saved.go, corrections.go).
//
// All times are in sub-ticks: see [core.SubTicks].
package sequence
