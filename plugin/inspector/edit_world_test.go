package inspector_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/inspector"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

const yardScript = `prefabs:
  Plate:
    volume: {box: [20, 20], tag: Player}
entities:
  hero:
    at: [0, 0] # by the gate
    shape: {circle: 8}
    tags: [Player]
  porch:
    at: [100, 0]
    volume:
      box: [40, 20]
  pond:
    at: [200, 60]
    volume:
      polygon: [[-30, -20], [30, -20], [0, 30]]
  plate: {prefab: Plate, at: [100, 100]}
sequences:
  Greet: {length: 1s}
`

// newBuilder returns a designer in the World tab.
func newBuilder(t *testing.T, script string) *designer {
	t.Helper()
	d := newDesigner(t, script)
	d.click("World")
	return d
}

// spot returns where a point of the world is on the screen.
func (u *user) spot(x, y float64) flow.Vec { return u.OnScreen(flow.Vec{X: x, Y: y}) }

func (u *user) stands(name string, x, y float64) {
	u.t.Helper()
	entity, found := u.Stage.Named(name)
	if got, want := u.Stage.On(entity).Position(), (flow.Vec{X: x, Y: y}); !found || got != want {
		u.t.Fatalf("%s stands at %v, and not at %v", name, got, want)
	}
}

// add adds an entity from the menu of a point.
func (d *designer) add(choice string, at flow.Vec, name string) {
	d.t.Helper()
	d.rightClick(at)
	d.choose(choice)
	d.enter(name)
}

func TestDraggingAnEntityChangesItsDeclarationAndTheGame(t *testing.T) {
	d := newBuilder(t, yardScript)
	d.dragAndCancel(d.spot(0, 0), d.spot(50, 50))
	d.changed()

	d.dragWith(ui.Plain, d.spot(2, 2), d.spot(32.2, 42))
	d.changed("-    at: [0, 0] # by the gate", "+    at: [30, 40] # by the gate")
	d.stands("hero", 30, 40)
	d.sees("hero is declared in game.yaml:5.")

	d.dragWith(ui.Ctrl, d.spot(30, 40), d.spot(30, 61))
	d.changed("-    at: [30, 40] # by the gate", "+    at: [32, 64] # by the gate")

	d.dragWith(ui.Ctrl, d.spot(32+8+15, 64), d.spot(33, 100)) // the lever
	d.changed("+    rotation: 90")
	for range 3 {
		d.shortcut(ui.Ctrl, ebiten.KeyZ)
	}
	d.seen = yardScript
	d.changed()
	d.stands("hero", 0, 0)
}

func TestAnEditMovesAnEntityThatPlayHasMoved(t *testing.T) {
	d := newBuilder(t, yardScript)
	d.must(d.Stage.Do(flow.Teleport{Entity: "hero", To: "[20, 80]"}))
	d.wait(1)
	d.dragWith(ui.Plain, d.spot(20, 80), d.spot(40, 80))
	d.changed("-    at: [0, 0] # by the gate", "+    at: [40, 80] # by the gate")
	d.stands("hero", 40, 80)

	d.must(d.Stage.Do(flow.Teleport{Entity: "hero", To: "[20, 80]"}))
	d.wait(1)
	d.dragWith(ui.Plain, d.spot(100, 0), d.spot(100, 20))
	d.stands("hero", 20, 80) // another's edit leaves it alone
	d.shortcut(ui.Ctrl, ebiten.KeyZ)
	d.shortcut(ui.Ctrl, ebiten.KeyZ)
	d.stands("hero", 0, 0)
}

