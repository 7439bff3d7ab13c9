package view_test

import (
	"testing"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/view"
)

const boundedLevels = `
entities:
  hero: {at: [10, 10], tags: [Player]}
levels:
  field: {bounds: [[0, 0], [2000, 1000]]}
  hut: {bounds: [[2100, 100], [2000, 0]]}
  dream: {}
start: [field, hut]
sequences:
  Stare:
    length: 5s
    tracks:
      - camera:
          - {at: 0s, look: [-5000, 500]}
`

func TestTheCameraStaysInThePlayersLevel(t *testing.T) {
	r := newRig(t, boundedLevels, view.Options{})
	hero := r.Stage.OnID(r.Stage.AppendTaggedIDs(nil, "Player")[0])
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	expect := func(what string, player flow.Vec, zoom float64, want flow.Vec) {
		t.Helper()
		must(hero.Teleport(player))
		r.Look(player, zoom)
		if got, _ := r.Camera(); got != want {
			t.Errorf("%s: the camera is at %v, want %v", what, got, want)
		}
	}
	expect("in a corner", flow.Vec{X: 10, Y: 10}, 1, flow.Vec{X: 480, Y: 270})
	expect("zoomed in", flow.Vec{X: 1990, Y: 500}, 2, flow.Vec{X: 1760, Y: 500})
	expect("in a level smaller than the screen", flow.Vec{X: 2010, Y: 10}, 1, flow.Vec{X: 2050, Y: 50})
	expect("fallen off", flow.Vec{X: 1000, Y: 3000}, 1, flow.Vec{X: 1000, Y: 730})
	must(r.Stage.LoadLevel("dream"))
	expect("in a level without bounds", flow.Vec{X: 1000, Y: 3000}, 1, flow.Vec{X: 1000, Y: 3000})

	_, err := r.Stage.Play("Stare")
	must(err)
	r.wait(120)
	expect("in a cutscene", flow.Vec{X: 1000, Y: 500}, 1, flow.Vec{X: 480, Y: 500})
	if allocations := testing.AllocsPerRun(10, func() { r.Camera() }); allocations > 0 {
		t.Errorf("Camera makes %v allocations", allocations)
	}
}
