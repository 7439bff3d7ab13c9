package level_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/level"
)

func to[T any](value T) *T { return &value }

func prefabs() []flow.Prefab {
	return []flow.Prefab{
		{Name: "Gate", Prefab: "Door"},
		{
			Name: "Door", Shape: &flow.Shape{Polygon: []flow.Vec{v(0, 0), v(4, 0), v(4, 2)}}, Body: &flow.Body{Kind: flow.Kinematic, Friction: 1},
			Volume: &flow.Volume{Shape: flow.Shape{Circle: 50}}, Interactable: &flow.Interactable{Range: 9, Prompt: "Open"},
			Variables: []flow.Variable{
				{Name: "delay", Type: flow.TypeDuration}, {Name: "hp", Value: flow.Int(1)}, {Name: "key", Type: flow.TypeEntity},
				{Name: "lock_owner", Type: flow.TypeEntity}, {Name: "spot", Type: flow.TypeVec},
			},
		},
		{Name: "Trap", Volume: &flow.Volume{Shape: flow.Shape{Circle: 3}, Tag: "Player"}},
		{Name: "Loop", Prefab: "Loop"},
	}
}

func importMap(content string, classes ...flow.Class) (flow.Level, flow.Diagnostics) {
	levels := []flow.Level{{Name: "town", File: "m.tmx", Classes: classes}}
	_, problems := level.Import(files("m.tmx", content), levels, prefabs(), nil)
	return levels[0], problems
}

func imported(t *testing.T, content string, classes ...flow.Class) flow.Level {
	t.Helper()
	l, problems := importMap(content, classes...)
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	return l
}

// with makes the properties of an object, each written as name=value or name:type=value.
func with(properties ...string) string {
	text := "<properties>"
	for _, p := range properties {
		name, value, _ := strings.Cut(p, "=")
		name, kind, _ := strings.Cut(name, ":")
		text += fmt.Sprintf(`<property name=%q type=%q value=%q/>`, name, kind, value)
	}
	return text + "</properties>"
}

func variables(e flow.Entity) string {
	var parts []string
	for _, v := range e.Variables {
		parts = append(parts, fmt.Sprintf("%s:%s=%s", v.Name, v.Type, v.Value))
	}
	return strings.Join(parts, " ")
}

func TestWhatObjectsBecome(t *testing.T) {
	box := flow.Shape{Box: v(20, 20)}
	for object, want := range map[string]flow.Entity{
		`type="Volume">` + with("tag=Player", "Tags=A.B, C D", "scripts=One, Two", "enabled:bool=false"): {
			Rotation: to(0.0), Volume: &flow.Volume{Shape: box, Tag: "Player"},
			Tags: []string{"A.B", "C", "D"}, Scripts: []string{"One", "Two"}, Enabled: to(false),
		},
		`class="Wall">` + with("friction=0.5", "range:int=3"): {
			Rotation: to(0.0), Shape: &box, Body: &flow.Body{Kind: flow.Static, Friction: 0.5},
			Variables: []flow.Variable{{Name: "range", Type: flow.TypeInt, Value: flow.Int(3)}},
		},
		`type="Interactable">` + with("prompt=Read", "range:int=40"): {Interactable: &flow.Interactable{Range: 40, Prompt: "Read"}},
		`type="Gate">` + with("prompt=Lift", "mass:float=2"): {
			Prefab: "Gate", Rotation: to(0.0), Shape: &box,
			Interactable: &flow.Interactable{Range: 9, Prompt: "Lift"}, Body: &flow.Body{Kind: flow.Kinematic, Friction: 1, Mass: 2},
		},
		`type="Trap">`:                  {Prefab: "Trap", Rotation: to(0.0), Volume: &flow.Volume{Shape: box, Tag: "Player"}},
		`type="Loop">`:                  {Prefab: "Loop"},
		`type="Door" gid="1">`:          {Prefab: "Door"},
		`type="Volume" gid="1">`:        {Rotation: to(0.0), Volume: &flow.Volume{Shape: box}},
		`type="Door" gid="2147483649">`: {Prefab: "Door", Shape: &flow.Shape{Polygon: []flow.Vec{v(0, 0), v(-4, 0), v(-4, 2)}}},
	} {
		l := imported(t, `<map><tileset firstgid="1" tilewidth="8" tileheight="8" objectalignment="topleft"/><objectgroup>
			<object id="7" width="20" height="20" `+object+`</object></objectgroup></map>`, flow.Class{Name: "Wall", Is: "Solid"})
		want.Key, want.At = "7", to(v(10, 10))
		equal(t, object, l.Entities, []flow.Entity{want})
		equal(t, "objects left", len(l.Objects), 0)
	}
}

