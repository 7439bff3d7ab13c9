package plugin_test

import "testing"

func TestTimeScaleTellsWhatWasSet(t *testing.T) {
	w := scripted(t, "variables: {gold: 0}", nil)
	is := func(want float64) {
		t.Helper()
		if got := w.Stage.TimeScale(); got != want {
			t.Errorf("the time scale is %v, want %v", got, want)
		}
	}
	is(1)
	for _, scale := range []float64{0, 1000, 0.25} {
		succeeds(t, w.Stage.SetTimeScale(scale))
		is(scale)
	}
	if w.Stage.SetTimeScale(1001) == nil {
		t.Error("a time scale above 1000 was taken")
	}
	is(0.25)
	succeeds(t, w.Tick(1), w.SaveAndRestore())
	is(0.25)
}
