package cinematics

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/stagecraft/stagecraft/internal/exact"
)

// Easing is a Curve made ready for use. The zero Easing is linear. Its results are the same on every machine.
type Easing struct {
	handles *[4]float64
	family  family
	side    side
}

type family uint8

const (
	linear family = iota
	step
	bezier
	spline
	quad
	cubic
	quart
	quint
	sine
	expo
	circ
	back
	elastic
	bounce
)

// side tells at which end a family's curve is gentle.
type side uint8

const (
	in side = iota
	out
	inOut
)

// ErrUnknownEase is the error of a Curve whose Ease is not one of Eases.
var ErrUnknownEase = errors.New("unknown ease")

// Eases returns every name that a key's ease may have.
func Eases() []string {
	names := []string{"linear", "step", "bezier", "spline"}
	for _, name := range []string{"quad", "cubic", "quart", "quint", "sine", "expo", "circ", "back", "elastic", "bounce"} {
		names = append(names, "in_"+name, "out_"+name, "in_out_"+name)
	}
	return names
}

// Easing checks the curve and makes it ready. A bezier without handles is the "ease" of CSS.
func (c Curve) Easing() (Easing, error) {
	var e Easing
	if c.Ease != "" {
		switch i := slices.Index(Eases(), c.Ease); {
		case i < 0:
			return e, fmt.Errorf("%w %q", ErrUnknownEase, c.Ease)
		case i < int(quad):
			e.family = family(i)
		default:
			i -= int(quad)
			e.family, e.side = quad+family(i/3), side(i%3)
		}
	}
	switch h := c.Handles; {
	case e.family != bezier && h != nil:
		return Easing{}, errors.New("handles go with ease: bezier")
	case e.family != bezier:
	case h == nil:
		e.handles = &[4]float64{0.25, 0.1, 0.25, 1}
	case len(h) == 4 && min(h[0], h[2]) >= 0 && max(h[0], h[2]) <= 1 && math.Abs(h[1])+math.Abs(h[3]) <= math.MaxFloat64:
		e.handles = (*[4]float64)(slices.Clone(h))
	default:
		return Easing{}, errors.New("handles are [x1, y1, x2, y2], with x1 and x2 from 0 to 1")
	}
	return e, nil
}

// IsSpline reports whether values should follow Spline, which needs the keys on either side. At is linear then.
func (e Easing) IsSpline() bool { return e.family == spline }

// At returns how much of the way is done when the fraction t of the time has passed. It is exactly 0 up to
// t = 0 and 1 from t = 1; in between, back, elastic and bezier may overshoot.
func (e Easing) At(t float64) float64 {
	switch {
	case t <= 0:
		return 0
	case t >= 1:
		return 1
	case e.family == bezier:
		return bezierAt(e.handles, t)
	case e.side == in:
		return e.family.rise(t)
	case e.side == out:
		return 1 - e.family.rise(1-t)
	case t < 0.5:
		return float64(e.family.rise(t+t) / 2)
	default:
		return 1 - float64(e.family.rise(2-t-t)/2)
	}
}

// rise is the family's "in" curve, of which the other two are mirrored.
func (f family) rise(t float64) float64 {
	switch f {
	case step:
		return 0
	case quad:
		return float64(t * t)
	case cubic:
		return float64(t * t * t)
	case quart:
		return float64(t * t * t * t)
	case quint:
		return float64(t * t * t * t * t)
	case sine:
		return 1 - exact.Cos(float64(t*(math.Pi/2)))
	case expo:
		return growth(t)
	case circ:
		return 1 - math.Sqrt(1-float64(t*t))
	case back:
		const overshoot = 1.70158 // a tenth of the way
		return float64(t * t * (float64((overshoot+1)*t) - overshoot))
	case elastic:
		const period = 0.3
		return float64(growth(t) * exact.Cos(float64((1-t)*(2*math.Pi/period))))
	case bounce:
		return 1 - fall(1-t)
	default:
		return t
	}
}

// growth doubles ten times on its way from 0 to 1.
func growth(t float64) float64 { return (exact.Exp(float64(t*(10*math.Ln2))) - 1) / 1023 }

// fall is how far a dropped ball is from where it was let go. Each bounce is half as long as the one before.
func fall(t float64) float64 {
	x, half := float64(t*2.75), 1.0
	for x > half && half > 0.125 {
		x -= float64(half * 1.5)
		half = float64(half / 2)
	}
	return 1 - float64(half*half) + float64(x*x)
}
