package level_test

import (
	"testing"

	"github.com/stagecraft/stagecraft/flow"
)

// These maps are untidy, as edited and merged ones are, and Tiled opens them all.

func TestANegativeSizeReachesTheOtherWay(t *testing.T) {
	list := objects(t, files("m", `<map><tileset firstgid="1" tilewidth="8" tileheight="8"/><objectgroup>
		<object x="40" y="40" width="-10" height="-20"/>
		<object x="40" y="40" width="-10" height="10"><ellipse/></object>
		<object x="40" y="40" width="-16" height="8" gid="1"/></objectgroup></map>`), "m")
	equal(t, "bounds", [][4]float64{bounds(list[0]), bounds(list[1]), bounds(list[2])},
		[][4]float64{{30, 20, 40, 40}, {30, 40, 40, 50}, {24, 32, 40, 40}})
	equal(t, "shapes", []flow.Shape{list[0].Shape, list[1].Shape}, []flow.Shape{{Box: v(10, 20)}, {Circle: 5}})
	equal(t, "the tile's flips", []bool{list[2].FlipX, list[2].FlipY}, []bool{true, false})
}

func TestWhatCannotBeKeptIsDroppedWithAWarning(t *testing.T) {
	for _, c := range []struct{ properties, variables, warning string }{
		{with("a:int=1", "b=x", "a:int=2"), "b:text=x a:int=2", `m.tmx:2:77: warning duplicate-name: the property "a" is given again`},
		{with("a:object=9"), "a:entity=unset", "m.tmx:2:80: warning unknown-name"},
		{with("a b=1", "a_b=2"), "a_b:text=1", "m.tmx:2:116: warning duplicate-name"},
	} {
		l, problems := importMap(tmx(`<object id="1" type="Door">` + c.properties + `</object>`))
		wantProblem(t, problems, c.warning)
		equal(t, c.properties, allVariables(l), c.variables)
	}
}

func TestABoolInAnyOfItsSpellings(t *testing.T) {
	for property, want := range map[string]bool{"enabled=No": false, "enabled=on": true, "enabled:int=0": false, "enabled:float=1": true} {
		l := imported(t, tmx(`<object id="1" type="Door">`+with(property)+`</object>`))
		equal(t, property, *l.Entities[0].Enabled, want)
	}
}

func TestAMapOfTheFirstTiledVersions(t *testing.T) {
	l := imported(t, `<?xml version="1.0"?><!DOCTYPE map SYSTEM "map.dtd">`+
		tmx(`<object type="Door" x="4" y="4">`+with("=")+`<image source="door.png"/></object>`))
	equal(t, "variables", allVariables(l), "_:text=")
}

func TestPartsThatAreNullOrRepeated(t *testing.T) {
	list := objects(t, files("m", tmj(`{"width": 4, "height": 2, "gid": null, "polygon": null, "text": null, "point": null, "properties": null}`)), "m")
	equal(t, "the object", []any{list[0].Kind, list[0].Shape}, []any{flow.ObjectRectangle, flow.Shape{Box: v(4, 2)}})

	l := imported(t, tmx(`<object id="1" type="Door">`+with("a:int=1", "tags:int=3")+with("b:int=2")+`</object>`))
	equal(t, "the entity", []any{allVariables(l), l.Entities[0].Tags}, []any{"a:int=1 b:int=2", []string{"3"}})
}
