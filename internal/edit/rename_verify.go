package edit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// verify compiles the renamed project. It may have no new error, and each name in it must mean what it did.
func (r *renaming) verify() error {
	r.after = r.After(r.result)
	awaitsMap := slices.ContainsFunc(r.uses, func(use *index.Use) bool { return !r.inScriptFile(use) }) || r.mapHasClass()
	if problem := r.newError(awaitsMap); problem != nil {
		return fmt.Errorf("%v: %s", problem.Pos, problem.Message)
	}
	if r.after.Index.Linked == nil {
		return errors.New("the project would be too large")
	}
	// Until the map is changed too, what it declares is missing, and there is nothing to compare.
	if awaitsMap && r.after.Problems.Err() != nil || r.mapHasClass() {
		return nil
	}
	left := map[meaning]int{}
	for i := range r.after.Index.Uses {
		left[meaningOf(&r.after.Index.Uses[i])]++
	}
	for i := range r.Index.Uses {
		use := &r.Index.Uses[i]
		want := meaningOf(use)
		want.Name, want.script = r.renamed(want.Name), r.renamed(want.script)
		left[want]--
		switch {
		case left[want] >= 0 || !r.inScriptFile(use) || use.Computed():
		case use.Span.Start == use.Span.End:
			return fmt.Errorf("%v: this means the %s %s without spelling it out", use.Pos, use.Kind, use.Text)
		default:
			return fmt.Errorf("%v: the %s %s would mean something else here", use.Pos, use.Kind, want.Text)
		}
	}
	return nil
}

// meaning is what a use says, without where it stands in its script.
type meaning struct {
	symbol.Name
	access symbol.Access
	script symbol.Name
}

func meaningOf(use *index.Use) meaning {
	if use.InScenario {
		return meaning{Name: use.Name, access: use.Access}
	}
	return meaning{use.Name, use.Access, symbol.Name{Kind: symbol.Script, Text: use.Script()}}
}

// newError returns the first error that the rename causes, other than those that last only until a map follows it.
func (r *renaming) newError(awaitsMap bool) *flow.Diagnostic {
	type kind struct {
		file string
		code flow.Code
	}
	before := map[kind]int{}
	for _, problem := range r.Problems {
		before[kind{problem.Pos.File, problem.Code}]++
	}
	var found *flow.Diagnostic
	for i, problem := range r.after.Problems {
		k := kind{problem.Pos.File, problem.Code}
		before[k]--
		lacksName := problem.Code == flow.CodeUnknownName || r.specs.File(problem.Pos.File) == nil
		if problem.Severity != flow.Error || before[k] >= 0 || awaitsMap && lacksName {
			continue
		}
		if strings.Contains(problem.Message, r.to) {
			return &r.after.Problems[i]
		}
		if found == nil {
			found = &r.after.Problems[i]
		}
	}
	return found
}

// mapHasClass reports whether a map's objects become the renamed prefab by the name of their class.
func (r *renaming) mapHasClass() bool {
	return r.from.Kind == symbol.Prefab && slices.ContainsFunc(r.uses, func(use *index.Use) bool { return !r.inScriptFile(use) })
}
