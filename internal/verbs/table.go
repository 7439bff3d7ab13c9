package verbs

import (
	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/symbol"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// scriptVerbs is the table of the verbs that every script has.
func scriptVerbs() []*Entry {
	startsScript := []Reference{
		{Field: "Script", Kind: symbol.Script, Access: symbol.Start, At: "On"},
		{Field: "With", Kind: symbol.Variable, Access: symbol.Set, Owner: "Script"},
	}
	movesEntity := []Reference{{Field: "Entity", Kind: symbol.Entity, Access: symbol.Move, Default: "self"}}
	switchesEntity := []Reference{{Field: "Entity", Kind: symbol.Entity, Access: symbol.Set}}

	return []*Entry{
		{Name: "log", Doc: "Write a line.", Compiler: compiledBy(log), Timing: Instant, Changes: Screen},

		// Control flow.
		{Name: "sequence", Doc: "Run steps in order; fail at the first that fails.", Compiler: compiledBy(tree.Sequence)},
		{
			Name: "selector", Doc: "Try steps in order; succeed at the first that succeeds.",
			Compiler: compiledBy(tree.Selector), Catches: CatchesAllButLast,
		},
		{Name: "if", Doc: "Run then if the condition holds, and else if not.", Compiler: compiledBy(tree.If)},
		{Name: "while", Doc: "Run do for as long as the condition holds.", Compiler: compiledBy(tree.While)},
		{Name: "repeat", Doc: "Run do so many times.", Compiler: compiledBy(tree.Repeat)},
		{
			Name: "each", Doc: "Run do once for each entity that has a tag or is inside a volume.",
			Compiler: compiledBy(tree.Each), Reads: Tags | Entities | Motion,
			Refers: []Reference{{Field: "Tagged", Kind: symbol.Tag, Access: symbol.Read}},
		},
		{Name: "parallel", Doc: "Run steps side by side; all must succeed.", Compiler: compiledBy(tree.Parallel)},
		{Name: "race", Doc: "Run steps side by side; the first to end decides.", Compiler: compiledBy(tree.Race)},
		{Name: "timeout", Doc: "Cancel do and fail when the time is up.", Compiler: compiledBy(tree.Timeout), Reads: Time},
		{Name: "do", Doc: "Run steps, and then finally, however they end.", Compiler: compiledBy(tree.Try)},
		{Name: "lock_input", Doc: "Hold the input lock around steps.", Compiler: compiledBy(tree.LockInput), Changes: Input},
		{Name: "random", Doc: "Run one of the steps whose when holds, by their weights.", Compiler: compiledBy(tree.Random), Reads: Chance, Catches: CatchesGates},
		{Name: "invert", Doc: "Run steps, and give the opposite result.", Compiler: compiledBy(tree.Invert), Catches: CatchesAll},
		{Name: "succeed", Doc: "Succeed, whatever the steps do.", Compiler: compiledBy(tree.Succeed), Catches: CatchesAll},
		{Name: "fail", Doc: "Fail, with a reason.", Compiler: compiledBy(tree.Fail)},

		// Waiting.
		{Name: "wait", Doc: "Wait for a duration.", Compiler: compiledBy(wait), Timing: Waits, Reads: Time},
		{
			Name: "wait_for", Doc: "Wait for an event.",
			Compiler: compiledBy(waitFor), Timing: Waits, Reads: Events,
			Refers: []Reference{
				{Field: "Event", Kind: symbol.Event, Access: symbol.Hear, At: "At", AtTagged: "Tagged"},
				{Field: "Tagged", Kind: symbol.Tag, Access: symbol.Read},
			},
		},
		{Name: "wait_until", Doc: "Wait until a condition holds.", Compiler: compiledBy(waitUntil), Timing: Waits},

		// Other scripts.
		{
			Name: "run", Doc: "Run a tree or a machine, and wait for it.",
			Compiler: compiledBy(run), Timing: Waits, Reads: Scripts, Changes: Scripts, Refers: startsScript,
		},
		{
			Name: "play", Doc: "Play a sequence, and wait for it.",
			Compiler: compiledBy(play), Timing: Waits, Reads: Scripts, Changes: Scripts, Refers: startsScript,
		},
		{
			Name: "launch", Doc: "Start a script without waiting for it.",
			Compiler: compiledBy(launch), Timing: Instant, Reads: Scripts, Changes: Scripts, Refers: startsScript,
		},
		{
			Name: "stop", Doc: "Cancel a script.",
			Compiler: compiledBy(stop), Timing: Instant, Changes: Scripts,
			Refers: []Reference{{Field: "Script", Kind: symbol.Script, Access: symbol.Stop, At: "On"}},
		},

		// Variables, events and tags.
		{
			Name: "set", Doc: "Give variables values.",
			Compiler: compiledBy(set), Timing: Instant, Changes: Variables,
			Refers: []Reference{{Field: "Values", Kind: symbol.Variable, Access: symbol.Set}},
		},
		{
			Name: "unset", Doc: "Take the values of variables away.",
			Compiler: compiledBy(unset), Timing: Instant, Changes: Variables,
			Refers: []Reference{{Field: "Names", Kind: symbol.Variable, Access: symbol.Clear}},
		},
		{
			Name: "emit", Doc: "Send an event to an entity, or to everyone.",
			Compiler: compiledBy(emit), Timing: Instant, Changes: Events,
			Refers: []Reference{
				{Field: "Event", Kind: symbol.Event, Access: symbol.Emit, At: "To"},
				{Field: "Data", Kind: symbol.EventField, Access: symbol.Set, Owner: "Event"},
			},
		},
		{
			Name: "tag", Doc: "Give a tag to an entity, or to the game.",
			Compiler: compiledBy(tag), Timing: Instant, Changes: Tags,
			Refers: []Reference{{Field: "Tag", Kind: symbol.Tag, Access: symbol.Set, At: "Entity"}},
		},
		{
			Name: "untag", Doc: "Take a tag away.",
			Compiler: compiledBy(untag), Timing: Instant, Changes: Tags,
			Refers: []Reference{{Field: "Tag", Kind: symbol.Tag, Access: symbol.Clear, At: "Entity"}},
		},

		// Entities and levels.
		{
			Name: "spawn", Doc: "Make an entity from a prefab.",
			Compiler: compiledBy(spawn), Timing: Instant, Changes: Entities,
			Refers: []Reference{
				{Field: "Prefab", Kind: symbol.Prefab, Access: symbol.Start},
				{Field: "Name", Kind: symbol.Entity, Access: symbol.Define},
				{Field: "With", Kind: symbol.EntityVariable, Access: symbol.Set},
			},
		},
		{
			Name: "despawn", Doc: "Remove an entity.",
			Compiler: compiledBy(despawn), Timing: Instant, Changes: Entities,
			Refers: []Reference{{Field: "Entity", Kind: symbol.Entity, Access: symbol.Stop}},
		},
		{
			Name: "load", Doc: "Load a level.",
			Compiler: compiledBy(load), Timing: Instant, Changes: Levels,
			Refers: []Reference{{Field: "Level", Kind: symbol.Level, Access: symbol.Start}},
		},
		{
			Name: "unload", Doc: "Unload a level.",
			Compiler: compiledBy(unload), Timing: Instant, Changes: Levels,
			Refers: []Reference{{Field: "Level", Kind: symbol.Level, Access: symbol.Stop}},
		},
		{
			Name: "teleport", Doc: "Put an entity somewhere, and stop it.",
			Compiler: compiledBy(teleport), Timing: Instant, Changes: Motion, Refers: movesEntity,
		},
		{
			Name: "push", Doc: "Set an entity's velocity.",
			Compiler: compiledBy(push), Timing: Instant, Changes: Motion, Refers: movesEntity,
		},
		{
			Name: "walk", Doc: "Move an entity, in a straight line or around solids, and wait until it is there.",
			Compiler: compiledBy(walk), Timing: Waits, Reads: Motion | Time | Entities, Changes: Motion, Refers: movesEntity,
		},
		{
			Name: "enable", Doc: "Switch on an entity's volume, interactable and solid shape.",
			Compiler: compiledBy(enable), Timing: Instant, Changes: Entities, Refers: switchesEntity,
		},
		{
			Name: "disable", Doc: "Switch off an entity's volume, interactable and solid shape.",
			Compiler: compiledBy(disable), Timing: Instant, Changes: Entities, Refers: switchesEntity,
		},

		// Dialogue and sequences.
		{
			Name: "say", Doc: "Show a line, and wait for the player.",
			Compiler: specOf[flow.Say](), Timing: Waits, Reads: Input, Changes: Screen | Input,
		},
		{
			Name: "ask", Doc: "Show options, and run the one that the player picks.",
			Compiler: specOf[flow.Ask](), Timing: Waits, Reads: Input, Changes: Screen | Input,
		},
		{
			Name: "playback", Doc: "Pause, seek, speed up, reverse, loop or skip a sequence.",
			Compiler: specOf[cinematics.Playback](), Reads: Scripts, Changes: Scripts,
			Refers: []Reference{{Field: "Sequence", Kind: symbol.Script, Access: symbol.Stop, At: "On"}},
		},

		// The game's actions.
		{
			Name: "call", Doc: "An action of the game's.", NamedByGame: true,
			Compiler: compiledBy(call), Reads: Game, Changes: Game,
			Refers: []Reference{
				{Field: "Action", Kind: symbol.Action, Access: symbol.Call},
				{Field: "Fields", Kind: symbol.ActionField, Access: symbol.Set, Owner: "Action"},
			},
		},
	}
}
