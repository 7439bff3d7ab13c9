package stagetest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

func TestTheProjectsScenariosPass(t *testing.T) {
	for _, folder := range []string{"cases", "scenarios"} {
		paths, err := filepath.Glob("../../testdata/" + folder + "/*.yaml")
		if err != nil || len(paths) == 0 {
			t.Fatal("no scripts in", folder, err)
		}
		for _, path := range paths {
			t.Run(folder+"/"+filepath.Base(path), func(t *testing.T) {
				stagetest.Run(t, stagetest.Config{FS: os.DirFS(filepath.Dir(path)), Root: filepath.Base(path)})
			})
		}
	}
}

func project(script string) stagetest.Config {
	return stagetest.Config{FS: fstest.MapFS{"quest.yaml": {Data: []byte(script)}}, Root: "quest.yaml"}
}

func TestAWrongExpectationFailsAtItsLine(t *testing.T) {
	const game = `variables: {gold: 1, zero: 0}
actions: {open: {waits: true}}
trees: {Divide: {do: {log: "${gold / zero}"}}}
scenarios:
  wrong:
    - log: hello
    - `
	for step, want := range map[string]string{
		"expect: gold == 2":            "quest.yaml:7:7: after tick 0: the condition gold == 2 does not hold (gold = 1)",
		"expect_log: []":               `quest.yaml:7:7: after tick 0: the log is ["hello"], not []`,
		"expect_log: [hello, again]":   "the log is",
		"expect_diagnostic: bad-value": "quest.yaml:7:7: after tick 0: no bad-value has been reported",
		"complete: open":               "no call of open is outstanding",
		"launch: Divide":               "quest.yaml:3:22: after tick 0: unexpected error bad-value",
		"fail: because":                "quest.yaml:7:7: after tick 0: fail because: because",
		"tick: -1":                     "a scenario runs from 0",
		"answer: 1":                    "quest.yaml:7:7",
	} {
		results, err := stagetest.Scenarios(project(game + step))
		if err != nil || !strings.Contains(results[0].String(), want) {
			t.Errorf("%s: got %v, %v", step, results, err)
		}
	}
}

func TestExpectLineComparesTheTextAndTheOptionsOnOffer(t *testing.T) {
	const game = `start: [Talk]
trees: {Talk: {do: {ask: {text: "${1 + 1} ways", options: [{text: Go}, {text: Fly, when: false}, {text: Stay}]}}}}
scenarios:
  talk:
    - tick: 1
    - `
	for step, want := range map[string]string{
		"expect_line: 2 ways":                              "<nil>",
		"expect_line: {text: 2 ways, options: [Go, Stay]}": "<nil>",
		"expect_line: 3 ways":                              `the line is "2 ways", not "3 ways"`,
		"expect_line: {text: 2 ways, options: [Go]}":       `the options are ["Go" "Stay"], not ["Go"]`,
		"[{answer: 1}, {tick: 1}, {expect_line: 2 ways}]":  `no say or ask is up, so none has the text "2 ways"`,
	} {
		results, err := stagetest.Scenarios(project(game + step))
		if err != nil || fmt.Sprint(results[0].Err) != want {
			t.Errorf("%s: got %v, %v", step, results, err)
		}
	}
}

func TestAProjectWithoutScenariosIsAnError(t *testing.T) {
	if results, err := stagetest.Scenarios(project("variables: {gold: 1}")); err == nil {
		t.Errorf("got %v", results)
	}
}

func ExampleNew() {
	w, err := stagetest.New(project(`
start: [Nap]
trees:
  Nap:
    do:
      - wait: 1s
      - log: awake
`))
	if err == nil {
		err = w.Tick(61)
	}
	fmt.Println(w.TakeLog(), err)
	// Output: [awake] <nil>
}
