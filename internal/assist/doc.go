// Package assist answers what an editor asks about a place in a script file: what may be written there, and what the
// name there means. It works in byte offsets, and serves both the language server and the visual editor.
//
// It has no model of the format. Keys come from the reader's plan, names from the index, and types from the compiled
// program. To complete a half-typed line, it puts a marker at the cursor, reads and indexes that text, and looks at what
// the marker has become.
package assist
