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
	awaitsMap := slices.ContainsFunc(r.uses, func(use *index.Use) bool { return !r.inScriptFile(use) })
	if problem := r.newError(awaitsMap); problem != nil {
		return fmt.Errorf("%v: %s", problem.Pos, problem.Message)
	}
	if r.after.Index.Linked == nil {
		return errors.New("the project would be too large")
	}
	// Until the map is changed too, the entities that it makes may be missing, and there is nothing to compare.
	if awaitsMap && (r.after.Problems.Err() != nil || r.from.Kind == symbol.Prefab) {
		return nil
	}
	left := map[meaning]int{}
	for i := range r.after.Index.Uses {
		if use := &r.after.Index.Uses[i]; r.inScriptFile(use) {
			left[meaningOf(use)]++
		}
	}
	for i := range r.Index.Uses {
		use := &r.Index.Uses[i]
		if !r.inScriptFile(use) || use.Computed() || hasComputedOwner(use) {
			continue
		}
		want := meaningOf(use)
		want.Name, want.script = r.renamed(want.Name), r.renamed(want.script)
		left[want]--
		switch {
		case left[want] >= 0:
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

// newError returns an error that the rename causes, other than those that last only until a map follows it. It prefers
// one that is about the new name.
func (r *renaming) newError(awaitsMap bool) *flow.Diagnostic {
	found := slices.DeleteFunc(r.NewErrors(r.after), func(d flow.Diagnostic) bool {
		return awaitsMap && (d.Code == flow.CodeUnknownName || r.specs.File(d.Pos.File) == nil)
	})
	if len(found) == 0 {
		return nil
	}
	return &found[max(slices.IndexFunc(found, func(d flow.Diagnostic) bool { return strings.Contains(d.Message, r.to) }), 0)]
}
