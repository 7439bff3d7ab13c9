package sense_test

import (
	"math"
	"testing"

	"github.com/jakecoffman/cp/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// locate tells by the even-odd rule whether a polygon holds p, and how far p is from its outline.
func locate(polygon []flow.Vec, p sense.Vec) (inside bool, distance float64) {
	distance = math.Inf(1)
	for i := range polygon {
		a, b := sense.Vec(polygon[i]), sense.Vec(polygon[(i+1)%len(polygon)])
		if (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+(p.Y-a.Y)/(b.Y-a.Y)*(b.X-a.X) {
			inside = !inside
		}
		if a != b {
			distance = min(distance, cp.Vector(p).Distance(cp.Vector(p).ClosestPointOnSegment(cp.Vector(a), cp.Vector(b))))
		}
	}
	return inside, distance
}

func TestAnyPolygonCoversWhatTheEvenOddRuleSays(t *testing.T) {
	d, dot := newDice(4), figure(flow.Shape{Circle: 0.01})
	for round := range 1500 {
		polygon := make([]flow.Vec, 3+d.IntN(14))
		for i := range polygon {
			switch round % 3 {
			case 0: // a star, which is simple
				sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(polygon)))
				polygon[i] = flow.Vec(sense.Vec{X: cos, Y: sin}.Mult(d.between(5, 50)))
			case 1: // a scribble
				polygon[i] = flow.Vec(d.vec(50))
			default: // on a coarse grid, so with repeated points, and edges that lie on each other
				polygon[i] = flow.Vec{X: float64(d.IntN(6)*20 - 50), Y: float64(d.IntN(6)*20 - 50)}
			}
		}
		volume := figure(flow.Shape{Polygon: polygon})
		for corners := range volume.Pieces {
			for i, a := range corners {
				if b, c := corners[(i+1)%len(corners)], corners[(i+2)%len(corners)]; b.Sub(a).Cross(c.Sub(b)) < -1e-6 {
					t.Fatalf("%v has the piece %v, which is not convex", polygon, corners)
				}
			}
		}
		for range 40 {
			p := sense.Pose{At: d.vec(50)}
			want, distance := locate(polygon, p.At)
			if got := pass(dot, p, p, volume, at(0, 0), at(0, 0)).Enter; got != want && distance > 0.02 {
				t.Fatalf("%v holds %v: got %v", polygon, p.At, got)
			}
		}
	}
}

func TestPolygonsAreCutIntoFewPieces(t *testing.T) {
	round := make([]flow.Vec, 64)
	for i := range round {
		round[i].X, round[i].Y = math.Sincos(2 * math.Pi * float64(i) / 64)
	}
	for want, polygon := range [][]flow.Vec{
		{{}, {X: 1, Y: math.NaN()}, {Y: 1}},
		round,
		{{}, {X: 2}, {X: 2, Y: 1}, {X: 1, Y: 1}, {X: 1, Y: 2}, {Y: 2}},
	} {
		got := 0
		for range figure(flow.Shape{Polygon: polygon}).Pieces {
			got++
		}
		if got != want {
			t.Errorf("%v has %d pieces, want %d", polygon, got, want)
		}
	}
}
