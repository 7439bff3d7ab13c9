package bench

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"testing"

	bt "github.com/joeycumines/go-behaviortree"
	"github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/ecs/event"
	"github.com/mlange-42/arche/listener"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

const (
	agents     = 10_000
	treeLeaves = 8
	treeScript = `
trees:
  Work:
    do:
      while: true
      do: [{work: {}}, {work: {}}, {work: {}}, {work: {}}, {work: {}}, {work: {}}, {work: {}}, {work: {}}]
`
)

// jobs is the game's side of the workload: it keeps each action that has started, and completes them in its order.
type jobs[T any] struct {
	waiting       []T
	order         []int32
	done, started int // positions in order
	starts        int
}

func newJobs[T any](size int) *jobs[T] {
	return &jobs[T]{waiting: make([]T, size), order: inTurn(size)}
}

func (j *jobs[T]) start(job T) {
	j.waiting[j.order[j.started]] = job
	if j.starts, j.started = j.starts+1, j.started+1; j.started == len(j.order) {
		j.started = 0
	}
}

// next returns where the next jobs to complete are.
func (j *jobs[T]) next(count int) []int32 {
	batch := j.order[j.done : j.done+count]
	j.done = (j.done + count) % len(j.order)
	return batch
}

func inTurn(size int) []int32 {
	order := make([]int32, size)
	for i := range order {
		order[i] = int32(i)
	}
	return order
}

func shuffled(size int) []int32 {
	order := inTurn(size)
	rand.New(rand.NewPCG(1, 2)).Shuffle(size, func(i, j int) { order[i], order[j] = order[j], order[i] })
	return order
}

// spread takes every hundredth agent, and then the next of each hundred.
func spread(size int) []int32 {
	order := make([]int32, size)
	for i := range order {
		order[i] = int32(i%(size/100)*100 + i/(size/100))
	}
	return order
}

// measure times frames that each complete count jobs, and checks that as many started.
func (j *jobs[T]) measure(b *testing.B, order []int32, count int, frame func()) {
	j.order = order
	frame()
	before := j.starts
	settle()
	b.ReportAllocs()
	for b.Loop() {
		frame()
	}
	if started := j.starts - before; started != b.N*count || before != len(order)+count {
		b.Fatalf("%d actions started in %d frames, after %d", started, b.N, before)
	}
}

func workingCrowd(tb testing.TB, size int, listener bool) (*crowd, *jobs[plugin.Call]) {
	j := newJobs[plugin.Call](size)
	return newCrowd(tb, treeScript, size, listener, func(stage *plugin.Stage) {
		plugin.Action(stage, "work", func(c plugin.Call, _ struct{}) flow.Status {
			j.start(c)
			return flow.Waiting
		})
	}), j
}

func stagecraftTrees(order []int32, count int, listener bool) func(*testing.B) {
	return func(b *testing.B) {
		c, j := workingCrowd(b, len(order), listener)
		c.launch(b, "Work")
		j.measure(b, order, count, func() {
			for _, at := range j.next(count) {
				j.waiting[at].Complete()
			}
			check(b, c.Update())
		})
	}
}

// idleTrees times a frame in which no tree has anything to do, after a change to the default set-up.
func idleTrees(change func(*crowd)) func(*testing.B) {
	return func(b *testing.B) {
		c, j := workingCrowd(b, agents, false)
		change(c)
		c.launch(b, "Work")
		j.measure(b, inTurn(agents), 0, func() { check(b, c.Update()) })
	}
}

// agent is go-behaviortree's stock sequence over leaves that know which of them have finished.
// Its Memorize would do that too, but allocates.
type agent struct {
	root              bt.Node
	finished          int
	started, complete bool
}

func newAgent(j *jobs[*agent]) *agent {
	a, leaves := &agent{}, make([]bt.Node, treeLeaves)
	for i := range leaves {
		leaves[i] = bt.New(func([]bt.Node) (bt.Status, error) {
			switch {
			case i < a.finished:
				return bt.Success, nil
			case a.complete:
				a.finished, a.started, a.complete = i+1, false, false
				return bt.Success, nil
			case !a.started:
				a.started = true
				j.start(a)
			}
			return bt.Running, nil
		})
	}
	a.root = bt.New(bt.Sequence, leaves...)
	return a
}

