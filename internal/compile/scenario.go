package compile

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/tree"
	"github.com/stagecraft/stagecraft/internal/verbs"
)

// EndOfScenario is the last step of every scenario, which tells its runner that no step has failed.
type EndOfScenario struct{ flow.Meta }

// scenarioPrefix keeps the names of scenarios apart from those of scripts.
const scenarioPrefix = "scenario: "

// Scenario returns the compiled scenario of that name, or nil.
func (l *Linked) Scenario(name string) *core.Script {
	return l.Program.Scripts.Find(scenarioPrefix + name)
}

// scenarios compiles each scenario as a tree that waits at each of its own verbs. Its runner does what the step
// asks and resumes it, so scenarios nest, name results and survive a restore as any tree does.
func (c *compiler) scenarios() {
	program, compilers := c.Linked.Program, verbs.WithScenarioVerbs(c.verbs)
	tree.Register(compilers, "end", 0, verbs.Request[EndOfScenario])
	for _, spec := range c.Project.Scenarios {
		name, pos := scenarioPrefix+spec.Name, spec.Source.Head()
		if first := program.Scripts.Find(name); first != nil {
			c.duplicate("a scenario", spec.Name, pos, first.Place.Pos)
		}
		defaults := core.DefaultSettings().Limits
		s := program.NewScript(name, flow.KindTree, pos, flow.Limits{MaxStepsPerTick: maxCount, MaxLoopIterations: defaults.MaxLoopIterations})
		s.Limits.MaxContinueTime = 0
		program.Scripts.Add(name, s)
		b := tree.NewBuilder(c.Env, compilers, s.Place)
		b.NoWaits = "a scenario, which has tick instead,"
		s.Body = b.Waiting(append(slices.Clip(spec.Steps), EndOfScenario{}))
		c.Scenarios = append(c.Scenarios, s)
	}
}
