package bench

import (
	"bytes"
	"fmt"
	"testing"
	"testing/fstest"

	archeserde "github.com/mlange-42/arche-serde"
	"github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/generic"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

const patrolScript = `
events: {Go: {}}
trees:
  Patrol:
    do:
      while: true
      do: [{wait_for: Go}, {wait: 1s}, {wait_for: Go}, {wait: 2s}]
`

// patrols returns running trees, half of which wait for an event and half for a timer.
func patrols(tb testing.TB, size int) *crowd {
	c := newCrowd(tb, patrolScript, size, true, nil)
	c.launch(tb, "Patrol")
	for _, entity := range c.entities[:size/2] {
		check(tb, c.On(entity).Emit("Go"))
	}
	check(tb, c.Update())
	return c
}

// runRecord is the least that a running tree needs.
type runRecord struct{ Words [8]int64 }

func rewinding(b *testing.B, c *crowd) {
	var snapshot plugin.Snapshot
	check(b, c.Snapshot(&snapshot))
	want := c.Hash()
	b.ReportAllocs()
	for b.Loop() {
		check(b, c.Snapshot(&snapshot))
		check(b, c.Rewind(&snapshot))
	}
	check(b, c.Update())
	if check(b, c.Rewind(&snapshot)); c.Hash() != want {
		b.Fatal("the state has changed")
	}
}

// One op captures and restores all trees. Where they wait for the game's actions, it also resumes each of those.
func BenchmarkSnapshot(b *testing.B) {
	b.Run("waits/impl=stagecraft", func(b *testing.B) { rewinding(b, patrols(b, agents)) })
	b.Run("actions/impl=stagecraft", func(b *testing.B) {
		c, _ := workingCrowd(b, agents, true)
		c.launch(b, "Work")
		rewinding(b, c)
	})
	b.Run("waits/impl=archeserde", func(b *testing.B) {
		world := ecs.NewWorld()
		records := generic.NewMap1[runRecord](&world)
		var last ecs.Entity
		for i := range agents {
			last = records.NewWith(&runRecord{[8]int64{int64(i)}})
		}
		b.ReportAllocs()
		for b.Loop() {
			data, err := archeserde.Serialize(&world)
			check(b, err)
			world.Reset()
			check(b, archeserde.Deserialize(data, &world))
		}
		if records.Get(last).Words[0] != agents-1 {
			b.Fatal("the state has changed")
		}
	})
	b.Run("waits/impl=hand", func(b *testing.B) {
		live, kept := make([]runRecord, agents), make([]runRecord, agents)
		live[agents-1].Words[0] = 1
		for b.Loop() {
			copy(kept, live)
			copy(live, kept)
		}
		if kept[agents-1] != live[agents-1] {
			b.Fatal("the state has changed")
		}
	})
}

// BenchmarkSaving times the other ways to keep a state, which have no peers.
func BenchmarkSaving(b *testing.B) {
	for _, size := range []int{100, agents, 100_000} {
		run := func(name string, prepare func(b *testing.B, c *crowd) (op func())) {
			b.Run(fmt.Sprintf("%s-%d/impl=stagecraft", name, size), func(b *testing.B) {
				c := patrols(b, size)
				op := prepare(b, c)
				b.ReportAllocs()
				for b.Loop() {
					op()
				}
				if !c.On(c.entities[size-1]).Running("Patrol") {
					b.Fatal("a tree has ended")
				}
			})
		}
		run("hash", func(_ *testing.B, c *crowd) func() { return func() { c.Hash() } })
		run("save", func(b *testing.B, c *crowd) func() {
			var data bytes.Buffer
			return func() {
				data.Reset()
				check(b, c.Save(&data))
				b.ReportMetric(float64(data.Len())/float64(size), "file-B/run")
			}
		})
		run("restore", func(b *testing.B, c *crowd) func() {
			var data bytes.Buffer
			check(b, c.Save(&data))
			return func() { check(b, c.Restore(bytes.NewReader(data.Bytes()))) }
		})
		run("reload", func(b *testing.B, c *crowd) func() {
			return func() {
				check(b, c.Reload(fstest.MapFS{"bench.yaml": {Data: []byte(patrolScript)}}, "bench.yaml", flow.Variable{Name: "added", Value: flow.Int(1)}))
			}
		})
		run("recorded-tick", func(b *testing.B, c *crowd) func() {
			_, err := c.Record(new(bytes.Buffer))
			check(b, err)
			return func() { check(b, c.Update()) }
		})
	}
}