func TestVariablesTakeTheScriptsTypes(t *testing.T) {
	l := imported(t, tmx(
		`<object id="1" type="Door">`+with("delay=1.5 s", "hp=3", "key=hero", "spot=1, 2", "max speed:int=2", "2nd=x", "event=y", "größe=")+`</object>`+
			`<object id="2" type="Door">`+with("delay:int=2", "hp:float=4", "key=", "max speed:float=2.5")+`</object>`))
	equal(t, "first", variables(l.Entities[0]), "delay:duration=1.5 hp:int=3 key:entity=hero spot:vec=[1, 2] max_speed:float=2 _2nd:text=x _event:text=y größe:text=")
	equal(t, "second", variables(l.Entities[1]), "delay:duration=2 hp:int=4 key:entity=unset max_speed:float=2.5")
}

func TestNamesAndReferences(t *testing.T) {
	l := imported(t, tmx(`
		<object id="1" type="Door" name="door">`+with("a:object=2", "b:object=4", "c:object=5", "d:object=0")+`</object>
		<object id="2" type="Door" name="twin"/><object id="3" type="Door" name="twin"/>
		<object id="4" type="Door"/>
		<object id="5" name="door">`+with("next:object=6")+`</object>
		<object id="6" name="end">`+with("next:object=5")+`</object>
		<object id="7" type="Door"/>
		<object id="8" name="end">`+with("next:object=7")+`</object>
		<object id="9" type="Solid"/>`), flow.Class{Name: "Solid", Is: "Object"})
	var entities, left []string
	for _, e := range l.Entities {
		entities = append(entities, strings.TrimSpace(e.Key+" "+e.Name+" "+variables(e)))
	}
	for _, o := range l.Objects {
		left = append(left, o.ID)
	}
	equal(t, "entities", entities, []string{
		"1 door a:entity=twin@town#2 b:entity=town#4 c:entity=door@town#5 d:entity=unset",
		"2 twin@town#2", "3 twin@town#3", "4 town#4", "5 door@town#5 next:entity=end", "6 end next:entity=door@town#5", "7",
	})
	equal(t, "left to the game", left, []string{"5", "6", "8", "9"})
}

func TestReferenceWithinAClassOfAJSONMap(t *testing.T) {
	l := imported(t, `{"layers": [{"type": "objectgroup", "objects": [{"id": 2, "name": "smith"},
		{"id": 1, "type": "Door", "properties": [{"name": "lock", "type": "class", "value": {"owner": 2}}]}]}]}`)
	equal(t, "variables", variables(l.Entities[1]), "lock_owner:entity=smith")
}

func TestImportProblems(t *testing.T) {
	door := func(properties ...string) string {
		return tmx(`<object id="1" type="Door">` + with(properties...) + `</object>`)
	}
	for content, want := range map[string]string{
		door("hp=many"):        `m.tmx:2:75: error type-mismatch: the property "hp" must have the type int, but it is the text "many"`,
		door("hp:float=1.5"):   `m.tmx:2:80: error type-mismatch: the property "hp" must have the type int, but it is the float "1.5"`,
		door("range=1,5"):      `m.tmx:2:78: error type-mismatch: the property "range" must have the type float`,
		door("mass:int=-1"):    `m.tmx:2:80: error bad-value: "mass" cannot be negative`,
		door("a:object=9"):     `m.tmx:2:80: warning unknown-name: the property "a" refers to the object 9, which the map does not have`,
		door("a b=1", "a_b=2"): `m.tmx:2:116: warning duplicate-name: this property and the one at line 2 would both be the variable "a_b"`,
		tmx(`<object id="1" type="Volume"><point/></object>`):                                                           `m.tmx:2:1: error bad-value: an object of the class "Volume" needs a size`,
		tmx(`<object id="1" type="door"/><object id="2" type="door"/>`):                                                 `m.tmx:2:1: warning unknown-name: objects of the class "door" are left to the game; did you mean "Door"?`,
		`<map><objectgroup name="far" parallaxx="0.5"><object id="1" type="Trap"/><object id="2"/></objectgroup></map>`: `m.tmx:1:46: error unsupported: parallax`,
	} {
		_, problems := importMap(content)
		wantProblem(t, problems, want)
	}
	_, problems := importMap(tmx(""), flow.Class{Name: "Zone", Is: "Volum"})
	wantProblem(t, problems, `error unknown-name: the class "Zone" of the level "town" must become Volume, Interactable, Solid, Object or a prefab, not "Volum"; did you mean "Volume"?`)
}

func TestImportListsTheFilesItNeeds(t *testing.T) {
	fsys := town()
	delete(fsys, "shared art/props.tsx")
	source := &flow.Source{Pos: flow.Pos{File: "scripts/levels.yaml", Line: 1, Column: 1}}
	read, problems := level.Import(fsys, []flow.Level{{Name: "town", File: `..\maps\town.tmx`, Source: source}}, nil, nil)
	equal(t, "files", read, []string{"maps/town.tmx", "shared art/chest.tx", "shared art/props.tsx"})
	wantProblem(t, problems, `shared art/chest.tx:1:41: error unreadable: cannot read "shared art/props.tsx": file does not exist`)
}
