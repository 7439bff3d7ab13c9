package verbs

import (
	"github.com/stagecraft/stagecraft/internal/conversation"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// conversationVerbs are jump and detour, and the steps that only Yarn can write.
func conversationVerbs() []*Entry {
	startsScript := []Reference{{Field: "Script", Kind: symbol.Script, Access: symbol.Start}}
	return []*Entry{
		{
			Name: "jump", Doc: "Leave this tree, and go on with another script.",
			Group: scriptGroup, Example: "jump: Patrol",
			Details:    "It also leaves every tree that came here by `detour`. Whatever started the first tree keeps waiting, so jumps may loop for ever. Only a tree can jump.",
			SharesName: true,
			Compiler:   compiledBy(conversation.CompileJump), Timing: Waits, Changes: Scripts, Refers: startsScript,
		},
		{
			Name: "detour", Doc: "Run another script and come back, unless it jumps.",
			Group: scriptGroup, Example: "detour: Patrol",
			Details:    "The script runs on the same entity. Unlike `run`, a detour may lead back to the same script.",
			SharesName: true,
			Compiler:   compiledBy(conversation.CompileDetour), Timing: Waits, Changes: Scripts, Refers: startsScript,
		},
		{
			Name: "conversation", Doc: "Hold the steps of a tree that may jump.", Unwritten: true,
			Compiler: compiledBy(conversation.CompileNode), Changes: Variables,
		},
		{
			Name: "return", Doc: "End this node.", Unwritten: true,
			Compiler: compiledBy(conversation.CompileReturn), Timing: Waits, Changes: Scripts,
		},
		{
			Name: "stop_conversation", Doc: "End the conversation.", Unwritten: true,
			Compiler: compiledBy(conversation.CompileEnd), Timing: Waits, Changes: Scripts,
		},
		{
			Name: "evaluate", Doc: "Call a function, and drop its result.", Unwritten: true,
			Compiler: compiledBy(conversation.CompileEvaluate), Timing: Instant,
		},
		{
			Name: "once", Doc: "Run steps only the first time in a game.", Unwritten: true,
			Compiler: compiledBy(conversation.CompileOnce), Reads: Variables, Changes: Variables,
		},
		{
			Name: "line_group", Doc: "Say one of several lines.", Unwritten: true,
			Compiler: compiledBy(conversation.CompileGroup), Reads: Variables | Chance, Changes: Variables,
		},
		{
			Name: "node_group", Doc: "Run one of several nodes.", Unwritten: true,
			Compiler: compiledBy(conversation.CompileNodeGroup), Reads: Variables | Chance, Changes: Variables,
		},
	}
}
