package compile_test

import (
	"strings"
	"testing"

	"github.com/stagecraft/stagecraft/flow"
)

const declarations = `variables: {gold: 5, title: none, bag: [herb], open: false}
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
		"variables:\n  rooms:\n    - Room #3\n    - Hall":                comment,
		"enums:\n  Hut:\n    - Hut #1":                                   comment,
		inTree("set:\n  bag:\n    - Key #3"):                             comment,
		inTree("each:\n  in:\n    - Hut #3\ndo: {log: a}"):               comment,

		inTree("say: You are my\n  #1 fan"):                                           comment,
		"variables:\n  a:\n    type: list of text\n    value: herb, key":              "write [herb, key]",
		"variables:\n  a:\n    type: list of text\n    value:\n      herb\n      key": lines,
		inTree("wait_for: Input.Pressed") + "\n    - toast: {words: event.name}":      "write ${event.name}",
		inTree("ask:\n  options: Yes, No"):                                            "write [Yes, No]",
		"enums:\n  Item: herb, key":                                                   "write [herb, key]",
		"entities:\n  a:\n    tags: Big, Red":                                         "write [Big, Red]",

		inTree("set: {title: 'bag[0]'}"):            "write ${bag[0]}",
		inTree("set: {title: name(hero)}"):          "write ${name(hero)}",
		inTree("set:\n  title: append(bag, 'key')"): "declare title as a list of text",
		inTree("run: {script: '${title}', with: {who: title}}") + "\n  B: {inputs: {who: text}, do: {log: a}}": "write ${title}",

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
		inTree("set: {title: gold}"), inTree("set: {title: hero.walk}"), inTree("set: {title: open and shut}"), inTree("set: {title: Lord(ish)}"),
		inTree("set: {title: 1 < 2}"), inTree("set: {title: not yet}"), inTree("ask: {options: 'Yes, sir'}"), inTree("set:\n  bag:\n    - key #or two"),
		inTree("say: Hello\n#1 comes next"), inTree("toast: {words: gold > 3}"), inTree("toast: {words: event.wav}"),
		inTree("say: +1 gold"), inTree("set: {title: +1}"), inTree("toast: {words: +1}"), inTree("set: {gold: -1}"), inTree("set: {gold: 1 + +1}"),
		inTree("teleport: {entity: hero, to: [1 + 2, 1e+2]}"), "variables: {bonus: +1}", "%YAML 1.2\n---\nvariables: {a: 1}",
	} {
		if found := loadText(text); len(found) > 0 {
			t.Errorf("%s\n%v", strings.TrimPrefix(text, declarations), found)
		}
	}
}

func TestABoolIsNotStoredAsWords(t *testing.T) {
	for _, text := range []string{
		inTree("set: {title: true}"), inTree("set: {title: not title}"), inTree("set: {title: gold > 3}"), inTree("set: {title: open and not open}"),
		inTree("set: {title: alive(hero)}"), inTree(`set: {title: "'key' in bag"}`), inTree("set: {title: len(bag) > 1}"),
		inTrack("property: title\nkeys: [{at: 1s, value: true}]"),
		inTree("spawn: {prefab: Lever, with: {state: true}}") + "\nprefabs: {Lever: {variables: {state: off}}}",
	} {
		if found := loadText(text); len(found) != 1 || found[0].Code != flow.CodeTypeMismatch {
			t.Errorf("%s\n%v", strings.TrimPrefix(text, declarations), found)
		}
	}
}

func TestAValueThatNoComputedScriptOrEventCanTakeIsRefused(t *testing.T) {
	for _, step := range []string{"emit: {event: '${title}', data: {n: gold // 2}}", "run: {script: '${title}', with: {n: gold // 2}}"} {
		found := loadText(inTree(step) + "\n  B: {inputs: {n: int}, do: {log: a}}\nevents: {Paid: {n: int}}")
		if len(found) != 1 || found[0].Code != flow.CodeSyntax {
			t.Errorf("%s\n%v", step, found)
		}
	}
}
