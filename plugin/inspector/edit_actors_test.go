package inspector_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/inspector"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
	"github.com/stagecraft/stagecraft/plugin/view"
)

const meetingScript = `prefabs:
  Cat: {shape: {circle: 4}}
entities:
  hero: {at: [0, 0], shape: {circle: 8}}
  maid: {at: [-100, -60], shape: {circle: 8}}
  porch: {at: [150, -80], volume: {box: [40, 40]}}
sequences:
  Meeting:
    length: 4s
    tracks:
      - property: hero.position
        keys:
          - {at: 0s, value: [0, 0]}
          - {at: 2s, value: [160, 0], ease: in_out_sine} # arrives
`

// director is a designer with a sequence open, in a game whose camera follows the stage's.
type director struct {
	*designer
	lens func() ebiten.GeoM
}

// newDirector's game has a camera of its own, which looks at [20, 10] with a zoom of 2.
func newDirector(t *testing.T, script string) *director {
	t.Helper()
	d := &director{designer: newDesigner(t, script)}
	d.lens = func() (m ebiten.GeoM) {
		centre, zoom := d.Stage.Frame().Camera.Over(flow.Vec{X: 20, Y: 10}, 2)
		m.Translate(-centre.X, -centre.Y)
		m.Scale(zoom, zoom)
		m.Translate(480, 270)
		return m
	}
	d.look()
	return d
}

// look draws a few frames through the game's camera as it is now.
func (d *director) look() {
	for range 3 {
		d.camera = d.lens()
		d.wait(1)
	}
}

func (d *director) scrub(seconds float64) {
	d.ScrubTo(seconds)
	d.look()
}

func (d *director) dragInWorld(from, to flow.Vec) {
	d.dragWith(ui.Plain, d.OnScreen(from), d.OnScreen(to))
	d.look()
}

func vec(x, y float64) flow.Vec { return flow.Vec{X: x, Y: y} }

func TestDraggingAnActorKeysItAtThePlayhead(t *testing.T) {
	d := newDirector(t, meetingScript)
	d.dragInWorld(vec(0, 0), vec(10, 30))
	d.changed("-          - {at: 0s, value: [0, 0]}", "+          - {at: 0s, value: [10, 30]}")

	d.scrub(1.5)
	d.dragInWorld(vec(-100, -60), vec(-40, 80))
	d.changed("+      - property: maid.position", "+        keys:", "+          - {at: 1.5s, value: [-40, 80]}")
	d.shortcut(ui.Ctrl, ebiten.KeyZ)
	d.changed("-      - property: maid.position", "-        keys:", "-          - {at: 1.5s, value: [-40, 80]}")
	d.look()

	lever := d.spot(-92, -60)
	lever.X += 30
	d.dragWith(ui.Ctrl, lever, d.spot(-99, 0))
	d.changed("+      - property: maid.rotation", "+        keys:", "+          - {at: 1.5s, value: 90}")
	if allocs := testing.AllocsPerRun(20, func() { d.UpdateWith(inspector.Input{}) }); allocs != 0 {
		t.Errorf("a frame with paths allocates %v times", allocs)
	}
}

func TestAVolumeIsPlacedAndSoIsAnActorWithoutAutoKey(t *testing.T) {
	d := newDirector(t, meetingScript)
	d.dragInWorld(vec(150, -80), vec(120, -80))
	d.changed("-  porch: {at: [150, -80], volume: {box: [40, 40]}}", "+  porch: {at: [120, -80], volume: {box: [40, 40]}}")
	d.stands("porch", 120, -80)

	d.click("Auto-key")
	d.dragInWorld(vec(-100, -60), vec(-40, 80))
	d.changed("-  maid: {at: [-100, -60], shape: {circle: 8}}", "+  maid: {at: [-40, 80], shape: {circle: 8}}")
	d.stands("maid", -40, 80)

	d.add("Add an actor here", d.spot(-150, 60), "cook")
	d.changed("+  cook: {at: [-150, 60], shape: {circle: 8}}")
	d.stands("cook", -150, 60)

	d.rightClick(d.spot(-150, -60))
	d.choose("Spawn a prefab here for this sequence…")
	d.search("Cat")
	d.enter("cat")
	d.changed("+    roles:", "+      cat:", "+        spawn: Cat", "+        at: [-150, -60]")
	d.look()
	d.dragInWorld(vec(-150, -60), vec(-120, -90))
	d.changed("-        at: [-150, -60]", "+        at: [-120, -90]")

	// What is placed during a preview is there after it too.
	d.scrub(1)
	d.dragInWorld(vec(-40, 80), vec(-60, 100))
	d.changed("-  maid: {at: [-40, 80], shape: {circle: 8}}", "+  maid: {at: [-60, 100], shape: {circle: 8}}")
	d.click("Auto-key")
	d.dragInWorld(vec(-120, -90), vec(0, -90))
	d.changed("+      - property: cat.position", "+        keys:", "+          - {at: 1s, value: [0, -90]}")
	d.click("Back to the game")
	d.stands("maid", -60, 100)
	d.stands("hero", 0, 0)
}

