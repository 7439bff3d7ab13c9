package index

import (
	"reflect"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/symbol"
	"github.com/stagecraft/stagecraft/internal/verbs"
)

// Build compiles a project that was read with the given problems, and returns its index and all its errors. If there
// are none, the index's program is fit to run. Of a step that is switched off, the index lacks the names in expressions.
func Build(project *script.Project, problems flow.Diagnostics, game compile.Game) (*Index, flow.Diagnostics) {
	return (&recorder{}).build(project, problems, game)
}

// BuildForEditing is Build for a tool that must find every name, such as one that renames. It also compiles the steps
// that are switched off, and takes what the project only declares as part of the game. Its program is not fit to run.
func BuildForEditing(project *script.Project, problems flow.Diagnostics, game compile.Game) (*Index, flow.Diagnostics) {
	game.Absent = true
	return (&recorder{compileDisabled: true}).build(project, problems, game)
}

// A recorder gathers the uses of names while a project is compiled, and then from its specs.
type recorder struct {
	linked          *compile.Linked
	env             *expr.Env
	uses            []Use
	compileDisabled bool
	inDisabled      bool // the mentions that come are from a step that is switched off
	finished        bool // the mentions that come are from what a game compiles as it runs
}

func (r *recorder) build(project *script.Project, problems flow.Diagnostics, game compile.Game) (*Index, flow.Diagnostics) {
	game.OnMention = r.mention
	linked, problems := compile.Load(project, problems, &game)
	if linked == nil || slices.ContainsFunc(problems, func(d flow.Diagnostic) bool { return d.Code == flow.CodeTooLarge }) {
		return newIndex(nil, nil), problems
	}
	ix := r.index(linked)
	r.finished = true
	return ix, problems
}

// mention takes a name that the expression compiler has met.
func (r *recorder) mention(m expr.Mention) {
	if r.finished {
		return
	}
	use := Use{Name: m.Name, Access: m.Access, Place: m.Place, Pos: m.Start, Tested: m.Tested, Disabled: r.inDisabled}
	if m.Access == symbol.Set { // the compiler knows which variable is written, and the table knows how
		for _, ref := range verbs.For(m.Place.Spec).Refers {
			if isTarget(ref) {
				use.Access = ref.Access
			}
		}
	}
	r.uses = append(r.uses, use)
}

// index adds the names outside expressions, and returns the index of the compiled project.
func (r *recorder) index(linked *compile.Linked) *Index {
	r.linked, r.env = linked, expr.NewEnv(linked.Program)
	top := linked.Program.Scripts.List[0].Place
	r.walk(reflect.ValueOf(linked.Specs).Elem(), context{place: top})

	scenarios := map[string]bool{}
	for _, scenario := range linked.Scenarios {
		scenarios[scenario.Name] = true
	}
	spans := newSpanFinder(linked.Project)
	for i := range r.uses {
		r.uses[i].InScenario = scenarios[r.uses[i].Script()]
		spans.locate(&r.uses[i])
	}
	return newIndex(linked, withoutRepeats(append(r.uses, r.eventMembers(spans)...)))
}

// withoutRepeats drops a use that was met twice, and a Read of an entity of which something more is known at that spot.
func withoutRepeats(uses []Use) []Use {
	type spot struct {
		name  symbol.Name
		pos   flow.Pos
		place *core.Place
	}
	changed := map[spot]bool{}
	for _, use := range uses {
		if use.Kind == symbol.Entity && use.Access != symbol.Read && use.Pos.Line != 0 {
			changed[spot{use.Name, use.Pos, use.Place}] = true
		}
	}
	seen := make(map[Use]bool, len(uses))
	return slices.DeleteFunc(uses, func(use Use) bool {
		repeated := seen[use] || use.Access == symbol.Read && changed[spot{use.Name, use.Pos, use.Place}]
		seen[use] = true
		return repeated
	})
}
