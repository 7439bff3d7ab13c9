package expr_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

const declarations = `
enums:
  Item: [herb, key]
  Mood: [calm, key]
variables:
  gold: 7
  zero: 0
  most: 9223372036854775807
  word: key
  lever: off
  maybe: {type: int}
  held: {type: Item, value: herb}
  mood: {type: Mood, value: calm}
  bag: {type: list of Item, value: [herb, herb]}
  scores: {type: list of int, value: [3, 4]}
  shares: {type: list of float, value: [0]}
  spot: [3, 4]
events:
  Found: {what: {type: Item, required: true}}
functions:
  price: {params: [Item], returns: int, value: 2}
  total: {params: [list of float], returns: int, value: 5}
  nearest: {returns: entity, value: ann}
entities:
  ann: {variables: {hp: 1, loot: {type: Item, value: key}}}
`

func load(script string) (*stagetest.World, error) {
	return stagetest.New(stagetest.Config{Root: ".", FS: fstest.MapFS{"a.yaml": {Data: []byte(declarations)}, "b.yaml": {Data: []byte(script)}}})
}

func newWorld(t *testing.T, script string) *stagetest.World {
	t.Helper()
	w, err := load(script)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// evaluate returns an expression's type and value, or else its error.
func evaluate(w *stagetest.World, text string) string {
	x, err := w.Stage.Compile(flow.Expr(text))
	if err != nil {
		return "at load: " + err.Error()
	}
	value, err := x.Value()
	if err != nil {
		return "when run: " + err.Error()
	}
	return fmt.Sprintf("%s %s", value.Type(), value)
}

func TestTypesAndValues(t *testing.T) {
	w := newWorld(t, "")
	for text, want := range map[string]string{
		"gold / 2":                          "float 3.5",
		"nearest().hp":                      "int 1",
		"gold % 4 - 5":                      "int -2",
		"min(gold, 9, 2.5)":                 "float 2.5",
		"maybe ?? gold":                     "int 7",
		"[1, 2]":                            "vec [1, 2]",
		"[1, 2, 3.5]":                       "list of float [1, 2, 3.5]",
		"[[1, 2], spot]":                    "list of vec [[1, 2], [3, 4]]",
		"append([1, 2], gold)":              "list of int [1, 2, 7]",
		"append([], 'a')":                   "list of text [a]",
		"append(bag, word)":                 "list of text [herb, herb, key]",
		"append(shares, gold)":              "list of float [0, 7]",
		"without(scores, 3)":                "list of int [4]",
		"without([], 3) == []":              "bool true",
		"gold > 9 ? scores : [1, 2]":        "list of int [1, 2]",
		"gold > 9 ? [] : scores":            "list of int [3, 4]",
		"scores == shares":                  "bool false",
		"-shares[0] in shares":              "bool true",
		"shares == [-shares[0]]":            "bool true",
		"word in bag or word in []":         "bool false",
		"held == word":                      "bool false",
		"upper(held) + mood":                "text HERBcalm",
		"price(word) + price(ann.loot)":     "int 4",
		"total([1, 2]) + total(scores)":     "int 10",
		"count(bag, 'herb') + len('héé')":   "int 5",
		"string(bag) + string(0.1 + 0.2)":   "text [herb, herb]0.3",
		"gold in 1..7 and gold not in 8..9": "bool true",
	} {
		if got := evaluate(w, text); got != want {
			t.Errorf("%s gives %q, not %q", text, got, want)
		}
	}
}

func TestWhatGoesWrongWhenItRunsIsABadValue(t *testing.T) {
	w := newWorld(t, "")
	for text, want := range map[string]string{
		"gold / zero":             "division by zero",
		"most + 1":                "too large for an int",
		"most * gold":             "too large for an int",
		"-most - gold":            "too large for an int",
		"sqrt(-gold)":             "not a finite number",
		"maybe + 1":               "maybe is not set",
		"bag[2]":                  "bag has no item 2: its length is 2",
		"bag[-1]":                 "bag has no item -1",
		"[1, 2, 3][3]":            "has no item 3",
		"[1, 2, maybe]":           "maybe is not set",
		"append(scores, maybe)":   "maybe is not set",
		"append(bag, word + 's')": `no member "keys"`,
		"price(word + 's')":       `no member "keys"`,
	} {
		if got := evaluate(w, text); !strings.HasPrefix(got, "when run: ") || !strings.Contains(got, "bad-value") || !strings.Contains(got, want) {
			t.Errorf("%s gives %q, not %q", text, got, want)
		}
	}
}

func TestAListStopsAtItsLimit(t *testing.T) {
	w := newWorld(t, "")
	full := make([]flow.Value, flow.MaxListLen)
	for i := range full {
		full[i] = flow.Int(1)
	}
	if err := w.Stage.Set("scores", flow.List(flow.TypeInt, full...)); err != nil {
		t.Fatal(err)
	}
	if got := evaluate(w, "append(scores, 1)"); !strings.Contains(got, "a list may have 10000 items") {
		t.Errorf("one more gives %.80s", got)
	}
}

func TestReadingListsAndWaitingForAnAbsentEntityAllocateNothing(t *testing.T) {
	w := newWorld(t, `
trees:
  Poll: {do: [{despawn: ann}, {wait: 0.1s}, {wait_until: "distance(ann, spot) < 1 or count(bag, 'key') + scores[1] > 9 or word in bag"}]}
start: Poll`)
	tick := func() {
		if err := w.Tick(1); err != nil {
			t.Fatal(err)
		}
	}
	for range 20 {
		tick()
	}
	if allocations := testing.AllocsPerRun(20, tick); allocations != 0 || !w.Stage.Running("Poll") {
		t.Errorf("%v allocations in a tick: %v", allocations, w.Diagnostics)
	}
}
