package headless_test

import (
	"path/filepath"
	"testing"

	"github.com/stagecraft/stagecraft/adapters/cpspace"
	"github.com/stagecraft/stagecraft/internal/headless"
	"github.com/stagecraft/stagecraft/internal/level"
	"github.com/stagecraft/stagecraft/internal/stageparts"
)

func TestACopyPassesTheScenariosThatTheCommandLinePasses(t *testing.T) {
	paths, _ := filepath.Glob("../../testdata/scenarios/*.yaml")
	game := stageparts.Of(headless.NewLightStage(headless.LightOptions{Physics: cpspace.New(nil)}))
	for _, path := range append(paths, "../../testdata/cases/sensing.yaml", "../../assets/council") {
		copied := headless.CopyOf(game, level.Disk{}, filepath.ToSlash(path))
		project, problems := copied.Read()
		err := copied.Scenarios(project, problems, func(result headless.Result) {
			if result.Err != nil {
				t.Errorf("%s: %s", result.Name, result)
			}
		})
		if err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}
