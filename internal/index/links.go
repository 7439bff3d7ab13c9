package index

import (
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// This file notes the declarations that tie scripts to each other and to the world.

func (n noter) entity(kind symbol.Kind, spec flow.Entity) {
	n.define(kind, "", spec.Name)
	n.use(symbol.Prefab, spec.Prefab, symbol.Read, "prefab")
	if spec.Volume != nil {
		n.use(symbol.Tag, spec.Volume.Tag, symbol.Read, "volume", "tag")
	}
	at := Target{Kind: AtComputed}
	if kind == symbol.Entity && spec.Name != "" {
		at = Target{Kind: AtNamed, Entity: spec.Name}
	}
	for i, tag := range spec.Tags {
		n.add(*n.context, symbol.Name{Kind: symbol.Tag, Text: tag}, symbol.Set, n.src.At("tags").Item(i).Start(), at)
	}
	for i, name := range spec.Scripts {
		n.add(*n.context, symbol.Name{Kind: symbol.Script, Text: name}, symbol.Start, n.src.At("scripts").Item(i).Start(), at)
	}
}

func (n noter) level(spec flow.Level) {
	n.define(symbol.Level, "", spec.Name)
	n.start(spec.Start, n.src.At("start"))
	for _, class := range spec.Classes {
		if n.linked.Program.Prefabs.Find(class.Is) != nil {
			n.use(symbol.Prefab, class.Is, symbol.Read, "classes", class.Name)
		}
	}
}

// start notes the scripts and the levels that a project or a level starts with.
func (n noter) start(names []string, src *flow.Source) {
	for i, text := range names {
		name := symbol.Name{Kind: symbol.Script, Text: text}
		if n.linked.Program.Levels.Find(text) != nil {
			name.Kind = symbol.Level
		}
		n.add(*n.context, name, symbol.Start, src.Item(i).Start(), Target{Kind: AtLevel})
	}
}

func (n noter) state(spec flow.State) {
	n.define(symbol.State, n.place.Script.Name, spec.Name)
	n.useAll(symbol.Event, "", spec.Defer, symbol.Hear, "defer")
	n.use(symbol.Script, spec.Machine, symbol.Start, "machine")
	n.use(symbol.Class, spec.Class, symbol.Call, "class")
	for i, assign := range spec.With {
		name := symbol.Name{Kind: symbol.Variable, Owner: spec.Machine, Text: assign.Name}
		n.add(*n.context, name, symbol.Set, expr.Entry(n.src.At("with"), i, assign.Name).Head(), Target{})
	}
}

func (n noter) transitionTarget(state string) {
	machine := n.place.Script
	if (state == "end" || state == "fail") && !slices.Contains(machine.States, state) {
		return
	}
	n.add(*n.context, symbol.Name{Kind: symbol.State, Owner: machine.Name, Text: state}, symbol.Start, n.src.At("to").Start(), Target{})
}

// wires notes the nodes at the ends of wires. The wires of a chain, a -> b -> c, share one source.
func (n noter) wires(wires []flow.Wire) {
	finder := &script.Finder{File: n.linked.Project.File(n.src.Start().File)}
	var pos flow.Pos
	note := func(end string) {
		node, _, _ := strings.Cut(strings.TrimSpace(end), ".")
		n.add(*n.context, symbol.Name{Kind: symbol.Node, Owner: n.place.Script.Name, Text: node}, symbol.Read, pos, Target{})
	}
	for i, wire := range wires {
		if i == 0 || wire.Source == nil || wire.Source != wires[i-1].Source {
			pos = wire.Source.Start()
			note(wire.From)
		}
		if finder.File != nil {
			if arrow, found := finder.Find(pos, "->"); found {
				pos = finder.File.Pos(arrow.End)
			}
		}
		note(wire.To)
	}
}

func (n noter) role(spec cinematics.Role) {
	n.define(symbol.Variable, n.place.Script.Name, spec.Name)
	n.use(symbol.Prefab, spec.Spawn, symbol.Start, "spawn")
	if string(spec.Entity) == spec.Name && n.linked.Program.Names.Find(spec.Name) != nil { // any other is an expression
		n.use(symbol.Entity, spec.Name, symbol.Read, "entity")
	}
}

func (n noter) trigger(spec cinematics.Trigger) {
	n.use(symbol.Trigger, spec.ID, symbol.Define, "id")
	n.use(symbol.Script, spec.Sequence, symbol.Start, "sequence")
	n.use(symbol.Tag, spec.RequiredTag, symbol.Read, "required_tag")
	n.use(symbol.Tag, spec.ActorTag(), symbol.Read, "by")
	hearAt := func(event, entity, key string) {
		n.use(symbol.Entity, entity, symbol.Read, key)
		n.add(*n.context, symbol.Name{Kind: symbol.Event, Text: event}, symbol.Hear, n.src.At(key).Start(), Target{Kind: AtNamed, Entity: entity})
	}
	switch spec.Kind {
	case cinematics.AreaEnter:
		hearAt("Volume.Enter", spec.Volume, "volume")
	case cinematics.Interact:
		hearAt("Interact", spec.Interactable, "interactable")
	case cinematics.GameplayEvent:
		n.use(symbol.Event, spec.Event, symbol.Hear, "event")
	}
}
