// Package flow is the plain data of scripts. It depends on no engine.
//
// # Scripts as Go values
//
// Everything that a script file can say is a [Spec], which a stage's Define or Load takes.
//
//   - [Tree], [Machine] and [Graph] are scripts. They are made of [Step]s, such as [If], [Wait], [Emit] and [Call].
//     A machine has [State]s and [Transition]s, and a graph [Node]s and [Wire]s. Sequences are in the package cinematics.
//   - [Variable], [Event], [Chooser], [Action], [Function] and [StateClass] declare what scripts use.
//   - [Entity], [Prefab] and [Level] declare what is in the world, and [Start] what runs first.
//   - [Settings] and [Limits] hold limits and policies. [Scenario] is a headless test.
//
// A field that takes an expression is an [Expr], spelled as in a script.
//
// # Values and reports
//
//   - [Value] is one value of a [Type]; [Int], [Text] and the like make one, and [Arg] names one.
//   - [Status] is how an action or a run stands, and [RunInfo] what a run waits for. [MachineInfo] is how a
//     machine stands.
//   - [Object] is what a level editor placed in a map, with its [Properties].
//   - [Record] is one thing that happened in a trace, and [Coverage] what has not run.
//   - [Diagnostic] is a problem, with its [Code] and [Pos]. A failed load returns [Diagnostics].
package flow
