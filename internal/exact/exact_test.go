package exact_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stagecraft/stagecraft/internal/exact"
)

type function struct {
	name      string
	ours, std func(x, y float64) float64
	scale     float64
}

func functions() []function {
	unary := func(f func(float64) float64) func(x, y float64) float64 {
		return func(x, _ float64) float64 { return f(x) }
	}
	return []function{
		{"Sin", unary(exact.Sin), unary(math.Sin), 1000},
		{"Cos", unary(exact.Cos), unary(math.Cos), 1000},
		{"Exp", unary(exact.Exp), unary(math.Exp), 700},
		{"Log", unary(exact.Log), unary(math.Log), 1000},
		{"Atan2", exact.Atan2, math.Atan2, 10},
		{"Pow", exact.Pow, math.Pow, 20},
	}
}

func sample(r *rand.Rand, scale float64) float64 {
	return float64(float64(r.Int64N(1<<41)-1<<40) / (1 << 40) * scale)
}

func TestAgreesWithMath(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, f := range functions() {
		check := func(x, y float64) {
			got, want := f.ours(x, y), f.std(x, y)
			if got != want && math.IsNaN(got) != math.IsNaN(want) || math.Abs(got-want) > 1e-14*max(1, min(math.Abs(want), math.MaxFloat64)) {
				t.Fatalf("%s(%v, %v) = %v, want %v", f.name, x, y, got, want)
			}
		}
		for range 20000 {
			check(sample(r, f.scale), sample(r, f.scale))
		}
		edges := []float64{0, 1, -1, 2, -3, 0.5, 1e-300, math.Inf(1), math.NaN()}
		for _, x := range edges {
			for _, y := range edges {
				check(x, y)
			}
		}
	}
}

func TestRoundResultsAreExact(t *testing.T) {
	got := [...]float64{exact.Sin(0), exact.Cos(0), exact.Sin(math.Pi / 2), exact.Cos(math.Pi), exact.Exp(0),
		exact.Log(1), exact.Pow(3, 20), exact.Pow(-2, 3), exact.Pow(2, -2), exact.Pow(81, 0.5)}
	if want := [...]float64{0, 1, 1, -1, 1, 0, 3486784401, -8, 0.25, 9}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestBitsArePinned(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	var hash uint64
	for _, f := range functions() {
		for range 5000 {
			if v := f.ours(sample(r, f.scale), sample(r, f.scale)); !math.IsNaN(v) {
				hash = (hash ^ math.Float64bits(v)) * 0x100000001b3
			}
		}
	}
	if want := uint64(0x72166d7202fb20c6); hash != want {
		t.Errorf("hash %#x, want %#x", hash, want)
	}
}

func TestRoundKeepsSomePlacesAndGivesNoNegativeZero(t *testing.T) {
	if got := exact.Round(-1.2346, 3); got != -1.235 {
		t.Errorf("got %v", got)
	}
	if got := exact.Round(-0.0004, 3); got != 0 || math.Signbit(got) {
		t.Errorf("got %v", got)
	}
}
