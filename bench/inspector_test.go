//go:build !js

package bench

import (
	"fmt"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/inspector"
	"github.com/stagecraft/stagecraft/plugin/trace"
)

// Each sentry goes round in about a second, so some 500 of them move in a tick.
const sentries = `
variables: {rounds: 0}
prefabs:
  Sentry: {scripts: [Watch], shape: {circle: 4}}
machines:
  Watch:
    states:
      Walking:
        run: [{wait: 0.2 + random() * 0.6}, {emit: {event: Tired, to: self}}]
        on: {Tired: Resting}
      Resting:
        enter: {set: {rounds: rounds + 1}}
        after: {time: 0.5s, to: Walking}
`

func newSentries(b *testing.B) *crowd {
	c := newCrowd(b, sentries, 0, true, nil)
	for i := range 10_000 {
		_, err := c.Spawn("Sentry", plugin.Placement{At: flow.Vec{X: float64(i%100) * 30, Y: float64(i/100) * 30}})
		check(b, err)
	}
	return c
}

// frames times a frame, after enough of them to fill the trace and the history.
func (c *crowd) frames(b *testing.B, frame func()) {
	for range 700 {
		frame()
	}
	before := c.Get("rounds").Int()
	b.ReportAllocs()
	for b.Loop() {
		frame()
	}
	if c.Get("rounds").Int() == before {
		b.Fatal("the sentries do not move")
	}
}

// BenchmarkTrace is one tick of 10,000 machines: never traced, traced, and after a trace has stopped.
func BenchmarkTrace(b *testing.B) {
	for _, mode := range []string{"off", "on", "stopped"} {
		b.Run(mode, func(b *testing.B) {
			c := newSentries(b)
			if mode != "off" {
				if t := trace.Start(c.Stage); mode == "stopped" {
					t.Stop()
				}
			}
			c.frames(b, func() { check(b, c.Update()) })
		})
	}
}

// tabs are the inspector's, with where each stands in its upper bar.
var tabs = []struct {
	name string
	x    float64
}{{"world", 30}, {"scripts", 100}, {"events", 165}, {"triggers", 240}, {"variables", 320}, {"problems", 400}}

func openTab(in *inspector.Inspector, x float64) {
	in.SetOpen(true)
	in.UpdateWith(inspector.Input{Cursor: flow.Vec{X: x, Y: 15}, Down: true})
	in.UpdateWith(inspector.Input{Cursor: flow.Vec{X: x, Y: 15}})
}

// BenchmarkInspector is the same tick with the inspector's Update, which lays its panels out, and with its Draw.
// With no display, Draw ends at Ebitengine's queue of commands, which keeps a copy of all triangles and is never
// emptied: that is most of the bytes allocated, so keep -benchtime short.
func BenchmarkInspector(b *testing.B) {
	run := func(name string, show func(*inspector.Inspector)) {
		b.Run(name, func(b *testing.B) {
			c, screen := newSentries(b), ebiten.NewImage(960, 540)
			in := inspector.New(c.Stage, inspector.Options{})
			show(in)
			c.frames(b, func() {
				check(b, c.Update())
				in.UpdateWith(inspector.Input{})
				if c.Tick() > 690 {
					in.Draw(screen, ebiten.GeoM{})
				}
			})
		})
	}
	run("closed", func(*inspector.Inspector) {})
	for _, tab := range tabs {
		run(tab.name, func(in *inspector.Inspector) { openTab(in, tab.x) })
	}
}

// BenchmarkInspectorShapes is the inspector's share of a frame, on the tab that shows what a project has most of.
// The screen is as full at either size.
func BenchmarkInspectorShapes(b *testing.B) {
	shown := map[string]int{"entities": 0, "steps": 1, "states": 1, "chain": 1, "keys": 1, "tracks": 1, "scripts": 1, "triggers": 3, "assignments": 4}
	for _, s := range soundShapes {
		tab, wanted := shown[s.name]
		for _, count := range []int{2000, 20_000} {
			if !wanted {
				break
			}
			b.Run(fmt.Sprintf("%s/items=%d", s.name, count), func(b *testing.B) {
				world, screen := ecs.NewWorld(), ebiten.NewImage(960, 540)
				stage := plugin.New(&world, plugin.Options{Log: func(string) {}, Diagnostics: func(flow.Diagnostic) {}})
				check(b, stage.Load(s.project(count), "game"))
				check(b, stage.Update())
				in, opening := inspector.New(stage, inspector.Options{}), time.Now()
				openTab(in, tabs[tab].x)
				in.Draw(screen, ebiten.GeoM{})
				opened := time.Since(opening)
				b.ReportAllocs()
				for b.Loop() {
					in.UpdateWith(inspector.Input{})
					in.Draw(screen, ebiten.GeoM{})
				}
				b.ReportMetric(opened.Seconds()*1000, "opening-ms")
			})
		}
	}
}
