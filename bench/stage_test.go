package bench

import (
	"runtime"
	"testing"
	"testing/fstest"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

// crowd is a stage with a script, and entities of the game's own.
type crowd struct {
	*plugin.Stage
	world    *ecs.World
	entities []ecs.Entity
}

func check(tb testing.TB, err error) {
	if err != nil {
		tb.Helper()
		tb.Fatal(err)
	}
}

// settle finishes a collection that the set-up has begun. In WebAssembly it would otherwise last, with its write
// barriers, through a loop that neither allocates nor yields.
func settle() { runtime.GC() }

// newCrowd loads a script after setup has registered what it needs. Any warning fails the benchmark.
// Listener tells whether the game installs Stage.Listener.
func newCrowd(tb testing.TB, script string, size int, listener bool, setup func(*plugin.Stage)) *crowd {
	world := ecs.NewWorld()
	c := &crowd{world: &world}
	c.Stage = plugin.New(&world, plugin.Options{Quiet: true, Diagnostics: func(d flow.Diagnostic) { tb.Fatal(d) }})
	if listener {
		world.SetListener(c.Listener())
	}
	if setup != nil {
		setup(c.Stage)
	}
	check(tb, c.Load(fstest.MapFS{"bench.yaml": {Data: []byte(script)}}, "bench.yaml"))
	for range size {
		entity := world.NewEntity()
		check(tb, c.Attach("", entity, plugin.Actor{}))
		c.entities = append(c.entities, entity)
	}
	check(tb, c.Update())
	return c
}

func (c *crowd) launch(tb testing.TB, script string) {
	for _, entity := range c.entities {
		_, err := c.On(entity).Launch(script)
		check(tb, err)
	}
}

func (c *crowd) subjects() []plugin.Subject {
	subjects := make([]plugin.Subject, len(c.entities))
	for i, entity := range c.entities {
		subjects[i] = c.On(entity)
	}
	return subjects
}
