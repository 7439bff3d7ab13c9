// Package verbs holds the table of verbs, and compiles the steps that hold no other steps.
//
// Each verb has one [Entry]: its name, its spec, a line of documentation, what it reads and changes, and its compiler.
// The reader, the schema, the compiler, the index and the checker all work from that entry, and keep no list of their
// own. The kinds of node and of track have tables of the same shape.
//
//	table*.go    the verbs of scripts
//	scenario.go  the verbs of scenarios
//	kinds.go     the kinds of node and of track
//
// `make verbs` writes docs/verbs.md from the tables. docs/architecture.md says how to add a verb.
package verbs

import "github.com/stagecraft/stagecraft/internal/core"

type (
	engine = core.Engine
	thread = core.Thread
)
