package script_test

import (
	"os"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/script"
)

func read(src string) (*script.Project, flow.Diagnostics) {
	return script.Read(fstest.MapFS{"a.yaml": {Data: []byte(src)}}, "a.yaml")
}

func mustRead(t *testing.T, src string) *script.Project {
	t.Helper()
	project, problems := read(src)
	if len(problems) > 0 {
		t.Fatalf("%q:\n%v", src, problems)
	}
	return project
}

// same compares specs, wherever they were written.
func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.IgnoreTypes(&flow.Source{}, []*flow.Source{}, map[string]*script.File{}, script.Finder{}), cmpopts.EquateEmpty(), cmpopts.EquateComparable(flow.Value{})); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func everything(t *testing.T) *script.Project {
	t.Helper()
	project, problems := script.Read(os.DirFS("testdata"), "everything.yaml")
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	return project
}

func logs(text flow.Expr) flow.Steps { return flow.Steps{flow.Log{Text: text}} }

func TestDeclarations(t *testing.T) {
	p := everything(t)
	same(t, p.Settings, []flow.Settings{{TickRate: 30, TeleportDistance: 64.5, MaxEventDepth: 10, MaxEventCount: 100, Limits: flow.Limits{
		MaxStepsPerTick: 50, MaxContinueTime: 2 * time.Millisecond, MaxLoopIterations: 7, MissingVariable: flow.MissingFail}}})
	same(t, p.Variables, []flow.Variable{
		{Name: "gold", Value: flow.Int(0)},
		{Name: "light", Type: flow.TypeFloat, Value: flow.Float(1)},
		{Name: "pass", Type: flow.TypeBool},
		{Name: "home", Value: flow.Vector(flow.Vec{X: 1, Y: 2.5})},
		{Name: "delay", Value: flow.Seconds(90)},
		{Name: "title", Value: flow.Text("2s")},
	})
	same(t, p.Events, []flow.Event{{Name: "Hit", Fields: []flow.Field{{Name: "damage", Type: flow.TypeInt}}}, {Name: "Alarm"}})
	same(t, p.Functions, []flow.Function{
		{Name: "roll", Params: []flow.Type{flow.TypeInt, flow.TypeText}, Returns: flow.TypeFloat, Value: flow.Float(3)}})
	same(t, p.Choosers[0].Cases, []flow.Case{{When: []flow.Expr{"gold > 9"}, Value: flow.Text("rich")}, {Value: flow.Text("poor")}})
	same(t, p.Prefabs[0].Body, &flow.Body{Kind: flow.Kinematic, Mass: 2, Friction: 0.5, Elasticity: 0.1, Rotates: true})
	same(t, p.Entities[1], flow.Entity{Name: "hall", Enabled: new(bool),
		Volume: &flow.Volume{Shape: flow.Shape{Box: flow.Vec{X: 40, Y: 40}}, Tag: "Player"}})
	same(t, p.Entities[3], flow.Entity{Name: "ann", Shape: &flow.Shape{Circle: 4}, Tags: []string{"Captain"}})
	same(t, p.Levels[0].Forget, true)
	same(t, p.Start, []flow.Start{{Names: []string{"Quest"}}})
	same(t, p.Triggers, []cinematics.Trigger{{ID: "Door", Kind: cinematics.Interact, Interactable: "door", Sequence: "Intro",
		RequiredTag: "Key", Consume: true, ReplayUnsafe: true, Priority: 200, By: "any", Busy: cinematics.BusyInterrupt,
		When: []flow.Expr{"pass"}, Cooldown: "5s"}})
}

