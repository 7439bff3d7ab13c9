package sense_test

import (
	"testing"

	"github.com/jakecoffman/cp/v2"

	"github.com/stagecraft/stagecraft/internal/sense"
)

func (m *model) join(space *cp.Space) *model {
	for _, s := range m.shapes {
		s.SetSpace(space)
	}
	return m
}

func contacts(a *model, aAt sense.Pose, b *model, bAt sense.Pose) []sense.Contact {
	var solids sense.Solids
	solids.Add(1, &a.figure, aAt, true)
	solids.Add(2, &b.figure, bAt, false)
	return solids.Contacts(nil)
}

func TestContactsAgreeWithCP(t *testing.T) {
	d, space, compared := newDice(5), cp.NewSpace(), 0
	for i := range 20000 {
		a, b, aAt, bAt := d.model(10).join(space), d.model(20).join(space), d.pose(20), d.pose(20)
		got, depth := contacts(a, aAt, b, bAt), a.place(aAt).depth(b.place(bAt))
		if (len(got) == 1) != (depth > 0) {
			t.Fatalf("round %d: got %v, but cp finds a depth of %v", i, got, depth)
		}
		if depth == 0 || depth > 0.2 || len(a.shapes)+len(b.shapes) > 2 {
			continue
		}
		compared++
		want := cp.ShapesCollide(a.shapes[0], b.shapes[0])
		off := max(a.shapes[0].PointQuery(got[0].Point).Distance, b.shapes[0].PointQuery(got[0].Point).Distance)
		if !got[0].Normal.Near(want.Normal, 1e-3) || off > 0.5 {
			t.Errorf("round %d: got %+v, but cp says %+v", i, got[0], want)
		}
	}
	if compared < 30 {
		t.Errorf("only %d normals were compared", compared)
	}
}

func TestContactsRespectSensorsAndFilters(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*cp.Shape)
		want   int
	}{
		"flush":    {func(*cp.Shape) {}, 1},
		"sensor":   {func(s *cp.Shape) { s.SetSensor(true) }, 0},
		"filtered": {func(s *cp.Shape) { s.SetFilter(cp.SHAPE_FILTER_NONE) }, 0},
	} {
		space := cp.NewSpace()
		player, floor := &model{body: cp.NewKinematicBody()}, &model{body: space.StaticBody}
		space.AddShape(cp.NewBox(player.body, 10, 10, 0))
		c.change(space.AddShape(cp.NewBox(floor.body, 500, 10, 0)))
		player.figure.SetBody(player.body)
		floor.figure.SetBody(floor.body)
		got := contacts(player, at(70, 10), floor, at(0, 0))
		if len(got) != c.want || c.want == 1 && (got[0].Point != at(70, 5).At || got[0].Normal != at(0, -1).At) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestAFigureFollowsItsBody(t *testing.T) {
	body := cp.NewKinematicBody()
	circle := body.AddShape(cp.NewCircle(body, 1, cp.Vector{}))
	view := cp.NewCircle(body, 50, cp.Vector{})
	view.SetSensor(true)
	var f sense.Figure
	var shapes sense.Shapes
	for i, step := range []struct {
		change func()
		radius float64
	}{
		{func() {}, 1},
		{func() { circle.Class.(*cp.Circle).SetRadius(3) }, 3},
		{func() { body.AddShape(view) }, 3},
		{func() { body.RemoveShape(circle) }, 50},
	} {
		step.change()
		same := shapes.Of(body)
		shapes.Note(body)
		if f.SetBody(body); same || !shapes.Of(body) {
			t.Errorf("step %d: the change is not told exactly once", i)
		}
		sum := 0.0
		for _, radius := range f.Pieces {
			sum += radius
		}
		if sum != step.radius {
			t.Errorf("step %d: radius %v, want %v", i, sum, step.radius)
		}
	}
}