func TestHandlesResizeAnOutline(t *testing.T) {
	d := newBuilder(t, yardScript)
	d.clickWith(ui.Plain, d.spot(100, 0))
	d.dragWith(ui.Plain, d.spot(80, 0), d.spot(0, 3))
	d.changed("-    at: [100, 0]", "-    volume:", "-      box: [40, 20]", "+    at: [60, 0]", "+    volume:", "+      box: [120, 20]")
	d.wait(2)
	d.sees("holds hero")

	d.dragWith(ui.Alt, d.spot(120, 10), d.spot(90, 25))
	d.changed("-      box: [120, 20]", "+      box: [60, 50]")

	d.clickWith(ui.Plain, d.spot(0, 0))
	d.dragWith(ui.Plain, d.spot(0, 8), d.spot(0, 12))
	d.changed("-    shape: {circle: 8}", "+    shape: {circle: 12}")

	d.clickWith(ui.Plain, d.spot(100, 100))
	d.dragWith(ui.Alt, d.spot(100, 110), d.spot(100, 115))
	d.changed("-  plate: {prefab: Plate, at: [100, 100]}", "+  plate: {prefab: Plate, at: [100, 100], volume: {box: [20, 30], tag: Player}}")
}

func TestCornersAreMovedAddedAndDeleted(t *testing.T) {
	d := newBuilder(t, yardScript)
	d.clickWith(ui.Plain, d.spot(200, 60))
	d.dragWith(ui.Plain, d.spot(200, 90), d.spot(210, 100))
	d.changed("-      polygon: [[-30, -20], [30, -20], [0, 30]]", "+      polygon: [[-30, -20], [30, -20], [10, 40]]")
	d.rightClick(d.spot(210, 100))
	d.choose("Delete this corner")
	d.changed() // three must stay
	d.press(ebiten.KeyEscape)

	d.dragWith(ui.Plain, d.spot(190, 70), d.spot(160, 90))
	d.changed("-      polygon: [[-30, -20], [30, -20], [10, 40]]", "+      polygon: [[-30, -20], [30, -20], [10, 40], [-40, 30]]")
	d.rightClick(d.spot(230, 40))
	d.choose("Delete this corner")
	d.changed("-      polygon: [[-30, -20], [30, -20], [10, 40], [-40, 30]]", "+      polygon: [[-30, -20], [10, 40], [-40, 30]]")

	d.rightClick(d.spot(100, 0))
	d.choose("Make it a polygon")
	d.changed("-      box: [40, 20]", "+      polygon: [[-20, -10], [20, -10], [20, 10], [-20, 10]]")
}

func TestAnActorAndATriggerVolumeNeedNoYAML(t *testing.T) {
	d := newBuilder(t, yardScript)
	d.add("Add an actor here", d.spot(40, 100), "maid")
	d.changed("+  maid: {at: [40, 100], shape: {circle: 8}}")
	d.stands("maid", 40, 100)
	d.sees("Following maid")
	d.click("Scripts")
	d.sees("Greet")
	d.click("World")

	d.add("Add a named point here", d.spot(40, 60), "maid")
	d.changed()
	d.press(ebiten.KeyEscape)

	d.add("Add a volume here", d.spot(0, 60), "gate")
	d.changed("+  gate: {at: [0, 60], volume: {box: [64, 64]}}")
	d.rightClick(d.spot(0, 60))
	d.choose("When the player enters it, play…")
	d.search("Greet")
	d.changed("+triggers:", "+  - id: Greet", "+    kind: area_enter", "+    volume: gate", "+    sequence: Greet")
	d.must(d.Stage.Do(flow.Teleport{Entity: "hero", To: "[0, 60]"}))
	d.wait(3)
	if playing := d.Stage.Frame().Cutscene; playing != "Greet" {
		t.Errorf("entering the volume plays %q", playing)
	}

	d.rightClick(d.spot(40, 100))
	d.choose("Let the player use it…")
	d.enter("Talk")
	d.changed("-  maid: {at: [40, 100], shape: {circle: 8}}", "+  maid: {at: [40, 100], shape: {circle: 8}, interactable: {prompt: Talk}}")
	d.rightClick(d.spot(40, 100))
	d.sees("When the player uses it")
	d.choose("Delete maid")
	d.changed("-  maid: {at: [40, 100], shape: {circle: 8}, interactable: {prompt: Talk}}")
	d.wait(20)
	d.misses("maid")

	d.clickWith(ui.Plain, d.spot(100, 100))
	d.click("Fields")
	d.fill("[100, 100]", "[90, 90]")
	d.changed("-  plate: {prefab: Plate, at: [100, 100]}", "+  plate: {prefab: Plate, at: [90, 90]}")
	d.press(ebiten.KeyDelete)
	d.changed("-  plate: {prefab: Plate, at: [90, 90]}")
}

