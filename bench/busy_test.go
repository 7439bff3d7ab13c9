package bench

import (
	"fmt"
	"testing"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

const busyHead = `
variables: {done: 0, clock: 0}
events: {Hit: {damage: int}, Echo: {}}
prefabs: {Spark: {scripts: [Brief]}, Mortal: {variables: {hp: 0, seen: 0}}}
`

const (
	count = "{set: {done: done + 1}}"
	brief = "  Brief: {do: [" + count + ", {despawn: self}]}\n"
)

func looping(steps string) string {
	return "trees:\n" + brief + "  Busy: {do: {while: true, do: [" + steps + "]}}"
}

func ringOf(state string) string {
	return "trees:\n" + brief + "machines:\n  Busy: {states: {A: {" + fmt.Sprintf(state, "B") + "}, B: {" + fmt.Sprintf(state, "A") + "}}}"
}

func chainOf(nodes, wires string) string {
	return "trees:\n" + brief + "graphs:\n  Busy: {nodes: {hit: {on: Hit}, count: " + count + ", " + nodes + "}, wires: [" + wires + "]}"
}

type prod func(b *testing.B, c *crowd, hit plugin.Signal, subjects []plugin.Subject)

func hitEach(b *testing.B, _ *crowd, hit plugin.Signal, subjects []plugin.Subject) {
	for _, subject := range subjects {
		check(b, hit.Emit(subject, flow.Int(9)))
	}
}

func hitAll(b *testing.B, c *crowd, hit plugin.Signal, _ []plugin.Subject) {
	check(b, hit.Emit(c.Subject, flow.Int(9)))
}

func setEach(b *testing.B, c *crowd, _ plugin.Signal, subjects []plugin.Subject) {
	for _, subject := range subjects {
		check(b, subject.Set("hp", flow.Int(c.Tick())))
	}
}

func setClock(b *testing.B, c *crowd, _ plugin.Signal, _ []plugin.Subject) {
	check(b, c.Set("clock", flow.Int(c.Tick())))
}

func leaveAlone(*testing.B, *crowd, plugin.Signal, []plugin.Subject) {}

// BenchmarkBusy has scripts as designers write them, with no peers. In one op, each entity's does its one thing.
func BenchmarkBusy(b *testing.B) {
	for _, w := range []struct {
		name, script string
		prod         prod
	}{
		{"tree-event", looping("{wait_for: {event: Hit, when: event.damage > 5}}, " + count), hitEach},
		{"tree-broadcast", looping("{wait_for: Hit}, " + count), hitAll},
		{"tree-timer", looping("{wait: 0s}, " + count), leaveAlone},
		{"tree-until-own", looping("{set: {self.seen: self.hp ?? 0}}, {wait_until: (self.hp ?? 0) != self.seen}, " + count), setEach},
		{"tree-until-global", looping("{set: {self.seen: clock}}, {wait_until: clock != self.seen}, " + count), setClock},
		{"tree-race", looping("{race: [{wait_for: Hit}, {wait: 1m}]}, " + count), hitEach},
		{"tree-timeout", looping("{timeout: 1m, do: {wait_for: Hit}}, " + count), hitEach},
		{"tree-emit", looping("{wait_for: Hit}, {emit: {event: Echo, to: self}}, {wait_for: Echo}, " + count), hitEach},
		{"tree-spawn", looping("{wait: 0s}, {spawn: Spark}"), leaveAlone},
		{"machine-set", ringOf("enter: " + count + ", on: {Hit: %s}"), hitEach},
		{"machine-guard", ringOf("enter: " + count + ", on: {Hit: {when: event.damage > 5, to: %s}}"), hitEach},
		{"machine-run", ringOf("run: [" + count + ", {wait: 1m}], on: {Hit: %s}"), hitEach},
		{"machine-after", ringOf("enter: " + count + ", after: {time: 0s, to: %s}"), leaveAlone},
		{"graph-set", chainOf("hurts: {branch: hit.damage > 5}", "hit -> hurts, hurts.true -> count"), hitEach},
		{"graph-broadcast", chainOf("n: {counter: 0}", "hit -> n, n -> count"), hitAll},
		{"graph-wait", chainOf("pause: {wait: 0s}", "hit -> pause, pause -> count"), hitEach},
	} {
		for _, size := range []int{1000, 100_000} {
			b.Run(fmt.Sprintf("%s/entities=%d", w.name, size), func(b *testing.B) {
				c := newCrowd(b, busyHead+w.script, size, true, nil)
				c.launch(b, "Busy")
				hit, subjects := c.Signal("Hit", "damage"), c.subjects()
				frame := func() {
					w.prod(b, c, hit, subjects)
					check(b, c.Update())
				}
				for range 5 {
					frame()
				}
				before := c.Get("done").Int()
				b.ReportAllocs()
				for b.Loop() {
					frame()
				}
				if done := c.Get("done").Int() - before; done != int64(b.N*size) {
					b.Fatalf("%d things were done in %d frames", done, b.N)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*size), "ns/entity")
			})
		}
	}
}
