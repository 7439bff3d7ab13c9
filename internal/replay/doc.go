// Package replay records all that passes an engine's gateway, and plays it back into an engine that has no game.
//
// A recording is a list of entries. It starts with a checkpoint, which holds the state and the project, and has another
// after each restore or reload. Then come the inputs from the game, each question that scripts asked the game or its
// world together with the answer, and after each tick the state's hash.
//
// The game may make inputs while it answers a question. Those follow the question's entry, which counts them. The
// replaying engine asks its own questions in the same order. A question that it does not ask came from the host or
// the game, and only the inputs inside it matter.
//
// A checkpoint names the [Rules] under which it was made. Under the same rules a replay is exact, and stops at the
// first difference. Under older ones it notes that difference and plays on as well as it can.
package replay
