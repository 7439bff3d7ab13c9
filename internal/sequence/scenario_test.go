package sequence_test

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

func TestScenarios(t *testing.T) {
	for _, name := range []string{"dialogue.yaml", "tracks.yaml", "endings.yaml"} {
		t.Run(name, func(t *testing.T) {
			// Each restore loads the project anew, so it is kept for the state that the random sequences lack.
			stagetest.Run(t, stagetest.Config{FS: os.DirFS("testdata"), Root: name, RestoreEveryTick: name == "dialogue.yaml"})
		})
	}
}

func TestMistakesAreFoundAtLoad(t *testing.T) {
	const around = "variables: {x: 0.0, on: true}\nentities: {door: {}}\ntrees: {T: {do: {log: t}}}\n"
	track := func(text string) string { return "sequences: {S: {length: 1s, tracks: [" + text + "]}}" }
	trigger := func(text string) string {
		return "sequences: {S: {}, R: {roles: {boss: required}}}\ntriggers: [{id: A, " + text + "}]"
	}
	var doubling, chain strings.Builder
	for i := range 101 {
		fmt.Fprintf(&chain, "\n  C%d: {tracks: [{sequences: [{at: 0s, play: C%d}]}]}", i, i+1)
	}
	for i := range 70 {
		fmt.Fprintf(&doubling, "\n  D%d: {tracks: [{sequences: [{at: 0s, play: D%d}, {at: 0s, play: D%[2]d}]}]}", i, i+1)
	}
	for script, want := range map[string]string{
		track("{events: [{at: 0s, do: {wait: 1s}}]}"):                                                                        "cannot-wait",
		track("{events: [{at: 0s, do: {say: Hi}}]}"):                                                                         "cannot-wait",
		track("{events: [{at: 0s, cosmetic: true, do: {set: {x: 1}}}]}"):                                                     "not-cosmetic",
		track("{events: [{at: 2s, do: {log: late}}]}"):                                                                       "never fire",
		track("{events: [{at: x, do: {log: late}}]}"):                                                                        "must be a literal",
		track("{property: y, keys: [{at: 0s, value: 1}]}"):                                                                   "unknown-name",
		track("{property: door.postion, keys: [{at: 0s, value: 1}]}"):                                                        `did you mean "position"`,
		track("{property: dor.position, keys: [{at: 0s, value: [1, 1]}]}"):                                                   `did you mean "door"`,
		track("{property: x, keys: [{at: 0s, value: [1, 2]}]}"):                                                              "type-mismatch",
		track("{property: x, keys: []}"):                                                                                     "missing-key",
		track("{property: on, angle: true, keys: [{at: 0s, value: true}]}"):                                                  "type-mismatch",
		track("{property: x, keys: [{at: 0s, value: 1, ease: in_cubik}]}"):                                                   `did you mean "in_cubic"`,
		track("{property: x, keys: [{at: 0s, value: 1, ease: bezier, handles: [1]}]}"):                                       "handles are",
		track("{camera: [{at: 0s, look: x}]}"):                                                                               "type-mismatch",
		track("{camera: [{at: 0s, zoom: 0}]}"):                                                                               "bad-value",
		track("{camra: [{at: 0s}]}"):                                                                                         `did you mean "camera"`,
		track("{fade: [{at: 0s, value: 1, color: red}]}"):                                                                    "no colour",
		"sequences: {S: {markers: {a: 1s}, length: b + 1s}}":                                                                 "unknown-name",
		"sequences: {S: {markers: {a: b, b: 1s}}}":                                                                           "unknown-name",
		"sequences: {S: {markers: {a: 1s}, length: a - 2s}}":                                                                 "bad-value",
		"sequences: {S: {markers: {a: x}}}":                                                                                  "type-mismatch",
		"sequences: {S: {markers: {the end: 1s}}}":                                                                           "bad-name",
		track("{subtitles: [{at: 0s, text: '${y}'}]}"):                                                                       "unknown-name",
		track("{animation: [{at: 0s, role: door, clip: a, every: 1s}]}"):                                                     "loop: true",
		track("{sequences: [{at: 0s, play: S}]}"):                                                                            "cycle",
		track("{sequences: [{at: 0s, play: T}]}"):                                                                            "is a tree",
		"sequences: {A: {}, S: {tracks: [{sequences: [{at: 0s, play: A, speed: 0}]}]}}":                                      "bad-value",
		"sequences: {S: {loop: true}}":                                                                                       "make it ambient",
		"sequences: {S: {ambient: true, freeze: true}}":                                                                      "only a cutscene",
		"sequences: {S: {variables: {who: 1}, roles: {who: door}}}":                                                          "duplicate-name",
		"sequences: {S: {variables: {instigator: 1}}}":                                                                       "bad-name",
		"sequences: {S: {roles: {who: {spawn: Nobody}}}}":                                                                    "unknown-name",
		"sequences:\n  D70: {}" + doubling.String():                                                                          "too-large",
		"scenarios: {s: [{playback: {pause: true}}]}":                                                                        "needs the name",
		"sequences:\n  C101: {}" + chain.String():                                                                            "nested more than 100",
		"properties: {position: vec}":                                                                                        "duplicate-name",
		trigger("kind: interact, sequence: S"):                                                                               "missing-interactable",
		trigger("kind: gameplay_event, sequence: S"):                                                                         "missing-event",
		trigger("kind: gameplay_event, event: E"):                                                                            "missing-sequence",
		trigger("kind: gameplay_event, event: E, sequence: R"):                                                               "missing-input",
		trigger("kind: area_enter, volume: dor, sequence: S"):                                                                `did you mean "door"`,
		trigger("kind: interact, interactable: door, sequence: S}, {id: A, kind: interact, interactable: door, sequence: S"): "duplicate-name",
	} {
		_, err := stagetest.New(config(around + script))
		var found flow.Diagnostics
		if !errors.As(err, &found) || !strings.Contains(found[0].String(), want) || found[0].Pos.Line < 4 {
			t.Errorf("%.200s\ngives %v\nwant %s", script, err, want)
		}
	}
}