func (a *agent) tick(tb testing.TB) {
	status, err := a.root.Tick()
	if status == bt.Success {
		a.finished = 0
		_, err = a.root.Tick()
	}
	check(tb, err)
}

func startAgents(tb testing.TB, j *jobs[*agent], all []*agent) {
	for i := range all {
		all[i] = newAgent(j)
		all[i].tick(tb)
	}
}

// peerTrees ticks only the agents that were signalled or, with none to signal, all of them, as the library would.
func peerTrees(order []int32, count int) func(*testing.B) {
	return func(b *testing.B) {
		j, all := newJobs[*agent](len(order)), make([]*agent, len(order))
		startAgents(b, j, all)
		due := all
		j.measure(b, order, count, func() {
			if count > 0 {
				due = due[:0]
			}
			for _, at := range j.next(count) {
				j.waiting[at].complete = true
				due = append(due, j.waiting[at])
			}
			for _, a := range due {
				a.tick(b)
			}
		})
	}
}

func handTrees(order []int32, count int) func(*testing.B) {
	return func(b *testing.B) {
		j, steps := newJobs[int32](len(order)), make([]uint8, len(order))
		for i := range steps {
			j.start(int32(i))
		}
		j.measure(b, order, count, func() {
			for _, at := range j.next(count) {
				who := j.waiting[at]
				steps[who] = (steps[who] + 1) % treeLeaves
				j.start(who)
			}
		})
	}
}

func BenchmarkTree(b *testing.B) {
	for _, w := range []struct {
		name     string
		order    []int32
		count    int
		listener bool
	}{
		{"all", inTurn(agents), agents, true},
		{"shuffled", shuffled(agents), agents, true},
		{"sparse", spread(agents), agents / 100, true},
		{"sparse-no-listener", spread(agents), agents / 100, false},
		{"idle", inTurn(agents), 0, false},
	} {
		b.Run(w.name+"/impl=stagecraft", stagecraftTrees(w.order, w.count, w.listener))
		b.Run(w.name+"/impl=gobehaviortree", peerTrees(w.order, w.count))
		b.Run(w.name+"/impl=hand", handTrees(w.order, w.count))
	}
	b.Run("idle-placed/impl=stagecraft", idleTrees(func(c *crowd) {
		c.world.Batch().Add(ecs.All(), ecs.ComponentID[components.Transform](c.world))
	}))
	b.Run("idle-own-listener/impl=stagecraft", idleTrees(func(c *crowd) {
		own := listener.NewCallback(func(*ecs.World, ecs.EntityEvent) {}, event.All)
		c.world.SetListener(&own)
	}))
	for _, size := range []int{100, 100_000} {
		b.Run(fmt.Sprintf("idle-listener-%d/impl=stagecraft", size), stagecraftTrees(inTurn(size), 0, true))
	}
	b.Run("spawn/impl=stagecraft", func(b *testing.B) {
		measureStarts(b, func() (start func(), starts *int) {
			c, j := workingCrowd(b, agents, true)
			return func() { c.launch(b, "Work") }, &j.starts
		})
	})
	b.Run("spawn/impl=gobehaviortree", func(b *testing.B) {
		measureStarts(b, func() (start func(), starts *int) {
			j, all := newJobs[*agent](agents), make([]*agent, agents)
			return func() { startAgents(b, j, all) }, &j.starts
		})
	})
}

// measureStarts times starting a tree on each of a fresh set of agents, and reports the memory that each then holds.
func measureStarts(b *testing.B, prepare func() (start func(), starts *int)) {
	retained := uint64(0)
	for b.Loop() {
		b.StopTimer()
		start, starts := prepare()
		before := liveBytes()
		b.StartTimer()
		start()
		b.StopTimer()
		if retained = liveBytes() - before; *starts != agents {
			b.Fatalf("%d actions started", *starts)
		}
		runtime.KeepAlive(start)
		b.StartTimer()
	}
	b.ReportMetric(float64(retained)/agents, "retained-B/run")
}

func liveBytes() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}
