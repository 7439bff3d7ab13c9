package edit

import (
	"slices"

	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/source"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// findLinked fills in the names that are spelled like the old one and must stay so: those that aliases take from the
// same text, and a script's input with the entity variable that fills it.
func (r *renaming) findLinked() {
	type spot struct {
		file string
		span source.Span
	}
	namesAt := map[spot][]symbol.Name{}
	for _, use := range r.Index.Uses {
		if use.Text == r.from.Text && use.Kind == r.from.Kind && use.Span.End > use.Span.Start && r.yarnFile(use.Pos.File) == nil {
			at := spot{use.Pos.File, use.Span}
			namesAt[at] = append(namesAt[at], use.Name)
		}
	}
	r.names = []symbol.Name{r.from}
	link := func(name symbol.Name, why string) {
		if uses := r.Index.Of(name); len(uses) > 0 && !slices.Contains(r.names, name) {
			r.names = append(r.names, name)
			r.note(uses[0].Pos, "this %s is renamed too, since %s", name.Kind, why)
		}
	}
	ofEntities := symbol.Name{Kind: symbol.EntityVariable, Text: r.from.Text}
	inputs := r.inputsFromEntities()
	for i := 0; i < len(r.names); i++ {
		name := r.names[i]
		for _, use := range r.Index.Of(name) {
			for _, twin := range namesAt[spot{use.Pos.File, use.Span}] {
				link(twin, "an alias gives both the same text")
			}
		}
		if name == ofEntities || slices.Contains(inputs, name) {
			for _, other := range append([]symbol.Name{ofEntities}, inputs...) {
				link(other, "an entity's variable fills the input of the same name")
			}
		}
	}
}

// inputsFromEntities returns the inputs with the old name, of the scripts that entities and prefabs start with.
func (r *renaming) inputsFromEntities() (inputs []symbol.Name) {
	if len(r.Index.Of(symbol.Name{Kind: symbol.EntityVariable, Text: r.from.Text})) == 0 {
		return nil
	}
	byEntity := func(use *index.Use) bool {
		return use.Script() == "" && (use.At.Kind == index.AtNamed || use.At.Kind == index.AtComputed)
	}
	for _, script := range r.Index.Linked.Program.Scripts.List {
		for _, input := range script.Inputs {
			if input.Name == r.from.Text && slices.ContainsFunc(r.Index.Of(symbol.Name{Kind: symbol.Script, Text: script.Name}, symbol.Start), byEntity) {
				inputs = append(inputs, symbol.Name{Kind: symbol.Variable, Owner: script.Name, Text: input.Name})
			}
		}
	}
	return inputs
}
