package core_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

func quietWorld(t testing.TB, script string) *stagetest.World {
	files := fstest.MapFS{"a.yaml": {Data: []byte(script)}}
	w, err := stagetest.New(stagetest.Config{FS: files, Root: "a.yaml", Options: plugin.Options{Quiet: true}})
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestChainsThatDoubleAreCut(t *testing.T) {
	for _, rest := range []string{
		"b: {wait: 1ms}, c: {wait: 1ms}}, wires: [a -> b, b -> b, b -> c, c -> b, c -> c]}}",
		"b: {timeout: 9s, do: {wait: 1ms}}}, wires: [a -> b, b -> b, b -> b]}}", // two threads each
	} {
		w := quietWorld(t, "start: [G]\ngraphs: {G: {nodes: {a: {on: Level.Loaded}, "+rest)
		if err := w.Tick(20); err != nil || w.Stage.Running("G") || len(w.Diagnostics) != 1 || w.Diagnostics[0].Code != flow.CodeEventLimit || w.Diagnostics[0].Pos.Line != 2 {
			t.Error(rest, err, w.Diagnostics)
		}
	}
}

func TestEntitiesThatSpawnEachOtherAreCut(t *testing.T) {
	const world = "\nprefabs: {Cell: {tags: [Cell], scripts: [Life]}}\nentities: {first: {prefab: Cell}}\n"
	for name, script := range map[string]string{
		"at their start":  "trees: {Life: {do: [{spawn: Cell}, {spawn: Cell}]}}",
		"as they go":      "trees: {Life: {do: [{despawn: self}, {spawn: Cell}, {spawn: Cell}]}}",
		"between waits":   "trees: {Life: {do: {while: true, do: [{wait: 1ms}, {repeat: 9, do: {spawn: Cell}}]}}}",
		"through another": "graphs: {Nurse: {nodes: {a: {on: Born}, b: {repeat: 9, do: {spawn: Cell}}}, wires: [a -> b]}}\ntrees: {Life: {do: {emit: Born}}}\nstart: [Nurse]",
	} {
		t.Run(name, func(t *testing.T) {
			w := quietWorld(t, script+world)
			var counts []int
			for range 30 {
				if err := w.Tick(1); err != nil {
					t.Fatal(err)
				}
				if counts = append(counts, w.ECS.Stats().Entities.Used); counts[len(counts)-1] > 250_001 {
					t.Fatal("they grow on:", counts)
				}
			}
			if counts[29] != counts[25] || len(w.Diagnostics) == 0 || len(w.Diagnostics) > 9 {
				t.Fatalf("%d diagnostics, and so many entities: %v", len(w.Diagnostics), counts)
			}
			if d := w.Diagnostics[0]; d.Code != flow.CodeEventLimit || d.Pos.Line != 1 || !strings.Contains(d.Message, "spawn Cell") {
				t.Error(d)
			}
		})
	}
}
