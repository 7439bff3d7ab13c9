package bench

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"testing/fstest"
	"time"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/preview"
	"github.com/stagecraft/stagecraft/plugin"
)

const previewedScene = `
entities:
  hero: {at: [0, 0]}
sequences:
  Scene:
    roles: {spark: {spawn: Chest}}
    tracks:
      - {property: hero.position, keys: [{at: 30s, value: [1800, 0]}]}
      - camera: [{at: 0s, look: hero}]
`

// BenchmarkPreview times the editor's preview of a sequence of 30 seconds, among the open world's kinds of entity.
// An edit costs one reopening, at 15 s.
func BenchmarkPreview(b *testing.B) {
	for _, count := range []int{1000, 100_000} {
		world := ecs.NewWorld()
		s := plugin.New(&world, plugin.Options{Quiet: true})
		check(b, s.Load(fstest.MapFS{"world.yaml": {Data: []byte(openWorldScript)}, "scene.yaml": {Data: []byte(previewedScene)}}, "."))
		random := rand.New(rand.NewPCG(1, 2))
		for i := range count {
			at := flow.Vec{X: random.Float64() * openWorldSize, Y: random.Float64() * openWorldSize}
			_, err := s.Spawn([...]string{"Chest", "Chest", "Villager", "Sentry", "Zone"}[i%5], plugin.Placement{At: at})
			check(b, err)
		}
		check(b, s.Update())
		hero, _ := s.Named("hero")
		seek := func(p *preview.Preview, seconds int) {
			for !p.Seek(time.Duration(seconds) * time.Second) {
			}
			if x := s.On(hero).Position().X; int(x+0.5) != 60*seconds {
				b.Fatalf("at %d s the hero is at %v", seconds, x)
			}
		}
		open := func() *preview.Preview {
			p, err := preview.Open(s, preview.Request{Sequence: "Scene"})
			check(b, err)
			seek(p, 15)
			return p
		}
		b.Run(fmt.Sprint("reopen/entities=", count), func(b *testing.B) {
			for range b.N {
				open().Close()
			}
		})
		p := open()
		seek(p, 30)
		b.Run(fmt.Sprint("scrub/entities=", count), func(b *testing.B) {
			for range b.N {
				seek(p, random.IntN(30))
			}
		})
		b.Run(fmt.Sprint("play/entities=", count), func(b *testing.B) {
			b.ReportAllocs()
			for range b.N {
				if p.Step(1); p.AtEnd() {
					seek(p, 0)
				}
			}
		})
		p.Close()
	}
}
