package level_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/level"
)

func tmj(object string) string {
	return "{\"layers\": [{\"type\": \"objectgroup\", \"objects\": [\n" + object + "\n]}]}"
}

var brokenMaps = map[string]string{
	"":                                              `1:1: error syntax: the file is empty`,
	"version https://git-lfs":                       `1:1: error syntax: this is neither XML nor a JSON object`,
	"<?xml version=\"1.0\"?>":                       `1:22: error syntax: the file holds no element`,
	"<map>\n<objectgroup>":                          `2:14: error syntax: the file ends before what opens on line 2 is closed`,
	"<map/><map/>":                                  `1:7: error syntax: the file goes on after its end`,
	"<map/></map>":                                  `1:7: error syntax: the end tag "map" closes nothing`,
	"<\x00m\x00":                                    `1:2: error syntax: this is not UTF-8 text`,
	`<tileset/>`:                                    `1:1: error unsupported: this is a Tiled tileset`,
	`{"type": "world", "maps": [{}]}`:               `1:28: error missing-key: "fileName" is missing here`,
	`{"trees": {}}`:                                 `1:1: error unsupported: this is neither a Tiled map nor an LDtk project`,
	`<map orientation="isometric"/>`:                `1:1: error bad-value: the cells of this grid need a width and a height`,
	`<map orientation="spherical"/>`:                `1:19: error unsupported: the orientation "spherical" is not supported`,
	`{"layers": [{"type": "voxels"}]}`:              `1:23: error unsupported: the layer type "voxels" is not supported`,
	`{"layers": 3}`:                                 `1:12: error type-mismatch: expected a list, not "3"`,
	tmx("<object name=\"caf\xe9\"/>"):               `2:18: error syntax: this is not UTF-8 text`,
	tmx(`<object>`):                                 `3:1: error syntax: the element "object" of line 2 is closed by "objectgroup"`,
	tmx(`<object name="a x="1"/>`):                  `2:20: error syntax: expected name="value"`,
	tmx(`<object x="1" x="2"/>`):                    `2:18: error syntax: "x" is given twice`,
	tmx(`<object name="é" x="1,5"/>`):               `2:21: error type-mismatch: expected a number with a decimal point and no comma, not "1,5"`,
	tmx(`<object x="NaN"/>`):                        `2:12: error type-mismatch: expected a number, not "NaN"`,
	tmx(`<object x="1e300"/>`):                      `2:12: error too-large: "1e300" is too large`,
	tmx(`<object gid="4"/>`):                        `2:14: error unknown-name: no tileset has the tile 4`,
	tmx(`<object><star/></object>`):                 `2:9: error unsupported: the shape "star" is not supported`,
	tmx(`<object><polygon/></object>`):              `2:9: error missing-key: "points" is missing here`,
	tmx(`<object template="no.tx"/>`):               `2:19: error unreadable: cannot read "no.tx": file does not exist`,
	tmx(`<object template="../up.tx"/>`):            `2:19: error unreadable: "../up.tx" lies outside the file system that was loaded`,
	tmx(`<object template="m"/>`):                   `1:1: error missing-key: "object" is missing here`,
	tmx("<<<<<<< HEAD"):                             `2:1: error syntax: the file has an unresolved merge conflict`,
	tmj("<<<<<<< HEAD"):                             `2:1: error syntax: the file has an unresolved merge conflict`,
	tmj(`{"x": 1 "y": 2}`):                          `2:9: error syntax: expected comma`,
	tmj(`{"x": null}`):                              `2:7: error type-mismatch: expected a number, not null`,
	tmj(`{"x": 1, "x": 2}`):                         `2:15: error syntax: "x" is given twice`,
	tmj(`{"template": "a\c.tj"}`):                   `2:14: error syntax: invalid character 'c' in string escape code; write a backslash as \\`,
	tmj(`{"polygon": [{"x": 1}]}`):                  `2:14: error missing-key: "y" is missing here`,
	tmj(`7`):                                        `2:1: error type-mismatch: expected an object, not "7"`,
	tmx(`<object>` + with("a:blob=") + `</object>`): `2:46: error unsupported: the property type "blob" is not supported`,
	strings.Repeat("<group>", 1000):                 `1:701: error too-large: a map file may nest at most 100 deep`,
	`{"data":` + strings.Repeat("[", 1000):          `1:108: error too-large: a map file may nest at most 100 deep`,
}

func TestBrokenMaps(t *testing.T) {
	for content, want := range brokenMaps {
		_, problems := level.Objects(files("m", content), "m", "")
		wantProblem(t, problems, "m:"+want)
	}
}

