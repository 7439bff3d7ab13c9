package exact

import "math"

// ln 2 in two parts, of which the first is short enough to multiply exactly.
const (
	ln2High = 0x1.62e42feep-1
	ln2Low  = math.Ln2 - ln2High
)

// Exp returns e to the power x.
func Exp(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	x = min(max(x, -800), 800)
	n := math.Round(x * math.Log2E)
	r := x - float64(n*ln2High) - float64(n*ln2Low)
	return math.Ldexp(polynomial(r, []float64{
		1, 1, 1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040, 1.0 / 40320, 1.0 / 362880,
		1.0 / 3628800, 1.0 / 39916800, 1.0 / 479001600, 1.0 / 6227020800,
	}), int(n))
}

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case x < 0:
		return math.NaN()
	case math.IsNaN(x) || math.IsInf(x, 1):
		return x
	}
	m, exponent := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, exponent = m+m, exponent-1
	}
	n, s := float64(exponent), (m-1)/(m+1)
	z := float64(s * s)
	atanh := s + float64(s*z*oddSeries(z))
	return float64(n*ln2High) + (atanh + atanh + float64(n*ln2Low))
}

// Pow returns x to the power y. A whole power that a float64 can hold comes out exactly.
func Pow(x, y float64) float64 {
	switch {
	case y == 0 || x == 1:
		return 1
	case y == 0.5:
		return math.Sqrt(x)
	case math.IsNaN(y):
		return y
	}
	whole, fraction := math.Modf(min(math.Abs(y), 1<<62))
	result := 1.0
	if fraction != 0 {
		result = Exp(float64(fraction * Log(x)))
	}
	for n := uint64(whole); n > 0; n >>= 1 {
		if n&1 != 0 {
			result = float64(result * x)
		}
		x = float64(x * x)
	}
	if y < 0 {
		return 1 / result
	}
	return result
}