func TestAPathIsBentAndItsKeysAreMoved(t *testing.T) {
	d := newDirector(t, meetingScript)
	d.dragInWorld(vec(160, 0), vec(160, 40))
	d.changed("-          - {at: 2s, value: [160, 0], ease: in_out_sine} # arrives", "+          - {at: 2s, value: [160, 40], ease: in_out_sine} # arrives")

	d.dragInWorld(vec(80, 20), vec(70, 90))
	d.changed("-          - {at: 2s, value: [160, 40], ease: in_out_sine} # arrives",
		"+          - {at: 1s, value: [70, 90], ease: spline}", "+          - {at: 2s, value: [160, 40], ease: spline} # arrives")

	// What is drawn is the way that the actor takes in a game.
	drawn, game := slices.Clone(d.Sketched()), newUser(t, d.seen+"start: [Meeting]\n", inspector.Options{})
	hero, _ := game.Stage.Named("hero")
	for game.wait(1); game.Stage.On(hero).Position() != vec(160, 40); game.wait(5) {
		at := game.Stage.On(hero).Position()
		if !slices.ContainsFunc(drawn, func(p flow.Vec) bool { return math.Hypot(p.X-at.X, p.Y-at.Y) < 1e-6 }) {
			t.Fatalf("the hero comes to %v, which is not on %v", at, drawn)
		}
	}

	d.rightClick(d.spot(70, 90))
	d.choose("Straighten the path")
	d.changed("-          - {at: 1s, value: [70, 90], ease: spline}", "-          - {at: 2s, value: [160, 40], ease: spline} # arrives",
		"+          - {at: 1s, value: [70, 90]}", "+          - {at: 2s, value: [160, 40]} # arrives")
	d.rightClick(d.spot(70, 90))
	d.choose("Delete the key")
	d.changed("-          - {at: 1s, value: [70, 90]}")

	d.clickWith(ui.Plain, d.spot(160, 40))
	if d.KeyTime() != 2 {
		t.Errorf("a click on a key puts the playhead at %v", d.KeyTime())
	}
}

func TestTheCameraIsFramedAndKeyed(t *testing.T) {
	for name, withView := range map[string]bool{"the game's own camera": false, "a view's": true} {
		t.Run(name, func(t *testing.T) {
			d := newDirector(t, meetingScript)
			if withView {
				v := view.New(d.Stage, view.Options{})
				v.Look(vec(20, 10), 2)
				d.lens = func() ebiten.GeoM { return v.GeoM(d.screen) }
			}
			d.dragInWorld(vec(60, 100), vec(20, 80))
			d.frame(inspector.Input{Cursor: d.spot(60, 30), Wheel: 2})
			d.look()
			d.changed()
			d.click("Key the camera")
			d.changed("+      - camera:", "+          - {at: 0s, look: [60, 30], zoom: 1.32}")
			d.misses("Reset the view")

			d.look()
			d.frame(inspector.Input{Cursor: d.spot(60, 30), Wheel: -1})
			d.press(ebiten.KeyEscape)
			d.misses("Reset the view")

			d.scrub(3)
			d.rightClick(d.spot(-100, -60))
			d.choose("Cut to maid")
			d.changed("+          - {at: 3s, look: maid, zoom: 1.32, ease: step}")
		})
	}
}

func TestAPathShowsWhatThePreviewHasWorkedOut(t *testing.T) {
	d := newDirector(t, strings.Replace(meetingScript, "{at: 0s, value: [0, 0]}", "{at: 1s, value: position(maid)}", 1))
	d.scrub(3)
	for _, point := range []flow.Vec{vec(0, 0), vec(-100, -60), vec(160, 0)} {
		if !slices.Contains(d.Sketched(), point) {
			t.Errorf("the path does not pass %v: %v", point, d.Sketched())
		}
	}

	// The actor stands on its last key, and a drag keys the playhead's time.
	d.dragInWorld(vec(160, 0), vec(160, 70))
	d.changed("+          - {at: 3s, value: [160, 70]}")
	d.stands("hero", 160, 70)
}
