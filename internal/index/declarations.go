package index

import (
	"slices"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// scriptOf returns the compiled script of a spec that is one. It is nil if the compiler refused the script's name.
func (r *recorder) scriptOf(spec any) (compiled *core.Script, isScript bool) {
	var name string
	switch spec := spec.(type) {
	case flow.Tree:
		name = spec.Name
	case flow.Machine:
		name = spec.Name
	case flow.Graph:
		name = spec.Name
	case cinematics.Sequence:
		name = spec.Name
	case flow.Scenario:
		return r.linked.Scenario(spec.Name), true
	default:
		return nil, false
	}
	return r.linked.Program.Scripts.Find(name), true
}

// A noter adds the uses of one spec.
type noter struct {
	*recorder
	*context
}

// define notes the name under which a spec stands, and makes it the owner of what is declared inside.
func (n noter) define(kind symbol.Kind, owner, text string) {
	n.owner = symbol.Name{Kind: kind, Owner: owner, Text: text}
	n.add(*n.context, n.owner, symbol.Define, n.src.Head(), Target{})
}

// use notes the name in one field.
func (n noter) use(kind symbol.Kind, text string, access symbol.Access, keys ...string) {
	n.add(*n.context, symbol.Name{Kind: kind, Text: text}, access, n.src.At(keys...).Start(), Target{})
}

// useAll notes the names in a field that is a list.
func (n noter) useAll(kind symbol.Kind, owner string, list []string, access symbol.Access, keys ...string) {
	src := n.src.At(keys...)
	for i, text := range list {
		name := symbol.Name{Kind: kind, Owner: owner, Text: text}
		n.add(*n.context, name, access, src.Item(i).Start(), Target{})
	}
}

// declaration adds the names in a spec that has no entry in the table of verbs, and the result that a step names.
func (r *recorder) declaration(spec any, c *context) {
	n, script := noter{r, c}, c.place.Script.Name
	switch spec := spec.(type) {
	case flow.Step:
		n.result(spec.Common().As)
	case flow.Tree, flow.Machine, flow.Graph, cinematics.Sequence:
		n.define(symbol.Script, "", script)
		if graph, isGraph := spec.(flow.Graph); isGraph {
			n.wires(graph.Wires)
		}
		if sequence, isSequence := spec.(cinematics.Sequence); isSequence {
			n.markers(sequence)
		}
	case flow.Renamed:
		n.renamed(spec)
	case flow.Scenario:
		n.define(symbol.Scenario, "", spec.Name)
	case flow.Variable:
		n.variable(spec)
	case flow.Field:
		n.field(spec)
	case flow.Enum:
		n.define(symbol.Enum, "", spec.Name)
		n.useAll(symbol.EnumMember, spec.Name, spec.Members, symbol.Define)
	case flow.Event:
		n.define(symbol.Event, "", spec.Name)
	case flow.Action:
		n.define(symbol.Action, "", spec.Name)
		n.typeName(spec.Result, n.src.At("result"))
	case flow.Function:
		n.define(symbol.Function, "", spec.Name)
		n.typeName(spec.Returns, n.src.At("returns"))
		for i, param := range spec.Params {
			n.typeName(param, n.src.At("params").Item(i))
		}
	case flow.StateClass:
		n.define(symbol.Class, "", spec.Name)
		n.useAll(symbol.Event, "", spec.Events, symbol.Read, "events")
	case cinematics.Property:
		n.define(symbol.Property, "", spec.Name)
	case cinematics.TrackKind:
		n.define(symbol.TrackKind, "", spec.Name)
	case flow.Chooser:
		n.define(symbol.Chooser, "", spec.Name)
	case flow.Prefab:
		n.entity(symbol.Prefab, flow.Entity(spec))
	case flow.Entity:
		n.entity(symbol.Entity, spec)
	case flow.Level:
		n.level(spec)
	case flow.Start:
		n.start(spec.Names, n.src)
	case flow.State:
		n.state(spec)
	case flow.Transition:
		n.add(*c, symbol.Name{Kind: symbol.Event, Text: spec.Event}, symbol.Hear, n.src.Head(), Target{})
	case flow.Handler:
		n.add(*c, symbol.Name{Kind: symbol.Event, Text: spec.Event}, symbol.Hear, n.src.Head(), Target{})
	case flow.Target:
		n.transitionTarget(spec.State)
	case flow.Node:
		n.define(symbol.Node, script, spec.Name)
	case flow.NodePosition:
		n.add(*c, symbol.Name{Kind: symbol.Node, Owner: script, Text: spec.Node}, symbol.Read, n.src.Head(), Target{})
	case cinematics.Role:
		n.role(spec)
	case cinematics.Trigger:
		n.trigger(spec)
	}
}

// result notes the `as` of a step, which declares its name unless the script has a variable of that name.
func (n noter) result(as string) {
	if as == "" {
		return
	}
	script, pos := n.place.Script, n.src.At("as").Start()
	name := symbol.Name{Kind: symbol.Variable, Owner: script.Name, Text: as}
	if script.Locals.Find(as) == nil {
		n.add(*n.context, name, symbol.Define, pos, Target{})
	}
	n.add(*n.context, name, symbol.Set, pos, Target{})
}

func (n noter) variable(spec flow.Variable) {
	typ := spec.Type
	if n.owner.Kind == symbol.Entity || n.owner.Kind == symbol.Prefab {
		if declared := n.linked.Program.EntityVars.Find(spec.Name); declared != nil {
			typ = declared.Type // another entity or a prefab may give it
		}
		n.define(symbol.EntityVariable, "", spec.Name)
	} else {
		n.define(symbol.Variable, n.place.Script.Name, spec.Name)
	}
	n.typeName(spec.Type, n.src.At("type"))

	// A first value may be the name of an entity or of an enum's member, or a list of them.
	var texts []string
	for _, value := range append(slices.Collect(spec.Value.Items()), spec.Value) {
		if value.Type().Plain() == flow.TypeText {
			texts = append(texts, value.Text())
		}
	}
	if item := typ.Item(); item == flow.TypeEntity {
		n.useAll(symbol.Entity, "", texts, symbol.Read, "value")
	} else if item.IsEnum() {
		n.useAll(symbol.EnumMember, item.String(), texts, symbol.Read, "value")
	}
}

// field notes a field of an event or an action, or an input of a script.
func (n noter) field(spec flow.Field) {
	kinds := map[symbol.Kind]symbol.Kind{symbol.Event: symbol.EventField, symbol.Action: symbol.ActionField, symbol.Script: symbol.Variable}
	if kind, named := kinds[n.owner.Kind]; named {
		n.define(kind, n.owner.Text, spec.Name)
	}
	n.typeName(spec.Type, n.src.At("type"))
}

// typeName notes the enum that a type is, or is a list of.
func (n noter) typeName(typ flow.Type, src *flow.Source) {
	if typ.Item().IsEnum() {
		n.add(*n.context, symbol.Name{Kind: symbol.Enum, Text: typ.Item().String()}, symbol.Read, src.Start(), Target{})
	}
}
