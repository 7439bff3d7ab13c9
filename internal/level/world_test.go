package level_test

import (
	"testing"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/level"
)

func overworld() fstest.MapFS {
	room := tileMap("", `<objectgroup><object id="1" type="Door" x="5" y="6">`+with("key:object=2")+`</object><object id="2"/></objectgroup>`)
	return files(
		"maps/over.world", `{"maps": [{"fileName": "inner/town.tmx", "x": -100, "y": 20}],
			"patterns": [{"regexp": "field_(-?\\d+)_(\\d+)", "multiplierX": 64, "multiplierY": 48, "offsetX": 1}]}`,
		"maps/inner/town.tmx", room, "maps/field_2_1.tmx", room, "maps/field_2_1.png", "a picture")
}

func TestAWorldIsOneLevel(t *testing.T) {
	l := importLevel(t, overworld(), flow.Level{Name: "w", File: "maps/over.world", Offset: v(0, 1000), Bounds: &flow.Bounds{Map: true}})
	var got [][]any
	for _, e := range l.Entities {
		got = append(got, []any{e.Key, e.Object.Level, *e.At, variables(e)})
	}
	equal(t, "entities", got, [][]any{
		{"inner/town:1", "inner/town", v(-95, 1026), "key:entity=w#inner/town:2"}, {"inner/town:2", "inner/town", v(-100, 1020), ""},
		{"field_2_1:1", "field_2_1", v(134, 1054), "key:entity=w#field_2_1:2"}, {"field_2_1:2", "field_2_1", v(129, 1048), ""},
	})
	equal(t, "bounds", *l.Bounds, flow.Bounds{Map: true, Min: v(-100, 1020), Max: v(193, 1096)})
}

func TestALevelPicksOneMapOfAWorld(t *testing.T) {
	for _, pick := range []string{"town", "town.tmx", "inner/town", `inner\town.tmx`} {
		l := importLevel(t, overworld(), flow.Level{Name: "w", File: "maps/over.world", Level: pick})
		equal(t, pick, []any{len(l.Entities), l.Entities[0].Key, *l.Entities[0].At}, []any{2, "1", v(-95, 26)})
	}
	_, problems := level.Objects(overworld(), "maps/over.world", "inner/twn")
	wantProblem(t, problems, `maps/over.world:1:1: error unknown-name: "maps/over.world" has no map "inner/twn"; did you mean "inner/town"?`)
	_, problems = level.Objects(files("w.world", `{"maps": [{"fileName": "w.world"}]}`), "w.world", "")
	wantProblem(t, problems, `w.world:1:25: error unsupported: "w.world" is no Tiled map`)
}

func TestSlantedGrids(t *testing.T) {
	const shapes = `<objectgroup><object x="16" y="32" width="16" height="16"/><object x="16" y="32" width="16" height="16"><ellipse/></object>
		<object x="16" y="32" width="32" height="16"><capsule/></object><object x="16" y="32" gid="1"/></objectgroup>`
	for attributes, want := range map[string][][4]float64{
		`orientation="isometric"`:         {{8, 24, 24, 40}, {10.343, 26.343, 21.657, 37.657}, {10.343, 26.343, 29.657, 45.657}, {8, 8, 24, 24}},
		`orientation="oblique" skewx="8"`: {{32, 32, 56, 48}, {35.056, 32, 52.944, 48}, {35.056, 32, 68.944, 48}, {32, 16, 48, 32}},
	} {
		var got, ofShapes [][4]float64
		for _, o := range objects(t, files("m", tileMap(attributes, shapes)), "m") {
			got = append(got, bounds(o))
			corners := [4]float64{o.At.X, o.At.Y, o.At.X, o.At.Y}
			for _, p := range append(o.Shape.Polygon, v(o.Shape.Box.X/2, o.Shape.Box.Y/2), v(-o.Shape.Box.X/2, -o.Shape.Box.Y/2)) {
				corners = [4]float64{min(corners[0], o.At.X+p.X), min(corners[1], o.At.Y+p.Y), max(corners[2], o.At.X+p.X), max(corners[3], o.At.Y+p.Y)}
			}
			ofShapes = append(ofShapes, corners)
		}
		equal(t, attributes, got, want)
		// A square isometric grid keeps what is round, and an oblique one makes polygons of it.
		for i := 0; i < len(want) && attributes != `orientation="isometric"`; i++ {
			for side := range want[i] {
				if off := ofShapes[i][side] - want[i][side]; max(off, -off) > 0.25 {
					t.Errorf("%s: the shape %d reaches over %v", attributes, i, ofShapes[i])
				}
			}
		}
	}
}
