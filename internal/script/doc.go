// Package script reads script files into specs.
//
// Package source parses a file. A builder resolves its aliases and merge keys, which gives a tree of nodes (builder.go,
// mapping.go). Forms then read the nodes into specs. The forms are planned once, from the specs' own types and struct
// tags (plan.go) and from the tables in package verbs. The same forms describe themselves as a JSON Schema (schema.go).
//
// Reading goes on after every mistake. [Damage] keeps the compiler from reporting what only follows from one, and
// [File.Syntax] and [File.Characters] lead from a spec back to the text that it was read from.
package script
