package compile

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// Rename is what one `was` declares.
type Rename struct {
	Kind symbol.Kind
	// Owner is today's name of the script, for a state, a node or a script's variable, and of the level for an entity.
	Owner    string
	From, To string
	Pos      flow.Pos
}

// Renames lists the former names that the project declares, in the order written.
func (l *Linked) Renames() (renames []Rename) {
	add := func(kind symbol.Kind, owner, name string, was []string, src *flow.Source) {
		for _, former := range was {
			renames = append(renames, Rename{kind, owner, former, name, src.At("was").Head()})
		}
	}
	variables := func(kind symbol.Kind, owner string, list []flow.Variable) {
		for _, v := range list {
			add(kind, owner, v.Name, v.Was, v.Source)
		}
	}
	script := func(h flow.Header) {
		add(symbol.Script, "", h.Name, h.Was, h.Source)
		variables(symbol.Variable, h.Name, h.Variables)
	}
	entities := func(level string, list []flow.Entity) {
		for i := range list {
			add(symbol.Entity, level, list[i].Name, list[i].Was, list[i].Source)
			variables(symbol.EntityVariable, "", list[i].Variables)
		}
	}

	project := l.Specs
	variables(symbol.Variable, "", project.Variables)
	entities(l.Program.Levels.Names[0], project.Entities)
	for _, prefab := range project.Prefabs {
		add(symbol.Prefab, "", prefab.Name, prefab.Was, prefab.Source)
		variables(symbol.EntityVariable, "", prefab.Variables)
	}
	for _, level := range project.Levels {
		add(symbol.Level, "", level.Name, level.Was, level.Source)
		entities(level.Name, level.Entities)
	}
	for _, trigger := range project.Triggers {
		add(symbol.Trigger, "", trigger.ID, trigger.Was, trigger.Source)
	}
	for _, tree := range project.Trees {
		script(tree.Header)
	}
	for _, sequence := range project.Sequences {
		script(sequence.Header)
	}
	for _, machine := range project.Machines {
		script(machine.Header)
		for _, state := range machine.States {
			add(symbol.State, machine.Name, state.Name, state.Was, state.Source)
		}
	}
	for _, graph := range project.Graphs {
		script(graph.Header)
		for _, node := range graph.Nodes {
			add(symbol.Node, graph.Name, node.Name, node.Was, node.Source)
		}
	}
	return renames
}

// checkRenames reports each former name that two things claim, since a save could follow only one of them.
func (c *compiler) checkRenames() {
	claimed := map[symbol.Name]string{}
	for _, r := range c.Renames() {
		former := symbol.Name{Kind: r.Kind, Owner: r.Owner, Text: r.From}
		other, taken := claimed[former]
		if taken && other != r.To && r.Kind != symbol.EntityVariable {
			c.Errorf(flow.CodeDuplicateName, r.Pos, "the %ss %s and %s cannot both have been %q", r.Kind, other, r.To, r.From)
		}
		claimed[former] = r.To
	}
}