func TestSteps(t *testing.T) {
	for src, want := range map[string]flow.Step{
		"{log: a, id: x, enabled: no, as: y, when: b}": flow.Log{Text: "a", Meta: flow.Meta{ID: "x", Disabled: true, As: "y", When: []flow.Expr{"b"}}},
		"[[{log: a}]]":                              flow.Sequence{Steps: logs("a")},
		"{do: {log: a}}":                            flow.Try{Do: logs("a")},
		"{finally: {log: b}, do: {log: a}}":         flow.Try{Do: logs("a"), Finally: logs("b")},
		"{do: {log: a}, timeout: 2s}":               flow.Timeout{After: "2s", Do: logs("a")},
		"{each: Foe, do: {log: a}}":                 flow.Each{Tagged: "Foe", Do: logs("a")},
		"{wait_for: {event: E, when: a}, when: b}":  flow.WaitFor{Event: "E", Only: []flow.Expr{"a"}, Meta: flow.Meta{When: []flow.Expr{"b"}}},
		"succeed: true":                             flow.Succeed{},
		"succeed: {}":                               flow.Succeed{},
		"succeed:":                                  flow.Succeed{},
		"fail:":                                     flow.Fail{},
		"log: null":                                 flow.Log{Text: "null"},
		"log: 1.50":                                 flow.Log{Text: "1.50"},
		`set: {a: "", b: [x + 1, 2]}`:               flow.Set{Values: []flow.Assign{{Name: "a"}, {Name: "b", Value: "[x + 1, 2]"}}},
		"teleport: {to: [max(a, b), 2]}":            flow.Teleport{To: "[max(a, b), 2]"},
		"launch: {script: A, on: b, with: null}":    flow.Launch{Script: "A", On: "b"},
		"emit: {event: E, internal: no, expire: 1}": flow.Emit{Event: "E", Policy: flow.Policy{NoInternal: true, Expire: "1"}},
		"shake:":                    flow.Call{Action: "shake"},
		"{as: r, pause: {time: 2}}": flow.Call{Action: "pause", Fields: []flow.Assign{{Name: "time", Value: "2"}}, Meta: flow.Meta{As: "r"}},
	} {
		t.Run(src, func(t *testing.T) {
			steps, problems := script.ReadSteps("a", []byte(src))
			same(t, problems, nil)
			same(t, steps, flow.Steps{want})
		})
	}
}

func TestMachinesGraphsAndTracks(t *testing.T) {
	p := everything(t)
	to := func(state string) []flow.Target { return []flow.Target{{State: state}} }
	patrol := p.Machines[0].States[0]
	same(t, p.Machines[0].Start, flow.Transition{Do: logs("up"), To: to("Patrol")})
	same(t, patrol.On, []flow.Transition{
		{Event: "Hit", To: to("Stunned")},
		{Event: "Alarm", When: []flow.Expr{"gold > 0"}, Do: flow.Steps{flow.Wait{For: "1s"}},
			To: []flow.Target{{When: []flow.Expr{"pass"}, State: "Chase"}, {State: "end"}}},
		{Event: "Alarm", To: to("Chase")},
	})
	same(t, patrol.Internal, []flow.Handler{{Event: "Ping", Do: logs("pong")}})
	same(t, patrol.After, &flow.After{Time: "9s", Transition: flow.Transition{To: to("Chase")}})
	same(t, patrol.Done, []flow.Transition{{To: to("Chase")}})

	var kinds []flow.NodeKind
	for _, n := range p.Graphs[0].Nodes {
		kinds = append(kinds, n.Is)
	}
	same(t, kinds, []flow.NodeKind{
		flow.OnNode{Event: "Animation.Marker", At: "hero", When: []flow.Expr{"event.name == 'left'"}, Disarmed: true},
		flow.TriggerNode{Volume: "hall", When: []flow.Expr{"pass"}, Disarmed: true},
		flow.QueryNode{Outputs: []flow.Assign{{Name: "value", Value: "[1, 2]"}}},
		flow.QueryNode{Outputs: []flow.Assign{{Name: "a", Value: "1"}, {Name: "b", Value: "2"}}},
		flow.StepNode{Step: flow.Spawn{Prefab: "Rat"}},
		flow.StepNode{Step: flow.Sequence{Steps: slices.Concat(logs("a"), logs("b"))}},
		flow.BranchNode{Cond: "gold > 5"}, flow.GateNode{Closed: true}, flow.OnceNode{}, flow.ToggleNode{},
		flow.CounterNode{First: "3"}, flow.TimerNode{Every: "1s"}, flow.JoinNode{Pins: []string{"a", "b"}},
		flow.SubgraphNode{Graph: "Other", With: []flow.Assign{{Name: "n", Value: "1"}}},
		flow.InputNode{Pin: "go"}, flow.OutputNode{Pin: "gone"},
	})
	same(t, p.Graphs[0].Wires, []flow.Wire{{From: "step", To: "print"}, {From: "print", To: "door.open"}})

	intro := p.Sequences[0]
	same(t, intro.Loop, cinematics.LoopPingPong)
	same(t, intro.Unskippable, true)
	same(t, intro.Roles, []cinematics.Role{{Name: "lead", Entity: "instigator"}, {Name: "elder", Spawn: "Rat", At: "[0, 0]", Rotation: "9"}})
	same[cinematics.Track](t, intro.Tracks[0], cinematics.PropertyTrack{Property: "lead.position", Restore: true,
		Keys: []cinematics.Key{{At: "2s", Value: "[90, 0]", Curve: cinematics.Curve{Ease: "bezier", Handles: []float64{0, 0, 1, 1}}}}})
	same[cinematics.Track](t, intro.Tracks[8], cinematics.CustomTrack{Kind: "rumble",
		Keys: []cinematics.CustomKey{{At: "1s", For: "1s", Fields: []flow.Assign{{Name: "strength", Value: "3"}}}}})
}

