package view_test

import (
	"slices"
	"testing"
	"testing/fstest"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
	"github.com/stagecraft/stagecraft/plugin/view"
)

// A rig is a game with no window, whose player holds what the test says.
type rig struct {
	*stagetest.World
	*view.View
	t      *testing.T
	held   view.Input
	screen *ebiten.Image
}

func newRig(t *testing.T, script string, options view.Options) *rig {
	t.Helper()
	world, err := stagetest.New(stagetest.Config{FS: fstest.MapFS{"game.yaml": {Data: []byte(script)}}, Root: "game.yaml"})
	if err != nil {
		t.Fatal(err)
	}
	r := &rig{World: world, t: t, screen: ebiten.NewImage(960, 540)}
	options.Input = func(in *view.Input) {
		in.Keys, in.Mouse = append(in.Keys, r.held.Keys...), append(in.Mouse, r.held.Mouse...)
		in.Pad, in.Touches = append(in.Pad, r.held.Pad...), append(in.Touches, r.held.Touches...)
		in.Stick, in.Cursor = r.held.Stick, r.held.Cursor
	}
	r.View = view.New(world.Stage, options)
	r.wait(1)
	return r
}

// hold plays some ticks with an input held, and draws the last.
func (r *rig) hold(in view.Input, ticks int) {
	r.t.Helper()
	r.held = in
	for range ticks {
		r.Update()
		if err := r.Tick(1); err != nil {
			r.t.Fatal(err)
		}
	}
	r.Draw(r.screen)
}

func (r *rig) wait(ticks int) { r.hold(view.Input{Cursor: r.held.Cursor}, ticks) }

func (r *rig) press(in view.Input) {
	r.hold(in, 1)
	r.wait(1)
}

func (r *rig) expectLog(want ...string) {
	r.t.Helper()
	if got := r.TakeLog(); !slices.Equal(got, want) {
		r.t.Fatalf("logged %q, want %q", got, want)
	}
}

func keys(keys ...ebiten.Key) view.Input { return view.Input{Keys: keys} }

func pad(buttons ...ebiten.StandardGamepadButton) view.Input { return view.Input{Pad: buttons} }

func finger(x, y int) view.Input {
	return view.Input{Touches: []view.Touch{{ID: 7, At: flow.Vec{X: float64(x), Y: float64(y)}}}}
}

func click(x, y int) view.Input {
	return view.Input{Mouse: []ebiten.MouseButton{ebiten.MouseButtonLeft}, Cursor: flow.Vec{X: float64(x), Y: float64(y)}}
}
