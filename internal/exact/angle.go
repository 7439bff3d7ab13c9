package exact

import "math"

// Sin returns the sine of x radians. Past a million radians it slowly loses digits.
func Sin(x float64) float64 { return wave(x, 0) }

// Cos returns the cosine of x radians. Past a million radians it slowly loses digits.
func Cos(x float64) float64 { return wave(x, 1) }

// wave returns the sine of x plus so many quarter turns.
func wave(x float64, quarters int64) float64 {
	// A quarter turn in three parts, of which the first two are short enough to multiply exactly.
	const (
		high   = 0x1.921fb544p0
		middle = 0x1.0b4611a6p-34
		low    = math.Pi/2 - high - middle
	)
	if math.Abs(x) > 1<<20 {
		x = math.Mod(x, 2*math.Pi)
	}
	if math.IsNaN(x) {
		return x
	}
	n := math.Round(x * (2 / math.Pi))
	r := x - float64(n*high) - float64(n*middle) - float64(n*low)
	z := float64(r * r)
	quarters += int64(n)
	var y float64
	if quarters&1 == 0 {
		y = r + float64(r*z*polynomial(z, []float64{
			-1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880, -1.0 / 39916800, 1.0 / 6227020800,
			-1.0 / 1307674368000, 1.0 / 355687428096000,
		}))
	} else {
		y = polynomial(z, []float64{
			1, -1.0 / 2, 1.0 / 24, -1.0 / 720, 1.0 / 40320, -1.0 / 3628800, 1.0 / 479001600,
			-1.0 / 87178291200, 1.0 / 20922789888000,
		})
	}
	if quarters&2 != 0 {
		return -y
	}
	return y
}

// Atan2 returns the angle of the point (x, y) in radians, from -π to π.
func Atan2(y, x float64) float64 {
	ay, ax := math.Abs(y), math.Abs(x)
	var angle float64
	switch {
	case ay == 0 && ax == 0:
	case ay == ax:
		angle = math.Pi / 4
	case ay < ax:
		angle = atan(ay / ax)
	default:
		angle = math.Pi/2 - atan(ax/ay)
	}
	if math.Signbit(x) {
		angle = math.Pi - angle
	}
	return math.Copysign(angle, y)
}

// atan takes x from 0 to 1, and halves the angle twice so that the series is short.
func atan(x float64) float64 {
	for range 2 {
		x /= 1 + math.Sqrt(1+float64(x*x))
	}
	z := float64(x * x)
	return float64(4 * (x - float64(x*z*oddSeries(-z))))
}
