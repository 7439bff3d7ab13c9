// Package editor is the visual editor without its window: a project's files while a designer changes them.
//
// The text is the only model. Each change is an edit from package edit, which a [Session] writes to the file at once and
// can undo. A [Store] is where the files are: a folder on disk, or memory in a browser.
package editor
