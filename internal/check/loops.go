package check

import (
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/verbs"
)

// gatedLoops warns of each step whose `when`, the first time that it is false, would end a `while: true`.
// A loop whose failure is caught, as by a selector, is left that way on purpose.
func (c *checker) gatedLoops() {
	c.eachScript(func(script string) visitor {
		caught := map[*flow.Step]bool{} // loops, by the first step of their body
		return visitor{step: func(step flow.Step) {
			for _, child := range caughtBy(step) {
				escaping(child, func(inner flow.Step) {
					if body := foreverBody(inner); body != nil {
						caught[&body[0]] = true
					}
				})
			}
			if body := foreverBody(step); body != nil && !caught[&body[0]] {
				for _, child := range body {
					c.gates(child, script)
				}
			}
		}}
	})
}

func (c *checker) gates(step flow.Step, script string) {
	escaping(step, func(inner flow.Step) {
		meta := inner.Common()
		if len(meta.When) == 0 {
			return
		}
		advice := "use if and then to pass over the step"
		if _, waits := inner.(flow.WaitFor); waits {
			advice = "to wait for an event for which it holds, put when inside wait_for"
		}
		c.warn(flow.CodeGateEndsLoop, place{meta.Source.At("when").Head(), script},
			"when this condition is false the step fails, which ends the forever loop around it; %s", advice)
	})
}

func foreverBody(step flow.Step) flow.Steps {
	if loop, ok := step.(flow.While); ok && len(loop.Do) > 0 && slices.Contains([]string{"true", "yes"}, strings.ToLower(string(loop.Cond))) {
		return loop.Do
	}
	return nil
}

// escaping visits a step and those inside it whose failure makes it fail, down to the next forever loop.
func escaping(step flow.Step, visit func(flow.Step)) {
	if step == nil || step.Common().Disabled {
		return
	}
	step = byValue(step)
	if visit(step); foreverBody(step) == nil {
		for _, child := range passedOnBy(step) {
			escaping(child, visit)
		}
	}
}

// caughtBy returns the children of a step that may fail without it failing.
func caughtBy(step flow.Step) flow.Steps {
	children := verbs.Children(step)
	switch verbs.For(step).Catches {
	case verbs.CatchesAll:
		return children
	case verbs.CatchesAllButLast:
		return children[:max(len(children)-1, 0)]
	}
	return nil
}

// passedOnBy returns the children of a step whose failure is always its own.
func passedOnBy(step flow.Step) flow.Steps {
	if verbs.For(step).Catches != verbs.CatchesNone {
		return nil
	}
	return verbs.Children(step)
}
