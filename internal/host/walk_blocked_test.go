package host_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jakecoffman/cp/v2"
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

func TestAWalkThatLeavesThePlayerWaitingForEverIsReported(t *testing.T) {
	const script = `
entities:
  wall: {at: [50, 0], shape: {box: [10, 400]}, body: static}
  guard: {shape: {circle: 5}, body: dynamic}
  ghost: {at: [0, 100]}
start: [Main]
trees:
  Main:
    do: %s
sequences:
  Scene: {tracks: [events: [{at: 0s, hold: true, do: {walk: {entity: guard, to: [90, 0], speed: 60}}}]]}
`
	const walk = "walk: {entity: guard, to: [90, 0], speed: 60}"
	for steps, want := range map[string]string{
		"{play: Scene}":                "11: guard has been stuck at [40, 0] for 3 seconds",
		"{lock_input: {" + walk + "}}": "9: guard has been stuck at [40, 0]",
		"{lock_input: {walk: {entity: ghost, to: [90, 100], speed: 60}}}":  "9: ghost has been stuck at [30, 100]",
		"{lock_input: {walk: {entity: ghost, to: [150, 130], speed: 60}}}": "9: ghost has been stuck at [30, 1", // it slides ever more slowly
		"{lock_input: {walk: {entity: ghost, to: [20, 100], speed: 0.5}}}": "",
		"{" + walk + "}":                                   "",
		"{parallel: [" + walk + ", say: Hello]}":           "",
		"{lock_input: {race: [" + walk + ", wait: 9s]}}":   "",
		"{lock_input: {timeout: 20s, do: {" + walk + "}}}": "",
	} {
		t.Run(steps, func(t *testing.T) {
			var got []string
			var s *plugin.Stage
			world, space := ecs.NewWorld(), cp.NewSpace()
			s = plugin.New(&world, plugin.Options{
				Space: space, Quiet: true,
				Diagnostics: func(d flow.Diagnostic) { got = append(got, fmt.Sprintf("%s %d: %s", d.Code, d.Pos.Line, d.Message)) },
				// The game's own collision code has a wall for walkers without a body.
				Walk: func(w plugin.Walk) bool {
					to := s.On(w.Entity).Position()
					if err := s.On(w.Entity).Teleport(flow.Vec{X: min(to.X+w.Step.X, 30), Y: to.Y + w.Step.Y}); err != nil {
						t.Error(err)
					}
					return false
				},
			})
			if err := s.Load(fstest.MapFS{"game.yaml": {Data: fmt.Appendf(nil, script, steps)}}, "."); err != nil {
				t.Fatal(err)
			}
			var file bytes.Buffer
			recording, err := s.Record(&file)
			if err != nil {
				t.Fatal(err)
			}
			for range 600 {
				space.Step(1.0 / 60)
				if err := s.Update(); err != nil {
					t.Fatal(err)
				}
			}
			if want == "" && len(got) > 0 || want != "" && (len(got) != 1 || !strings.HasPrefix(got[0], "walk-blocked "+want)) {
				t.Errorf("got %q, want %q", got, want)
			}
			if err := recording.Stop(); err != nil {
				t.Fatal(err)
			}
			if replayed, err := plugin.Replay(&file, plugin.ReplayOptions{}); err != nil || replayed.Ticks != 600 {
				t.Errorf("the replay ends after %d ticks with %v", replayed.Ticks, err)
			}
		})
	}
}
