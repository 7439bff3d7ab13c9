package save_test

import (
	"bytes"
	"errors"
	"math"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

func TestASaveInPostIsWrittenAtOnce(t *testing.T) {
	w, written := game(t, "variables: {gold: 1}", 0), 0
	w.Stage.Post(func() { written = saved(t, w.Stage).Len() })
	must(t, w.Tick(1))
	if written == 0 {
		t.Error("Save returned nil, and wrote nothing")
	}
}

func TestASaveDuringCloseHoldsTheGameAsItWas(t *testing.T) {
	const script = "entities: {rock: {}}\nstart: [T]\ntrees: {T: {do: [{wait_for: Level.Shutdown}, {checkpoint: {}}]}}"
	var data bytes.Buffer
	checkpoint := verb("checkpoint", func(stage *plugin.Stage, _ plugin.Call) flow.Status {
		must(t, stage.Save(&data))
		return flow.Done
	})
	must(t, game(t, script, 2, checkpoint).Stage.Close())
	w := game(t, script, 0, checkpoint)
	must(t, w.Stage.Restore(&data), w.Tick(1))
	holds(t, w, "running('T') && alive(rock)")
}

func TestAPanicInACallbackLeavesAWholeTickToSave(t *testing.T) {
	const script = `
variables: {ticks: 0}
entities: {hero: {shape: {circle: 2}}, pond: {volume: {circle: 9}}}
start: [T]
trees: {T: {do: {while: true, do: [{set: {ticks: ticks + 1 + int(position(hero).x)}}, {wait: 1ms}]}}}
`
	// Each read of a position in a tick fails in turn, whether it is the stage's own or the script's.
	for failing := 1; ; failing++ {
		world, reads := ecs.NewWorld(), math.MinInt
		stage := plugin.New(&world, plugin.Options{Diagnostics: func(flow.Diagnostic) {}, Position: plugin.Position{
			Get: func(ecs.Entity) (flow.Vec, bool) {
				reads++
				if reads == failing {
					panic("boom")
				}
				return flow.Vec{}, true
			},
			Set: func(ecs.Entity, flow.Vec) {},
		}})
		must(t, stage.Load(files(script), "game.yaml"), stage.Update())
		var cause any
		func() {
			defer func() { cause = recover() }()
			reads = 0
			must(t, stage.Update())
		}()
		if reads < failing && failing > 1 {
			return
		}
		must(t, stage.Restore(saved(t, stage)), stage.Update())
		if ticks := stage.Get("ticks").Int(); cause != "boom" || ticks != 3 {
			t.Fatalf("read %d: Update panicked with %v, and the script has run in %d ticks", failing, cause, ticks)
		}
	}
}

func TestSavingRemovesWhatACrashLeft(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{".slot.saving-0-1", ".other.saving-0-1", ".old.saving-0-1", "slot2"} {
		must(t, os.WriteFile(filepath.Join(dir, name), nil, 0o600))
	}
	must(t, os.Chtimes(filepath.Join(dir, ".old.saving-0-1"), time.Time{}, time.Now().Add(-time.Hour)))
	must(t, game(t, "variables: {gold: 1}", 0).Stage.SaveFile(filepath.Join(dir, "slot")))
	var left []string
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		left = append(left, entry.Name())
	}
	if diff := cmp.Diff([]string{".other.saving-0-1", "slot", "slot2"}, left); diff != "" {
		t.Error(diff, err)
	}
}

func TestLoadingDoesNotPauseAndKeepsThePlayTime(t *testing.T) {
	old, w := game(t, "settings: {tick_rate: 60}", 120), game(t, "settings: {tick_rate: 20}", 0)
	old.Stage.SetPaused(true)
	must(t, w.Stage.Restore(saved(t, old.Stage)), w.Tick(20))
	slot, err := plugin.ReadSlot(saved(t, w.Stage))
	if err != nil || slot.PlayTime != 3*time.Second {
		t.Error(slot, err)
	}
	slot, err = plugin.ReadSlotFile(filepath.Join(format1Dir, "keep.save"))
	if err != nil || slot.PlayTime != 1250*time.Millisecond {
		t.Error(slot, err)
	}
}

// carried saves one value, and restores it as a value of another type.
func carried[Old, New any](t *testing.T, old Old, keep func(*plugin.Stage, func() New, func(New))) (got New, err error) {
	before := game(t, "variables: {gold: 1}", 0, func(s *plugin.Stage) { plugin.Keep(s, "data", func() Old { return old }, func(Old) {}) })
	after := game(t, "variables: {gold: 1}", 0, func(s *plugin.Stage) { keep(s, func() New { return got }, func(value New) { got = value }) })
	if err = after.Stage.Restore(saved(t, before.Stage)); err == nil {
		err = after.Stage.Restore(saved(t, after.Stage))
	}
	return got, err
}

func keepData[T any](s *plugin.Stage, get func() T, set func(T)) { plugin.Keep(s, "data", get, set) }

func TestKeepLosesNoField(t *testing.T) {
	type Health struct{ Max int }
	type Mana struct{ Max int }
	type Stamp struct {
		time.Time
		By string
	}
	type stats struct {
		Health
		*Mana
		Max    int
		Stamps map[string][]Stamp
	}
	want := stats{Health{100}, &Mana{50}, 7, map[string][]Stamp{"inn": {{time.Unix(9, 0), "Odo"}}}}
	got, err := carried(t, want, keepData[stats])
	if diff := cmp.Diff(want, got); err != nil || diff != "" || got.Stamps["inn"][0].By != "Odo" {
		t.Error(diff, err)
	}
}

func TestKeepConvertsNumbersThatFitAndMigratesTheRest(t *testing.T) {
	type floats struct{ HP []float64 }
	type bytesized struct{ HP []int8 }
	if got, err := carried(t, floats{[]float64{3}}, keepData[bytesized]); err != nil || got.HP[0] != 3 {
		t.Error(got, err)
	}
	for _, misfit := range []float64{3.5, 300} {
		if got, err := carried(t, floats{[]float64{misfit}}, keepData[bytesized]); err == nil {
			t.Error(misfit, "became", got)
		}
	}
	var newer *plugin.Stage
	got, err := carried(t, floats{[]float64{3.5}}, func(s *plugin.Stage, get func() int, set func(int)) {
		newer = s
		plugin.Keep(s, "data", get, set, plugin.Migrate(1, func(old floats) int { return int(old.HP[0] * 10) }))
	})
	if err != nil || got != 35 {
		t.Error(got, err)
	}
	older := game(t, "variables: {gold: 1}", 0, func(s *plugin.Stage) { keepData(s, func() int { return 0 }, func(int) {}) })
	if err := older.Stage.Restore(saved(t, newer)); !errors.Is(err, plugin.ErrNewer) {
		t.Error(err)
	}
}
