package expr

import (
	"fmt"
	"hash/maphash"
	"iter"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/conf"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/suggest"
)

// maxProblems is the most diagnostics that one load reports.
const maxProblems = 1000

// maxHints bounds the time spent on suggestions, each of which compares every known name.
const maxHints = 100

// Env is what all the expressions of a program share.
type Env struct {
	Program     *core.Program
	Diagnostics flow.Diagnostics
	// Properties are the game's, which scripts read and set like the variables of entities.
	Properties core.Table[*Property]
	// OnMention, if set, is told of each name that a field or an expression uses.
	OnMention func(Mention)
	// OnExpression, if set, is told of each expression before it is compiled, with its text and its syntax.
	OnExpression func(place *core.Place, text string, syntax ast.Node)
	// Locate, if set, tells where a character of a field was written, if escapes or line breaks have moved it.
	Locate func(start flow.Pos, characters int) (pos flow.Pos, moved bool)
	// Phrases lists what the compiled texts can be filled with that is translated.
	Phrases Phrases

	choosers     core.Table[*chooser]
	formulas     core.Table[*chooser]
	repeated     map[tableName]bool
	asking       contentQueries
	functions    functionTable
	scratch      engine       // evaluates constants at load, and takes their faults
	seed         maphash.Seed // for the tries of bindings
	parserConfig *conf.Config
	parsed       map[string]ast.Node // nil unless a project is being compiled
}

// NewEnv returns the environment of a program.
func NewEnv(p *core.Program) *Env {
	return &Env{
		Program: p, functions: newFunctionTable(), repeated: map[tableName]bool{}, seed: maphash.MakeSeed(), parserConfig: newParserConfig(),
	}
}

// Report adds a diagnostic, unless it repeats the last one or there are too many.
func (env *Env) Report(d flow.Diagnostic) {
	switch n := len(env.Diagnostics); {
	case n > maxProblems || n > 0 && env.Diagnostics[n-1] == d:
	case n == maxProblems:
		env.Diagnostics = append(env.Diagnostics, flow.Diagnostic{
			Severity: flow.Error, Code: flow.CodeTooLarge, Pos: d.Pos, Message: fmt.Sprintf("there are more than %d problems", maxProblems),
		})
	default:
		env.Diagnostics = append(env.Diagnostics, d)
	}
}

// Errorf reports an error that belongs to no script.
func (env *Env) Errorf(code flow.Code, pos flow.Pos, format string, args ...any) {
	env.Report(flow.Diagnostic{Severity: flow.Error, Code: code, Pos: pos, Message: fmt.Sprintf(format, args...)})
}

// hinting reports whether errors still get suggestions.
func (env *Env) hinting() bool { return len(env.Diagnostics) <= maxHints }

// Hint returns a suggestion for a mistyped name, or "".
func (env *Env) Hint(name string, known iter.Seq[string]) string {
	if !env.hinting() {
		return ""
	}
	return suggest.Hint(name, known)
}
