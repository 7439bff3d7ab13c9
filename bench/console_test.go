package bench

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/trace"
)

// BenchmarkDefine loads trees of ten steps each that are Go values.
func BenchmarkDefine(b *testing.B) {
	for _, count := range []int{50, 5000} {
		b.Run(fmt.Sprintf("scripts=%d", count), func(b *testing.B) {
			var specs []flow.Spec
			for i := range count {
				gold := "gold" + strconv.Itoa(i)
				round := flow.Steps{
					flow.WaitFor{Event: "Hit" + strconv.Itoa(i)},
					flow.If{Cond: flow.Expr(gold + " < 10"), Then: flow.Steps{
						flow.Set{Values: []flow.Assign{{Name: gold, Value: flow.Expr(gold + " + 1")}}},
						flow.Log{Text: flow.Expr("now ${" + gold + "}")},
					}},
					flow.Wait{For: "1s"},
				}
				specs = append(specs, flow.Variable{Name: gold, Value: flow.Int(0)},
					flow.Tree{Header: flow.Header{Name: "Quest" + strconv.Itoa(i)}, Do: append(round, round...)})
			}
			for b.Loop() {
				world := ecs.NewWorld()
				check(b, plugin.New(&world, plugin.Options{}).Define(specs...))
			}
		})
	}
}

// BenchmarkConsole is what a game's console asks of a loaded project, which must not depend on its size.
func BenchmarkConsole(b *testing.B) {
	for _, chapters := range []int{10, 1000} {
		world := ecs.NewWorld()
		stage := plugin.New(&world, plugin.Options{Diagnostics: func(flow.Diagnostic) {}})
		check(b, stage.Load(largeProject(chapters, true), "game"))
		b.Run(fmt.Sprintf("do/scripts=%d", 5*chapters), func(b *testing.B) {
			for b.Loop() {
				check(b, stage.Do(flow.Set{Values: []flow.Assign{{Name: "gold1", Value: "gold1 + 1"}}}))
			}
		})
		b.Run(fmt.Sprintf("compile/scripts=%d", 5*chapters), func(b *testing.B) {
			for b.Loop() {
				_, err := stage.Compile("gold1 > 2 and not open3")
				check(b, err)
			}
		})
	}
}

// BenchmarkRecords words a trace, in a world half of whose entities have since been removed.
func BenchmarkRecords(b *testing.B) {
	for _, count := range []int{1000, 20_000} {
		b.Run(fmt.Sprintf("entities=%d", count), func(b *testing.B) {
			c := newCrowd(b, "trees: {Nap: {do: {wait: 1s}}}", count, true, nil)
			log, records := trace.Start(c.Stage), 0
			c.launch(b, "Nap")
			for _, entity := range c.entities[:count/2] {
				c.world.RemoveEntity(entity)
			}
			check(b, c.Update())
			for b.Loop() {
				for range log.Records(0) {
					records++
				}
			}
			if records < count*b.N {
				b.Fatalf("there are only %d records", records/b.N)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(records), "ns/record")
		})
	}
}
