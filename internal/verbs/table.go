package verbs

import (
	"slices"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// The headings under which the reference lists the verbs of scripts.
const (
	stateGroup    = "Variables, tags, events and the log"
	controlGroup  = "Control flow"
	waitGroup     = "Waiting"
	scriptGroup   = "Starting and stopping scripts"
	worldGroup    = "Entities and levels"
	dialogueGroup = "Dialogue and playback"
	gameGroup     = "The game's actions"
)

// scriptVerbs is the table of the verbs that every script has, in the order in which editors offer them.
func scriptVerbs() []*Entry {
	return slices.Concat(logVerbs(), controlVerbs(), coreVerbs(), worldVerbs(), gameVerbs())
}

func logVerbs() []*Entry {
	return []*Entry{
		{
			Name: "log", Doc: "Write a line to the log.",
			Group: stateGroup, Example: "log: You have ${gold} gold",
			Compiler: compiledBy(log), Timing: Instant, Changes: Screen,
		},
	}
}

// coreVerbs are the verbs that wait, start other scripts, and change variables and tags.
func coreVerbs() []*Entry {
	startsScript := []Reference{
		{Field: "Script", Kind: symbol.Script, Access: symbol.Start, At: "On"},
		{Field: "With", Kind: symbol.Variable, Access: symbol.Set, Owner: "Script"},
	}

	return []*Entry{
		{
			Name: "wait", Doc: "Wait for a duration.",
			Group: waitGroup, Example: "wait: 2s",
			Details:  "It always waits for at least one tick.",
			Compiler: compiledBy(wait), Timing: Waits, Reads: Time,
		},
		{
			Name: "wait_for", Doc: "Wait for an event.",
			Group: waitGroup, Example: "wait_for: {event: Coin, at: hero}",
			Details:  "Give `at` or `tagged`, but not both. Afterwards, `event` is that event, and so is the name given with `as`. See [events](trees.md#events).",
			Compiler: compiledBy(waitFor), Timing: Waits, Reads: Events,
			Refers: []Reference{
				{Field: "Event", Kind: symbol.Event, Access: symbol.Hear, At: "At", AtTagged: "Tagged"},
				{Field: "Tagged", Kind: symbol.Tag, Access: symbol.Read},
			},
		},
		{
			Name: "wait_until", Doc: "Wait until a condition holds.",
			Group: waitGroup, Example: "wait_until: gold >= 10",
			Details:  "It does not wait if the condition already holds. See [waiting](trees.md#waiting).",
			Compiler: compiledBy(waitUntil), Timing: Waits,
		},

		{
			Name: "run", Doc: "Run a tree or a machine, and wait for it.",
			Group: scriptGroup, Example: "run: {script: Patrol, on: guard}",
			Details:  "The step succeeds or fails as the script does. `with` gives its inputs.",
			Compiler: compiledBy(run), Timing: Waits, Reads: Scripts, Changes: Scripts, Refers: startsScript,
		},
		{
			Name: "play", Doc: "Play a sequence, and wait for it.",
			Group: scriptGroup, Example: "play: Welcome",
			Details:  "The step succeeds or fails as the sequence does. `with` gives its inputs and [roles](sequences.md#roles).",
			Compiler: compiledBy(play), Timing: Waits, Reads: Scripts, Changes: Scripts, Refers: startsScript,
		},
		{
			Name: "launch", Doc: "Start a script without waiting for it.",
			Group: scriptGroup, Example: "launch: Patrol",
			Details:  "The script starts at once. The step fails if the script is already running there.",
			Compiler: compiledBy(launch), Timing: Instant, Reads: Scripts, Changes: Scripts, Refers: startsScript,
		},
		{
			Name: "stop", Doc: "Cancel a script.",
			Group: scriptGroup, Example: "stop: Patrol",
			Details:  "Without `on`, it looks for the script on `self`, and then in the levels. A step that is waiting for that script fails.",
			Compiler: compiledBy(stop), Timing: Instant, Changes: Scripts,
			Refers: []Reference{{Field: "Script", Kind: symbol.Script, Access: symbol.Stop, At: "On"}},
		},

		{
			Name: "set", Doc: "Give variables values.",
			Group: stateGroup, Example: "set: {gold: gold + 1}",
			Details:  "They are set in order. If one value cannot be computed, no variable changes.",
			Compiler: compiledBy(set), Timing: Instant, Changes: Variables,
			Refers: []Reference{{Field: "Values", Kind: symbol.Variable, Access: symbol.Set}},
		},
		{
			Name: "unset", Doc: "Take the values of variables away.",
			Group: stateGroup, Example: "unset: gold",
			Compiler: compiledBy(unset), Timing: Instant, Changes: Variables,
			Refers: []Reference{{Field: "Names", Kind: symbol.Variable, Access: symbol.Clear}},
		},
		{
			Name: "emit", Doc: "Send an event to an entity, or to everyone.",
			Group: stateGroup, Example: "emit: {event: Coin, to: hero, data: {worth: 5}}",
			Details:  "The fields after `data` are [policies for machines](machines.md#policies).",
			Compiler: compiledBy(emit), Timing: Instant, Changes: Events,
			Refers: []Reference{
				{Field: "Event", Kind: symbol.Event, Access: symbol.Emit, At: "To"},
				{Field: "Data", Kind: symbol.EventField, Access: symbol.Set, Owner: "Event"},
			},
		},
		{
			Name: "tag", Doc: "Give a tag to an entity, or to the game.",
			Group: stateGroup, Example: "tag: {entity: hero, tag: Key.Red}",
			Details:  "Without `entity`, the game gets it.",
			Compiler: compiledBy(tag), Timing: Instant, Changes: Tags,
			Refers: []Reference{{Field: "Tag", Kind: symbol.Tag, Access: symbol.Set, At: "Entity"}},
		},
		{
			Name: "untag", Doc: "Take a tag away.",
			Group: stateGroup, Example: "untag: Key.Red",
			Details:  "It removes exactly that tag, so removing `Key` leaves `Key.Red`.",
			Compiler: compiledBy(untag), Timing: Instant, Changes: Tags,
			Refers: []Reference{{Field: "Tag", Kind: symbol.Tag, Access: symbol.Clear, At: "Entity"}},
		},
	}
}

// gameVerbs are the verbs that show the player something, or call the game.
func gameVerbs() []*Entry {
	return []*Entry{
		{
			Name: "say", Doc: "Show a line, and wait for the player.",
			Group: dialogueGroup, Example: "say: {who: Odo, text: Good evening.}",
			Details:  "With `for`, it is a [bark](dialogue.md#barks).",
			Compiler: specOf[flow.Say](), Timing: Waits, Reads: Input, Changes: Screen | Input,
		},
		{
			Name: "ask", Doc: "Show options, and run the one that the player picks.",
			Group: dialogueGroup, Example: "ask: {text: Another?, options: [Please, Later]}",
			Details:  "See [options](dialogue.md#options).",
			Compiler: specOf[flow.Ask](), Timing: Waits, Reads: Input, Changes: Screen | Input,
		},
		{
			Name: "playback", Doc: "Pause, seek, speed up, reverse, loop or skip a sequence.",
			Group: dialogueGroup, Example: "playback: {sequence: Welcome, pause: true}",
			Details:  "See [playback](sequences.md#playback).",
			Compiler: specOf[cinematics.Playback](), Reads: Scripts, Changes: Scripts,
			Refers: []Reference{{Field: "Sequence", Kind: symbol.Script, Access: symbol.Stop, At: "On"}},
		},

		{
			Name: "call", Doc: "Call one of the game's actions.",
			Group: gameGroup, Example: "shake: {strength: 4}",
			Details:     "Write the [action](go.md#actions)'s name as the verb, and its fields as the value.",
			NamedByGame: true,
			Compiler:    compiledBy(call), Reads: Game, Changes: Game,
			Refers: []Reference{
				{Field: "Action", Kind: symbol.Action, Access: symbol.Call},
				{Field: "Fields", Kind: symbol.ActionField, Access: symbol.Set, Owner: "Action"},
			},
		},
	}
}
