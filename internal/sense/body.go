package sense

import (
	"slices"

	"github.com/jakecoffman/cp/v2"
)

// FollowBody makes the figure that of the body's shapes, and tells whether they have changed since the last call.
// Sensors count only on a body that has nothing else, so that a guard's field of view sets off no trap.
func (f *Figure) FollowBody(body *cp.Body) bool {
	if f.mirrors(body) {
		return false
	}
	f.clear()
	solid := false
	body.EachShape(func(s *cp.Shape) {
		f.shapes = append(f.shapes, mark(s))
		solid = solid || !s.Sensor()
	})
	for _, s := range f.shapes {
		if !solid || !s.sensor {
			var room [8]Vec
			corners, radius := outline(s.shape, room[:0])
			f.add(corners, radius, s.shape)
		}
	}
	f.finish()
	return true
}

func (f *Figure) mirrors(body *cp.Body) bool {
	n, same := 0, true
	body.EachShape(func(s *cp.Shape) {
		same = same && n < len(f.shapes) && f.shapes[n] == mark(s)
		n++
	})
	return same && n == len(f.shapes)
}

// shapeMark changes with a shape's geometry, since cp's setters give the shape new mass info.
type shapeMark struct {
	shape  *cp.Shape
	mass   *cp.ShapeMassInfo
	sensor bool
}

func mark(s *cp.Shape) shapeMark { return shapeMark{s, s.MassInfo(), s.Sensor()} }

// outline reads a shape in its body's frame, since cp's own world coordinates are stale until the next step.
func outline(s *cp.Shape, corners []Vec) ([]Vec, float64) {
	switch class := s.Class.(type) {
	case *cp.Circle:
		return append(corners, s.CenterOfGravity()), class.Radius()
	case *cp.Segment:
		return append(corners, class.A(), class.B()), class.Radius()
	case *cp.PolyShape:
		for i := range class.Count() {
			corners = append(corners, class.Vert(i))
		}
		if cp.AreaForPoly(len(corners), corners, 0) < 0 {
			slices.Reverse(corners)
		}
		return corners, class.Radius()
	default:
		return nil, 0
	}
}
