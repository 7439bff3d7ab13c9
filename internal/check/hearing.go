package check

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// sensed are the built-in events that are always aimed at an entity.
var sensed = []string{
	"Volume.Enter", "Volume.Exit", "Actor.Enter", "Actor.Exit", "Collision.Begin", "Collision.Stay", "Collision.End",
	"Interact", "Entity.Spawned", "Entity.Unspawned",
}

// unheardEvents warns where a script listens for an event at a place that the event never reaches.
func (c *checker) unheardEvents() {
	aimed, broadcast, emitted := newNameSet(), newNameSet(), newNameSet()
	for _, event := range sensed {
		aimed.add(event)
	}
	for use := range c.uses(symbol.Event, symbol.Emit) {
		declared := c.program.Events.Find(use.Text) != nil && c.program.Events.Find(use.Text).Declared
		switch {
		case use.At.Kind == index.AtDefault && (declared || !use.InScenario):
			broadcast.add(use.Text)
		case !use.InScenario && !use.Computed() && !c.isBuiltin(use.Text):
			aimed.add(use.Text)
		}
		if !use.InScenario {
			emitted.add(use.Text)
		}
	}
	hosts := c.findHosts()
	for use := range c.uses(symbol.Event, symbol.Hear) {
		if use.InScenario || use.Computed() {
			continue
		}
		where := hosts.of(use)
		switch {
		case where == onLevel && !aimed.lacks(use.Text) && broadcast.lacks(use.Text):
			c.warn(flow.CodeNeverHeard, use.Pos, use.Script(), "%s only goes to entities, and %s runs on a level; list it under "+
				"an entity's scripts or, in a tree or a graph, say whose event it is with at or tagged", use.Text, use.Script())
		case where != withoutVolume || use.Text != "Volume.Enter" && use.Text != "Volume.Exit" || !emitted.lacks(use.Text):
		case use.At.Kind == index.AtNamed:
			c.warn(flow.CodeNoVolume, use.Pos, use.Script(), "%s has no volume, so nothing enters or leaves it; give it one", use.At.Entity)
		default:
			c.warn(flow.CodeNoVolume, use.Pos, use.Script(), "no entity that runs %s has a volume, so %s never comes; give it one or, "+
				"to hear that this entity enters or leaves a volume, use Actor.Enter or Actor.Exit", use.Script(), use.Text)
		}
	}
}

func (c *checker) isBuiltin(event string) bool {
	return slices.Contains(c.program.Events.Names[:core.Builtins], event)
}

// A host is a set of the kinds of place at which a script can run or listen.
type host uint8

const (
	onLevel host = 1 << iota
	withoutVolume
	withVolume // or it may have one, for all that the checker knows

	anyEntity = withoutVolume | withVolume
)

// hosts tells where each script can run, and what each named entity is.
type hosts struct {
	scripts, entities map[string]host
}

// of returns where a use of a name takes effect.
func (h hosts) of(use *index.Use) host {
	switch use.At.Kind {
	case index.AtDefault, index.AtSelf:
		return h.scripts[use.Script()]
	case index.AtLevel:
		return onLevel
	case index.AtNamed:
		if known := h.entities[use.At.Entity]; known != 0 {
			return known
		}
	}
	return anyEntity
}

// findHosts follows each start of a script, from the levels and entities that list it.
func (c *checker) findHosts() hosts {
	h := hosts{scripts: map[string]host{}, entities: map[string]host{}}
	var changed []string
	runsOn := func(script string, where host) {
		if h.scripts[script]|where != h.scripts[script] {
			h.scripts[script] |= where
			changed = append(changed, script)
		}
	}
	for _, t := range c.program.Templates {
		kind := withoutVolume
		if t.Spec.Volume != nil || t.Spec.External { // the game gives its own entities their volumes
			kind = withVolume
		}
		if t.Declared {
			h.entities[t.Spec.Name] |= kind
		}
		for _, s := range t.Scripts {
			runsOn(s.Name, kind)
		}
	}
	// A script may spawn another entity under a declared one's name.
	for use := range c.uses(symbol.Entity, symbol.Define) {
		if use.Script() != "" {
			h.entities[use.Text] = anyEntity
		}
	}
	inherits, computed := map[string][]string{}, newNameSet()
	for use := range c.uses(symbol.Script, symbol.Start) {
		switch {
		case use.Computed():
			computed.add(use.Text)
		case use.Script() == "" && use.At.Kind != index.AtLevel: // an entity's own, or a trigger's sequence
		case use.At.Kind != index.AtDefault && use.At.Kind != index.AtSelf:
			runsOn(use.Text, h.of(use))
		case use.InScenario:
			runsOn(use.Text, onLevel)
		default:
			inherits[use.Script()] = append(inherits[use.Script()], use.Text)
		}
	}
	for _, s := range c.index.Linked.Authored() {
		if !computed.lacks(s.Name) {
			runsOn(s.Name, onLevel|anyEntity)
		}
	}
	for i := 0; i < len(changed); i++ {
		for _, started := range inherits[changed[i]] {
			runsOn(started, h.scripts[changed[i]])
		}
	}
	return h
}
