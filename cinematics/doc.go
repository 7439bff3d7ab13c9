// Package cinematics holds the data of cutscenes, and what can be worked out from it with no game running.
//
//   - To build a sequence in Go: [Sequence], [Role] and the types that implement [Track]. The step [Playback] controls one.
//   - To declare what the game adds to sequences: [Property] and [TrackKind]. Its kinds of track are given a [Cue].
//   - To build a trigger: [Trigger]. [CouncilTriggers] is a ready set of three.
//   - To find out which trigger answers a [Request], and why the others do not: [Evaluate], or an [Evaluator]
//     for many requests. [Facts] describes the game, and the answer is an [Evaluation].
//   - To draw and play what sequences and dialogue ask for: [Frame].
//   - To move things as tracks do: [Curve.Easing], [Eases], [Lerp] and [Spline].
package cinematics
