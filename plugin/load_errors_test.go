package plugin_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

func TestEachMistakeIsOneErrorWithItsPosition(t *testing.T) {
	const preamble = "variables: {gold: 0, word: hi}\nevents: {Hit: {damage: int}}\nactions: {open: {fields: {speed: float}, waits: true}}\n"
	step := func(text string) string { return "trees:\n  T:\n    do:\n      - " + text }
	graph := func(nodes, wires string) string {
		return "graphs:\n  G:\n    nodes: {" + nodes + "}\n    wires: [" + wires + "]"
	}
	for script, want := range map[string]string{
		step("set: {gold: gold / 2}"):                   "7:21: error type-mismatch: gold / 2 is a float, and an int is needed here; round it",
		step("set: {glod: 1}"):                          `7:15: error unknown-name: there is no variable "glod"; did you mean "gold"?`,
		step("if: gold > 1 and word\n        then: []"): "7:26: error type-mismatch: and needs a bool, and word is a text",
		step(`log: "a ${gold +} b"`):                    "error syntax",
		step(`log: "a ${gold"`):                         "7:17: error syntax: this ${ is never closed",
		step("wait: 1,5"):                               "a decimal point, not a comma: 1.5",
		step("wait: -1s"):                               "error syntax",
		step("wait: -1"):                                "error bad-value: the duration -1 is negative",
		step("lgo: hello"):                              `7:9: error unknown-key: unknown step "lgo"; did you mean "log"?`,
		step("wiat: 1s"):                                `7:9: error unknown-key: unknown step "wiat"; did you mean "wait"?`,
		step("open: {sped: 1}"):                         `did you mean "speed"?`,
		step("{do: [], finally: {open: {}}}"):           "error cannot-wait: open waits, and finally cannot",
		step("{do: [], finally: {wait: 1s}}"):           "error cannot-wait",
		step("log: ${event.damage}"):                    "there is no event here",
		step("[{wait_for: Hit}, log: '${event.dmg}']"):  "error unknown-name",
		step("wait_for: Volume.enter"):                  `did you mean "Volume.Enter"?`,
		step("emit: {event: Hit, data: {damage: x}}"):   "error unknown-name",
		step("emit: {event: Hti, data: {damage: 1}}"):   `did you mean "Hit"?`,
		step("{log: a, as: b}"):                         "log has no result",
		step("[{log: a, id: x}, {log: b, id: x}]"):      "error duplicate-name",
		step("play: T"):                                 "error type-mismatch: T is a tree",
		step("wait_until: len(1) > 0"):                  "len takes (text) or (list), not (int)",
		step("unload: main"):                            "the main level stays loaded",

		graph("a: {query: b.value}, b: {query: a.value}", ""):        "error cycle: the query a.value depends on itself: a.value -> b.value -> a.value",
		graph("a: {on: Hit}, b: {once: {}}", "a -> b.rest"):          `7:13: error unknown-name: b has no input "rest"; it has in, reset`,
		graph("a: {on: Hit}, q: {query: gold}", "a -> q"):            "has no inputs",
		graph("a: {on: Hit}", "a -> b"):                              `there is no node "b"`,
		graph("a: {on: Hit}, b: {branch: a.damge > 1}", ""):          `did you mean "damage"?`,
		graph("a: {graph: G}", ""):                                   "error cycle",
		"choosers: {A: [{when: choose('A') == 1, value: 1}]}":        "error cycle",
		"prefabs: {A: {prefab: B}, B: {prefab: A}}":                  "error cycle",
		"entities: {a: {variables: {self: 1}}}":                      "error bad-name",
		"entities: {a: {shape: {polygon: [[0, 0], [1, 1]]}}}":        "at least three points",
		"entities: {a: {volume: {box: [0, 5]}}}":                     "4:31: error type-mismatch",
		"settings: {tick_rate: 0}":                                   "4:23: error type-mismatch",
		"settings: {tick_rate: 20000}":                               "4:23: error bad-value: tick_rate must be above 0 and at most 10000",
		"start: [T]\ntrees: {T: {inputs: {n: int}, do: []}}":         "4:9: error missing-input",
		"trees: {T: {do: []}}\ngraphs: {T: {nodes: {}}}":             "5:10: error duplicate-name",
		"entities: {a: {variables: {v: 1}}, b: {variables: {v: x}}}": "one name has one type",
	} {
		_, err := stagetest.New(scriptConfig(preamble+script, nil))
		var problems flow.Diagnostics
		if !errors.As(err, &problems) || len(problems) != 1 || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\n got %v\nwant %s", script, err, want)
		}
	}
}
