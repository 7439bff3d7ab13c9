// Package compile links a project's specs into a checked program. It needs no world.
//
// [Compile] first declares every name: types, variables, events, the game's actions, scripts, prefabs, entities and
// levels. Then it hands each script to the package for its kind, with a tree.Builder that has the compilers of package
// verbs. It reports every mistake that it finds, and goes on. [Load] is Compile for a project that was read from files.
//
// A [Linked] project can also compile what a game spells later, such as an expression (detached.go, console.go).
package compile
