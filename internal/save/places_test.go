package save_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// tree spells a tree in short: a lone letter logs itself, W waits for Go, and V for Other.
func tree(steps string) string {
	steps = regexp.MustCompile(`\b[a-z]\b`).ReplaceAllString(steps, "{log: $0}")
	steps = strings.NewReplacer("W", "{wait_for: Go}", "V", "{wait_for: Other}").Replace(steps)
	return "variables: {gold: 0}\nevents: {Go: {}}\nstart: [Quest]\ntrees:\n  Quest: {do: [" + steps + "]}\n"
}

// resumed saves a tree after it has passed some of its waits, restores that into another, and sends Go twice. It returns
// what is logged up to each, with a bar between, and with ! in front if there was a warning.
func resumed(tb testing.TB, old string, passed int, patched string) (log string) {
	w := game(tb, tree(old), 1)
	for range passed {
		must(tb, w.Stage.Emit("Go"), w.Tick(1))
	}
	next := game(tb, tree(patched), 0)
	must(tb, next.Stage.Restore(saved(tb, w.Stage)))
	if len(next.Diagnostics) > 0 {
		log = "!"
	}
	for range 2 {
		// What the restore has worked out must last through another save.
		must(tb, next.SaveAndRestore(), next.Stage.Emit("Go"), next.Tick(1))
		log += strings.Join(next.TakeLog(), "") + "|"
	}
	return strings.TrimRight(log, "|")
}

