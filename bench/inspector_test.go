//go:build !js

package bench

import (
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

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

// BenchmarkInspector is the same tick with the inspector's Update, which lays its panels out, and with its Draw.
// With no display, Draw ends at Ebitengine's queue of commands, which is never emptied: keep -benchtime short.
func BenchmarkInspector(b *testing.B) {
	views, tabs := []string{"world", "scripts", "events"}, []float64{30, 100, 165}
	for _, view := range append([]string{"closed"}, views...) {
		b.Run(view, func(b *testing.B) {
			c, screen := newSentries(b), ebiten.NewImage(960, 540)
			in := inspector.New(c.Stage, inspector.Options{})
			if tab := slices.Index(views, view); tab >= 0 {
				in.SetOpen(true)
				at := flow.Vec{X: tabs[tab], Y: 15}
				in.UpdateWith(inspector.Input{Cursor: at, Down: true})
				in.UpdateWith(inspector.Input{Cursor: at})
			}
			c.frames(b, func() {
				check(b, c.Update())
				in.UpdateWith(inspector.Input{})
				if c.Tick() > 690 {
					in.Draw(screen, ebiten.GeoM{})
				}
			})
		})
	}
}
