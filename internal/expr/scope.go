package expr

import (
	"cmp"
	"fmt"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// Scope is what names mean at one place of a script. A copy can be changed without changing the original.
type Scope struct {
	*Env
	Place *core.Place
	// Members resolves owner.member before anything else does, for names such as a graph's nodes. It may be nil.
	// It returns the zero Expr, after reporting why, if the owner is its own and has no such member.
	Members func(s *Scope, owner, member string, pos flow.Pos) (x Expr, own bool)
	// Markers are the named times of the sequence MarkersOf, which go before all other names. It may be nil.
	Markers   map[string]flow.Value
	MarkersOf string
	// Cosmetic forbids what changes script state.
	Cosmetic bool

	bindings *binding
	heard    *heard
	usage    *usage
}

// Scope returns the scope at a place, in which the script's variables, globals and entities are known.
func (env *Env) Scope(place *core.Place) Scope { return Scope{Env: env, Place: place} }

// Merge takes over what branches, which are copies of s, have bound and heard. A name that several bind is dropped.
func (s *Scope) Merge(branches []Scope) {
	base, before, seen := s.bindings, s.heard, map[string]int{}
	for i, branch := range branches {
		for b := branch.bindings; b != base; b = b.earlier {
			if owner, taken := seen[b.name]; !taken {
				s.Bind(b.name, b.variable)
				seen[b.name] = i
			} else if owner != i {
				s.Bind(b.name, nil)
			}
		}
		s.hearSince(before, branch.heard)
	}
}

// Errorf reports an error in the scope's script. Without a position it takes the place's.
func (s *Scope) Errorf(code flow.Code, pos flow.Pos, format string, args ...any) Expr {
	d := flow.Diagnostic{Severity: flow.Error, Code: code, Pos: pos, Message: fmt.Sprintf(format, args...), Script: s.Place.Script.Name}
	if pos == (flow.Pos{}) {
		d.Pos = s.Place.Pos
	}
	if d.Pos.Line == 0 && s.Place.Parent != nil {
		d.Message = s.Place.Label() + ": " + d.Message
	}
	s.Report(d)
	return Expr{}
}

// Unknown reports a name that is not among the known ones.
func (s *Scope) Unknown(pos flow.Pos, what, name string, known ...[]string) Expr {
	return s.UnknownWithAdvice(pos, what, name, "", known...)
}

// UnknownWithAdvice is Unknown with an ending for the message, which is used if no known name is alike.
func (s *Scope) UnknownWithAdvice(pos flow.Pos, what, name, advice string, known ...[]string) Expr {
	if name == "" {
		return s.Errorf(flow.CodeMissingKey, pos, "the name of the %s is left out", what)
	}
	if s.Program.SharedInMap(name) {
		return s.Errorf(flow.CodeUnknownName, pos, "several objects of one map are named %q; rename the one that is meant, or find them by a tag", name)
	}
	hint := s.Hint(name, func(yield func(string) bool) {
		for _, names := range known {
			for _, name := range names {
				if !yield(name) {
					return
				}
			}
		}
	})
	return s.Errorf(flow.CodeUnknownName, pos, "there is no %s %q%s", what, name, cmp.Or(hint, advice))
}

// Entry is src.At(key) for a key that is likely the i-th, which spares a long mapping a search for each.
func Entry(src *flow.Source, i int, key string) *flow.Source {
	if src != nil && i < len(src.Parts) && src.Parts[i].Key == key {
		return &src.Parts[i]
	}
	return src.At(key)
}

// Find returns the item of that name, or nil if it is repeated or after reporting that there is none.
func Find[T any](s *Scope, table *core.Table[*T], what, name string, pos flow.Pos) *T {
	if IsRepeated(s.Env, table, name) {
		return nil
	}
	item := table.Find(name)
	if item == nil || name == "" {
		s.Unknown(pos, what, name, table.Names)
		return nil
	}
	return item
}

// CodeNotCosmetic is the error of a cosmetic key that changes script state.
const CodeNotCosmetic flow.Code = "not-cosmetic"
