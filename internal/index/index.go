// Package index tells where each name of a project is defined and used, and how.
//
// The names within expressions come from the expression compiler, so they are resolved just as they are when a script
// runs. The names in the fields of steps, nodes and tracks come from the table of verbs (references.go), and the rest
// from the declarations (declarations.go). A project with errors is indexed as far as it could be read.
package index

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/source"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// Use is one place where a name is defined or used.
type Use struct {
	symbol.Name
	Access symbol.Access
	// At is the entity at which it is done, such as the one that an event is sent to or awaited at.
	At Target
	// Place is the step, state, node or track that it stands in. Outside all scripts, its script has no name.
	Place *core.Place
	// Pos is where it stands. It is zero for what was built in Go.
	Pos flow.Pos
	// Span covers just the name in the file of Pos. It is empty unless the name is written there in a script file:
	// the name may be implied, as an event is by a trigger, or stand in a map.
	Span source.Span
	// Tested is set for a variable that decides a part of a condition by itself, as in `open` or `gold >= 10`.
	Tested bool
	// Disabled is set within a step that is switched off.
	Disabled bool
	// InScenario is set within a scenario.
	InScenario bool
}

// Computed reports whether the name is worked out at run time. Its Text then holds ${...} for the unknown parts.
func (u *Use) Computed() bool { return strings.Contains(u.Text, "${") }

// Script returns the name of the script that it stands in, or "".
func (u *Use) Script() string { return u.Place.Script.Name }

// Target is the entity that a step names for what it does.
type Target struct {
	Kind   TargetKind
	Entity string // the name, for AtNamed
}

// TargetKind tells how a step names an entity.
type TargetKind uint8

// The kinds of target.
const (
	AtDefault  TargetKind = iota // it names none, and the verb has its own rule for that
	AtSelf                       // the entity that runs the script
	AtLevel                      // no entity, but the level
	AtNamed                      // a declared entity
	AtComputed                   // one that is known only at run time
)

// Index is every use of a name in one project. It never changes.
type Index struct {
	// Linked is the compiled project. It is nil if the project is too large to compile.
	Linked *compile.Linked
	// Uses are in the order of the files, and from the top of each file down. A name that is reached through several
	// YAML aliases has one Use for each, all with the same Span.
	Uses []Use

	byName map[symbol.Name][]*Use
}

func newIndex(linked *compile.Linked, uses []Use) *Index {
	slices.SortStableFunc(uses, func(a, b Use) int { return comparePositions(a.Pos, b.Pos) })
	ix := &Index{Linked: linked, Uses: uses, byName: map[symbol.Name][]*Use{}}
	for i := range uses {
		ix.byName[uses[i].Name] = append(ix.byName[uses[i].Name], &uses[i])
	}
	return ix
}

func comparePositions(a, b flow.Pos) int {
	return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
}

// Of returns the uses of a name, its definitions among them. Given any accesses, it returns only those.
func (ix *Index) Of(name symbol.Name, accesses ...symbol.Access) []*Use {
	var uses []*Use
	for _, use := range ix.byName[name] {
		if len(accesses) == 0 || slices.Contains(accesses, use.Access) {
			uses = append(uses, use)
		}
	}
	return uses
}

// Names returns the names of a kind that are written out somewhere and belong to an owner, or to none, sorted.
func (ix *Index) Names(kind symbol.Kind, owner string) []string {
	var names []string
	for name, uses := range ix.byName {
		if name.Kind == kind && name.Owner == owner && !uses[0].Computed() {
			names = append(names, name.Text)
		}
	}
	slices.Sort(names)
	return names
}

// At returns the use whose name a cursor touches, at a byte offset of a file's text, or nil. Of a computed name and a
// name within it, it gives the inner one.
func (ix *Index) At(file string, offset int) *Use {
	first, _ := slices.BinarySearchFunc(ix.Uses, file, func(u Use, file string) int { return strings.Compare(u.Pos.File, file) })
	var found *Use
	for i := first; i < len(ix.Uses) && ix.Uses[i].Pos.File == file && ix.Uses[i].Span.Start <= offset; i++ {
		use := &ix.Uses[i]
		if use.Span.End > use.Span.Start && use.Span.Contains(offset) && (found == nil || use.Span != found.Span) {
			found = use
		}
	}
	return found
}
