// Package save turns a game's state into what outlasts the process and the scripts, and back.
//
// An [Image] is the logical state: entities and runs by serial number, threads by their places in the outline of
// their script, variables, tags and events by name. [Capture] makes one, and [Fit] builds a state from one for a
// program that may have been edited, touching nothing that runs. A hot reload is the two in a row; a save has
// [Encode] and [Decode] between them.
//
// A [Hasher] reads the state by itself and not through an Image, so an equal hash shows that a restore lost nothing.
package save
