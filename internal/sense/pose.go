package sense

import (
	"math"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/physics"
)

// Pose places a Figure. Angle is in radians.
type Pose struct {
	At    Vec
	Angle float64
}

// PoseOf converts a body's pose.
func PoseOf(p physics.Pose) Pose { return Pose{Vec(p.At), p.Angle} }

// Physics undoes PoseOf.
func (p Pose) Physics() physics.Pose { return physics.Pose{At: flow.Vec(p.At), Angle: p.Angle} }

// Finite tells whether the pose is a place at all.
func (p Pose) Finite() bool { return finite(p.At.X + p.At.Y + p.Angle) }

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// frame is a Pose with the cosine and sine of its angle.
type frame struct{ at, turn Vec }

func (p Pose) frame() frame {
	if p.Angle == 0 {
		return frame{p.At, Vec{X: 1}}
	}
	sin, cos := math.Sincos(p.Angle)
	return frame{p.At, Vec{X: cos, Y: sin}}
}

func (f frame) point(p Vec) Vec { return p.Rotate(f.turn).Add(f.at) }

// within returns f as seen from outer. Subtracting first keeps the precision far from the origin.
func (f frame) within(outer frame) frame {
	return frame{f.at.Sub(outer.at).Unrotate(outer.turn), f.turn.Unrotate(outer.turn)}
}

// motion leads from one pose to another in a straight line, turning the short way round.
type motion struct{ to, from Pose }

func (m *motion) shift() Vec { return m.to.At.Sub(m.from.At) }

func (m *motion) spin() float64 {
	spin := m.to.Angle - m.from.Angle
	if math.Abs(spin) > math.Pi {
		return math.Remainder(spin, 2*math.Pi)
	}
	return spin
}

func (m *motion) at(t float64) frame {
	return Pose{m.from.At.Add(m.shift().Mult(t)), m.from.Angle + m.spin()*t}.frame()
}
