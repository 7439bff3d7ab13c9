// Package stagetest runs a project's scripts without a window, from go test.
//
//   - [Run] runs every scenario of a project as a subtest.
//   - [New] makes a [World] for a test that is written in Go. [World.Tick] moves it on, [World.TakeLog] reads its log,
//     [World.Complete] ends an action that waits, and [World.SaveAndRestore] carries it into a fresh world.
//   - [Scenarios] returns the results instead, as the command line prints them. [Cover] adds what they did not reach.
//   - [Prove] plays every route, and fails unless the goals always hold. [Explore] returns what it has found instead.
//
// A [Config] registers the game's own actions. Those that a project only declares get stand-ins.
// A game on another world than arche gives its own with [Config.NewGame].
package stagetest
