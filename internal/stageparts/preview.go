package stageparts

// Preview is a copy of a stage in which the editor plays a sequence, and which the game draws in place of the stage.
// Package preview implements it.
type Preview interface {
	// Shown returns the copy, and the index above which an entity exists only there. The copy is nil while withdrawn.
	Shown() (copied Stage, lastOwnIndex int32)
	// Withdraw puts the game's world back, as for a save. Resume shows the copy again, unless the game has changed.
	Withdraw()
	Resume()
	// Close ends it.
	Close()
	// Call runs some of the game's code on the preview's behalf, and Calling reports whether such code is running.
	Call(func())
	Calling() bool
}
