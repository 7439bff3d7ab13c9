package compile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// Rename is what one `was` declares.
type Rename struct {
	Kind symbol.Kind
	// Owner is today's name of the script, for a state, a node or a script's variable, of the level for an entity,
	// of the event for a field, and of the enum for a member.
	Owner    string
	From, To string
	Pos      flow.Pos
}

// Key identifies a rename in a save. It stays the same when the thing is renamed once more.
func (r Rename) Key() string { return fmt.Sprintf("%s %q %q", r.Kind, r.Owner, r.From) }

// Renames lists the former names that the project declares, those of each kind in the order written.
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
	fields := func(kind symbol.Kind, owner string, list []flow.Field) {
		for _, f := range list {
			add(kind, owner, f.Name, f.Was, f.Source)
		}
	}
	script := func(h flow.Header) {
		fields(symbol.Variable, h.Name, h.Inputs)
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
		for _, role := range sequence.Roles {
			add(symbol.Variable, sequence.Name, role.Name, role.Was, role.Source)
		}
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
	for _, event := range project.Events {
		fields(symbol.EventField, event.Name, event.Fields)
	}
	return append(renames, l.renamesInSection()...)
}

// renamesInSection lists the former names under `renamed`.
func (l *Linked) renamesInSection() (renames []Rename) {
	add := func(kind symbol.Kind, owner string, list []flow.NewName) {
		for _, entry := range list {
			for _, former := range entry.Was {
				renames = append(renames, Rename{kind, owner, former, entry.Name, entry.Source.At("was").Head()})
			}
		}
	}
	for _, section := range l.Specs.Renamed {
		add(symbol.Tag, "", section.Tags)
		add(symbol.Event, "", section.Events)
		add(symbol.Property, "", section.Properties)
		for _, enum := range section.Enums {
			add(symbol.EnumMember, enum.Name, enum.Members)
		}
	}
	return renames
}

// declareRenamed checks the section `renamed`, and tells the program what it has.
func (c *compiler) declareRenamed() {
	for _, r := range c.renamesInSection() {
		c.Linked.Program.Renames = append(c.Linked.Program.Renames, r.Key())
		isBuiltIn := func(event string) bool {
			return strings.HasPrefix(event+".", r.From+".") || strings.HasPrefix(event+".", r.To+".")
		}
		if r.Kind == symbol.Event && slices.ContainsFunc(c.Linked.Program.Events.Names[:core.Builtins], isBuiltIn) {
			c.Errorf(flow.CodeBadName, r.Pos, "%s cannot have been %q: built-in events keep their names", r.To, r.From)
		}
		if err := core.CheckTag(r.To); err != nil && r.Kind == symbol.Tag {
			c.Errorf(flow.CodeBadName, r.Pos, "a tag has from 1 to %d bytes", core.MaxTag)
		}
	}
	for _, section := range c.Specs.Renamed {
		for _, enum := range section.Enums {
			c.checkRenamedMembers(enum)
		}
	}
}

func (c *compiler) checkRenamedMembers(enum flow.RenamedEnum) {
	members := c.enums.Find(enum.Name).Members()
	if members == nil {
		c.Errorf(flow.CodeUnknownName, enum.Source.Head(), "there is no enum %q%s", enum.Name, c.Hint(enum.Name, slices.Values(c.enums.Names)))
		return
	}
	for _, member := range enum.Members {
		if !slices.Contains(members, member.Name) {
			c.Errorf(flow.CodeUnknownName, member.Source.Head(), "the enum %s has no member %q%s", enum.Name, member.Name, c.Hint(member.Name, slices.Values(members)))
		}
	}
}

// checkRenames reports each former name that two things claim, since a save could follow only one of them.
func (c *compiler) checkRenames() {
	c.declareRenamed()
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
