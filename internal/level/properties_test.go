package level_test

import (
	"strings"
	"testing"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/level"
)

const projectJSON = `{"folders": ["../maps"], "propertyTypes": [
 {"type": "class", "name": "Stats", "useAs": ["property"], "members": [
  {"name": "speed", "type": "float", "value": 1}, {"name": "level", "type": "int", "value": 1}, {"name": "tint", "type": "color", "value": ""},
  {"name": "code", "type": "string", "value": ""}]},
 {"type": "class", "name": "Rat", "useAs": ["object", "tile"], "members": [
  {"name": "bites", "type": "bool", "value": true}, {"name": "sound", "type": "file", "value": "squeak.wav"},
  {"name": "stats", "type": "class", "propertyType": "Stats", "value": {"level": 3}}]},
 {"type": "class", "name": "Knot", "members": [{"name": "next", "type": "class", "propertyType": "Knot", "value": {}}]}]}`

func TestClassDefaults(t *testing.T) {
	const defaults = "bites=bool(true) sound=text(../editor/squeak.wav) "
	for name, content := range map[string]string{
		"maps/m.tmx": tmx(`<object type="Rat"/><object type="Rat"><properties><property name="stats" type="class" propertytype="Stats">` +
			with("speed:float=2", "tint:color=#800000ff", "code=#12345678") + `</property></properties></object><object type="Stats"/><object type="Knot"/>`),
		"maps/m.tmj": tmj(`{"type": "Rat"}, {"type": "Rat", "properties": [{"name": "stats", "type": "class", "propertytype": "Stats",
			"value": {"speed": 2, "tint": "#800000ff", "code": "#12345678"}}]}, {"type": "Stats"}, {"type": "Knot"}`),
	} {
		var got []string
		for _, o := range objects(t, files(name, content, "editor/game.tiled-project", projectJSON), name) {
			got = append(got, describe(o.Properties))
		}
		equal(t, name, got, []string{
			defaults + "stats={speed=float(1) tint=text() code=text() level=int(3)}",
			defaults + "stats={level=int(3) speed=float(2) tint=text(#0000ff80) code=text(#12345678)}",
			"", "next={}",
		})
	}
}

func TestWhichProjectCounts(t *testing.T) {
	project := func(folder, value string) string {
		return `{"folders": ["` + folder + `"], "propertyTypes": [{"type": "class", "name": "Rat", "members": [{"name": "from", "value": "` + value + `"}]}]}`
	}
	for _, c := range []struct {
		want, named string
		others      []string
	}{
		{"above", "", []string{"p.tiled-project", project("art", "above")}},
		{"nearer", "", []string{"p.tiled-project", project(".", "above"), "a/p.tiled-project", project(".", "nearer")}},
		{"lists it", "", []string{"a/a.tiled-project", project("art", "other"), "a/b.tiled-project", project("maps", "lists it")}},
		{"", "", []string{"a/other/p.tiled-project", project(".", "another game's"), "a/broken/p.tiled-project", "{"}},
		{"named", "far/p.tiled-project", []string{"p.tiled-project", project(".", "above"), "far/p.tiled-project", project(".", "named")}},
		{"old", "", []string{
			"p.tiled-project", `{"objectTypesFile": "types.xml"}`,
			"types.xml", `<objecttypes><objecttype name="Rat"><property name="from" type="string" default="old"/></objecttype></objecttypes>`,
		}},
	} {
		fsys := files(append(c.others, "a/maps/m.tmx", tmx(`<object type="Rat"/>`))...)
		l := importLevel(t, fsys, flow.Level{Name: "l", File: "a/maps/m.tmx", Project: c.named})
		equal(t, c.want, l.Objects[0].Properties.Get("from").Value.Text(), c.want)
	}
	_, problems := level.Objects(files("m.tmx", tmx(""), "p.tiled-project", "{"), "m.tmx", "")
	wantProblem(t, problems, "p.tiled-project:1:2: error syntax")
}

func allVariables(l flow.Level) string {
	var parts []string
	for _, e := range l.Entities {
		parts = append(parts, variables(e))
	}
	return strings.Join(parts, " | ")
}

func TestAPropertyWhoseTypeDiffers(t *testing.T) {
	for pair, want := range map[[2]string]string{
		{"a:int=2", "a=0"}:             "a:int=2 | a:int=0",
		{"a=", "a:int=2"}:              "a:int=unset | a:int=2",
		{"a:int=2", "a=0.5"}:           "a:float=2 | a:float=0.5",
		{"a:bool=true", "a=false"}:     "a:bool=true | a:bool=false",
		{"a:int=2", "a=deep"}:          "a:text=2 | a:text=deep",
		{"a:bool=true", "a:float=0.5"}: "a:text=true | a:text=0.5",
		{"a:object=2", "a="}:           "a:entity=town#2 | a:entity=unset",
		{"a:object=2", "a:int=7"}:      "a:text=town#2 | a:text=7",
	} {
		l := imported(t, tmx(`<object id="1" type="Door">`+with(pair[0])+`</object><object id="2" type="Door">`+with(pair[1])+`</object>`))
		equal(t, pair[0]+" and "+pair[1], allVariables(l), want)
	}
}

