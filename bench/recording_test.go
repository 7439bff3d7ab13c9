package bench

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

const recordedScript = `
variables: {n: 0}
events: {Go: {strength: int}}
prefabs: {Spark: {scripts: [Fizzle]}}
trees:
  Fizzle: {do: [{wait: 0.1s}, {despawn: self}]}
  Job: {do: {wait: 9s}}
  Work: {do: {while: true, do: [{work: {}}, {set: {n: n + 1}}]}}
  Hear: {do: {while: true, do: [{wait_for: Go}, {set: {n: n + event.strength}}]}}
  Wide: {do: {while: true, do: {parallel: [%s]}}}
sequences:
  Sway: {ambient: true, loop: true, tracks: [{property: self.position, keys: [{at: 0s, value: [0, 0]}, {at: 1s, value: [9, 9]}]}]}
`

// recordedGame has so many entities, each of which gives the recording something to hold in each tick.
type recordedGame struct {
	*crowd
	calls, due []plugin.Call
}

func (g *recordedGame) complete(*testing.B) {
	g.calls, g.due = g.due[:0], g.calls
	for _, call := range g.due {
		call.Complete()
	}
}

// recordedShape is what a game starts, and what it does before each tick.
type recordedShape struct {
	name, script string
	act          func(g *recordedGame, b *testing.B)
}

func recordedShapes() []recordedShape {
	return []recordedShape{
		{"calls", "Work", (*recordedGame).complete},
		{"branches", "", (*recordedGame).complete},
		{"tracks", "Sway", func(*recordedGame, *testing.B) {}},
		{"events", "Hear", func(g *recordedGame, b *testing.B) {
			for _, entity := range g.entities {
				check(b, g.On(entity).Emit("Go", flow.Arg{Name: "strength", Value: flow.Int(1)}))
			}
		}},
		{"launches", "Job", func(g *recordedGame, b *testing.B) {
			for _, entity := range g.entities {
				g.On(entity).Stop("Job")
				_, err := g.On(entity).Launch("Job")
				check(b, err)
			}
		}},
		{"spawns", "Job", func(g *recordedGame, b *testing.B) {
			for range g.entities {
				_, err := g.Spawn("Spark", plugin.Placement{})
				check(b, err)
			}
		}},
	}
}

func (shape recordedShape) start(b *testing.B, size int) *recordedGame {
	g := &recordedGame{}
	g.crowd = newCrowd(b, fmt.Sprintf(recordedScript, listed(size, "{work: {}, id: w%[1]d}")), size, true, func(s *plugin.Stage) {
		plugin.Action(s, "work", func(c plugin.Call, _ struct{}) flow.Status { g.calls = append(g.calls, c); return flow.Waiting })
	})
	if shape.script != "" {
		g.launch(b, shape.script)
	} else {
		_, err := g.Launch("Wide")
		check(b, err)
	}
	return g
}

func (shape recordedShape) record(b *testing.B, g *recordedGame, ticks int, into *bytes.Buffer) {
	into.Reset()
	recording, err := g.Record(into)
	check(b, err)
	for range ticks {
		shape.act(g, b)
		check(b, g.Update())
	}
	check(b, recording.Stop())
}

// One op records, or replays, 100,000 things that happen: a few in each of many ticks, or many in a few.
func BenchmarkRecording(b *testing.B) {
	const items = 100_000
	for _, shape := range recordedShapes() {
		for _, size := range []int{10, 5000} {
			var data bytes.Buffer
			run := func(way string, op func(b *testing.B, g *recordedGame)) {
				b.Run(fmt.Sprintf("%s/%s-%d/impl=stagecraft", shape.name, way, size), func(b *testing.B) {
					g := shape.start(b, size)
					shape.record(b, g, items/size, &data)
					b.ReportAllocs()
					for b.Loop() {
						op(b, g)
					}
					b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*items), "ns/item")
					b.ReportMetric(float64(data.Len())/items, "file-B/item")
				})
			}
			run("record", func(b *testing.B, g *recordedGame) { shape.record(b, g, items/size, &data) })
			run("replay", func(b *testing.B, g *recordedGame) {
				result, err := plugin.Replay(bytes.NewReader(data.Bytes()), plugin.ReplayOptions{})
				if check(b, err); result.Hash != g.Hash() {
					b.Fatal("the replay ends elsewhere")
				}
			})
		}
	}
}
