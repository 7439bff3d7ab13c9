package cpspace_test

import (
	"testing"

	"github.com/jakecoffman/cp/v2"

	"github.com/stagecraft/stagecraft/adapters/cpspace"
	"github.com/stagecraft/stagecraft/flow"
)

func TestKinematicContactsRespectSensorsAndFilters(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*cp.Shape)
		want   int
	}{
		"flush":    {func(*cp.Shape) {}, 1},
		"sensor":   {func(s *cp.Shape) { s.SetSensor(true) }, 0},
		"filtered": {func(s *cp.Shape) { s.SetFilter(cp.SHAPE_FILTER_NONE) }, 0},
	} {
		space, player := cp.NewSpace(), cp.NewKinematicBody()
		player.SetPosition(cp.Vector{X: 70, Y: 10})
		space.AddShape(cp.NewBox(player, 10, 10, 0))
		c.change(space.AddShape(cp.NewBox(space.StaticBody, 500, 10, 0)))
		bodies := cpspace.New(space)
		bodies.Wrap(player).Join(1)
		bodies.Wrap(space.StaticBody).Join(2)
		got := bodies.Contacts()[0]
		if len(got) != c.want || c.want == 1 && (got[0].Point != flow.Vec{X: 70, Y: 5} || got[0].Normal != flow.Vec{Y: -1}) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestEachChangeOfABodysShapesIsToldOnce(t *testing.T) {
	body, bodies := cp.NewKinematicBody(), cpspace.New(nil)
	wrapped := bodies.Wrap(body)
	wrapped.Join(1)
	circle, box, view := cp.NewCircle(body, 1, cp.Vector{}), cp.NewBox(body, 4, 4, 0), cp.NewCircle(body, 50, cp.Vector{})
	view.SetSensor(true)
	polygon, triangle := box.Class.(*cp.PolyShape), []cp.Vector{{}, {X: 9}, {Y: 9}}
	for i, step := range []struct {
		change  func()
		radii   float64
		corners int
	}{
		{func() { body.AddShape(circle) }, 1, 1},
		{func() { circle.Class.(*cp.Circle).SetRadius(3) }, 3, 1},
		{func() { body.AddShape(view) }, 3, 1},
		{func() { body.RemoveShape(circle) }, 50, 1},
		{func() { body.AddShape(box) }, 0, 4},
		{func() { polygon.SetRadius(2) }, 2, 4},
		{func() { polygon.SetVerts(3, triangle) }, 2, 3},
		{func() { polygon.SetVerts(3, []cp.Vector{{}, {X: 20}, {Y: 9}}) }, 2, 3},
	} {
		step.change()
		for _, want := range []bool{true, false} {
			if _, readings := bodies.Sync(); readings[0].Changed != want {
				t.Errorf("step %d: the change is not told exactly once", i)
			}
		}
		radii, corners := 0.0, 0
		for _, piece := range wrapped.Shape() {
			radii, corners = radii+piece.Radius, corners+len(piece.Corners)
		}
		if radii != step.radii || corners != step.corners {
			t.Errorf("step %d: radii %v and %d corners, want %v and %d", i, radii, corners, step.radii, step.corners)
		}
	}
}
