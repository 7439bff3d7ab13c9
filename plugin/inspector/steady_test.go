package inspector_test

import (
	"testing"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/inspector"
)

func TestATabThatSaysNothingNewAllocatesNothing(t *testing.T) {
	u := opened(t)
	for range 3 {
		_, err := u.Stage.Spawn("Rat", plugin.Placement{At: flow.Vec{X: 50, Y: 50}})
		u.must(err)
	}
	u.must(u.Stage.Set("open", flow.Bool(true)))
	u.wait(300)
	u.click("Pause")
	for _, tab := range []string{"World", "Events", "Triggers", "Variables", "Problems", "Scripts"} {
		u.click(tab)
		if allocs := testing.AllocsPerRun(20, func() { u.UpdateWith(inspector.Input{}) }); allocs != 0 {
			t.Errorf("a frame of the tab %s allocates %v times", tab, allocs)
		}
	}
}

func TestARunningScriptThatSaysNothingNewAllocatesNothing(t *testing.T) {
	for kind, script := range map[string]string{
		"tree":    "trees: {S: {do: [{wait_for: Ping}]}}",
		"machine": "machines: {S: {states: {A: {on: {Ping: A}}}}}",
		"graph":   "graphs: {S: {nodes: {a: {on: Ping}, b: {log: hi}}, wires: [a -> b]}}",
	} {
		d := newDesigner(t, "events: {Ping: {}}\nentities: {bell: {scripts: [S]}}\n"+script+"\n")
		d.click("Pause")
		d.sees(kind, "on bell")
		if allocs := testing.AllocsPerRun(20, func() { d.UpdateWith(inspector.Input{}) }); allocs != 0 {
			t.Errorf("a frame of a %s allocates %v times", kind, allocs)
		}
	}
}

const plain = `
prefabs: {Rat: {shape: {circle: 2}}}
entities:
  tower: {at: [5000, 5000], volume: {box: [20, 20]}}
  moat: {at: [-3000, 0], volume: {box: [6100, 20]}}
`

func TestTheOverlayKeepsUpWithALargeWorld(t *testing.T) {
	u := newUser(t, plain, inspector.Options{})
	for i := range 5000 {
		_, err := u.Stage.Spawn("Rat", plugin.Placement{At: flow.Vec{X: 9000 + float64(i)*10, Y: 900}})
		u.must(err)
	}
	u.SetOpen(true)
	u.wait(2)
	picks := func(x, y float64, name string) {
		t.Helper()
		var at flow.Vec
		at.X, at.Y = u.camera.Apply(x, y)
		u.drag(at, at)
		u.sees("Following " + name)
	}
	picks(30, 0, "moat") // whose middle is far out of view

	u.must(u.Stage.Do(flow.Teleport{Entity: "tower", To: "[100, 60]"}))
	for range 15 {
		u.wait(1)
	}
	picks(100, 60, "tower")

	u.camera.Translate(-2*58_900, -2*900)
	u.wait(1)
	picks(58_990, 900, "Rat#")
}
