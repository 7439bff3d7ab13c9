package save_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

func TestAKeyThatAPatchMovesFiresOnce(t *testing.T) {
	const script = `
variables: {x: 0.0}
start: [Scene]
sequences:
  Scene:
    length: 4s
    tracks:
      - events:
          - {at: 0.5s, do: [{log: early}, {set: {x: x + 0}}]}
          - {at: 0.6s, do: {log: named, id: it}}
          - {at: 0.7s, do: {log: twin}}
          - {at: 2.1s, do: {log: twin}}
          - {at: 2.2s, do: {log: late}}
      - sequences: [{at: 0.1s, play: Past}, {at: 3s, play: Future}]
      - {property: x, keys: [{at: 3.5s, value: 7}]}
  Past: {tracks: [{events: [{at: 0.1s, do: {log: past}}]}]}
  Future: {tracks: [{events: [{at: 0.1s, hold: true, do: [{wait: 0.1s}, {log: future}]}]}]}
`
	for name, c := range map[string]struct {
		edits []string
		want  string
	}{
		"later":                {[]string{"0.5s", "2.5s"}, "twin late future"},
		"later, and edited":    {[]string{"0.5s", "2.5s", "log: early", "log: first", "0.6s", "2.6s", "named", "renamed"}, "twin late future"},
		"earlier":              {[]string{"2.2s", "0.2s"}, "late twin future"},
		"a twin later":         {[]string{"0.7s", "2.7s"}, "late twin future"},
		"a twin removed":       {[]string{"          - {at: 0.7s, do: {log: twin}}\n", ""}, "twin late future"},
		"a twin added":         {[]string{"- events:\n", "- events:\n          - {at: 0.9s, do: {log: twin}}\n"}, "twin late future"},
		"later, and reworded":  {[]string{"0.7s, do: {log: twin}", "2.7s, do: {log: new}"}, "twin late future"},
		"a sub-sequence later": {[]string{"0.1s, play", "2s, play"}, "twin late future"},
		"one earlier":          {[]string{"3s, play", "0s, play"}, "future twin late"},
		"the end of a track":   {[]string{"3.5s", "0.3s"}, "twin late future"},
		"all too late":         {[]string{"length: 4s", "length: 0.8s", "2.1s", "0.1s", "2.2s", "0.2s", "3s, play", "0.3s, play", "3.5s", "0.3s"}, "late future twin"},
	} {
		t.Run(name, func(t *testing.T) {
			bothWays(t, script, 60, c.edits, func(t *testing.T, w *stagetest.World) {
				must(t, w.Tick(250))
				logged(t, w, c.want)
				holds(t, w, "x == 7 && !running('Scene')")
				reported(t, w)
			})
		})
	}
}

// shuffledScene has the same keys whatever the numbers, at other times and in another order.
func shuffledScene(random *rand.Rand, options string) string {
	keys := func(name string, count, last int) string {
		var list []string
		for _, i := range random.Perm(count) {
			list = append(list, fmt.Sprintf("{at: %dms, do: {log: %s%d}}", 100*random.IntN(last+1), name, i))
		}
		return "{events: [" + strings.Join(list, ", ") + "]}"
	}
	return fmt.Sprintf(`
sequences:
  Scene: {%s length: 1s, tracks: [%s, {sequences: [{at: %dms, play: Part}]}, {events: [{at: %dms, hold: true, do: [{wait: 50ms}, {log: held}]}]}]}
  Part: {length: 0.3s, tracks: [%s]}
`, options, keys("own", 6, 10), 100*random.IntN(8), 100*random.IntN(11), keys("part", 3, 3))
}

func TestEachKeyFiresOnceHoweverOftenPatchesMoveIt(t *testing.T) {
	const want = "held own0 own1 own2 own3 own4 own5 part0 part1 part2"
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 3))
		w := game(t, shuffledScene(random, ""), 0)
		scene, err := w.Stage.Play("Scene")
		must(t, err, scene.SetSpeed([]float64{1, -1, 2.5}[seed%3]))
		for range 100 {
			switch must(t, w.Tick(1)); random.IntN(20) {
			case 0, 1:
				must(t, w.Stage.Reload(files(shuffledScene(random, "")), "game.yaml"))
			case 2:
				hash := w.Stage.Hash()
				if must(t, w.Stage.Restore(saved(t, w.Stage))); w.Stage.Hash() != hash {
					t.Fatal("a restore changed the hash, with seed", seed)
				}
			case 3:
				if seed%5 == 0 {
					w.Stage.Skip()
				}
			}
		}
		if got := strings.Join(slices.Sorted(slices.Values(w.TakeLog())), " "); got != want || len(w.Diagnostics) > 0 {
			t.Fatalf("seed %d logs %s\n%v", seed, got, w.Diagnostics)
		}
	}
}

func TestAMovedKeyFiresAtItsTimeInTheNextPass(t *testing.T) {
	const script = "start: [Tide]\nsequences: {Tide: {ambient: true, loop: true, length: 2s, tracks: [{events: [{at: 0.5s, do: {log: wave}}]}]}}"
	bothWays(t, script, 61, []string{"0.5s", "1.5s"}, func(t *testing.T, w *stagetest.World) {
		must(t, w.Tick(149))
		logged(t, w, "")
		must(t, w.Tick(1))
		logged(t, w, "wave")
	})
}

func TestAStepMovedFromAKeyThatHasFiredDoesNotRunAgain(t *testing.T) {
	const script = "start: [Scene]\nsequences: {Scene: {tracks: [{events: [{at: 0.5s, do: [{log: a}, {log: paid}]}, {at: 2s, do: [{log: b}, {log: c}]}]}]}}"
	bothWays(t, script, 60, []string{", {log: paid}", "", "{log: c}", "{log: paid}, {log: c}"}, func(t *testing.T, w *stagetest.World) {
		must(t, w.SaveAndRestore(), w.Tick(70))
		logged(t, w, "b c")
	})
}
