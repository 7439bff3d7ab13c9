package bench

import (
	"fmt"
	"testing"

	"github.com/mlange-42/arche/generic"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/plugin"
)

// BenchmarkRollback takes a snapshot of 100,000 placed entities, runs a tick, and rewinds.
func BenchmarkRollback(b *testing.B) {
	const size = 100_000
	for _, w := range []struct {
		name, prefab    string
		moving, spawned int
	}{
		{"resting", "Stone", 0, 0},
		{"resting-volumes", "Zone", 0, 0},
		{"resting-walls", "Wall", 0, 0},
		{"edited-volumes", "Zone", 0, 0},
		{"some-change", "Stone", 2_000, 2},
		{"some-change-volumes", "Zone", 2_000, 2},
		{"all-move", "Stone", size, 0},
	} {
		b.Run(w.name+"/impl=stagecraft", func(b *testing.B) {
			s := newScene(b, size, false)
			all := s.scatter(w.prefab, size)
			if volumes := generic.NewMap[components.Volume](s.world); w.name == "edited-volumes" {
				for _, zone := range all {
					volumes.Get(zone).Shape = components.Circle(9)
				}
			}
			s.tick()
			var snapshot plugin.Snapshot
			want, hash := s.On(all[0]).Position(), s.Hash()
			round := func() {
				check(b, s.Snapshot(&snapshot))
				s.shift(all[:w.moving])
				s.scatter(w.prefab, w.spawned)
				s.tick()
				check(b, s.Rewind(&snapshot))
			}
			round()
			b.ReportAllocs()
			for b.Loop() {
				round()
			}
			if s.On(all[0]).Position() != want || s.Hash() != hash {
				b.Fatal("the state has changed")
			}
		})
	}
}

// BenchmarkPrompt times a tick with one prompt among many interactables.
func BenchmarkPrompt(b *testing.B) {
	for _, size := range []int{200, 20_000} {
		b.Run(fmt.Sprintf("%d/impl=stagecraft", size), func(b *testing.B) {
			s := newScene(b, size, false)
			lever, hero := s.scatter("Lever", size)[0], s.On(s.scatter("Stone", 1)[0])
			check(b, hero.Teleport(s.On(lever).Position()))
			b.ReportAllocs()
			for b.Loop() {
				s.tick()
				if prompt, _ := hero.Prompt(); prompt.Entity != lever {
					b.Fatal("the prompt is for another")
				}
			}
		})
	}
}

// BenchmarkLookup times On, which comes before each call that the game makes for an entity. An op is 10,000 of them.
func BenchmarkLookup(b *testing.B) {
	for _, w := range []struct {
		name     string
		listener bool
	}{{"listener", true}, {"no-listener", false}} {
		b.Run(w.name+"/impl=stagecraft", func(b *testing.B) {
			c := newCrowd(b, "variables: {unused: 0}", 10_000, w.listener, nil)
			for b.Loop() {
				for _, entity := range c.entities {
					if c.On(entity).ID() == 0 {
						b.Fatal("an entity is off the stage")
					}
				}
			}
		})
	}
}
