// Package workspace keeps the projects that an editor has open checked, while their files change on disk and in the
// editor's buffers. It knows nothing of the protocol. Paths are absolute, with forward slashes.
//
// One goroutine, the loader, reads what has changed and gives each project its next snapshot. Each project has a
// goroutine that checks its latest snapshot, as `stagecraft check` would. That takes long in a large project, so the
// loader first compiles each edited file with only the files that declare what it names, and reports its errors at once.
package workspace
