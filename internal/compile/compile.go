// Package compile links a project's specs into a checked program. It needs no world.
package compile

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/director"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/machine"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/tree"
	"github.com/stagecraft/stagecraft/internal/verbs"
)

// Game is what the game adds to a project from Go.
type Game struct {
	Settings  flow.Settings // override the project's
	Actions   core.Table[*core.Action]
	Functions core.Table[*core.Function]
	Classes   core.Table[*machine.Class]
	Sequencer director.Game
	// Absent is set where the game may not be there, as in a check or a scenario. Then what a project only
	// declares may be used, and its scenarios are compiled.
	Absent bool
	// StandIn, if set, binds the calls of actions that are only declared.
	StandIn func(site *core.CallSite)
}

// Linked is a compiled project.
type Linked struct {
	Program   *core.Program
	Project   *script.Project
	Scenarios []*core.Script // in the order of the project's
	Machines  machine.Set

	env   *expr.Env
	verbs tree.Verbs
}

type compiler struct {
	*Linked
	*expr.Env
	game   *Game
	top    expr.Scope  // of what belongs to no script
	starts []core.Link // the scripts that levels start
}

// Compile returns a project's program, which is only fit to run if no diagnostic is an error.
func Compile(project *script.Project, game *Game) (*Linked, flow.Diagnostics) {
	settings, problems := mergeSettings(project.Settings, game.Settings)
	program := core.NewProgram(settings)
	env := expr.NewEnv(program)
	env.Diagnostics = problems
	defer env.RememberSyntax()()
	linked := &Linked{Program: program, Project: project, env: env, verbs: verbs.Compilers()}
	c := &compiler{Linked: linked, Env: env, game: game, top: env.Scope(program.Scripts.List[0].Place)}
	program.Commands[core.OpDo] = linked.do

	c.declareVariables()
	c.declareEvents()
	c.declareActions()
	c.declareFunctions()
	c.declareChoosers()
	units := c.declareScripts(slices.Concat(c.trees(), c.machines(), c.graphs(), c.sequences()))
	c.declareLevels()
	for _, u := range units {
		u.prepare(c)
	}
	c.checkEntities()
	for _, u := range units {
		u.compile(c.builder(u.script))
	}
	c.triggers()
	c.CheckChoosers()
	if game.Absent {
		c.scenarios()
	}
	c.checkCycles()
	return linked, linked.takeDiagnostics()
}

// Load reads and compiles in one go: it compiles a project unless reading it found errors, which would only cause more.
func Load(project *script.Project, problems flow.Diagnostics, game *Game) (*Linked, flow.Diagnostics) {
	if slices.ContainsFunc(problems, hidesDeclarations) {
		return nil, bounded(problems)
	}
	linked, more := Compile(project, game)
	// The compiler would say again what the reader has said about a line.
	refused := map[flow.Pos]bool{}
	for _, p := range problems {
		if p.Severity == flow.Error {
			refused[flow.Pos{File: p.Pos.File, Line: p.Pos.Line}] = true
		}
	}
	more = slices.DeleteFunc(more, func(d flow.Diagnostic) bool {
		return (d.Code == flow.CodeMissingKey || d.Code == flow.CodeBadValue) && refused[flow.Pos{File: d.Pos.File, Line: d.Pos.Line}]
	})
	return linked, bounded(sorted(append(problems, more...)))
}

// bounded cuts a report short as the compiler cuts its own.
func bounded(problems flow.Diagnostics) flow.Diagnostics {
	var env expr.Env
	for _, problem := range problems {
		env.Report(problem)
	}
	return env.Diagnostics
}

// hidesDeclarations reports whether a problem of reading may have kept a whole file from the project.
func hidesDeclarations(d flow.Diagnostic) bool {
	return d.Severity == flow.Error && (d.Code == flow.CodeSyntax || d.Code == flow.CodeUnreadable || d.Code == flow.CodeTooLarge)
}

func (l *Linked) takeDiagnostics() flow.Diagnostics {
	found := l.env.Diagnostics
	l.env.Diagnostics = nil
	return sorted(found)
}

func sorted(found flow.Diagnostics) flow.Diagnostics {
	slices.SortStableFunc(found, func(a, b flow.Diagnostic) int {
		return cmp.Or(cmp.Compare(a.Pos.File, b.Pos.File), cmp.Compare(a.Pos.Line, b.Pos.Line), cmp.Compare(a.Pos.Column, b.Pos.Column))
	})
	return slices.Compact(found)
}

func (l *Linked) builder(s *core.Script) *tree.Builder {
	return tree.NewBuilder(l.env, l.verbs, s.Place)
}

func (c *compiler) duplicate(what, name string, pos, first flow.Pos) {
	where := ""
	if first.Line != 0 {
		where = "; the first is at " + first.String()
	}
	c.Errorf(flow.CodeDuplicateName, pos, "there is already %s %q%s", what, name, where)
}
