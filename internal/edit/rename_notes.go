package edit

import (
	"regexp"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// noteWhatIsLeft tells of each place that may mean the old name, and that the rename has not changed.
func (r *renaming) noteWhatIsLeft() {
	maps := map[string]bool{}
	for _, use := range r.uses {
		if !r.inScriptFile(use) && !maps[use.Pos.File] {
			maps[use.Pos.File] = true
			r.note(use.Pos, "this map uses the %s %s; rename it to %s in the map's editor too", use.Kind, use.Text, r.renamedText(use.Text))
		}
	}
	switch r.from.Kind {
	case symbol.Action, symbol.ActionField, symbol.Function, symbol.Class, symbol.Property, symbol.TrackKind:
		r.note(r.uses[0].Pos, "the game's code names the %s %s; rename it there too", r.from.Kind, r.from.Text)
	case symbol.Tag, symbol.Event:
		r.noteGroups()
	}
	for i := range r.Index.Uses {
		use := &r.Index.Uses[i]
		if use.Computed() && r.mayBecomeOldName(use) {
			r.note(use.Pos, "this %s is worked out while the game runs; make sure that it is never %s", use.Kind, r.from.Text)
		}
		if hasComputedOwner(use) && use.Kind == r.from.Kind && use.Text == r.from.Text && r.from.Owner != "" {
			r.note(use.Pos, "what this %s belongs to is worked out while the game runs; rename it if that can be %s", use.Kind, r.from.Owner)
		}
	}
	r.noteTexts()
}

// hasComputedOwner reports whether a use is an input or a field of a script or an event whose name has ${...} in it.
func hasComputedOwner(use *index.Use) bool { return strings.Contains(use.Owner, "${") }

// noteGroups tells of the groups in use that a tag or an event leaves or joins.
func (r *renaming) noteGroups() {
	for _, group := range r.Index.Names(r.from.Kind, "") {
		uses := r.Index.Of(symbol.Name{Kind: r.from.Kind, Text: group}, symbol.Read, symbol.Hear, symbol.Clear)
		wasIn, isIn := inGroup(r.from.Text, group), inGroup(r.to, group)
		switch {
		case len(uses) == 0 || group == r.from.Text || wasIn == isIn:
		case wasIn:
			r.note(uses[0].Pos, "%s counts as %s here, and %s will not", r.from.Text, group, r.to)
		default:
			r.note(uses[0].Pos, "%s will count as %s here, and %s does not", r.to, group, r.from.Text)
		}
	}
}

// mayBecomeOldName reports whether a name with ${...} in it could come to the old one. An entity that an expression
// gives is not found by its name.
func (r *renaming) mayBecomeOldName(use *index.Use) bool {
	if use.Kind != r.from.Kind || use.Owner != r.from.Owner || use.Kind == symbol.Entity && use.Access != symbol.Read && use.Access != symbol.Define {
		return false
	}
	var literals []string
	for _, piece := range expr.Split(r.renamedText(use.Text)) {
		literals = append(literals, regexp.QuoteMeta(piece.Literal))
	}
	matched, err := regexp.MatchString("^"+strings.Join(literals, ".*")+"$", r.from.Text)
	return matched && err == nil
}

// noteTexts tells of the old name in quotes, as in mood == 'Calm', and on lines that cannot be read.
func (r *renaming) noteTexts() {
	canBeText := slices.Contains([]symbol.Kind{symbol.Script, symbol.State, symbol.Entity, symbol.Level, symbol.EnumMember}, r.from.Kind)
	compared := regexp.MustCompile(`(?:[=!]=|\bis|\bn?eq) *(?:\\?"|''?)` + regexp.QuoteMeta(r.from.Text) + `\\?["']`)
	for _, file := range r.after.Files {
		if !strings.Contains(file.Text, r.from.Text) {
			continue
		}
		for _, found := range compared.FindAllStringIndex(file.Text, -1) {
			if canBeText && r.after.Index.At(file.Name, found[1]-len(`\"`)) == nil {
				r.note(file.Pos(found[0]), "this compares a text with %q; change it if it means the %s", r.from.Text, r.from.Kind)
			}
		}
	}
	for _, problem := range r.Problems {
		file := r.specs.File(problem.Pos.File)
		if problem.Severity == flow.Error && file != nil && strings.Contains(file.Slice(file.Line(problem.Pos.Line)), r.from.Text) {
			r.note(problem.Pos, "this line has a mistake, so a use of %s on it may have been missed", r.from.Text)
		}
	}
}
