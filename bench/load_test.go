package bench

import (
	"fmt"
	"io/fs"
	"runtime"
	"testing"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

// onLargeProjects runs do on a small project, a big game and ten times that. The costs for each step
// show whether time and memory grow in step with the input.
func onLargeProjects(b *testing.B, do func(stage *plugin.Stage, project fs.FS) error) {
	for _, size := range []struct {
		chapters int
		files    string
	}{{10, "many"}, {100, "many"}, {1000, "many"}, {1000, "one"}} {
		b.Run(fmt.Sprintf("scripts=%d/files=%s/impl=stagecraft", 5*size.chapters, size.files), func(b *testing.B) {
			project := largeProject(size.chapters, size.files == "many")
			before := float64(liveBytes())
			var stage *plugin.Stage
			b.ReportAllocs()
			for b.Loop() {
				world := ecs.NewWorld()
				stage = plugin.New(&world, plugin.Options{Diagnostics: func(flow.Diagnostic) {}})
				if err := do(stage, project); err != nil {
					b.Fatalf("%.1000v", err)
				}
			}
			steps := float64(50 * size.chapters)
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/steps, "ns/step")
			b.ReportMetric(max(float64(liveBytes())-before, 0)/steps, "kept-B/step")
			runtime.KeepAlive(stage)
			runtime.KeepAlive(project)
		})
	}
}

func BenchmarkLoad(b *testing.B) {
	onLargeProjects(b, func(stage *plugin.Stage, project fs.FS) error { return stage.Load(project, "game") })
}

func BenchmarkCheck(b *testing.B) {
	onLargeProjects(b, func(stage *plugin.Stage, project fs.FS) error {
		if found := stage.Check(project, "game"); len(found) > 0 {
			return found
		}
		return nil
	})
}
