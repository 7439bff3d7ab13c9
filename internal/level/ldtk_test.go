package level_test

import (
	"testing"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/level"
)

const worldsJSON = `{"jsonVersion": "1.5.3", "levels": [],
"defs": {"entities": [{"uid": 1, "resizableX": true, "renderMode": "Ellipse"}, {"uid": 2, "renderMode": "Tile"}]},
"worlds": [
 {"identifier": "Over", "levels": [
  {"identifier": "Start", "iid": "over-start", "worldX": 512, "layerInstances": [
   {"__identifier": "Walls", "intGridCsv": [0, 1], "entityInstances": []},
   {"__identifier": "Things", "__gridSize": 16, "__pxTotalOffsetX": 4, "__pxTotalOffsetY": -2, "entityInstances": [
    {"__identifier": "Zone", "iid": "zone", "defUid": 1, "px": [100, 50], "__pivot": [0.5, 1], "width": 20, "height": 20, "__tags": ["Trap"],
     "fieldInstances": [
      {"__identifier": "Name", "__type": "String", "__value": "pit"},
      {"__identifier": "delay", "__type": "Float", "__value": 2},
      {"__identifier": "loot", "__type": "LocalEnum.Item", "__value": null},
      {"__identifier": "path", "__type": "Array<Point>", "__value": [{"cx": 1, "cy": 2}, null]},
      {"__identifier": "icon", "__type": "Tile", "__value": {"x": 8}},
      {"__identifier": "exit", "__type": "EntityRef", "__value": {"entityIid": "ladder"}}]}]}]},
  {"identifier": "Cave", "iid": "over-cave", "layerInstances": null, "externalRelPath": "game/Cave.ldtkl"}]},
 {"identifier": "Under", "levels": [{"identifier": "Start", "iid": "under-start", "layerInstances": []}]}]}`

func worlds() fstest.MapFS {
	return files("game.ldtk", worldsJSON, "game/Cave.ldtkl", `{"identifier": "Cave", "layerInstances": [{"__identifier": "Things", "entityInstances": [
		{"__identifier": "Ladder", "iid": "ladder", "defUid": 2, "px": [8, 8], "__pivot": [0, 0], "width": 16, "height": 32}]}]}`)
}

func TestLDtk(t *testing.T) {
	var got [][]any
	for _, o := range objects(t, worlds(), "game.ldtk") {
		got = append(got, []any{o.ID, o.Name, o.Class, o.Level, o.Kind, bounds(o), describe(o.Properties)})
	}
	equal(t, "objects", got, [][]any{
		{
			"zone", "pit", "Zone", "Start", flow.ObjectEllipse, [4]float64{94, 28, 114, 48},
			"Name=text(pit) delay=float(2) loot=text(unset) path=[vec([28, 38]) vec(unset)] icon={x=int(8)} exit=entity(ladder)",
		},
		{"ladder", "", "Ladder", "Cave", flow.ObjectRectangle, [4]float64{8, 8, 24, 40}, ""},
	})
	equal(t, "objects of a level's own file", len(objects(t, worlds(), "game/Cave.ldtkl")), 1)
}

func TestLDtkPicksALevel(t *testing.T) {
	for pick, want := range map[string]int{"Cave": 1, "Over/Start": 1, "Under/Start": 0, "over-start": 1} {
		list, problems := level.Objects(worlds(), "game.ldtk", pick)
		equal(t, pick, []int{len(list), len(problems)}, []int{want, 0})
	}
	for pick, want := range map[string]string{
		"":      `game.ldtk:1:1: error missing-key: "game.ldtk" has 3 levels; pick one with "level"; try "Start", "Cave"`,
		"Start": `game.ldtk:1:1: error duplicate-name: several worlds of "game.ldtk" have a level "Start"; write World/Start`,
		"cave":  `game.ldtk:1:1: error unknown-name: "game.ldtk" has no level "cave"; did you mean "Cave"?`,
	} {
		_, problems := level.Import(worlds(), []flow.Level{{Name: "x", File: "game.ldtk", Level: pick}}, nil, nil)
		wantProblem(t, problems, want)
	}
}

func TestLDtkReferencesCrossLevels(t *testing.T) {
	start := flow.Level{Name: "start", File: "game.ldtk", Level: "Over/Start", Offset: v(1000, 0), Classes: []flow.Class{{Name: "Zone", Is: "Volume"}}}
	levels := []flow.Level{start, {Name: "Cave", File: "game.ldtk"}}
	read, problems := level.Import(worlds(), levels, nil, nil)
	equal(t, "problems", problems, nil)
	equal(t, "files", read, []string{"game.ldtk", "game/Cave.ldtkl"})
	pit := levels[0].Entities[0]
	equal(t, "the pit", []any{pit.Name, *pit.At, pit.Tags, pit.Volume.Circle, variables(pit)}, []any{
		"pit", v(1104, 38), []string{"Trap"}, 10.0,
		"delay:float=2 loot:text=unset path_0:vec=[1028, 38] path_1:vec=unset path_count:int=2 path:list of vec=[[1028, 38]] icon_x:int=8 exit:entity=Cave#ladder",
	})
	equal(t, "the ladder", levels[1].Entities[0].Name, "Cave#ladder")

	alone := []flow.Level{start}
	_, problems = level.Import(worlds(), alone, nil, nil)
	equal(t, "problems without the cave", problems, nil)
	equal(t, "the exit without the cave", alone[0].Entities[0].Variables[7], flow.Variable{Name: "exit", Type: flow.TypeEntity})
}