func TestRepeatedIDs(t *testing.T) {
	l := imported(t, tmx(`<object id="7" type="Door" name="first"/><object id="7" type="Door"/><object id="7" type="Door">`+with("key:object=7")+`</object>`))
	equal(t, "keys", []string{l.Entities[0].Key, l.Entities[1].Key, l.Entities[2].Key}, []string{"7", "7~2", "7~3"})
	equal(t, "the reference", variables(l.Entities[2]), "key:entity=first")
}

func TestJSONValuesWithoutTypes(t *testing.T) {
	l := imported(t, tmj(`{"type": "Door", "properties": [{"name": "s", "type": "class", "value": {"speed": 2, "tint": "#ff0000ff"}}]},
		{"type": "Door", "properties": {"hp": 3, "age": 4, "size": 5}, "propertytypes": {"age": "int", "size": "float"}}`))
	equal(t, "variables", allVariables(l), "s_speed:float=2 s_tint:text=#0000ffff | hp:int=3 age:int=4 size:float=5")
}

func TestTilesOfOldJSONTilesets(t *testing.T) {
	list := objects(t, files("m", `{"layers": [{"type": "objectgroup", "objects": [{"gid": 3}]}], "tilesets": [{"firstgid": 1, "tilewidth": 8, "tileheight": 8,
		"tiles": {"2": {"type": "Rat"}}, "tileproperties": {"2": {"speed": 2}}, "tilepropertytypes": {"2": {"speed": "float"}}}]}`), "m")
	equal(t, "the object", []string{list[0].Class, describe(list[0].Properties)}, []string{"Rat", "speed=float(2)"})
}

func TestAccentsAreComposed(t *testing.T) {
	const apart, joined = "e\u0301", "\u00e9"
	fsys := files("m.tmx", tmx(`<object template="`+joined+`.tx" name="caf`+apart+`" type="Cl`+apart+`">`+with("n"+apart+"=Ren"+apart)+`</object>`),
		apart+".tx", `<template><object width="4" height="4"/></template>`)
	l := importLevel(t, fsys, flow.Level{Name: "l", File: "m.tmx", Classes: []flow.Class{{Name: "Cl" + joined, Is: "Volume"}}})
	equal(t, "the entity", []string{l.Entities[0].Name, variables(l.Entities[0])}, []string{"caf" + joined, "n" + joined + ":text=Ren" + joined})
}

func TestListsAreListVariables(t *testing.T) {
	list := func(name, items string) string {
		return `<properties><property name="` + name + `" type="list">` + items + `</property></properties>`
	}
	declared := []flow.Entity{{Variables: []flow.Variable{
		{Name: "bag", Type: flow.ListOf(flow.Enum{Name: "Item", Members: []string{"herb", "key"}}.Type())}, {Name: "round", Type: flow.ListOf(flow.TypeVec)},
	}}}
	for properties, want := range map[[2]string]string{
		{list("a", `<item type="int" value="1"/><item type="float" value="1.5"/>`), list("a", "")}: "list of float=[1, 1.5] | list of float=[]",
		{list("a", `<item type="object" value="2"/><item type="object" value="0"/>`), ""}:          "list of entity=[l#2]",
		{list("a", `<item type="list"/>`), ""}:                                                     "list of text=[]",
		{list("a", `<item value="x"/>`), with("a:int=1")}:                                          "",
		{with("bag=herb, key"), with("round=1, 2; 3, 4")}:                                          "list of Item=[herb, key] | list of vec=[[1, 2], [3, 4]]",
	} {
		levels := []flow.Level{{Name: "l", File: "m"}}
		content := tmx(`<object id="1" type="Door">` + properties[0] + `</object><object id="2" type="Door">` + properties[1] + `</object>`)
		_, problems := level.Import(files("m", content), levels, prefabs(), declared)
		var got []string
		for _, e := range levels[0].Entities {
			for _, variable := range e.Variables {
				if variable.Type.IsList() {
					got = append(got, variable.Type.String()+"="+variable.Value.String())
				}
			}
		}
		equal(t, properties[0], []any{strings.Join(got, " | "), len(problems)}, []any{want, 0})
	}
}

func TestAnEmptyLDtkListKeepsItsType(t *testing.T) {
	l := imported(t, `{"layerInstances": [{"entityInstances": [{"__identifier": "Door", "px": [0, 0],
		"fieldInstances": [{"__identifier": "path", "__type": "Array<Point>", "__value": []}]}]}]}`)
	equal(t, "variables", allVariables(l), "path_count:int=0 path:list of vec=[]")
}

func TestLDtkBeforeEntitiesHadIDsOrSizes(t *testing.T) {
	list := objects(t, files("m.ldtk", `{"jsonVersion": "0.4.0",
		"defs": {"entities": [{"uid": 1, "width": 8, "height": 16, "pivotX": 0.5, "pivotY": 1, "tags": ["Actor"]}]},
		"levels": [{"layerInstances": [{"pxOffsetX": 100, "entityInstances": [
			{"__identifier": "Hero", "defUid": 1, "px": [20, 40]}, {"__identifier": "Hero", "defUid": 1, "x": 30, "y": 40}]}]}]}`), "m.ldtk")
	equal(t, "objects", []any{list[0].ID, bounds(list[0]), list[0].Tags, list[1].ID, bounds(list[1])},
		[]any{"n1", [4]float64{116, 24, 124, 40}, []string{"Actor"}, "n2", [4]float64{126, 24, 134, 40}})
}
