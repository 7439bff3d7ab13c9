// Package preview plays a sequence for the editor, to any time and in either direction, and leaves no mark on the game.
//
// The game's stage is paused, and its state is never touched. The sequence plays in a copy of the stage, which has
// stand-ins for the game's actions and state classes, and no subscribers, Keep hooks or physics. A time is reached by
// playing up to it, from the start or from a checkpoint, so it shows just what playing does.
//
// The game draws the copy in two ways. What it reads from its stage comes from the copy (stage/preview.go). What it
// keeps in its own entities is changed to match, and put back afterwards (display.go).
package preview
