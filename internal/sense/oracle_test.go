package sense_test

import (
	"math"
	"math/rand/v2"

	"github.com/jakecoffman/cp/v2"

	"github.com/stagecraft/stagecraft/adapters/cpspace"
	"github.com/stagecraft/stagecraft/internal/sense"
)

type dice struct{ *rand.Rand }

func newDice(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 7))} }

func (d dice) between(low, high float64) float64 { return low + d.Float64()*(high-low) }

func (d dice) vec(reach float64) sense.Vec {
	return sense.Vec{X: d.between(-reach, reach), Y: d.between(-reach, reach)}
}

func (d dice) pose(reach float64) sense.Pose {
	return sense.Pose{At: d.vec(reach), Angle: float64(d.IntN(2)) * d.between(-4, 4)}
}

// model is a figure together with the cp body that it was read from, which serves as the oracle.
type model struct {
	body   *cp.Body
	shapes []*cp.Shape
	figure sense.Figure
}

func (d dice) model(size float64) *model {
	m := &model{body: cp.NewKinematicBody()}
	for range 1 + d.IntN(2)*d.IntN(4) {
		var shape *cp.Shape
		radius := float64(d.IntN(2)) * d.between(0, size/4)
		switch d.IntN(4) {
		case 0:
			shape = cp.NewCircle(m.body, d.between(size/10, size), cp.Vector(d.vec(size*float64(d.IntN(2)))))
		case 1:
			shape = cp.NewBox(m.body, d.between(size/10, 2*size), d.between(size/10, 2*size), radius)
		case 2:
			shape = cp.NewSegment(m.body, cp.Vector(d.vec(size)), cp.Vector(d.vec(size)), radius+size/100)
		default:
			corners := make([]cp.Vector, 3+d.IntN(9))
			for i := range corners {
				corners[i] = cp.Vector(d.vec(size))
			}
			shape = cp.NewPolyShape(m.body, len(corners), corners, cp.NewTransformIdentity(), radius)
		}
		m.shapes = append(m.shapes, m.body.AddShape(shape))
	}
	wrapped := cpspace.New(nil).Wrap(m.body)
	wrapped.Join(1)
	m.figure.SetPieces(wrapped.Shape())
	return m
}

func (m *model) place(at sense.Pose) *model {
	m.body.SetAngle(at.Angle)
	m.body.SetPosition(cp.Vector(at.At))
	for _, s := range m.shapes {
		s.CacheBB()
	}
	return m
}

// depth returns how deep cp finds two models in each other, or 0.
func (m *model) depth(other *model) float64 {
	depth := 0.0
	for _, a := range m.shapes {
		for _, b := range other.shapes {
			if !a.BB().Intersects(b.BB()) {
				continue
			}
			set := cp.ShapesCollide(a, b)
			for _, point := range set.Points[:set.Count] {
				depth = max(depth, math.Abs(point.Distance))
			}
		}
	}
	return depth
}
