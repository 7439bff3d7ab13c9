package stagetest

import (
	"testing"
	"time"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/explore"
	"github.com/stagecraft/stagecraft/internal/headless"
	"github.com/stagecraft/stagecraft/internal/script"
)

// Search is how to look for soft-locks. The zero Search works.
type Search struct {
	// Timeout is a minute by default, and Memory 2 GiB. A search that runs out of either is not complete.
	Timeout time.Duration
	Memory  int64
	// Workers is how many games are played side by side, each on a goroutine of its own. By default there is one for
	// each core, or only one if the Config has a Setup or a NewGame, whose games may share variables.
	Workers int
	// Cover also finds the steps, states, nodes and triggers that no route reaches.
	Cover bool
	// Plain turns the reductions off, so that states differ if anything in them does. It suits only small games.
	Plain bool
	// Progress, if set, is called now and then with what is being searched, and the number of states so far.
	Progress func(subject string, states int)
}

// Explore plays every route through a project, and tells whether its goals hold. More goals can be given among the
// Config's Specs. The error is a flow.Diagnostics if the project does not load.
//
// The game's own actions and functions run if the Config registers them. The search goes back and forth between states,
// so they must keep what they remember with stage.Keep, as they must for a save.
func Explore(config Config, search Search) (*flow.Exploration, error) {
	project, problems := script.Read(config.FS, config.Root, config.Specs...)
	light := config
	if config.Setup == nil && config.NewGame == nil {
		options := headless.LightOptions{Settings: config.Options.Settings, Seed: config.Options.Seed}
		light.NewGame = func() Game { return Game{Stage: headless.NewLightStage(options)} }
	} else if search.Workers == 0 {
		search.Workers = 1
	}
	newConfig := func(ordinary bool) headless.Config {
		if ordinary {
			return config.building(&World{})
		}
		return light.building(&World{})
	}
	return headless.Explore(newConfig, project, problems, explore.Config{
		Timeout: search.Timeout, Memory: search.Memory, Workers: search.Workers, Cover: search.Cover, Plain: search.Plain, Progress: search.Progress,
	})
}

// Prove fails a test unless Explore tries every route, and finds nothing.
func Prove(t testing.TB, config Config, search Search) {
	t.Helper()
	result, err := Explore(config, search)
	if err != nil {
		t.Fatal(err)
	}
	if !result.Complete || len(result.Findings) > 0 {
		t.Error(result)
	}
}
