package check_test

import (
	"strings"
	"testing"
)

// Reading and compiling together give one message for one mistake, and it says what to write.
func TestValuesAsPeopleTypeThem(t *testing.T) {
	for step, says := range map[string]string{
		"wait: 2 s":                                    "",
		"set: {open: Yes}":                             "",
		"wait: 1,5":                                    "decimal point",
		"wait: 2 seconds":                              "2s, 250ms",
		"wait: 1:30":                                   "1m30s",
		"wait_until: open == yes":                      "true or false",
		"wait_until: open = true":                      "==",
		"wait_until: tagged(“Key”)":                    "straight quotes",
		`teleport: {entity: hero, to: "1, 2"}`:         "[x, y]",
		"spawn: {prefb: Rat}":                          `did you mean "prefab"?`,
		"log: a\nprefabs: {Rat: {shape: {circel: 1}}}": `did you mean "circle"?`,
	} {
		found := checkText("start: A\nvariables: {open: no}\nentities: {hero: {at: [0, 0]}}\ntrees:\n  A:\n    - " + step)
		if len(found) != min(len(says), 1) || !strings.Contains(found.Error(), says) {
			t.Errorf("%s: want %q, got:\n%v", step, says, found)
		}
	}
}
