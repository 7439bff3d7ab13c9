package sense

import (
	"slices"

	"github.com/jakecoffman/cp/v2"
)

// Shapes tells which shapes a body had. The first lies apart, since most bodies have no other.
type Shapes struct {
	first shapeMark
	rest  []shapeMark
}

// Of tells whether a body still has just these shapes, unchanged.
func (s *Shapes) Of(body *cp.Body) bool {
	n, same := 0, true
	body.EachShape(func(shape *cp.Shape) {
		was := &s.first
		if n > 0 && n <= len(s.rest) {
			was = &s.rest[n-1]
		}
		same = same && was.shape == shape && was.mass == shape.MassInfo() && was.sensor == shape.Sensor()
		n++
	})
	return same && (n == len(s.rest)+1 || s.first.shape == nil)
}

// Note takes a body's shapes as they are now.
func (s *Shapes) Note(body *cp.Body) {
	*s = Shapes{rest: slices.Delete(s.rest, 0, len(s.rest))}
	body.EachShape(func(shape *cp.Shape) {
		if mark := (shapeMark{shape, shape.MassInfo(), shape.Sensor()}); s.first.shape == nil {
			s.first = mark
		} else {
			s.rest = append(s.rest, mark)
		}
	})
}

// SetBody makes the figure that of a body's shapes.
// Sensors count only on a body that has nothing else, so that a guard's field of view sets off no trap.
func (f *Figure) SetBody(body *cp.Body) {
	f.clear()
	solid := false
	body.EachShape(func(s *cp.Shape) { solid = solid || !s.Sensor() })
	body.EachShape(func(s *cp.Shape) {
		if !solid || !s.Sensor() {
			var room [8]Vec
			corners, radius := outline(s, room[:0])
			f.add(corners, radius, s)
		}
	})
	f.finish()
}

// shapeMark changes with a shape's geometry, since cp's setters give the shape new mass info.
type shapeMark struct {
	shape  *cp.Shape
	mass   *cp.ShapeMassInfo
	sensor bool
}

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
