package index

import (
	"strings"

	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/outline"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// eventMembers returns the uses of events' fields through a step's result or a node, as in hit.damage. To the compiler
// those are variables of their own, so it tells only of the name before the dot. The uses must have their spans.
func (r *recorder) eventMembers(spans *spanFinder) (members []Use) {
	heardAt := map[*core.Place][]string{}
	for _, use := range r.uses {
		if use.Kind == symbol.Event && use.Access == symbol.Hear {
			heardAt[use.Place] = append(heardAt[use.Place], use.Text)
			if use.Place.Spec != nil && use.Place.Parent != nil && use.Place.Parent.Kind == outline.GraphNode {
				heardAt[use.Place.Parent] = append(heardAt[use.Place.Parent], use.Text)
			}
		}
	}
	heardBy := map[symbol.Name][]string{}
	for _, use := range r.uses {
		if use.Access == symbol.Define && (use.Kind == symbol.Node || use.Kind == symbol.Variable && use.Place.Spec != nil) {
			heardBy[use.Name] = append(heardBy[use.Name], heardAt[use.Place]...)
		}
	}
	for _, use := range r.uses {
		file := r.linked.Project.File(use.Pos.File)
		if use.Access != symbol.Read || len(heardBy[use.Name]) == 0 || file == nil || !strings.HasPrefix(file.Text[use.Span.End:], ".") {
			continue
		}
		start := use.Span.End + len(".")
		for _, event := range heardBy[use.Name] {
			for _, field := range r.fieldsOf(event) {
				member := use
				member.Name, member.Pos, member.Tested = symbol.Name{Kind: symbol.EventField, Owner: event, Text: field}, file.Pos(start), false
				spans.locate(&member)
				if member.Span.Start == start {
					members = append(members, member)
				}
			}
		}
	}
	return members
}

func (r *recorder) fieldsOf(event string) (names []string) {
	if typ := r.linked.Program.Events.Find(event); typ != nil {
		for _, field := range typ.Fields {
			names = append(names, field.Name)
		}
	}
	return names
}
