package verbs

import (
	"github.com/stagecraft/stagecraft/internal/symbol"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// controlVerbs are the verbs that branch, loop and run steps side by side. Package tree compiles them.
func controlVerbs() []*Entry {
	return []*Entry{
		{
			Name: "sequence", Doc: "Run steps in order; fail at the first that fails.",
			Group: controlGroup, Example: "sequence: [log: one, log: two]",
			Compiler: compiledBy(tree.Sequence),
		},
		{
			Name: "selector", Doc: "Try steps in order; succeed at the first that succeeds.",
			Group: controlGroup, Example: "selector: [run: Patrol, log: no patrol]",
			Compiler: compiledBy(tree.Selector), Catches: CatchesAllButLast,
		},
		{
			Name: "if", Doc: "Choose between two lists of steps by a condition.",
			Group: controlGroup, Example: "{if: gold > 3, then: {log: rich}, else: {log: poor}}",
			Details:  "Without `else`, a false condition succeeds.",
			Compiler: compiledBy(tree.If),
		},
		{
			Name: "while", Doc: "Repeat steps for as long as the condition holds.",
			Group: controlGroup, Example: "{while: gold < 3, do: {wait_for: Coin}}",
			Details:  "It succeeds when the condition is false, and fails if `do` fails.",
			Compiler: compiledBy(tree.While),
		},
		{
			Name: "repeat", Doc: "Repeat steps a number of times.",
			Group: controlGroup, Example: "{repeat: 3, do: {spawn: Rat}}",
			Details:  "`as` names the round, counted from 0.",
			Compiler: compiledBy(tree.Repeat),
		},
		{
			Name: "each", Doc: "Run steps once for each item of a list, or each entity that has a tag or is inside a volume.",
			Group: controlGroup, Example: "{each: {tagged: Enemy}, as: foe, do: {despawn: foe}}",
			Details:  "The items or entities are those at the start of the loop. Entities come oldest first. `as` names the current one.",
			Compiler: compiledBy(tree.Each), Reads: Tags | Entities | Motion,
			Refers: []Reference{{Field: "Tagged", Kind: symbol.Tag, Access: symbol.Read}},
		},
		{
			Name: "parallel", Doc: "Run steps side by side; all must succeed.",
			Group: controlGroup, Example: "parallel: [wait: 1s, wait_for: Coin]",
			Details:  "The first failure cancels the rest.",
			Compiler: compiledBy(tree.Parallel),
		},
		{
			Name: "race", Doc: "Run steps side by side; the first to end decides.",
			Group: controlGroup, Example: "race: [wait: 1s, wait_for: Coin]",
			Details:  "The rest are cancelled.",
			Compiler: compiledBy(tree.Race),
		},
		{
			Name: "timeout", Doc: "Run steps, but cancel them and fail when the time is up.",
			Group: controlGroup, Example: "{timeout: 3s, do: {wait_for: Coin}}",
			Compiler: compiledBy(tree.Timeout), Reads: Time,
		},
		{
			Name: "do", Doc: "Run steps, and then clean up, however they end.",
			Group: controlGroup, Example: "{do: {wait_for: Coin}, finally: {enable: gate}}",
			Details:  "`finally` runs once, also when the script is cancelled. It cannot wait.",
			Compiler: compiledBy(tree.Try),
		},
		{
			Name: "lock_input", Doc: "Lock the player's input while steps run.",
			Group: controlGroup, Example: "lock_input: [wait: 1s]",
			Compiler: compiledBy(tree.LockInput), Changes: Input,
		},
		{
			Name: "random", Doc: "Run one of the steps, picked at random.",
			Group: controlGroup, Example: "random: [{log: often, weight: 3}, {log: seldom}]",
			Details:  "It picks among the steps whose `when` is true, in proportion to their `weight`, which is 1 by default. It fails if no step can be picked.",
			Compiler: compiledBy(tree.Random), Reads: Chance, Catches: CatchesGates,
		},
		{
			Name: "invert", Doc: "Run steps, and give the opposite result.",
			Group: controlGroup, Example: "invert: {run: Patrol}",
			Compiler: compiledBy(tree.Invert), Catches: CatchesAll,
		},
		{
			Name: "succeed", Doc: "Succeed, whatever the steps do.",
			Group: controlGroup, Example: "succeed: {run: Patrol}",
			Compiler: compiledBy(tree.Succeed), Catches: CatchesAll,
		},
		{
			Name: "fail", Doc: "Fail, with a reason.",
			Group: controlGroup, Example: "fail: The gate is shut",
			Compiler: compiledBy(tree.Fail),
		},
	}
}
