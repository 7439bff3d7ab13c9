package bench

import (
	"errors"
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/jakecoffman/cp/v2"
	"github.com/lafriks/go-tiled"
	"github.com/mlange-42/arche/ecs"
	"github.com/solarlune/ldtkgo"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

const mapObjects = 20_000

func mapStage(b *testing.B, maps fstest.MapFS, level flow.Level) *plugin.Stage {
	world := ecs.NewWorld()
	stage := plugin.New(&world, plugin.Options{Space: cp.NewSpace()})
	if err := stage.Load(maps, "", level); err != nil {
		b.Fatal(err)
	}
	return stage
}

// mapLevel makes an entity of each object: three in four by their class, and the rest by a reference.
func mapLevel(file string) flow.Level {
	return flow.Level{Name: "map", File: file, Classes: []flow.Class{
		{Name: "Zone", Is: "Volume"}, {Name: "Wall", Is: "Solid"}, {Name: "Chest", Is: "Interactable"},
	}}
}

// BenchmarkMapRead reads a map's objects for the game.
func BenchmarkMapRead(b *testing.B) {
	maps := generatedMaps(mapObjects)
	run := func(name string, read func(b *testing.B) int) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if got := read(b); got != mapObjects {
					b.Fatalf("read %d objects", got)
				}
			}
		})
	}
	for _, format := range []string{"tmx", "tmj", "ldtk"} {
		run(format+"/impl=stagecraft", func(b *testing.B) int {
			return len(mapStage(b, maps, flow.Level{Name: "map", File: "map." + format}).LevelObjects("map"))
		})
	}
	run("tmx/impl=gotiled", func(b *testing.B) int {
		m, err := tiled.LoadFile("map.tmx", tiled.WithFileSystem(maps))
		if err != nil {
			b.Fatal(err)
		}
		return len(m.ObjectGroups[0].Objects)
	})
	run("ldtk/impl=ldtkgo", func(b *testing.B) int {
		project, err := ldtkgo.Read(maps["map.ldtk"].Data)
		if err != nil {
			b.Fatal(err)
		}
		return len(project.Levels[0].Layers[0].Entities)
	})
}

// BenchmarkMapCompile reads a map whose objects all become entities, and checks and compiles them.
func BenchmarkMapCompile(b *testing.B) {
	for _, count := range []int{200, mapObjects} {
		maps := generatedMaps(count)
		for _, format := range []string{"tmx", "tmj", "ldtk"} {
			b.Run(fmt.Sprintf("%s/objects=%d", format, count), func(b *testing.B) {
				for b.Loop() {
					if left := mapStage(b, maps, mapLevel("map."+format)).LevelObjects("map"); len(left) != count/4 {
						b.Fatalf("%d objects were left to the game", len(left))
					}
				}
			})
		}
	}
}

// BenchmarkMapVisit loads a level, runs a tick, unloads it and runs another.
func BenchmarkMapVisit(b *testing.B) {
	for _, count := range []int{200, 2000, mapObjects} {
		b.Run(fmt.Sprintf("objects=%d", count), func(b *testing.B) {
			stage := mapStage(b, generatedMaps(count), mapLevel("map.tmx"))
			var things []ecs.Entity
			visit := func(change func(string) error, want int) {
				if err := change("map"); err != nil {
					b.Fatal(err)
				}
				if err := stage.Update(); err != nil {
					b.Fatal(err)
				}
				if things = stage.AppendTagged(things[:0], "Thing"); len(things) != want {
					b.Fatalf("%d entities, want %d", len(things), want)
				}
			}
			for b.Loop() {
				visit(stage.LoadLevel, count)
				visit(stage.UnloadLevel, 0)
			}
		})
	}
}

// BenchmarkMapStream is the same visit to a small level, beside many entities of the game's.
func BenchmarkMapStream(b *testing.B) {
	for _, others := range []int{1000, 100_000} {
		b.Run(fmt.Sprintf("others=%d", others), func(b *testing.B) {
			c := newCrowd(b, "levels: {room: {entities: {door: {}, key: {}}}}", others, true, nil)
			for b.Loop() {
				check(b, errors.Join(c.LoadLevel("room"), c.Update(), c.UnloadLevel("room"), c.Update()))
			}
			if c.LevelLoaded("room") {
				b.Fatal("the level has not unloaded")
			}
		})
	}
}
