// Package cinematics holds the data of cutscenes, and what can be worked out from it with no game running.
//
//   - To build a sequence in Go: [Sequence], [Role] and the types that implement [Track].
//   - To build a trigger: [Trigger].
//   - To draw and play what sequences and dialogue ask for: [Frame].
package cinematics