func TestEveryCutOfAMapIsRefused(t *testing.T) {
	for name, whole := range map[string]string{"maps/town.tmx": townXML, "maps/town.tmj": townJSON, "game.ldtk": worldsJSON} {
		for n := range len(whole) {
			if _, problems := level.Objects(files(name, whole[:n]), name, ""); len(problems) != 1 || problems[0].Code != flow.CodeSyntax {
				t.Fatalf("%s cut to %d bytes: %v", name, n, problems)
			}
		}
	}
}

func TestLimits(t *testing.T) {
	huge := filepath.Join(t.TempDir(), "huge.tmx")
	if err := os.WriteFile(huge, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Truncate(huge, 129<<20); err != nil {
		t.Fatal(err)
	}
	heavy := `<template><object><polygon points="` + strings.Repeat("1,1 ", 100_000) + `"/></object></template>`
	for want, fsys := range map[string]fs.FS{
		"at most 128 MiB":               os.DirFS(filepath.Dir(huge)),
		"at most 200000 objects":        files("huge.tmx", tmx(strings.Repeat("<object/>", 200_001))),
		"2000000 properties and points": files("huge.tmx", tmx(strings.Repeat(`<object template="t"/>`, 10_000)), "t", heavy),
		"at most 4000000 values":        files("huge.tmx", `{"a": [`+strings.Repeat("0,", 4_000_000)+`0]}`),
	} {
		_, problems := level.Objects(fsys, "huge.tmx", "")
		if len(problems) != 1 || problems[0].Code != flow.CodeTooLarge || !strings.Contains(problems[0].Message, want) {
			t.Errorf("got %v, want too-large with %q", problems, want)
		}
	}
	_, problems := level.Objects(files("m", tmx(strings.Repeat(`<object x="?"/>`, 1000))), "m", "")
	equal(t, "problems reported of 1000", len(problems), 50)
}

// fuzzMap reads content as a map, and as each kind of file that a map can name.
func fuzzMap(f *testing.F, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		fsys := town()
		for name, file := range files(
			"maps/m", content,
			"maps/user.tmx", `<map><tileset firstgid="1" source="m"/><objectgroup><object id="1" gid="3" type="Door"/><object id="2" template="m"/></objectgroup></map>`,
			"maps/user.ldtk", `{"jsonVersion": "1", "levels": [{"externalRelPath": "m"}]}`,
		) {
			fsys[name] = file
		}
		classes := []flow.Class{{Name: "Shop", Is: "Gate"}, {Name: "Zone", Is: "Volume"}, {Name: "Chest", Is: "Solid"}}
		levels := []flow.Level{
			{Name: "Over/Start", File: "maps/m", Classes: classes}, {Name: "b", File: "maps/user.tmx"}, {Name: "c", File: "maps/user.ldtk"},
			{Name: "d", File: "maps/m", Solid: []string{"Walls"}, Bounds: &flow.Bounds{Map: true}},
			{Name: "e", File: "maps/user.tmx", Project: "maps/m"},
		}
		_, problems := level.Import(fsys, levels, prefabs(), nil)
		for _, p := range problems {
			if p.Pos.Line < 1 || p.Pos.Column < 1 {
				t.Errorf("no position: %v", p)
			}
		}
		for _, o := range levels[0].Objects {
			if ordered := o.Min.X <= o.Max.X && o.Min.Y <= o.Max.Y; !ordered {
				t.Errorf("the bounds of %s are %v", o.ID, bounds(o))
			}
		}
	})
}

func FuzzTiledXML(f *testing.F) {
	fuzzMap(f, tileMap(`orientation="hexagonal" hexsidelength="8"`, walls(`<data encoding="csv">1,1,0,2,1,1,0,0,0,2,2,2</data>`)), townXML,
		string(town()["shared art/props.tsx"].Data), string(town()["shared art/chest.tx"].Data),
		tmx(`<object id="1" type="Door" rotation="30"><polygon points="0,0 4,0 1,1"/>`+with("hp=3", "tags=A", "key:object=1")+`</object>`))
}

func FuzzTiledJSON(f *testing.F) {
	fuzzMap(f, townJSON, projectJSON, string(town()["shared art/props.tsj"].Data), string(town()["shared art/chest.tj"].Data))
}

func FuzzLDtk(f *testing.F) {
	fuzzMap(f, worldsJSON, intGrid(`"intGridCsv": [1, 2, 0, 1, 2, 0]`), string(worlds()["game/Cave.ldtkl"].Data))
}
