package sense_test

import (
	"testing"

	"github.com/jakecoffman/cp/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/sense"
	"github.com/stagecraft/stagecraft/physics"
)

func contacts(a *model, aAt sense.Pose, b *model, bAt sense.Pose) []physics.Contact {
	solids := sense.Solids{Collide: func(flow.EntityID, int, flow.EntityID, int) bool { return true }}
	solids.Add(1, &a.figure, aAt, true)
	solids.Add(2, &b.figure, bAt, false)
	return solids.Contacts(nil)
}

func TestContactsAgreeWithCP(t *testing.T) {
	d, compared := newDice(5), 0
	for i := range 20000 {
		a, b, aAt, bAt := d.model(10), d.model(20), d.pose(20), d.pose(20)
		got, depth := contacts(a, aAt, b, bAt), a.place(aAt).depth(b.place(bAt))
		if (len(got) == 1) != (depth > 0) {
			t.Fatalf("round %d: got %v, but cp finds a depth of %v", i, got, depth)
		}
		if depth == 0 || depth > 0.2 || len(a.shapes)+len(b.shapes) > 2 {
			continue
		}
		compared++
		want := cp.ShapesCollide(a.shapes[0], b.shapes[0])
		off := max(a.shapes[0].PointQuery(cp.Vector(got[0].Point)).Distance, b.shapes[0].PointQuery(cp.Vector(got[0].Point)).Distance)
		if !cp.Vector(got[0].Normal).Near(want.Normal, 1e-3) || off > 0.5 {
			t.Errorf("round %d: got %+v, but cp says %+v", i, got[0], want)
		}
	}
	if compared < 30 {
		t.Errorf("only %d normals were compared", compared)
	}
}