func TestSourcesMirrorTheFile(t *testing.T) {
	tree := mustRead(t, `
trees:
  A:
    do:
      - &hit
        emit: {event: Hit, data: {damage: "n"}}
      - <<: *hit
        when: [a, b]
`).Trees[0]
	second := tree.Do[1].Common().Source
	same(t, tree.Source.Head().String(), "a.yaml:3:3")
	same(t, second.At("emit", "data", "damage").Start().String(), "a.yaml:6:44")
	same(t, second.At("when").Item(1).Start().String(), "a.yaml:8:19")
}

func TestFoldersMergeInPathOrder(t *testing.T) {
	fsys := fstest.MapFS{}
	for _, name := range []string{"b.YML", "a/z.json", "a.yaml", "my quests/é.yaml"} {
		fsys["game/"+name] = &fstest.MapFile{Data: []byte(`{"start": "` + name + `"}`)}
	}
	for _, junk := range []string{".#a.yaml", "#a.yaml#", "a.yaml~", "a.yaml.bak", ".a.yaml.swp", "._a.yaml", "~$a.yaml",
		".git/x.json", "__MACOSX/a.yaml", "stagecraft.schema.json", "art.png"} {
		fsys["game/"+junk] = &fstest.MapFile{Data: []byte("\x00")}
	}
	project, problems := script.Read(fsys, `.\game\`, &flow.Start{Names: []string{"pointer"}}, flow.Start{Names: []string{"value"}})
	same(t, problems, nil)
	var order []string
	for _, start := range project.Start {
		order = append(order, start.Names...)
	}
	same(t, order, []string{"a.yaml", "a/z.json", "b.YML", "my quests/é.yaml", "pointer", "value"})
	same(t, len(project.Files), 4)
}

func TestNothingToRead(t *testing.T) {
	for _, root := range []string{"missing", "art"} {
		_, problems := script.Read(fstest.MapFS{"art/a.png": {}}, root)
		if len(problems) != 1 || problems[0].Code != flow.CodeUnreadable || problems[0].Pos.File != root {
			t.Errorf("%s: got %v", root, problems)
		}
	}
}

func TestAMapSavedAsJSONIsNoScript(t *testing.T) {
	project, problems := script.Read(fstest.MapFS{
		"game/main.yaml": {Data: []byte(`levels: {town: maps\town.json}`)},
		"game/maps/town.json": {Data: []byte(`{"type": "map", "orientation": "orthogonal", "properties": [{"name": "a", "value": "b"}],
			"layers": [{"type": "objectgroup", "objects": [{"id": 1, "name": "hall", "type": "Volume", "x": 0, "y": 0, "width": 8, "height": 8}]}]}`)},
	}, "game")
	same(t, problems, nil)
	same(t, project.Levels[0].Entities[0].Name, "hall")
	same(t, project.Properties, nil)
}
