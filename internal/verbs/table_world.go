package verbs

import "github.com/stagecraft/stagecraft/internal/symbol"

// worldVerbs are the verbs that make, move and remove entities, and load levels.
func worldVerbs() []*Entry {
	movesEntity := []Reference{{Field: "Entity", Kind: symbol.Entity, Access: symbol.Move, Default: "self"}}
	switchesEntity := []Reference{{Field: "Entity", Kind: symbol.Entity, Access: symbol.Set}}

	return []*Entry{
		{
			Name: "spawn", Doc: "Make an entity from a prefab.",
			Group: worldGroup, Example: "spawn: {prefab: Rat, at: gate}",
			Details:  "`with` sets its variables. `as` names the new entity.",
			Compiler: compiledBy(spawn), Timing: Instant, Changes: Entities,
			Refers: []Reference{
				{Field: "Prefab", Kind: symbol.Prefab, Access: symbol.Start},
				{Field: "Name", Kind: symbol.Entity, Access: symbol.Define},
				{Field: "With", Kind: symbol.EntityVariable, Access: symbol.Set},
			},
		},
		{
			Name: "despawn", Doc: "Remove an entity.",
			Group: worldGroup, Example: "despawn: guard",
			Details:  "It goes at the start of the next tick.",
			Compiler: compiledBy(despawn), Timing: Instant, Changes: Entities,
			Refers: []Reference{{Field: "Entity", Kind: symbol.Entity, Access: symbol.Stop}},
		},
		{
			Name: "load", Doc: "Load a level.",
			Group: worldGroup, Example: "load: cellar",
			Details:  "See [levels](levels.md#loading-and-unloading).",
			Compiler: compiledBy(load), Timing: Instant, Changes: Levels,
			Refers: []Reference{{Field: "Level", Kind: symbol.Level, Access: symbol.Start}},
		},
		{
			Name: "unload", Doc: "Unload a level.",
			Group: worldGroup, Example: "unload: cellar",
			Compiler: compiledBy(unload), Timing: Instant, Changes: Levels,
			Refers: []Reference{{Field: "Level", Kind: symbol.Level, Access: symbol.Stop}},
		},
		{
			Name: "teleport", Doc: "Put an entity somewhere, and stop it.",
			Group: worldGroup, Example: "teleport: {entity: hero, to: [40, 0]}",
			Details:  "It crosses no volume on the way.",
			Compiler: compiledBy(teleport), Timing: Instant, Changes: Motion, Refers: movesEntity,
		},
		{
			Name: "push", Doc: "Set an entity's velocity.",
			Group: worldGroup, Example: "push: {entity: hero, velocity: [120, 0]}",
			Compiler: compiledBy(push), Timing: Instant, Changes: Motion, Refers: movesEntity,
		},
		{
			Name: "walk", Doc: "Move an entity, in a straight line or around solids, and wait until it is there.",
			Group: worldGroup, Example: "walk: {entity: guard, to: gate, speed: 60}",
			Details:  "`entity` is `self` by default, `to` is a point or an entity, and `speed` is in units a second. See [moving](world.md#moving).",
			Compiler: compiledBy(walk), Timing: Waits, Reads: Motion | Time | Entities, Changes: Motion, Refers: movesEntity,
		},
		{
			Name: "enable", Doc: "Switch on an entity's volume, interactable and solid shape.",
			Group: worldGroup, Example: "enable: gate",
			Compiler: compiledBy(enable), Timing: Instant, Changes: Entities, Refers: switchesEntity,
		},
		{
			Name: "disable", Doc: "Switch off an entity's volume, interactable and solid shape.",
			Group: worldGroup, Example: "disable: gate",
			Compiler: compiledBy(disable), Timing: Instant, Changes: Entities, Refers: switchesEntity,
		},
	}
}
