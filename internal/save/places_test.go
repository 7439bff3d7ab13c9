package save_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stagecraft/stagecraft/flow"
)

// tree spells a tree in short: a lone letter logs itself, W waits for Go, and V for Other.
func tree(steps string) string {
	steps = regexp.MustCompile(`\b[a-z]\b`).ReplaceAllString(steps, "{log: $0}")
	steps = strings.NewReplacer("W", "{wait_for: Go}", "V", "{wait_for: Other}").Replace(steps)
	return "variables: {gold: 0}\nevents: {Go: {}}\nstart: [Quest]\ntrees:\n  Quest: {do: [" + steps + "]}\n"
}

// resumed saves a tree after it has passed some of its waits, restores that into another, and returns what that logs next.
func resumed(tb testing.TB, old string, passed int, patched string) (log string, err error) {
	w := game(tb, tree(old), 1)
	for range passed {
		must(tb, w.Stage.Emit("Go"), w.Tick(1))
	}
	next := game(tb, tree(patched), 0)
	before := next.Stage.Hash()
	if err := next.Stage.Restore(saved(tb, w.Stage)); err != nil {
		if next.Stage.Hash() != before {
			tb.Error("a restore that failed has changed the game")
		}
		return "", err
	}
	must(tb, next.Stage.Emit("Go"), next.Tick(1))
	return strings.Join(next.Log, ""), nil
}

func TestASaveResumesAtItsPlaceOrNamesIt(t *testing.T) {
	const gone, ambiguous = string(flow.CodePlaceGone), string(flow.CodePlaceAmbiguous)
	for _, c := range []struct {
		name, old string
		passed    int
		patched   string
		want      string
	}{
		{"steps added around it", "a, W, b", 0, "x, a, y, W, z, b", "zb"},
		{"steps removed around it", "a, b, W, c, d", 0, "W, d", "d"},
		{"its neighbours edited", "a, W, b", 0, "x, W, y", "y"},
		{"its neighbours swapped", "a, W, b", 0, "b, W, a", "a"},
		{"itself moved", "a, W, b, c", 0, "a, b, W, c", "c"},
		{"itself removed", "a, W, b", 0, "a, b", gone},
		{"itself replaced", "a, W, b", 0, "a, V, b", gone},
		{"itself replaced, and its words used elsewhere", "a, W, b, c", 0, "a, V, b, W, c", ambiguous},
		{"a gate added to it", "a, W, b", 0, "a, {wait_for: Go, when: gold > 5}, b", "b"},
		{"an id given to it", "a, W, b, W, c", 1, "a, W, b, {wait_for: Go, id: second}, c", "c"},

		{"the second of two, with a third before", "a, W, b, W, c", 1, "W, a, W, b, W, c", "c"},
		{"the second of two, without the first", "a, W, b, W, c", 1, "a, b, W, c", "c"},
		{"the first of two, without itself", "a, W, b, W, c", 0, "a, b, W, c", gone},
		{"the second of two, between edited neighbours", "a, W, b, W, c", 1, "x, W, y, W, z", "z"},
		{"the second of two, with its neighbour moved", "a, W, b, W, c, d", 1, "c, a, W, b, W, d", "d"},
		{"one of two that became one", "a, W, b, W, c", 1, "a, W, c", ambiguous},
		{"one that became two", "a, W, b", 0, "a, W, W, b", ambiguous},
		{"twins in blocks that were swapped", "a, W, W, b, W, W", 0, "b, W, W, a, W, W", ambiguous},
		{"twins that gates tell apart", "{wait_for: Go, when: gold < 1}, a, {wait_for: Go, when: gold < 2}, b", 1, "{wait_for: Go, when: gold < 2}, c", "c"},

		{"its condition edited", "{if: gold < 1, then: [a, W, b]}", 0, "x, {if: gold < 9, then: [a, W, b, c]}", "bc"},
		{"its if behind a new one like it", "{if: gold < 1, then: [W, a]}", 0, "{if: gold < 2, then: [W, b]}, {if: gold < 1, then: [W, a]}", "a"},
		{"its if removed, beside one like it", "{if: gold < 1, then: [W, a]}, {if: gold < 2, then: [W, b]}", 0, "{if: gold < 2, then: [W, b]}", gone},
		{"both conditions edited", "{if: gold < 1, then: [W, a]}, {if: gold < 2, then: [W, b]}", 1, "{if: gold < 3, then: [W, a]}, {if: gold < 4, then: [W, b]}", "b"},
		{"itself moved to the else", "{if: gold < 1, then: [W], else: [b]}", 0, "{if: gold < 1, then: [b], else: [W]}", gone},
		{"its loop edited", "{repeat: 2, do: [W, a]}, b", 1, "{repeat: 2, do: [x, W, a, c]}, b", "acb"},
		{"its branch grown to a list", "{parallel: [W, a]}, b", 0, "{parallel: [a, [x, W, y]]}, b", "yb"},
		{"its branches swapped", "{race: [[W, a], [V, b]]}", 0, "{race: [[V, b], [W, a, c]]}", "ac"},
		{"a branch added", "{parallel: [[W, a]]}, b", 0, "{parallel: [[W, a], [x, W, y]]}, b", "xayb"},
		{"a branch that had ended edited", "{parallel: [[W, a], c]}, b", 0, "{parallel: [[W, a], d]}, b", "ab"},
		{"a finally added to its do", "{do: [W, a], finally: [b]}", 0, "{do: [W, a], finally: [c, b]}", "acb"},

		{"an id that moved and was edited", "{wait_for: Other, id: here}, a", 0, "b, {if: gold > 9, then: [{wait_for: Go, id: here}, c]}", "c"},
		{"ids that were swapped", "{wait_for: Go, id: one}, a, {wait_for: Go, id: two}, b", 0, "{wait_for: Go, id: two}, a, {wait_for: Go, id: one}, b", "b"},
		{"an id that moved into a loop", "{wait_for: Go, id: here}, a", 0, "{repeat: 3, do: [{wait_for: Go, id: here}]}", gone},
		{"an id that moved into a timeout", "{wait_for: Go, id: here}, a", 0, "{timeout: 1s, do: [{wait_for: Go, id: here}]}", gone},
		{"an id whose step has more to work out", "{wait_for: Other, id: here}, a", 0, "{wait_for: \"${gold == 0 ? 'Go' : 'Other'}\", id: here}, a", "a"},
	} {
		t.Run(c.name, func(t *testing.T) {
			got, err := resumed(t, c.old, c.passed, c.patched)
			if lost := (flow.Diagnostics{}); errors.As(err, &lost) {
				if got = string(lost[0].Code); lost[0].Script != "Quest" || !strings.Contains(lost[0].Message, "wait_for") {
					t.Errorf("the error does not name the place: %v", err)
				}
			}
			if got != c.want {
				t.Errorf("got %q (%v), want %q", got, err, c.want)
			}
		})
	}
}

// Every wait is the same, so only the lines around one tell which it is. The oracle follows the edits themselves.
func TestRandomEditsNeverResumeAtAnotherWait(t *testing.T) {
	for seed := range uint64(200) {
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
		got, err := resumed(t, old, at, patched)
		stays := slices.ContainsFunc(blocks, func(block []string) bool { return block[0] == own[0] })
		// A block that is new in the very place of the old one is that one with its lines edited.
		next := "{log: " + regexp.MustCompile(`^line\d+`).FindString(got) + "}"
		if stays && next != own[2] || !stays && strings.Contains(old, next) {
			t.Fatalf("wait %d of\n%s\ngoes on with %q (%v) in\n%s", at+1, old, got, err, patched)
		}
	}
}
