// Package outline finds the places of an old script in an edited one.
//
// A save holds the [Outline] of each script that runs: the tree of its places, with fingerprints of what each one says.
// [Match] pairs the places of two outlines, and [Progress] tells which of them lie behind a run and which ahead.
//
// Steps are matched by what they say and by their neighbours, and not by how they are nested, so a step that is wrapped
// in another or taken out of it is still found. Matching takes time in step with the size of the script.
package outline
