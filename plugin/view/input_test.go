package view_test

import (
	"image"
	"math"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/view"
)

const listening = `
start: [Ears]
trees:
  Lock: {do: {lock_input: {wait: 1s}}}
graphs:
  Ears:
    nodes:
      down: {on: Input.Pressed}
      up: {on: Input.Released}
      pressed: {log: "+${down.name}"}
      released: {log: "-${up.name}"}
    wires: [down -> pressed, up -> released]
`

func (r *rig) launch(script string) {
	r.t.Helper()
	if _, err := r.Stage.Launch(script); err != nil {
		r.t.Fatal(err)
	}
}

func TestScriptsHearBindingsFromEveryDevice(t *testing.T) {
	r := newRig(t, listening, view.Options{})
	r.Bind(view.Binding{
		Name: "Jump", Keys: []ebiten.Key{ebiten.KeyJ}, Mouse: []ebiten.MouseButton{ebiten.MouseButtonRight},
		Pad: []ebiten.StandardGamepadButton{ebiten.StandardGamepadButtonRightTop},
	})
	for _, c := range []struct {
		input view.Input
		label string
	}{
		{keys(ebiten.KeyJ), "J"},
		{pad(ebiten.StandardGamepadButtonRightTop), "Y"},
		{view.Input{Mouse: []ebiten.MouseButton{ebiten.MouseButtonRight}}, "J"},
	} {
		r.hold(c.input, 5)
		r.expectLog("+Jump")
		if !r.Held("Jump") || r.Pressed("Jump") || r.Label("Jump") != c.label {
			t.Errorf("held %v, pressed %v, label %q, want %q", r.Held("Jump"), r.Pressed("Jump"), r.Label("Jump"), c.label)
		}
		r.wait(1)
		r.expectLog("-Jump")
	}
	r.press(view.Input{Stick: flow.Vec{X: -0.9}})
	r.expectLog("+Left", "-Left")
	r.Bind(view.Binding{Name: "Jump"})
	r.press(keys(ebiten.KeyJ))
	r.expectLog()
}

func TestALockReleasesBindingsAndOnlyDirectionsComeBack(t *testing.T) {
	r := newRig(t, listening, view.Options{})
	r.Bind(view.Binding{Name: "Fire", Keys: []ebiten.Key{ebiten.KeyF}})
	r.Bind(view.Binding{Name: "Menu", Keys: []ebiten.Key{ebiten.KeyM}, WhileLocked: true})
	r.hold(keys(ebiten.KeyF, ebiten.KeyD), 1)
	r.expectLog("+Right", "+Fire")
	r.launch("Lock")
	r.hold(keys(ebiten.KeyF, ebiten.KeyD, ebiten.KeyM), 1)
	r.expectLog("-Right", "-Fire", "+Menu")
	if r.Move() != (flow.Vec{}) {
		t.Errorf("moves %v while locked", r.Move())
	}
	r.hold(keys(ebiten.KeyF, ebiten.KeyD, ebiten.KeyM), 70)
	r.expectLog("+Right")
}

func TestAPressInABindingsAreaHoldsItAndDoesNothingElse(t *testing.T) {
	r := newRig(t, listening, view.Options{TouchStick: true})
	r.Bind(view.Binding{Name: "Fire", Area: image.Rect(0, 0, 64, 64)})
	for _, at := range []func(x, y int) view.Input{finger, click} {
		r.hold(at(30, 30), 2)
		r.hold(at(30, 300), 2)
		r.expectLog("+Fire")
		if r.Move() != (flow.Vec{}) {
			t.Errorf("it steers by %v", r.Move())
		}
		r.wait(1)
		r.expectLog("-Fire")
		r.hold(at(30, 300), 2) // it slides in from outside
		r.hold(at(30, 30), 2)
		r.wait(1)
		r.expectLog()
	}

	for _, whileLocked := range []bool{false, true} {
		r = newRig(t, "start: [Talk]\ntrees: {Talk: [say: Hello]}", view.Options{})
		r.Theme.LettersPerSecond = 0
		r.Bind(view.Binding{Name: "Pause", Area: image.Rect(0, 0, 64, 64), WhileLocked: whileLocked})
		r.wait(2)
		r.press(finger(30, 30))
		if r.Stage.InputLocked() != whileLocked {
			t.Errorf("after a tap on a button with WhileLocked %v, the line is up: %v", whileLocked, r.Stage.InputLocked())
		}
	}

	r = newRig(t, "start: [Scene]\nsequences: {Scene: {length: 9s}}", view.Options{})
	r.Bind(view.Binding{Name: "Pause", Area: image.Rect(0, 0, 64, 64), WhileLocked: true})
	if r.hold(finger(30, 30), 90); !r.Stage.Running("Scene") {
		t.Error("holding the button has skipped the cutscene")
	}
}

func TestMove(t *testing.T) {
	r := newRig(t, listening, view.Options{TouchStick: true})
	expect := func(x, y float64) {
		t.Helper()
		if got := r.Move(); math.Hypot(got.X-x, got.Y-y) > 1e-9 {
			t.Errorf("moves %v, want %v, %v", got, x, y)
		}
	}
	r.hold(keys(ebiten.KeyW, ebiten.KeyArrowRight), 1)
	expect(math.Sqrt2/2, -math.Sqrt2/2)
	r.hold(view.Input{Stick: flow.Vec{X: 0.1}}, 1)
	expect(0, 0)
	r.hold(view.Input{Stick: flow.Vec{X: 0.4}}, 1)
	expect(0.4, 0)
	r.hold(finger(100, 100), 1)
	expect(0, 0)
	r.hold(finger(100, 400), 1)
	expect(0, 1)
	r.wait(1)
	expect(0, 0)
}

const lever = `
entities:
  hero: {at: [300, 300], shape: {circle: 4}, tags: [Player]}
  lever: {at: [320, 300], interactable: {prompt: Pull}, scripts: [Pulled]}
trees:
  Pulled: {do: {while: true, do: [{wait_for: Interact}, {log: pulled}, {say: Clunk}]}}
`

func TestEveryDeviceTakesAPromptOnce(t *testing.T) {
	r := newRig(t, lever, view.Options{})
	r.Theme.LettersPerSecond = 0
	var shown view.Prompt
	paint := r.Pieces.Prompt
	r.Pieces.Prompt = func(screen *ebiten.Image, p *view.Prompt) { paint(screen, p); shown = *p }
	r.wait(1)
	if shown.Text != "Pull" || shown.Key != "E" || shown.At != (flow.Vec{X: 320, Y: 300}) {
		t.Fatalf("the prompt is %+v", shown)
	}
	r.press(click(900, 500))
	r.expectLog()
	on := shown.Area.Min.Add(shown.Area.Size().Div(2))
	for _, input := range []view.Input{keys(ebiten.KeyE), pad(ebiten.StandardGamepadButtonRightBottom), click(on.X, on.Y), finger(on.X, on.Y)} {
		r.press(input)
		r.wait(2)
		r.hold(input, 10) // closes the line, and must not pull again
		r.wait(2)
		r.expectLog("pulled")
		if r.Stage.InputLocked() {
			t.Fatalf("%+v did not close the line", input)
		}
	}
}
