package plugin_test

import (
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/jakecoffman/cp/v2"
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

func levelsProject() stagetest.Config {
	return stagetest.Config{FS: os.DirFS("testdata/levels"), Root: "."}
}

// levelsGame is the project after its first tick, with a check that each call succeeds.
func levelsGame(t *testing.T) (*stagetest.World, func(...error)) {
	t.Helper()
	check := func(errs ...error) {
		t.Helper()
		for _, err := range errs {
			if err != nil {
				t.Fatal(err)
			}
		}
	}
	config := levelsProject()
	config.Options.Quiet = true
	w, err := stagetest.New(config)
	check(err)
	check(w.Tick(1))
	return w, check
}

func TestLevelScenarios(t *testing.T) { stagetest.Run(t, levelsProject()) }

func TestLevelsFromGo(t *testing.T) {
	w, check := levelsGame(t)
	stage := w.Stage
	wantLevels := func(want ...string) {
		t.Helper()
		if got := stage.AppendLevels(nil); !slices.Equal(got, want) || stage.LevelLoaded("town") != slices.Contains(want, "town") {
			t.Fatalf("loaded: %v, want %v", got, want)
		}
	}
	check(stage.LoadLevel("cave"), stage.LoadLevel("cave"), stage.UnloadLevel("town"), stage.UnloadLevel("mine"))
	wantLevels("main", "town", "cave")
	check(w.Tick(1))
	wantLevels("main", "cave")

	query := w.ECS.Query(ecs.All())
	check(stage.UnloadLevel("cave"), stage.LoadLevel("town"))
	query.Close()
	check(w.Tick(1))
	wantLevels("main", "town")

	if err := stage.LoadLevel("twon"); err == nil || !strings.Contains(err.Error(), `did you mean "town"`) {
		t.Errorf("loading an unknown level: %v", err)
	}
	if stage.UnloadLevel("main") == nil {
		t.Error("main was unloaded")
	}
}

func TestLevelObjectsReachTheGame(t *testing.T) {
	w, _ := levelsGame(t)
	objects := w.Stage.LevelObjects("dream")
	if len(objects) != 2 || objects[1].At != (flow.Vec{X: 20, Y: 1020}) || objects[1].Properties.Get("radius").Value != flow.Float(48) {
		t.Errorf("want the point and the lamp, got %+v", objects)
	}
	door, _ := w.Stage.Named("door")
	hero, _ := w.Stage.Named("hero")
	if o := w.Stage.ObjectOf(door); o == nil || o.Shape.Box != (flow.Vec{X: 10, Y: 60}) || w.Stage.ObjectOf(hero) != nil {
		t.Errorf("the door's object is %+v, the hero's %+v", o, w.Stage.ObjectOf(hero))
	}
	if got := []string{w.Stage.LevelOf(door), w.Stage.LevelOf(hero), w.Stage.LevelOf(ecs.Entity{})}; !slices.Equal(got, []string{"town", "main", ""}) {
		t.Errorf("the levels of the door, the hero and nothing: %q", got)
	}
}

func TestLevelRemembersWhatTheGameRemoved(t *testing.T) {
	w, check := levelsGame(t)
	smith, _ := w.Stage.Named("smith")
	w.ECS.RemoveEntity(smith)
	check(w.Stage.UnloadLevel("town"), w.Tick(1), w.Stage.LoadLevel("town"))
	if _, there := w.Stage.Named("smith"); there {
		t.Error("the smith came back")
	}
}

func TestLevelNameThatAMapRepeatsIsExplained(t *testing.T) {
	config := levelsProject()
	config.Specs = []flow.Spec{flow.Tree{Header: flow.Header{Name: "Vague"}, Do: flow.Steps{flow.Despawn{Entity: "coin"}}}}
	if _, err := stagetest.New(config); err == nil || !strings.Contains(err.Error(), `several objects of one map are named "coin"`) {
		t.Errorf("got %v", err)
	}
}

func TestLevelRoundTripsLeakNothing(t *testing.T) {
	w, check := levelsGame(t)
	stage := w.Stage
	type census struct{ entities, bodies, shapes, runs int }
	count := func() (c census, heap int64) {
		query := w.ECS.Query(ecs.All())
		c.entities, c.runs = query.Count(), len(stage.Runs())
		query.Close()
		w.Space.EachBody(func(*cp.Body) { c.bodies++ })
		w.Space.EachShape(func(*cp.Shape) { c.shapes++ })
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		return c, int64(memory.HeapAlloc)
	}
	hero, _ := stage.Named("hero")
	trips := func(n int) {
		for i := range n {
			check(stage.UnloadLevel("town"), stage.LoadLevel("cave"), stage.LoadLevel("mine"), w.Tick(1))
			chest, _ := stage.Named("chest")
			check(stage.On(chest).Set("open", flow.Bool(i%2 == 0)))
			check(stage.UnloadLevel("cave"), stage.UnloadLevel("mine"), stage.LoadLevel("town"))
			// The hero leaves each town from inside a volume or against a wall.
			stage.On(hero).Body().SetPosition([]cp.Vector{{X: 430, Y: 385}, {X: 50, Y: 447}}[i%2])
			check(w.Tick(2))
		}
	}
	trips(20)
	before, heapBefore := count()
	trips(1000)
	after, heapAfter := count()
	if after != before || before.shapes != 3 {
		t.Errorf("before: %+v, after: %+v", before, after)
	}
	// One leaked word for each entity of each trip would be over 100 kB.
	if grown := heapAfter - heapBefore; grown > 32<<10 {
		t.Errorf("the heap grew by %d bytes", grown)
	}
	if len(w.Diagnostics) > 0 {
		t.Error(w.Diagnostics)
	}
}

func TestLevelShutsDownOnlyAfterItHasLoaded(t *testing.T) {
	w, check := levelsGame(t)
	var heard []string
	for _, name := range []string{"Level.Loaded", "Level.Shutdown"} {
		w.Stage.Subscribe(name, func(e plugin.Event) { heard = append(heard, name+" "+e.Get("name").Text()) })
	}
	check(w.Stage.LoadLevel("mine"), w.Stage.UnloadLevel("mine"), w.Stage.LoadLevel("cave"), w.Tick(1), w.Stage.UnloadLevel("cave"), w.Tick(1))
	if want := []string{"Level.Loaded cave", "Level.Shutdown cave"}; !slices.Equal(heard, want) {
		t.Errorf("heard %q, want %q", heard, want)
	}
}

// Added in order, each block would lie one node deeper in the space's tree than the last.
func TestLevelScattersARowOfBlocks(t *testing.T) {
	const count = 1000
	row := flow.Level{Name: "row"}
	for i := range count {
		row.Entities = append(row.Entities, flow.Entity{
			At: &flow.Vec{X: float64(16 * i)}, Shape: &flow.Shape{Box: flow.Vec{X: 16, Y: 16}}, Body: &flow.Body{Kind: flow.Static},
		})
	}
	made, outermost, rightmost := map[float64]bool{}, 0, -1.0
	w, err := stagetest.New(stagetest.Config{Specs: []flow.Spec{row}, Options: plugin.Options{Dress: func(m plugin.Made) {
		if made[m.Spec.At.X] = true; m.Spec.At.X > rightmost {
			outermost, rightmost = outermost+1, m.Spec.At.X
		}
	}}})
	if err == nil {
		err = w.Stage.LoadLevel("row")
	}
	if err != nil || len(made) != count || outermost > 30 {
		t.Errorf("made %d blocks, %d of them to the right of all before: %v", len(made), outermost, err)
	}
}
