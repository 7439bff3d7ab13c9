package check

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// sensed are the built-in events that are always aimed at an entity.
var sensed = []string{
	"Volume.Enter", "Volume.Exit", "Actor.Enter", "Actor.Exit", "Collision.Begin", "Collision.Stay", "Collision.End",
	"Interact", "Entity.Spawned", "Entity.Unspawned",
}

// unheard warns where a level's script listens for an entity's event without saying whose.
func (c *checker) unheard(l *ledger) {
	onLevel := map[string]bool{}
	for _, start := range c.Start {
		for _, name := range start.Names {
			onLevel[name] = true
		}
	}
	for _, level := range c.Levels {
		for _, name := range level.Start {
			onLevel[name] = true
		}
	}
	for e := range c.entitiesAndPrefabs {
		for _, name := range e.Scripts {
			delete(onLevel, name)
		}
	}
	for _, d := range l.awaited {
		if !d.aimed && onLevel[d.script] && slices.Contains(sensed, d.name) && l.broadcast.lacks(d.name) {
			c.warn(flow.CodeNeverHeard, d.place, "%s goes to an entity, and %s runs on a level; "+
				"list it under that entity's scripts, or in a tree or a graph name the entity with at", d.name, d.script)
		}
	}
}
