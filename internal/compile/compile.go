package compile

import (
	"cmp"
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dialogue"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/locale"
	"github.com/stagecraft/stagecraft/internal/machine"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/sequence"
	"github.com/stagecraft/stagecraft/internal/tree"
	"github.com/stagecraft/stagecraft/internal/trigger"
	"github.com/stagecraft/stagecraft/internal/verbs"
)

// Game is what the game adds to a project from Go.
type Game struct {
	Settings   flow.Settings // override the project's
	Enums      []flow.Enum
	Actions    core.Table[*core.Action]
	Functions  core.Table[*core.Function]
	Classes    core.Table[*machine.Class]
	Sequencer  sequence.Game
	Translator locale.Translator
	// Absent is set where the game may not be there, as in a check or a scenario. Then what a project only
	// declares may be used, and its scenarios are compiled.
	Absent bool
	// StandIn, if set, binds the calls of actions that are only declared.
	StandIn func(site *core.CallSite)
	// OnMention, if set, is told of each name in an expression. Package index gathers them.
	OnMention func(expr.Mention)
	// OnExpression, if set, is told of each expression, with its text and its syntax.
	OnExpression func(place *core.Place, text string, syntax ast.Node)
}

// Linked is a compiled project.
type Linked struct {
	Program   *core.Program
	Project   *script.Project // as it was read
	Specs     *script.Project // the same, with the trees, variables and enums that its Yarn files come to
	Scenarios []*core.Script  // in the order of the project's
	Machines  machine.Set
	Goals     []Goal // like the scenarios, these two are compiled only where the game is Absent
	Reachable map[*core.Template]Query
	Dialogue  *dialogue.Dialogue
	Sequencer *sequence.Sequencer
	Triggers  *trigger.Set

	env              *expr.Env
	verbs            tree.Verbs
	refusedVariables []string // whose declarations have errors
}

// compiler holds what is needed while one project is compiled.
type compiler struct {
	*Linked
	*expr.Env
	game   *Game
	enums  core.Table[flow.Type]
	yarn   yarnPart
	top    expr.Scope  // of what belongs to no script
	starts []core.Link // the scripts that levels start
}

// Compile returns a project's program, which is only fit to run if no diagnostic is an error.
func Compile(project *script.Project, game *Game) (*Linked, flow.Diagnostics) {
	settings, problems := mergeSettings(project.Settings, game.Settings)
	program := core.NewProgram(settings)
	env := expr.NewEnv(program)
	env.Diagnostics, env.Locate, env.OnMention = problems, project.Locate, game.OnMention
	env.OnExpression = game.OnExpression
	defer env.RememberSyntax()()
	specs := *project
	linked := &Linked{Program: program, Project: project, Specs: &specs, env: env, verbs: verbs.Compilers()}
	c := &compiler{Linked: linked, Env: env, game: game, top: env.Scope(program.Scripts.List[0].Place)}
	program.Commands[core.OpDo] = linked.do

	// First every name is declared, so that anything may refer to anything, in any file.
	c.noteRepeatedKeys()
	c.declareEnums()
	c.declareYarnEnums()
	c.declareVariables()
	c.declareEvents()
	c.declareActions()
	c.declareFunctions()
	c.declareChoosers()
	c.lowerYarn()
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
		c.goals()
		c.scenarios()
	}
	c.checkCycles()
	c.checkRenames()
	c.dropRepeatedYarnErrors()
	return linked, linked.takeDiagnostics()
}

// Load compiles a project that was read with the given problems, and returns those with the compiler's own. It leaves
// out the errors that only follow from another. A project that is too large is not compiled, and gives nil.
func Load(project *script.Project, problems flow.Diagnostics, game *Game) (*Linked, flow.Diagnostics) {
	if slices.ContainsFunc(problems, func(d flow.Diagnostic) bool { return d.Code == flow.CodeTooLarge && d.Severity == flow.Error }) {
		return nil, bounded(problems)
	}
	linked, more := Compile(project, game)
	if more.Err() != nil {
		damage := project.Damage(problems)
		for _, name := range linked.undeclared(more) {
			damage.Doubt(name)
		}
		more = slices.DeleteFunc(more, damage.Explains)
	}
	return linked, bounded(sorted(slices.Concat(problems, more)))
}

// undeclared returns the names that are missing only because what should have declared them has an error.
func (l *Linked) undeclared(problems flow.Diagnostics) []string {
	wrong := map[flow.Pos]bool{}
	for _, problem := range problems {
		wrong[problem.Pos] = true
	}
	names := l.refusedVariables
	for _, s := range l.Program.Scripts.List {
		for place := range s.Place.All {
			if place.Spec != nil && wrong[place.Pos] {
				names = append(names, place.Spec.Common().As)
			}
		}
	}
	return names
}

// bounded cuts a list of problems to the most that one load reports.
func bounded(problems flow.Diagnostics) flow.Diagnostics {
	var env expr.Env
	for _, problem := range problems {
		env.Report(problem)
	}
	return env.Diagnostics
}

// takeDiagnostics returns what has been reported since the last call, in the order of the files.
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

// builder returns a builder at a script's own place.
func (l *Linked) builder(s *core.Script) *tree.Builder {
	return tree.NewBuilder(l.env, l.verbs, s.Place)
}

// duplicate reports a name that is declared a second time.
func (c *compiler) duplicate(what, name string, pos, first flow.Pos) {
	where := ""
	if first.Line != 0 {
		where = "; the first is at " + first.String()
	}
	c.Errorf(flow.CodeDuplicateName, pos, "there is already %s %q%s", what, name, where)
}

// noteRepeatedKeys notes the names that one section of a file gives twice. Reading has reported them, and kept the first.
func (c *compiler) noteRepeatedKeys() {
	program := c.Linked.Program
	for section, name := range c.Project.RepeatedKeys {
		switch section {
		case "trees", "machines", "graphs", "sequences":
			expr.NoteRepeated(c.Env, &program.Scripts, name)
		case "prefabs":
			expr.NoteRepeated(c.Env, &program.Prefabs, name)
		case "choosers":
			c.NoteRepeatedChooser(name)
		}
	}
}
