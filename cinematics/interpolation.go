package cinematics

// Lerp returns the number that lies the fraction t of the way from a to b. It is exactly a at 0 and b at 1,
// and the same on every machine.
func Lerp(a, b, t float64) float64 {
	if t == 1 {
		return b
	}
	return a + float64((b-a)*t)
}

// Knot is a key that a spline passes through.
type Knot struct{ Time, Value float64 }

// Spline returns the value at the fraction t of the way between two knots, on a Catmull-Rom curve whose speed
// does not jump at a knot, however the knots are spaced. At the ends of a track, pass from as before, or to as after.
func Spline(before, from, to, after Knot, t float64) float64 {
	span, rise := to.Time-from.Time, to.Value-from.Value
	if t >= 1 || span <= 0 {
		return to.Value
	}
	leave := float64((to.Value - before.Value) / (to.Time - before.Time) * span)
	arrive := float64((after.Value - from.Value) / (after.Time - from.Time) * span)
	third := leave + arrive - rise - rise
	second := rise - leave - third
	return from.Value + float64(t*(leave+float64(t*(second+float64(t*third)))))
}

// bezierAt finds the curve's y where its x is t, by bisection, which no handles can upset.
func bezierAt(handles *[4]float64, t float64) float64 {
	along := func(p1, p2, u float64) float64 {
		v := 1 - u
		return float64(3*u*v*(float64(v*p1)+float64(u*p2))) + float64(u*u*u)
	}
	low, high, lowX, highX := 0.0, 1.0, 0.0, 1.0
	for range 16 {
		u := float64((low + high) / 2)
		if x := along(handles[0], handles[2], u); x <= t {
			low, lowX = u, x
		} else {
			high, highX = u, x
		}
	}
	return along(handles[1], handles[3], Lerp(low, high, (t-lowX)/(highX-lowX)))
}
