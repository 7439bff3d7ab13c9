package director

import (
	"math"

	"github.com/stagecraft/stagecraft/cinematics"
)

// cubic is x·(a + |x|·(b + |x|·c)). Most eases are one: from their start or, if they are gentle at both ends,
// from their middle. A lane evaluates it without a branch or a call.
type cubic struct{ a, b, c float64 }

func (k *cubic) at(x float64) float64 {
	size := math.Abs(x)
	return float64(x * (k.a + float64(size*(k.b+float64(size*k.c)))))
}

func (k *cubic) times(n float64) cubic {
	return cubic{float64(k.a * n), float64(k.b * n), float64(k.c * n)}
}

// through returns the cubic that meets a curve at 0, where that must be 0, and at three more points.
func through(y func(x float64) float64) cubic {
	first, second, third := y(0.25), y(0.5), y(0.75)
	bend, twist := second-first-first, third-float64(3*(second-first))
	return cubic{a: float64(4 * (first - float64(bend/2) + twist/3)), b: float64(8 * (bend - twist)), c: float64(32*twist) / 3}
}

// shape is an ease, and the cubic that it equals, if there is one.
type shape struct {
	cinematics.Easing
	cubic   cubic
	isCubic bool
	centre  float64 // the fraction at which the cubic's x is 0; it is 1 at the end
}

func (d *Director) shape(ease cinematics.Easing) shape {
	s, known := d.shapes[ease]
	if !known {
		s = fit(ease)
		d.shapes[ease] = s
	}
	return s
}

// fit tries the cubic through four points of an ease on the rest of it.
func fit(ease cinematics.Easing) shape {
	for _, centre := range [...]float64{0, 0.5} {
		y := func(x float64) float64 { return (ease.At(centre+float64(x*(1-centre))) - centre) / (1 - centre) }
		s := shape{Easing: ease, centre: centre, isCubic: true, cubic: through(y)}
		for _, fraction := range [...]float64{0.01, 0.1, 0.3, 0.45, 0.55, 0.7, 0.9, 0.99} {
			x := (fraction - centre) / (1 - centre)
			s.isCubic = s.isCubic && math.Abs(s.cubic.at(x)-y(x)) < 1e-12
		}
		if s.isCubic {
			return s
		}
	}
	return shape{Easing: ease}
}
