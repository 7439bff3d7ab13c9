package headless

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/explore"
	"github.com/stagecraft/stagecraft/internal/explore/play"
	"github.com/stagecraft/stagecraft/internal/script"
)

// Explore searches a project for soft-locks. It fills in the search's Project and NewStage. The config of an ordinary
// world is that of scenarios; the others may be lighter.
func Explore(newConfig func(ordinary bool) Config, read *script.Project, problems flow.Diagnostics, search explore.Config) (*flow.Exploration, error) {
	project := *read
	project.Scenarios = nil
	search.Project = &project
	search.NewStage = func(ordinary bool) (play.Stage, error) {
		config := newConfig(ordinary)
		config.RestoreEveryTick = false
		w, err := New(config, Installing(&project, problems))
		if err != nil {
			return play.Stage{}, err
		}
		return play.Stage{Base: w.Base, Step: w.step, Complete: w.Complete, ForgetCalls: func() { w.calls = w.calls[:0] }}, nil
	}
	return explore.Run(search)
}
