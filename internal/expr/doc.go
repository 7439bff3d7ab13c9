// Package expr compiles the fields of scripts, and the expressions in them, into typed closures.
//
// A [Scope] says what names mean at one place of a script. [Scope.Field] is the usual way in: the type that a field
// needs decides whether its text is read as a literal, as a text with ${...}, as a list or as an expression. The
// result is an [Expr]. [Scope.Condition] compiles conditions, and [Scope.Target] compiles what a step assigns to.
//
// The parser of expr-lang/expr gives the syntax tree (syntax.go). The compiler walks it once (compiler.go), checks the
// types (convert.go), and builds a closure for each node. Built-in functions are rows of one table (call.go).
//
// A closure is evaluated for Engine.Current, the thread that is executing. If something goes wrong, it records a fault
// in the engine and gives a zero, so a step checks Engine.Faulted before it uses the result.
package expr
