package level_test

import (
	"os"
	"path"
	"testing"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/level"
)

// publicMaps holds maps made by other people, which are not part of this repository.
const publicMaps = "../../../shared/levels"

func publicMap(t *testing.T, name string) string {
	t.Helper()
	if _, err := os.Stat(publicMaps); err != nil {
		t.Skip("the public maps are absent:", err)
	}
	return path.Join(publicMaps, name)
}

func TestPublicMaps(t *testing.T) {
	type extents = [][4]float64
	const manyLayers = "dottiled/src/DotTiled.Tests/TestData/Maps/map-with-many-layers/map-with-many-layers"
	inBothFormats := func(textEnd float64) extents {
		return extents{
			{25.6667, 28.6667, 57, 60}, {117.667, 48.6667, 117.667, 48.6667}, {77, 72.3333, 111.6667, 107},
			{20.6667, 114.667, 124.6667, 147.0003}, {-35, -35.667, 29, 110.333}, {52.5197, 4.0107, textEnd, 23.0107},
		}
	}
	for name, want := range map[string]extents{
		"bevy_ecs_tiled/assets/demo_platformer/demo.tmx": {
			{-622.935, 428.263, -622.935, 428.263}, {957.576, 887.879, 957.576, 887.879}, {-212.118, 969.6967, 815.152, 972.727},
			{-2428.99, 1412.41, 3052.68, 1626.131}, {-1270.6, 859.379, -1163.649, 1023.484}, {-64.4791, 329.702, -64.4791, 329.702},
		},
		"bevy_ecs_tiled/assets/maps/orthogonal/group_layers.tmx": {
			{33, 226, 287, 287}, {223, 31, 286, 283}, {-45.7544, -11.9225, 63.4396, 36.5890},
			{30.6682, 102.9100, 168.5463, 235.0910}, {357.3330, 186, 474.6660, 446.6670}, {57.4329, -278.8836, 290.2197, -129.3057},
			{371.9800, -104.2845, 532.0193, 71.2844},
		},
		"rs-tiled/assets/tiled_object_capsule.tmx":              {{8, 8, 24, 56}, {32, 0, 64, 32}},
		"rs-tiled/assets/tiled_object_nested_list_property.tmx": {{0, 0, 32, 32}, {32, 32, 64, 64}, {32, 0, 64, 32}},
		"rs-tiled/assets/tiled_object_template.tmx":             {{32, 0, 64, 32}, {0, 0, 32, 32}, {0, 32, 64, 64}, {64, 0, 96, 32}, {64, 32, 96, 64}},
		manyLayers + ".tmx":                                     inBothFormats(169.3887),
		manyLayers + ".tmj":                                     inBothFormats(169.389),
		// Tiled's rasteriser draws the objects of these two maps at the same places, within the width of its lines.
		"bevy_ecs_tiled/assets/maps/isometric/finite_diamond.tmx": {
			{1066.934, 493.628, 1066.934, 493.628}, {1053.2705, 874.1245, 1053.2705, 874.1245}, {710.7728, 268.4504, 710.7728, 268.4504},
			{1078.636, 539.2945, 1386.011, 876.6637}, {1038.667, -17.333, 1294.667, 334.667}, {1278.618, 96, 1534.618, 448},
			{1385.6735, 377.5, 1641.6735, 729.5}, {464.6187, 144, 720.6187, 496}, {1191.113, 750.4245, 1644.887, 965.576},
		},
		"bevy_ecs_tiled/assets/maps/hexagonal/finite_pointy_top_odd.tmx": {
			{98.0258, 124.343, 109.1322, 131.5863}, {180.358, 147.522, 190.2572, 157.1797}, {177, 123.375, 177, 123.375},
			{144.5, 148.125, 144.5, 148.125}, {105.5, 152.5, 105.5, 152.5}, {145.75, 5.75, 145.75, 5.75},
		},
		"ldtk/SeparateLevelFiles.ldtk": {},
		"ldtk/Entities.ldtk": {
			{700, 376, 724, 400}, {216, 224, 248, 256}, {496, 352, 512, 368}, {672, 384, 688, 400}, {684, 184, 708, 208},
			{80, 240, 96, 256}, {62, 348, 82, 368}, {556, 280, 580, 304}, {128, 96, 144, 112}, {624, 272, 640, 288},
			{176, 320, 240, 368}, {640, 160, 672, 208}, {336, 160, 352, 176}, {480, 224, 496, 240}, {546, 336, 558, 368},
			{434, 224, 446, 272}, {354, 336, 366, 368}, {320, 320, 336, 336}, {272, 336, 288, 352}, {544, 256, 560, 272},
			{544, 176, 560, 192}, {146, 208, 158, 256}, {744, 112, 776, 128}, {248, 384, 280, 400}, {112, 192, 144, 256},
			{120, 272, 152, 288}, {0, 48, 32, 112},
		},
	} {
		list, problems := level.Objects(level.Disk{}, publicMap(t, name), "")
		var got extents
		for _, o := range list {
			got = append(got, bounds(o))
		}
		equal(t, name, problems, nil)
		equal(t, name, got, want)
	}
}

func TestPublicMapBecomesEntities(t *testing.T) {
	levels := []flow.Level{{Name: "demo", File: publicMap(t, "ldtk/Entities.ldtk"), Classes: []flow.Class{{Name: "TriggerArea", Is: "Volume"}}}}
	_, problems := level.Import(level.Disk{}, levels, nil, nil)
	equal(t, "problems", problems, nil)
	named, volumes := map[string]string{}, []flow.Entity(nil)
	for _, e := range levels[0].Entities {
		if named[e.Name] = e.Object.Class; e.Volume != nil {
			volumes = append(volumes, e)
		}
	}
	equal(t, "volumes and other objects", []int{len(volumes), len(levels[0].Objects)}, []int{3, 24})
	equal(t, "the first volume", volumes[0].Volume.Box, v(64, 48))
	equal(t, "what it sets off", named[volumes[0].Variables[1].Value.Text()], "Repeater")
}

func TestPublicProjectBesideTheMap(t *testing.T) {
	list, problems := level.Objects(level.Disk{}, publicMap(t, "bevy_ecs_tiled/assets/demo_platformer/demo.tmx"), "")
	equal(t, "problems", problems, nil)
	equal(t, "the kill zone", describe(list[3].Properties), "TriggerZone={Damage={0=float(0)} Teleport={0=entity(unset)} :variant=text(Kill)}")
}

func TestPublicLDtkFromBefore1(t *testing.T) {
	file := publicMap(t, "ldtk/0.9.3/Entities.ldtk")
	list, problems := level.Objects(level.Disk{}, file, "")
	equal(t, "problems", problems, nil)
	equal(t, "the first of 15", []any{len(list), list[0].ID, list[0].Class, bounds(list[0])}, []any{15, "n1", "Chest", [4]float64{604, 264, 628, 288}})
	l := importLevel(t, level.Disk{}, flow.Level{Name: "l", File: file, Solid: []string{"Collisions"}, Bounds: &flow.Bounds{Map: true}})
	equal(t, "bounds", l.Bounds.Max, v(688, 320))
	if len(l.Entities) == 0 || len(l.Entities) > 40 {
		t.Errorf("the walls are %d solids", len(l.Entities))
	}
}
