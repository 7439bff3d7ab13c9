// Package director compiles and plays sequences, picks them by triggers, and runs say and ask.
//
// A sequence is a run. Its root thread stands at the sequence's queued step from the request on, and at its playing
// step from the start, with the playhead in hidden variables (player.go). A hold key is a child thread; a
// sub-sequence is a child thread that stands at the key, with the sub-sequence's run below it.
//
// All that happens at a point in time, in a sequence and in all its sub-sequences, is laid out in one sorted list
// of moments (schedule.go). Watching, skipping and seeking all travel along that list (travel.go), and differ only in
// how far they go and in which keys they drop. That is why they have the same effects.
//
// Between moments the state does not change: the playhead follows from the clock. Property tracks are then sampled
// from a flat cache (lanes.go), and what is only shown is worked out when somebody asks for it (frame.go).
//
// A save holds the schedule as a score (score.go), so that a restore can tell which moments an edit has moved across
// the playhead (rescore.go). Those are the player's errata until the pass ends.
package director
