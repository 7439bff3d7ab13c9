package host_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/plugin/stagetest"
	"github.com/stagecraft/stagecraft/stage"
)

func tickOrFail(t *testing.T, w *stagetest.World, ticks int) {
	t.Helper()
	if err := w.Tick(ticks); err != nil {
		t.Fatal(err)
	}
}

func worldOf(t *testing.T, script, tmx string) *stagetest.World {
	t.Helper()
	w, err := stagetest.New(stagetest.Config{FS: fstest.MapFS{"game.yaml": {Data: []byte(script)}, "m.tmx": {Data: []byte(tmx)}}, Root: "game.yaml"})
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// tileMaze returns a walled map of random tiles, and the steps of a flood fill from one corner to the other, or -1.
func tileMaze(r *rand.Rand, size int) (tmx string, steps int) {
	start, end := size+1, size*size-size-2
	cells, distance := make([]string, size*size), map[int]int{start: 0}
	for i := range cells {
		x, y := i%size, i/size
		cells[i] = "0"
		if min(x, y) == 0 || max(x, y) == size-1 || r.IntN(10) < 3 && i != start && i != end {
			cells[i] = "1"
		}
	}
	for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
		for _, next := range []int{queue[0] - 1, queue[0] + 1, queue[0] - size, queue[0] + size} {
			if _, seen := distance[next]; !seen && cells[next] == "0" {
				distance[next], queue = distance[queue[0]]+1, append(queue, next)
			}
		}
	}
	steps, reached := distance[end]
	if !reached {
		steps = -1
	}
	return fmt.Sprintf(`<map tilewidth="16" tileheight="16"><tileset firstgid="1" tilewidth="16" tileheight="16"/>
		<layer name="Walls" width="%d" height="%[1]d"><data encoding="csv">%s</data></layer></map>`, size, strings.Join(cells, ",")), steps
}

func TestBodiesGetThroughTileMazesInTime(t *testing.T) {
	const script = `
levels: {maze: {file: m.tmx, solid: Walls}}
start: [maze, Go]
entities:
  hero: {at: [24, 24], shape: %s, body: %s}
trees:
  Go:
    do:
      selector:
        - do: [{walk: {entity: hero, to: [168, 168], speed: %d, around: true}}, {log: arrived}]
        - log: failed
`
	shapes := []string{"{box: [16, 16]}", "{circle: 8}", "{box: [10, 12]}", "{circle: 5}", "{polygon: [[0, -7], [7, 7], [0, 2], [-7, 7]]}"}
	for seed := range 120 {
		r := rand.New(rand.NewPCG(uint64(seed), 3))
		tmx, steps := tileMaze(r, 12)
		shape, body, speed := shapes[seed%len(shapes)], []string{"dynamic", "dynamic", "kinematic"}[seed%3], []int{60, 100, 240, 700}[seed%4]
		w := worldOf(t, fmt.Sprintf(script, shape, body, speed), tmx)
		tickOrFail(t, w, 3+max(steps, 0)*16*60*11/10/speed+5)
		want := "arrived"
		if steps < 0 {
			want = "failed"
		}
		if got := w.TakeLog(); len(got) != 1 || got[0] != want {
			t.Errorf("seed %d, a %s %s at %d: got %v, want %s", seed, body, shape, speed, got, want)
		}
	}
}

// The guard goes to and fro through whichever door is open, and the dog chases him.
const patrolScript = `
variables: {rounds: 0}
entities:
  room: {body: static, shape: {segment: [[0, 0], [200, 0], [200, 100], [0, 100], [0, 0]]}}
  wall: {body: static, at: [100, 50], shape: {box: [20, 60]}}
  door: {body: static, at: [100, 10], shape: {box: [20, 20]}, scripts: [Swing]}
  guard: {at: [20, 30], shape: {circle: 8}, body: dynamic, scripts: [Patrol]}
  dog: {at: [20, 80], shape: {circle: 3}, scripts: [Chase]}
trees:
  Swing:
    do: {while: true, do: [{wait: 0.7s}, {disable: door}, {wait: 1.3s}, {enable: door}]}
  Patrol:
    do:
      while: true
      do:
        - walk: {to: [180, 30], speed: 300, around: true}
        - walk: {to: [20, 30], speed: 300, around: true}
        - set: {rounds: rounds + 1}
  Chase:
    do: {while: true, do: {walk: {to: guard, speed: 90, around: true}}}
`

func TestWalkingAroundAllocatesNothing(t *testing.T) {
	w := worldOf(t, patrolScript, "")
	tickOrFail(t, w, 1200)
	before := w.Stage.Get("rounds").Int()
	// cp allocates for new contacts, so only the stage's part of each frame is counted.
	allocations := 0.0
	for range 150 {
		allocations += testing.AllocsPerRun(1, func() { _ = w.Stage.Update() })
		w.Space.Step(1.0 / 60)
	}
	if rounds := w.Stage.Get("rounds").Int(); allocations > 0 || rounds == before {
		t.Errorf("%v allocations in %d rounds", allocations, rounds-before)
	}
}

func TestWalkingAroundReplays(t *testing.T) {
	w := worldOf(t, patrolScript, "")
	tickOrFail(t, w, 10)
	var file bytes.Buffer
	recording, err := w.Stage.Record(&file)
	if err != nil {
		t.Fatal(err)
	}
	tickOrFail(t, w, 300)
	if err := recording.Stop(); err != nil {
		t.Fatal(err)
	}
	replayed, err := stage.Replay(&file, stage.ReplayOptions{})
	if err != nil || replayed.Ticks != 300 || replayed.Hash != w.Stage.Hash() || w.Stage.Get("rounds").Int() < 2 {
		t.Errorf("got %+v, %v", replayed, err)
	}
}
