package bench

import (
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

func withScenarios(project fstest.MapFS, count int) fstest.MapFS {
	scenarios := shape{text: "scenarios:\n« S#: [{launch: Quest0}, {tick: 2}, {expect: running('Quest0')}]\n»"}
	project["game/scenarios.yaml"] = scenarios.project(count)["game/main.yaml"]
	return project
}

// BenchmarkScenarios plays short scenarios, each in a fresh world, and gathers what they cover.
func BenchmarkScenarios(b *testing.B) {
	for _, size := range []struct{ chapters, scenarios int }{{1, 50}, {1, 500}, {100, 20}} {
		b.Run(fmt.Sprintf("scripts=%d/scenarios=%d", 5*size.chapters, size.scenarios), func(b *testing.B) {
			config := stagetest.Config{FS: withScenarios(largeProject(size.chapters, true), size.scenarios), Root: "game"}
			for b.Loop() {
				results, _, err := stagetest.Cover(config)
				check(b, err)
				if len(results) != size.scenarios {
					b.Fatalf("%d scenarios were played", len(results))
				}
				for _, result := range results {
					check(b, result.Err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*size.scenarios), "ns/scenario")
		})
	}
}
