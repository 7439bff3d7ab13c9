// Package play makes the player's moves on a real stage, and tells which states are the same.
//
// A [Game] wraps one stage. For a search, [Game.Expand] tries every move from the state that the stage is in. Game time
// then passes only in a wait. For a replay, [Game.Replay] makes one route's moves in ordinary ticks, and writes them down
// as the steps of a scenario.
//
// What a move does is left to the stage. This package only knows where the player can stand (layout.go, spots.go),
// what there is to do (moves.go), and what of the state a relevance.Filter counts (key.go).
package play
