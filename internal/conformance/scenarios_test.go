package conformance

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

func scenarioResults(t *testing.T, k kind, s setup, path string) (failures []string) {
	results, err := stagetest.Scenarios(stagetest.Config{
		FS: os.DirFS(filepath.Dir(path)), Root: filepath.Base(path),
		NewGame: func() stagetest.Game {
			g := k.make(t, s)
			if g.space == nil {
				return stagetest.Game{Stage: g}
			}
			return stagetest.Game{Stage: g, Step: g.space.Step}
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, result := range results {
		if result.Err != nil {
			failures = append(failures, fmt.Sprintf("%s: %s: %v", result.Pos, result.Name, result.Err))
		}
	}
	return failures
}

// Without physics, a scenario that needs bodies cannot pass. It must then fail in the same way on every world.
func TestTheScenariosPassOnEveryWorld(t *testing.T) {
	var paths []string
	for _, folder := range []string{"../../testdata/cases", "../../testdata/scenarios", "../host/testdata"} {
		found, err := filepath.Glob(folder + "/*.yaml")
		if err != nil || len(found) == 0 {
			t.Fatal(folder, err)
		}
		paths = append(paths, found...)
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			var withoutPhysics []string
			if strings.Contains(string(text), "body:") || strings.Contains(string(text), "solid:") {
				withoutPhysics = scenarioResults(t, kinds[0], setup{}, path)
			}
			onEveryWorld(t, func(t *testing.T, k kind, s setup) {
				want := withoutPhysics
				if s.physics {
					want = nil
				}
				if got := scenarioResults(t, k, s, path); !slices.Equal(got, want) {
					t.Errorf("these fail:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
				}
			})
		})
	}
}
