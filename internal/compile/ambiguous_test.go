package compile_test

import (
	"strings"
	"testing"

	"github.com/stagecraft/stagecraft/flow"
)

const declarations = `variables: {gold: 5, title: none}
entities: {hero: {at: [0, 0]}}
actions: {toast: {fields: {words: text, size: int}}}
`

func inTree(step string) string {
	return declarations + "trees:\n  A:\n    - " + strings.ReplaceAll(step, "\n", "\n      ")
}

func inTrack(track string) string {
	return declarations + "sequences:\n  A:\n    length: 9s\n    tracks:\n      - " + strings.ReplaceAll(track, "\n", "\n        ")
}

func TestWhatCanBeReadInTwoWaysIsRefusedWithBothSpellings(t *testing.T) {
	const comment, joined, lines = "quotes; if it is a comment, put a space", "line its dash up", "start each with a dash"
	for text, says := range map[string]string{
		inTree("say: You are my #1 fan"):                                 comment,
		inTree("say:\n  who: Guard #2\n  text: Halt"):                    comment,
		inTree("say: So much\t#winning"):                                 comment,
		inTree("say: What the #$@!"):                                     comment,
		inTree("log: Room #3"):                                           comment,
		inTree("fail: Door #3 is shut"):                                  comment,
		inTree("ask:\n  options:\n    - Hut #14\n    - No"):              comment,
		inTree("set:\n  title: Agent #7"):                                comment,
		inTree("toast:\n  words: Go team #winning"):                      comment,
		inTrack("subtitles:\n  - at: 1s\n    text: Gate #2"):             comment,
		"variables:\n  title: Number #1":                                 comment,
		"choosers:\n  A:\n    - value: Cell #9":                          comment,
		"entities:\n  a:\n    interactable:\n      prompt: Open door #2": comment,

		inTree("ask:\n  options:\n    - Yes\n      - No"):         joined,
		inTree("ask:\n  options:\n    - Yes\n     -No"):           joined,
		inTree("ask:\n  options:\n    - text: Yes\n        - No"): joined,
		inTree("log: a\nwhen:\n  - gold > 1\n    - gold < 9"):     joined,
		"entities:\n  a:\n    tags:\n      - Big\n        - Red":  joined,
		inTree("ask:\n  options:\n    Yes\n    No"):               lines,
		inTree("ask:\n  options:\n    - Yes\n      No"):           lines,
		inTree("ask:\n  options: [yes\n    no]"):                  lines,
		"entities:\n  a:\n    tags:\n      Big\n      Red":        lines,

		inTree("set: {gold: +1}"):                              "write 1; to add it, write gold + 1",
		inTree("set: {gold: += 2}"):                            "write 2; to add it, write gold + 2",
		inTree("set: {gold: +gold}"):                           "write gold + gold",
		inTree("set: {title: title + 1}"):                      "declare it without quotes",
		inTree("toast: {size: +1}"):                            "x + 1",
		inTree("teleport: {entity: hero, to: [+10, 0]}"):       "write [10, 0]; to add it, name what it adds to, as in position(self) + [10, 0]",
		inTree("run: {script: '${title}', with: {n: +1}}"):     "x + 1",
		inTrack("events: [{at: +2s, do: {log: a}}]"):           "write 2s; to add it, work out the time",
		inTrack("property: gold\nkeys: [{at: 1s, value: +3}]"): "write 3",
	} {
		if found := loadText(text); len(found) != 1 || found[0].Code != flow.CodeAmbiguous || !strings.Contains(found[0].Message, says) {
			t.Errorf("%s\nwant an error that says %q, got:\n%v", strings.TrimPrefix(text, declarations), says, found)
		}
	}
}

func TestWhatHasOneMeaningIsNotRefused(t *testing.T) {
	for _, text := range []string{
		inTree("say: Hello # a comment"), inTree("say: Hello ## a comment"), inTree("say: Hello #"), inTree("say: C# and F#"),
		inTree(`say: "My #1 fan" #tight`), inTree("say: |\n  My #1 fan\n  - truly"), inTree("wait: 1s #tight"), inTree("emit: Bell #1"),
		inTree("set:\n  gold: 5 #1st prize"), inTree("set:\n  gold: gold + 1 #2nd prize"), inTree("set:\n  title: calm #or angry"),
		inTree("set:\n  gold: gold\n    - 1"), inTree("say: A long line\n  Goes on here"),
		inTree("ask:\n  options:\n    - Tell me about\n      the war\n    - \"Yes\n      - No\""),
		inTree("say: +1 gold"), inTree("set: {title: +1}"), inTree("toast: {words: +1}"), inTree("set: {gold: -1}"), inTree("set: {gold: 1 + +1}"),
		inTree("teleport: {entity: hero, to: [1 + 2, 1e+2]}"), "variables: {bonus: +1}", "%YAML 1.2\n---\nvariables: {a: 1}",
	} {
		if found := loadText(text); len(found) > 0 {
			t.Errorf("%s\n%v", strings.TrimPrefix(text, declarations), found)
		}
	}
}
