package compile

import (
	"maps"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// EndOfScenario is the last step of every scenario, which tells its runner that no step has failed.
type EndOfScenario struct{ flow.Meta }

// scenarios compiles each scenario as a tree that waits at each of its own verbs. Its runner does what the step
// asks and resumes it, so scenarios nest, name results and survive a restore as any tree does.
func (c *compiler) scenarios() {
	program, verbs := c.Linked.Program, c.scenarioVerbs()
	for _, spec := range c.Project.Scenarios {
		name, pos := "scenario: "+spec.Name, spec.Source.Head()
		if first := program.Scripts.Find(name); first != nil {
			c.duplicate("a scenario", spec.Name, pos, first.Place.Pos)
		}
		defaults := core.DefaultSettings().Limits
		s := program.NewScript(name, flow.KindTree, pos, flow.Limits{MaxStepsPerTick: maxCount, MaxLoopIterations: defaults.MaxLoopIterations})
		s.Limits.MaxContinueTime = 0
		program.Scripts.Add(name, s)
		b := tree.NewBuilder(c.Env, verbs, s.Place)
		b.NoWaits = "a scenario, which has tick instead,"
		s.Body = b.Waiting(append(slices.Clip(spec.Steps), EndOfScenario{}))
		c.Scenarios = append(c.Scenarios, s)
	}
}

func (c *compiler) scenarioVerbs() tree.Verbs {
	verbs := maps.Clone(c.verbs)
	// Each of these is an outside cause of its own, as the same call from a game is.
	tree.Precede[flow.Emit](verbs, (*core.Engine).NewCause)
	tree.Precede[flow.Launch](verbs, (*core.Engine).NewCause)
	tree.Register(verbs, "tick", 0, tick)
	tree.Register(verbs, "expect", 0, expect)
	tree.Register(verbs, "interact", 0, func(b *tree.Builder, s flow.Interact) tree.Fragment {
		entity := b.Field(s.Entity, flow.TypeEntity, "interact").Entity
		return request(b, expr.FromValue(flow.TypeEntity, func(e *core.Engine) flow.Value {
			id := entity(e)
			e.RequireEntity(id)
			return flow.Ref(id)
		}))
	})
	tree.Register(verbs, "complete", 0, func(b *tree.Builder, s flow.Complete) tree.Fragment {
		expr.Find(&b.Scope, &b.Program.Actions, "action", s.Action, b.Source.At("complete").Start())
		return plainRequest(b, s)
	})
	tree.Register(verbs, "expect_log", 0, plainRequest[flow.ExpectLog])
	tree.Register(verbs, "expect_line", 0, plainRequest[flow.ExpectLine])
	tree.Register(verbs, "expect_diagnostic", 0, plainRequest[flow.ExpectDiagnostic])
	tree.Register(verbs, "press", 0, plainRequest[flow.Press])
	tree.Register(verbs, "answer", 0, plainRequest[flow.Answer])
	tree.Register(verbs, "skip", 0, plainRequest[flow.Skip])
	tree.Register(verbs, "replay", 0, plainRequest[flow.Replay])
	tree.Register(verbs, "pause", 0, plainRequest[flow.Pause])
	tree.Register(verbs, "save_and_restore", 0, plainRequest[flow.SaveAndRestore])
	tree.Register(verbs, "end", 0, plainRequest[EndOfScenario])
	return verbs
}

func plainRequest[S flow.Step](b *tree.Builder, _ S) tree.Fragment {
	return request(b, expr.Constant(flow.Bool(true)))
}

// request returns a step that waits for the runner, with one value as its Data.
func request(b *tree.Builder, x expr.Expr) tree.Fragment {
	if b.InPlace() {
		b.MayWait()
	}
	value := x.Value()
	whole := b.Leaf("", func(e *core.Engine, t *core.Thread) flow.Status {
		v := value(e)
		if e.Faulted() {
			return flow.Failed
		}
		e.Data(t)[0] = v
		return flow.Waiting
	})
	tree.Keep(whole.Entry, "value", x.Type)
	return whole
}

// tick asks for a number of ticks. An int counts ticks; any other number is a duration.
func tick(b *tree.Builder, s flow.Tick) tree.Fragment {
	src := b.Source.At("tick")
	x := b.Guess(s.For, src)
	if x.Type == flow.TypeInt {
		return request(b, x)
	}
	seconds := b.Scope.Field(s.For, flow.TypeDuration, src).Float
	return request(b, expr.FromValue(flow.TypeInt, func(e *core.Engine) flow.Value { return flow.Int(e.Program.Ticks(seconds(e))) }))
}

// expect hands the runner why its condition does not hold, or "".
func expect(b *tree.Builder, s flow.Expect) tree.Fragment {
	cond := b.Condition([]flow.Expr{s.Cond}, b.Source.At("expect"))
	return request(b, expr.FromValue(flow.TypeText, func(e *core.Engine) flow.Value {
		if cond.Holds(e) {
			return flow.Text("")
		}
		return flow.Text(cond.Why(e))
	}))
}
