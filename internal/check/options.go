package check

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// hiddenOptions warns of each ask that fails when none of its options can be picked, if that can happen.
// One whose failure is caught, as by a selector, is left that way on purpose.
func (c *checker) hiddenOptions() {
	for place := range c.steps {
		ask, isAsk := place.Spec.(flow.Ask)
		if !isAsk || ask.Optional || isCaught(place) {
			continue
		}
		var offered [][]flow.Expr // the conditions of each option that can always come back
		for _, option := range ask.Options {
			if !option.Once || !c.canRepeat(place) {
				offered = append(offered, slices.Concat(option.When, option.Available))
			}
		}
		if c.canAllFail(offered, slices.Concat(ask.When, enclosingCondition(place))) {
			c.warn(flow.CodeNoOptions, place.Pos, place.Script.Name,
				"every option of this ask can be hidden or greyed out, and then the step fails; add one with no when, available or once")
		}
	}
}

// canRepeat reports whether a step can be reached a second time. It cannot if it is in no loop, in a tree that only
// the project's start lists.
func (c *checker) canRepeat(step *core.Place) bool {
	for place := step.Parent; place != nil; place = place.Parent {
		if place.Kind == "while" || place.Kind == "repeat" || place.Kind == "each" {
			return true
		}
	}
	starts := c.index.Of(symbol.Name{Kind: symbol.Script, Text: step.Script.Name}, symbol.Start)
	return step.Script.Kind != flow.KindTree || !slices.Contains(c.program.Levels.List[0].Scripts, step.Script) ||
		slices.ContainsFunc(starts, func(use *index.Use) bool { return use.Script() != "" && !use.InScenario })
}

// enclosingCondition returns the condition of the `if` or the `while` that a step is directly inside.
func enclosingCondition(step *core.Place) []flow.Expr {
	around := step.Parent
	if around.Spec == nil && (around.Kind == "then" || around.Kind == "do") {
		around = around.Parent
	}
	switch spec := around.Spec.(type) {
	case flow.If:
		return []flow.Expr{spec.Cond}
	case flow.While:
		return []flow.Expr{spec.Cond}
	}
	return nil
}
