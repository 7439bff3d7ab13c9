package compile

import (
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// declareEnums makes the game's enums known, and then the project's. The project may declare one of the game's again,
// for tools that run without it.
func (c *compiler) declareEnums() {
	for _, spec := range c.game.Enums {
		c.declareEnum(spec)
	}
	first := map[string]flow.Pos{}
	for _, spec := range c.Project.Enums {
		if earlier, seen := first[spec.Name]; seen {
			c.duplicate("an enum", spec.Name, spec.Source.Head(), earlier)
			continue
		}
		first[spec.Name] = spec.Source.Head()
		c.declareEnum(spec)
	}
}

func (c *compiler) declareEnum(spec flow.Enum) {
	pos := spec.Source.Head()
	switch {
	case !c.CheckIdentifier("an enum", spec.Name, pos):
	case !flow.ParseType(spec.Name).IsEnum():
		c.Errorf(flow.CodeDuplicateName, pos, "%s is a built-in type, so an enum needs another name", spec.Name)
	case len(spec.Members) == 0:
		c.Errorf(flow.CodeMissingKey, pos, "the enum %s needs at least one member", spec.Name)
	}
	first := map[string]flow.Pos{}
	for i, member := range spec.Members {
		pos := spec.Source.Item(i).Start()
		if earlier, seen := first[member]; seen {
			c.duplicate("a member", member, pos, earlier)
		} else if member == "" || strings.Contains(member, "${") {
			c.Errorf(flow.CodeBadName, pos, "a member of an enum is a text that is not empty, and has no ${")
		}
		first[member] = pos
	}
	if _, taken := c.enums.Index(spec.Name); !taken {
		c.enums.Add(spec.Name, spec.Type())
	}
}

// resolve returns a type with the members that its enum is declared with. If there is no such enum, it reports that
// and returns TypeNone.
func (c *compiler) resolve(typ flow.Type, pos flow.Pos) flow.Type {
	item := typ.Item()
	if typ == flow.TypeNone || item != flow.TypeNone && item == item.Plain() {
		return typ
	}
	name := item.String()
	declared := c.enums.Find(name)
	switch {
	case strings.HasPrefix(name, "list of "):
		c.Errorf(flow.CodeTypeMismatch, pos, "a list cannot hold lists")
	case declared == flow.TypeNone:
		known := slices.Concat([]string{"bool", "int", "float", "text", "vec", "entity", "duration"}, c.enums.Names)
		hint := c.Hint(name, slices.Values(known))
		if hint == "" || strings.HasPrefix(name, "list") {
			hint = "; a type is one of " + strings.Join(known[:min(len(known), 20)], ", ") + ", or such as `list of text`"
		}
		c.Errorf(flow.CodeUnknownName, pos, "there is no type %q%s", name, hint)
	case typ.IsList():
		return flow.ListOf(declared)
	}
	return declared
}

// resolveFunction returns a function with the enums of its parameters and its result resolved.
func (c *compiler) resolveFunction(f core.Function) *core.Function {
	f.Params = slices.Clone(f.Params)
	for i, typ := range f.Params {
		f.Params[i] = c.resolve(typ, f.Source.At("params").Item(i).Start())
	}
	f.Returns = c.resolve(f.Returns, f.Source.At("returns").Start())
	return &f
}
