package inspector_test

import "testing"

func TestAStepIsAddedToAnOptionHoweverThatIsWritten(t *testing.T) {
	const ask = "trees:\n  Shop:\n    do:\n      ask:\n        options:\n"
	for name, c := range map[string]struct {
		option string
		diff   []string
	}{
		"a text":  {"          - Leave\n", []string{"-          - Leave", "+          - text: Leave", "+            do:", "+              - wait: 1s"}},
		"braces":  {"          - {text: Leave}\n", []string{"-          - {text: Leave}", "+          - {text: Leave, do: [{wait: 1s}]}"}},
		"a block": {"          - text: Leave\n", []string{"+            do:", "+              - wait: 1s"}},
		"a block that starts with its steps": {
			"          - do:\n              - log: bye\n            text: Leave\n", []string{"+              - wait: 1s"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesigner(t, ask+c.option)
			d.fromMenu("option Leave", "Add a step inside")
			d.search("wait")
			d.changed(c.diff...)
		})
	}
}
