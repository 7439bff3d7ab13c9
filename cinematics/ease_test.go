package cinematics_test

import (
	"math"
	"testing"

	"github.com/stagecraft/stagecraft/cinematics"
)

func easing(t *testing.T, name string, handles ...float64) cinematics.Easing {
	t.Helper()
	e, err := cinematics.Curve{Ease: name, Handles: handles}.Easing()
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestEasesHaveTheirUsualShapes(t *testing.T) {
	for name, want := range map[string]float64{
		"": 0.25, "linear": 0.25, "step": 0, "in_quad": 0.0625, "out_quad": 0.4375, "in_out_quad": 0.125,
		"in_cubic": 0.0156, "out_quart": 0.6836, "in_out_quint": 0.0156, "in_out_sine": 0.1464, "out_expo": 0.8232,
		"out_circ": 0.6614, "in_back": -0.0641, "out_elastic": 0.9116, "out_bounce": 0.4727, "in_bounce": 0.0273,
		"bezier": 0.4085,
	} {
		if got := easing(t, name).At(0.25); math.Abs(got-want) > 1e-3 {
			t.Errorf("%q at a quarter is %v, want %v", name, got, want)
		}
	}
	if got := easing(t, "bezier", 1.0/3, 0, 2.0/3, 0).At(0.3); math.Abs(got-0.027) > 1e-9 {
		t.Errorf("the bezier that is a cube gives %v at 0.3", got)
	}
}

func TestEasesAreContinuousAndPinned(t *testing.T) {
	var hash uint64
	for _, name := range cinematics.Eases() {
		e, last := easing(t, name), 0.0
		for i := range 10001 {
			now := e.At(float64(i) / 10000)
			if name != "step" && !(math.Abs(now-last) < 0.02) {
				t.Fatalf("%s jumps from %v to %v at %d", name, last, now, i)
			}
			last = now
			hash = (hash ^ math.Float64bits(cinematics.Lerp(0.1, 7.3, now))) * 0x100000001b3
		}
		if e.At(0) != 0 || last != 1 {
			t.Errorf("%s runs from %v to %v", name, e.At(0), last)
		}
	}
	if want := uint64(0xaf9b14ca869c4f14); hash != want {
		t.Errorf("hash %#x, want %#x", hash, want)
	}
}

func TestBadCurvesAreRefused(t *testing.T) {
	for _, c := range []cinematics.Curve{
		{Ease: "cubic"},
		{Handles: []float64{0, 0, 1, 1}},
		{Ease: "bezier", Handles: []float64{0, 0, 1}},
		{Ease: "bezier", Handles: []float64{0, 0, 2, 1}},
		{Ease: "bezier", Handles: []float64{math.NaN(), 0, 1, 1}},
		{Ease: "bezier", Handles: []float64{0, math.Inf(1), 1, 1}},
	} {
		if _, err := c.Easing(); err == nil {
			t.Errorf("%v was accepted", c)
		}
	}
}

func TestSplineKeepsItsSpeedThroughAKnot(t *testing.T) {
	a, b, c := cinematics.Knot{}, cinematics.Knot{Time: 1, Value: 10}, cinematics.Knot{Time: 4, Value: 8}
	const dt = 1e-6
	arriving := (b.Value - cinematics.Spline(a, a, b, c, 1-dt)) / dt
	leaving := (cinematics.Spline(a, b, c, c, dt/3) - b.Value) / dt
	if math.Abs(arriving-2) > 1e-3 || math.Abs(leaving-2) > 1e-3 {
		t.Errorf("arrives at speed %v and leaves at %v, want 2", arriving, leaving)
	}
}