func TestWhatNoScriptFilePlacesSaysWhereItComesFrom(t *testing.T) {
	const script = "start: [Begin]\nprefabs:\n  Rat: {shape: {circle: 4}}\ntrees:\n  Begin: {do: [{load: Hall}]}\n"
	d := newBuilder(t, script+"levels:\n  Hall: {}\n")
	d.must(os.WriteFile(filepath.Join(filepath.Dir(d.file), "hall.tmj"), []byte(`{"orientation": "orthogonal", "layers": [{"type": "objectgroup",
		"objects": [{"id": 1, "name": "door", "type": "Volume", "x": 90, "y": 10, "width": 20, "height": 20}]}]}`), 0o600))
	d.seen = script + "levels:\n  Hall: hall.tmj\n"
	d.Rewrite(d.file, d.seen)
	_, err := d.Stage.Spawn("Rat", plugin.Placement{At: flow.Vec{X: 50, Y: 100}})
	d.must(err)
	d.wait(2)

	d.dragWith(ui.Plain, d.spot(100, 20), d.spot(150, 20))
	d.sees("door comes from a map. Open hall.tmj in the map's editor")
	d.dragWith(ui.Plain, d.spot(50, 100), d.spot(80, 100))
	d.sees("was spawned from the prefab Rat")
	d.press(ebiten.KeyDelete)
	d.changed()

	d.rightClick(d.spot(0, 60))
	d.choose("Add a prefab here…")
	d.search("Rat")
	d.choose("In the level Hall")
	d.enter("pet")
	d.changed("-  Hall: hall.tmj", "+  Hall:", "+    file: hall.tmj", "+    entities:", "+      pet:", "+        prefab: Rat", "+        at: [0, 60]")
	d.stands("pet", 0, 60)
}

func TestADragOnALargeVolumePansUntilItIsSelected(t *testing.T) {
	d := newBuilder(t, "entities:\n  room: {at: [100, 50], volume: {box: [300, 200]}}\n")
	d.dragWith(ui.Plain, d.spot(20, 100), d.spot(30, 100))
	d.changed()
	if shot := d.Stage.Frame().Camera; shot.Weight != 1 || shot.Look != (flow.Vec{X: 80, Y: 35}) {
		t.Errorf("the pan gives the shot %+v", shot)
	}
	d.frame(inspector.Input{Cursor: d.spot(20, 100), Wheel: 1})
	d.wait(30)
	d.sees("The game's camera does not follow")
	d.click("Reset the view")

	d.clickWith(ui.Plain, d.spot(20, 100))
	d.dragWith(ui.Plain, d.spot(20, 100), d.spot(30, 100))
	d.changed("-  room: {at: [100, 50], volume: {box: [300, 200]}}", "+  room: {at: [110, 50], volume: {box: [300, 200]}}")
	if allocs := testing.AllocsPerRun(20, func() { d.UpdateWith(inspector.Input{}) }); allocs != 0 {
		t.Errorf("a frame with handles allocates %v times", allocs)
	}

	d.frame(inspector.Input{Cursor: d.spot(20, 100), Wheel: 1})
	d.SetOpen(false)
	if shot := d.Stage.Frame().Camera; shot.Weight != 0 || shot.Zoom != 1 {
		t.Errorf("closing leaves the shot %+v", shot)
	}
}
