package relevance

import (
	"slices"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/symbol"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// role names a role of a sequence.
type role struct{ sequence, name string }

// start is one place that plays a sequence.
type start struct {
	by     *core.Script
	with   []flow.Assign
	on     flow.Expr
	nested bool // as a sub-sequence
}

// findStarts notes who plays each sequence.
func (m *Model) findStarts() {
	note := func(by *core.Script, run flow.Run) {
		names := []string{string(run.Script)}
		if m.program.Scripts.Find(names[0]) == nil {
			names = m.program.Scripts.Names
		}
		for _, name := range names {
			m.starts[name] = append(m.starts[name], start{by: by, with: run.With, on: run.On})
		}
	}
	for _, p := range m.places {
		switch spec := p.Spec.(type) {
		case flow.Play:
			note(p.Script, flow.Run(spec))
		case flow.Launch:
			note(p.Script, flow.Run(spec))
		default:
			if p.Kind == "jump" || p.Kind == "detour" {
				for _, use := range p.uses {
					note(p.Script, flow.Run{Script: flow.Expr(use.Text), On: "?"})
				}
			}
		}
	}
	for _, sequence := range m.Linked.Specs.Sequences {
		m.roles[role{sequence.Name, tree.Instigator}] = cinematics.Role{}
		for _, track := range sequence.Tracks {
			subs, _ := track.(cinematics.SequenceTrack)
			for _, key := range subs.Keys {
				m.starts[key.Play] = append(m.starts[key.Play], start{by: m.program.Scripts.Find(sequence.Name), with: key.With, nested: true})
			}
		}
	}
}

// actorsOf returns the templates of the entities that may play a role.
func (m *Model) actorsOf(s *core.Script, name string) (actors []*core.Template) {
	key := role{s.Name, name}
	if m.resolving[key] {
		return nil // whoever comes back round to this role has been counted on the way
	}
	m.resolving[key] = true
	defer delete(m.resolving, key)
	for _, use := range m.index.Of(symbol.Name{Kind: symbol.Variable, Owner: s.Name, Text: name}, symbol.Set) {
		if use.Place.Kind == "set" || use.Place.Kind == "property" {
			return m.program.Templates
		}
	}
	for _, from := range m.starts[s.Name] {
		at := slices.IndexFunc(from.with, func(a flow.Assign) bool { return a.Name == name })
		switch {
		case at >= 0:
			actors = append(actors, m.resolve(from.by, string(from.with[at].Value))...)
		case name != tree.Instigator:
		case from.nested:
			actors = append(actors, m.actorsOf(from.by, name)...)
		case len(m.hosts[from.by.Name]) == 0:
			return m.program.Templates // it is taken from an event
		default:
			actors = slices.Concat(actors, m.hosts[from.by.Name], m.resolve(from.by, string(from.on)))
		}
	}
	switch r := m.roles[key]; {
	case name == tree.Instigator:
		actors = slices.Concat(actors, m.hosts[s.Name], m.instigatorsOf(s))
	case r.Spawn != "":
		actors = append(actors, m.prefabsNamed(r.Spawn)...)
	case string(r.Entity) == name:
		actors = append(actors, m.entitiesNamed(name)...)
	case r.Entity != "required":
		actors = append(actors, m.resolve(s, string(r.Entity))...)
	}
	return distinct(actors)
}

// instigatorsOf returns who may set off the triggers of a sequence.
func (m *Model) instigatorsOf(s *core.Script) (actors []*core.Template) {
	for _, trigger := range m.Linked.Specs.Triggers {
		if trigger.Sequence == s.Name {
			actors = append(actors, m.mayHave(trigger.ActorTag())...)
		}
	}
	return actors
}

func distinct(templates []*core.Template) []*core.Template {
	slices.SortFunc(templates, func(a, b *core.Template) int { return int(a.Index - b.Index) })
	return slices.Compact(templates)
}