func TestASaveGoesOnFromItsStep(t *testing.T) {
	for _, c := range []struct {
		name, old string
		passed    int
		patched   string
		want      string
	}{
		{"steps added around it", "a, W, b", 0, "x, a, y, W, z, b", "zb"},
		{"steps removed around it", "a, b, W, c, d", 0, "W, d", "d"},
		{"its neighbours edited", "a, W, b", 0, "x, W, y", "y"},
		{"itself moved", "a, W, b, c", 0, "a, b, W, c", "c"},
		{"itself edited", "a, V, b", 0, "a, W, b", "b"},
		{"itself edited, and its words used elsewhere", "a, V, b, c", 0, "a, W, b, V, c", "b"},
		{"a gate added to it", "a, W, b", 0, "a, {wait_for: Go, when: gold > 5}, b", "b"},
		{"an id given to it", "a, W, b, W, c", 1, "a, W, b, {wait_for: Go, id: second}, c", "c"},

		{"a passed step moved after it", "a, W, b", 0, "W, b, a", "b"},
		{"its neighbours swapped", "a, W, b", 0, "b, W, a", ""},
		{"itself moved to the front", "a, b, W, c", 0, "W, a, b, c", "c"},
		{"a passed step moved past the next wait", "a, W, b, {wait_for: Go, id: last}", 0, "W, b, {wait_for: Go, id: last}, a, c", "b|c"},
		{"a passed step moved, and its gate closed", "{log: paid}, W, b", 0, "W, {log: paid, when: gold > 9}, b", "b"},
		{"a passed step moved into a branch", "a, W, b", 0, "W, {parallel: [[a, x], b]}", "xb"},
		{"a passed step moved into a finally", "{do: [a, W], finally: [b]}", 0, "{do: [W], finally: [a, b]}", "b"},
		{"a passed if moved", "{if: gold > 0, then: [a], else: [b]}, W, c", 0, "W, {if: gold < 1, then: [a], else: [b]}, c", "c"},
		{"a passed step moved and tuned", "{set: {gold: gold + 5}}, W", 0, "W, {set: {gold: gold + 7}}, {log: '${gold}'}", "5"},
		{"a passed twin moved", "a, W, a", 0, "W, a, a", "a"},
		{"a passed step moved within its loop", "{while: true, do: [a, W, b]}", 0, "{while: true, do: [W, b, a]}", "b|ba"},
		{
			"a passed step moved to where this round does not come", "{while: true, do: [a, W]}", 0,
			"{while: true, do: [W, {if: gold > 0, then: [a]}, {set: {gold: 1}}]}", "|a",
		},
		{"a failed option moved", "{selector: [[a, {fail: no}], [V, b]]}", 0, "{selector: [[W, b, {fail: too}], [a, {fail: no}], c]}", "bc"},

		{"itself removed", "a, W, b", 0, "a, b", "!b"},
		{"itself removed, with the step before", "a, b, W, c", 0, "x, {set: {gold: 1}}, a, {set: {gold: 2}}, c", "!c"},
		{"itself replaced by another verb", "a, {wait: 9s}, b", 0, "a, W, b", "!b"},
		{"all that it had passed removed", "{set: {gold: 1}}, W, b", 0, "x, b", "!xb"},
		{"itself removed, and the step before moved to the end", "a, p, W, b, c", 0, "a, b, c, p", "!bc"},
		{"removed from a then that would not be chosen again", "{if: gold < 1, then: [W, a], else: [b]}, c", 0, "{if: gold > 1, then: [a], else: [b]}, c", "!ac"},
		{"removed with its whole then", "a, {if: gold < 1, then: [W], else: [b]}, c", 0, "a, {if: gold > 1, else: [b]}, c", "!c"},
		{"removed from a loop", "{repeat: 2, do: [a, W, b]}, c", 0, "{repeat: 2, do: [a, b]}, c", "!babc"},
		{"its branch removed", "{race: [[V, a], [W, b]]}, c", 0, "{race: [[W, b]]}, c", "!bc"},
		{"the last branch that ran removed", "{parallel: [[V, a], b]}, c", 0, "{parallel: [b]}, c", "!c"},

		{"the second of two, with a third before", "a, W, b, W, c", 1, "W, a, W, b, W, c", "c"},
		{"the second of two, without the first", "a, W, b, W, c", 1, "a, b, W, c", "c"},
		{"the first of two, without itself", "a, W, b, W, c", 0, "a, b, W, c", "!bc"},
		{"the second of two, between edited neighbours", "a, W, b, W, c", 1, "x, W, y, W, z", "z"},
		{"the second of two, with its neighbour moved", "a, W, b, W, c, d", 1, "c, a, W, b, W, d", "d"},
		{"one that became two", "a, W, b", 0, "a, W, W, b", "|b"},
		{"twins that gates tell apart", "{wait_for: Go, when: gold < 1}, a, {wait_for: Go, when: gold < 2}, b", 1, "{wait_for: Go, when: gold < 2}, c", "c"},

		{"its condition edited", "{if: gold < 1, then: [a, W, b]}", 0, "x, {if: gold < 9, then: [a, W, b, c]}", "bc"},
		{"its if behind a new one like it", "{if: gold < 1, then: [W, a]}", 0, "{if: gold < 2, then: [W, b]}, {if: gold < 1, then: [W, a]}", "a"},
		{"its if removed, beside one like it", "{if: gold < 1, then: [W, a]}, {if: gold < 2, then: [W, b]}", 0, "{if: gold < 2, then: [W, b]}", "!b"},
		{"both conditions edited", "{if: gold < 1, then: [W, a]}, {if: gold < 2, then: [W, b]}", 1, "{if: gold < 3, then: [W, a]}, {if: gold < 4, then: [W, b]}", "b"},
		{"itself moved to the else", "{if: gold < 1, then: [W], else: [b]}, c", 0, "{if: gold < 1, then: [b], else: [W]}, c", "c"},
		{"its loop edited", "{repeat: 2, do: [W, a]}, b", 1, "{repeat: 2, do: [x, W, a, c]}, b", "acb"},
		{"its loop made longer", "{repeat: 2, do: [W, a]}, b", 1, "{repeat: 3, do: [W, a]}, b", "a|ab"},
		{"its branch grown to a list", "{parallel: [W, a]}, b", 0, "{parallel: [a, [x, W, y]]}, b", "yb"},
		{"its branches swapped", "{race: [[W, a], [V, b]]}", 0, "{race: [[V, b], [W, a, c]]}", "ac"},
		{"a branch added", "{parallel: [[W, a]]}, b", 0, "{parallel: [[W, a], [x, W, y]]}, b", "xayb"},
		{"a branch that had ended edited", "{parallel: [[W, a], c]}, b", 0, "{parallel: [[W, a], d]}, b", "ab"},

		{"wrapped in an if", "a, W, b", 0, "{if: gold > 9, then: [a, W]}, b", "b"},
		{"wrapped in a loop", "a, W, b", 0, "{repeat: 2, do: [a, W]}, b", "a|b"},
		{"wrapped in a timeout", "a, W, b", 0, "{selector: [{timeout: 1ms, do: [a, V]}, x]}, b", "xb"},
		{"wrapped in a finally", "a, W, b", 0, "{do: [a, W], finally: [x]}, b", "xb"},
		{"wrapped in a lock", "a, W", 0, "{lock_input: [a, W, {log: '${input_locked()}'}]}", "true"},
		{"wrapped in a parallel with its neighbours", "a, W, b, c", 0, "{parallel: [a, W, b]}, c", "bc"},
		{"wrapped in an option", "a, W, b", 0, "{ask: {options: [{text: one, do: [x]}, {text: two, do: [a, W]}]}}, b", "b"},
		{"unwrapped", "{lock_input: [{timeout: 9s, do: [a, W]}]}, b", 0, "a, W, {log: '${input_locked()}'}, b", "falseb"},
		{"its parallel made a list", "{parallel: [[a, W, b], [c, {wait_for: Go, id: two}, d]]}", 0, "a, W, b, c, {wait_for: Go, id: two}, d", "b|d"},

		{"an id that moved and was edited", "{wait_for: Other, id: here}, a", 0, "b, {if: gold > 9, then: [{wait_for: Go, id: here}, c]}", "c"},
		{"ids that were swapped", "{wait_for: Go, id: one}, a, {wait_for: Go, id: two}, b", 0, "{wait_for: Go, id: two}, a, {wait_for: Go, id: one}, b", "b"},
		{"a step that has more to work out", "V, a", 0, "{wait_for: \"${gold == 0 ? 'Go' : 'Other'}\"}, a", "a"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := resumed(t, c.old, c.passed, c.patched); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

// Every wait is the same, so only the lines around one tell which it is. The oracle follows the edits themselves.
func TestRandomEditsNeverResumeAtAnotherWait(t *testing.T) {
	for seed := range uint64(60) {
		random, fresh := rand.New(rand.NewPCG(seed, 0)), 0
		line := func() string { fresh++; return fmt.Sprintf("{log: line%d}", fresh) }
		var blocks [][]string
		for range 1 + random.IntN(6) {
			blocks = append(blocks, []string{line(), "W", line()})
		}
		at := random.IntN(len(blocks))
		old, own := strings.Join(slices.Concat(blocks...), ", "), blocks[at]
		for range 1 + random.IntN(4) {
			i := random.IntN(len(blocks) + 1)
			switch kind := random.IntN(4); {
			case kind == 0 || i == len(blocks):
				blocks = slices.Insert(blocks, i, []string{line(), "W", line()})
			case kind == 1 && len(blocks) > 1:
				blocks = slices.Delete(blocks, i, i+1)
			case kind == 2:
				blocks[0], blocks[i] = blocks[i], blocks[0]
			case blocks[i][0] != own[0]:
				blocks[i] = []string{line(), "W", blocks[i][2]}
			}
		}
		patched := strings.Join(slices.Concat(blocks...), ", ")
		stays := slices.ContainsFunc(blocks, func(block []string) bool { return block[0] == own[0] })
		got := resumed(t, old, at, patched)
		first := "{log: " + regexp.MustCompile(`^line\d+`).FindString(got) + "}"
		if stays && first != own[2] {
			t.Fatalf("wait %d of\n%s\ngoes on with %q in\n%s", at+1, old, got, patched)
		}
	}
}
