// Package replay records all that passes an engine's gateway, and plays it back into an engine that has no game.
//
// A recording is a list of entries. A scene gives the state, and the project if that is new. Then come the inputs,
// each question to the game or its world with the answer, and after each tick a mark with the hash.
//
// A question stands before the inputs that the game made while it answered, and counts them. The replaying engine
// asks its own questions in the same order. Those that it does not ask were the host's or the game's, and only the
// inputs inside them matter.
package replay
