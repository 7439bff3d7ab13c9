package host_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

func TestScenarios(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.yaml")
	if err != nil || len(paths) == 0 {
		t.Fatal(paths, err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			config := stagetest.Config{FS: os.DirFS("testdata"), Root: filepath.Base(path)}
			stagetest.Run(t, config)
			// The random tests restore volumes and contacts, but nothing walks in them.
			if config.RestoreEveryTick = config.Root == "walks.yaml"; config.RestoreEveryTick {
				stagetest.Run(t, config)
			}
		})
	}
}
