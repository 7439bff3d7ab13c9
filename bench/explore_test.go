package bench

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

const (
	leverCount  = 14
	leverStates = 1 << leverCount
)

func projectOf(text string) stagetest.Config {
	return stagetest.Config{FS: fstest.MapFS{"game.yaml": {Data: []byte(text)}}, Root: "game.yaml"}
}

// leverGame is won by having every lever up.
func leverGame() string {
	variables, entities, trees := "variables:\n", "entities:\n  hero: {shape: {circle: 8}, tags: [Player]}\n", "trees:\n"
	var all []string
	for i := range leverCount {
		variables += fmt.Sprintf("  up%d: false\n", i)
		entities += fmt.Sprintf("  lever%d: {at: [%d, 0], interactable: {}, scripts: [Lever%[1]d]}\n", i, 100*i)
		trees += fmt.Sprintf("  Lever%d: {do: {while: true, do: [{wait_for: Interact}, {set: {up%[1]d: not up%[1]d}}]}}\n", i)
		all = append(all, fmt.Sprint("up", i))
	}
	return variables + entities + trees + "goals: {win: " + strings.Join(all, " and ") + "}"
}

// longGame has rooms in a row, each with the key to the next, and side quests that each lead through one door.
func longGame(rooms, quests int) string {
	const width = 300
	south, east := 100*(1+(quests+rooms-1)/rooms), width*(rooms+1)
	variables, goals := "variables:\n  won: false\n", "goals:\n  win: won\n"
	entities := "entities:\n  hero: {at: [50, 0], shape: {circle: 8}, body: dynamic, tags: [Player]}\n" +
		fmt.Sprintf("  outer: {body: static, shape: {segment: [[0, -100], [%d, -100], [%[1]d, %d], [0, %[2]d], [0, -100]], radius: 2}}\n", east, south) +
		fmt.Sprintf("  way_out: {at: [%d, 0], volume: {circle: 20}, scripts: [WayOut]}\n", east-150)
	trees := "trees:\n  WayOut: {do: [{wait_for: Volume.Enter}, {set: {won: true}}]}\n"
	for r := range rooms {
		x := width * (r + 1)
		variables += fmt.Sprintf("  has_key%d: false\n", r)
		entities += fmt.Sprintf(`  north%[1]d: {body: static, shape: {segment: [[%[2]d, -100], [%[2]d, -30]], radius: 2}}
  south%[1]d: {body: static, shape: {segment: [[%[2]d, 30], [%[2]d, %[3]d]], radius: 2}}
  door%[1]d: {at: [%[2]d, 0], shape: {box: [10, 64]}, body: static, interactable: {}, scripts: [Door%[1]d]}
  key%[1]d: {at: [%[4]d, 0], interactable: {}, scripts: [Key%[1]d]}
`, r, x, south, x-150)
		trees += fmt.Sprintf(`  Key%[1]d: {do: [{wait_for: Interact}, {set: {has_key%[1]d: true}}, {despawn: self}]}
  Door%[1]d: {do: {while: true, do: [{wait_for: Interact}, {if: has_key%[1]d, then: [{set: {has_key%[1]d: false}}, {disable: self}]}]}}
`, r)
	}
	for q := range quests {
		room, y := q%rooms, 100*(1+q/rooms)
		variables, goals = variables+fmt.Sprintf("  quest%d: 0\n", q), goals+fmt.Sprintf("  quest%d: quest%[1]d == 3\n", q)
		entities += fmt.Sprintf(`  npc%[1]d: {at: [%[2]d, %[4]d], interactable: {}, scripts: [Npc%[1]d]}
  item%[1]d: {at: [%[3]d, %[4]d], interactable: {}, scripts: [Item%[1]d]}
`, q, width*room+100, width*((room+1)%rooms)+200, y)
		trees += fmt.Sprintf(`  Npc%[1]d:
    do:
      while: true
      do:
        - wait_for: Interact
        - {if: quest%[1]d == 0, then: [{say: Please find what I lost.}, {set: {quest%[1]d: 1}}]}
        - {if: quest%[1]d == 2, then: [{say: Thank you.}, {set: {quest%[1]d: 3}}]}
  Item%[1]d: {do: {while: true, do: [{wait_for: Interact}, {if: quest%[1]d == 1, then: [{set: {quest%[1]d: 2}}, {despawn: self}]}]}}
`, q)
	}
	return variables + goals + entities + trees
}

// BenchmarkExplore lists every state of the levers, and every transition between them. Stagecraft also loads the game,
// proves its goal and replays a route.
func BenchmarkExplore(b *testing.B) {
	b.Run("levers/impl=stagecraft", func(b *testing.B) {
		config := projectOf(leverGame())
		for b.Loop() {
			result, err := stagetest.Explore(config, stagetest.Search{})
			if err != nil || !result.Goals[0].Proved || result.States != leverStates || result.Transitions != leverCount*leverStates+1 {
				b.Fatal(result, err)
			}
		}
		b.ReportMetric(peakBytes(b, config)/leverStates, "B/state")
	})
	b.Run("levers/impl=xstate", benchmarkXState)
	b.Run("rooms/impl=stagecraft", func(b *testing.B) {
		config := projectOf(longGame(30, 40))
		for b.Loop() {
			stagetest.Prove(b, config, stagetest.Search{})
		}
	})
	b.Run("demo/impl=stagecraft", func(b *testing.B) {
		for b.Loop() {
			stagetest.Prove(b, stagetest.Config{FS: os.DirFS("../assets"), Root: "council"}, stagetest.Search{})
		}
	})
}

// peakBytes returns the most memory that a search holds at once, with its games and their snapshots.
func peakBytes(b *testing.B, config stagetest.Config) float64 {
	live := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	before, peak := live(), 0.0
	stagetest.Prove(b, config, stagetest.Search{Progress: func(string, int) { peak = max(peak, live()) }})
	return peak - before
}

// benchmarkXState has one Node process build the adjacency map again for each line that it is sent.
func benchmarkXState(b *testing.B) {
	if _, err := os.Stat("xstate/node_modules/xstate"); err != nil {
		b.Skip("xstate is not installed; run npm install in bench/xstate")
	}
	if _, err := exec.LookPath("node"); err != nil {
		b.Skip("xstate needs Node, which is not installed")
	}
	node := exec.CommandContext(b.Context(), "node", "xstate/levers.mjs", fmt.Sprint(leverCount))
	node.Stderr = os.Stderr
	requests, _ := node.StdinPipe()
	replies, _ := node.StdoutPipe()
	if err := node.Start(); err != nil {
		b.Fatal(err)
	}
	defer node.Wait()      //nolint:errcheck // its replies have been checked
	defer requests.Close() //nolint:errcheck // that only tells it to end
	lines := bufio.NewScanner(replies)
	once := func() {
		fmt.Fprintln(requests)
		if want := fmt.Sprint(leverStates, leverCount*leverStates); !lines.Scan() || lines.Text() != want {
			b.Fatalf("xstate has found %q states and transitions, not %q", lines.Text(), want)
		}
	}
	once() // warms the JIT up
	for b.Loop() {
		once()
	}
}
