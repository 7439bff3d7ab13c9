// Package exact has the few maths functions that script state needs, with the same bits on every build.
//
// Those of package math differ between processors, and the compiler fuses a product with a later sum unless
// the product is converted explicitly. So all is built from the operations that IEEE 754 fixes, and each
// product that could meet a sum, a caller's included, stands in float64().
package exact

import "math"

// Length returns the length of the vector (x, y).
func Length(x, y float64) float64 { return math.Sqrt(float64(x*x) + float64(y*y)) }

// Round returns a number with at most some decimal places, and never as -0.
func Round(number float64, places int) float64 {
	scale := math.Pow10(places)
	return math.Round(number*scale)/scale + 0
}

// polynomial evaluates the coefficients, lowest power first, at x.
func polynomial(x float64, coefficients []float64) float64 {
	sum := 0.0
	for i := len(coefficients) - 1; i >= 0; i-- {
		sum = float64(sum*x) + coefficients[i]
	}
	return sum
}

// oddSeries returns 1/3 + z/5 + z²/7 + ..., the tail of both atan and atanh, for |z| up to 0.04.
func oddSeries(z float64) float64 {
	return polynomial(z, []float64{
		1.0 / 3, 1.0 / 5, 1.0 / 7, 1.0 / 9, 1.0 / 11, 1.0 / 13, 1.0 / 15, 1.0 / 17, 1.0 / 19, 1.0 / 21, 1.0 / 23,
	})
}
