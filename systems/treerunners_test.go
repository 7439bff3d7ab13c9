package systems_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/generic"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

var chores = fstest.MapFS{"chores.yaml": {Data: []byte(`
events: {Go: {}}
entities: {maid: {}}
trees:
  Sweep: {do: {do: [{log: sweeping}, {wait_for: Go}], finally: {log: stopped}}}
  Dust: {do: {wait: 0.05s}}
  Refuse: {do: {fail: not today}}
`)}}

func Example_treeRunner() {
	world := ecs.NewWorld()
	stage := plugin.New(&world, plugin.Options{})
	if err := stage.Load(chores, "chores.yaml"); err != nil {
		panic(err)
	}
	runners := generic.NewMap1[components.TreeRunner](&world)
	runners.NewWith(&components.TreeRunner{Tree: stage.Text("Dust")})

	finished := generic.NewFilter1[components.TreeRunner]().With(generic.T[components.Succeeded]())
	for range 4 {
		_ = stage.Update()
		for query := finished.Query(&world); query.Next(); {
			fmt.Println(stage.TextOf(query.Get().Tree), "has succeeded in tick", stage.Tick())
		}
	}
	// Output: Dust has succeeded in tick 4
}

type household struct {
	*plugin.Stage
	t       *testing.T
	world   *ecs.World
	runners generic.Map[components.TreeRunner]
	log     []string
}

func newHousehold(t *testing.T, listening bool) *household {
	world := ecs.NewWorld()
	h := &household{t: t, world: &world, runners: generic.NewMap[components.TreeRunner](&world)}
	h.Stage = plugin.New(&world, plugin.Options{
		Quiet: true, Log: func(line string) { h.log = append(h.log, line) },
		Diagnostics: func(d flow.Diagnostic) { h.log = append(h.log, string(d.Code)) },
	})
	if listening {
		world.SetListener(h.Listener())
	}
	h.ok(h.Load(chores, "chores.yaml"))
	for range 3 {
		h.ok(h.Update())
	}
	return h
}

func (h *household) ok(err error) {
	if err != nil {
		h.t.Helper()
		h.t.Fatal(err)
	}
}

func (h *household) give(entity ecs.Entity, tree string) {
	if !h.runners.Has(entity) {
		h.world.Add(entity, h.runners.ID())
	}
	h.runners.Set(entity, &components.TreeRunner{Tree: h.Text(tree)})
}

// expect runs a tick, and checks an entity's markers and all that was logged.
func (h *household) expect(entity ecs.Entity, markers string, log ...string) {
	h.t.Helper()
	h.ok(h.Update())
	got := ""
	for name, id := range map[string]ecs.ID{
		"running":   ecs.ComponentID[components.Running](h.world),
		"succeeded": ecs.ComponentID[components.Succeeded](h.world),
		"failed":    ecs.ComponentID[components.Failed](h.world),
	} {
		if h.world.Has(entity, id) {
			got += name
		}
	}
	if got != markers || !slices.Equal(h.log, log) {
		h.t.Fatalf("tick %d: it is %q with the log %q, want %q and %q", h.Tick(), got, h.log, markers, log)
	}
	h.log = nil
}

func TestATreeRunnerStartsStopsAndTellsHowItsScriptStands(t *testing.T) {
	for _, listening := range []bool{false, true} {
		h := newHousehold(t, listening)
		maid, _ := h.Named("maid")
		for _, entity := range []ecs.Entity{maid, h.world.NewEntity()} {
			h.give(entity, "Sweep")
			h.expect(entity, "running", "sweeping")
			h.expect(entity, "running")
			h.ok(h.On(entity).Emit("Go"))
			h.expect(entity, "succeeded", "stopped")
			h.expect(entity, "succeeded")

			h.runners.Get(entity).Started = false
			h.expect(entity, "running", "sweeping")
			h.runners.Get(entity).Tree = h.Text("Refuse")
			h.expect(entity, "failed", "stopped")
			h.give(entity, "Swep")
			h.expect(entity, "failed", "unknown-name")
			h.expect(entity, "failed")

			h.give(entity, "Sweep")
			h.expect(entity, "running", "sweeping")
			h.On(entity).Stop("Sweep")
			h.expect(entity, "failed", "stopped")
			h.give(entity, "Sweep")
			h.expect(entity, "running", "sweeping")
			h.world.Remove(entity, h.runners.ID())
			h.expect(entity, "", "stopped")
		}

		// The next entity may get the number, and the index, of one that was removed while its script ran.
		first := h.world.NewEntity()
		h.give(first, "Sweep")
		h.expect(first, "running", "sweeping")
		h.world.RemoveEntity(first)
		h.expect(maid, "", "stopped")
		second := h.world.NewEntity()
		h.give(second, "Sweep")
		h.expect(second, "running", "sweeping")
	}
}

func TestTreeRunnersOutlastSavesAndRewinds(t *testing.T) {
	h := newHousehold(t, true)
	var before plugin.Snapshot
	h.ok(h.Snapshot(&before))
	maid, _ := h.Named("maid")
	cook := h.world.NewEntity()
	h.ok(h.Attach("cook", cook, plugin.Actor{}))
	h.give(maid, "Sweep")
	h.give(cook, "Refuse")
	h.expect(maid, "running", "sweeping")
	var file bytes.Buffer
	h.ok(h.Save(&file))

	h.ok(h.Rewind(&before))
	if h.expect(maid, ""); h.runners.Has(maid) {
		t.Error("a rewind has left a runner that was added later")
	}

	fresh := newHousehold(t, false)
	fresh.ok(fresh.Restore(&file))
	maid, _ = fresh.Named("maid")
	fresh.expect(maid, "running")
	cook = fresh.world.NewEntity()
	fresh.ok(fresh.Attach("cook", cook, plugin.Actor{}))
	fresh.expect(cook, "failed")
	fresh.ok(fresh.On(maid).Emit("Go"))
	fresh.expect(maid, "succeeded", "stopped")
}
