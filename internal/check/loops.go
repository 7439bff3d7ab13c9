package check

import (
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/verbs"
)

// gatedLoops warns of each step whose `when`, the first time that it is false, would end a `while: true`.
// A loop whose failure is caught, as by a selector, is left that way on purpose.
func (c *checker) gatedLoops() {
	for place := range c.steps {
		meta := place.Spec.Common()
		if len(meta.When) == 0 || verbs.For(place.Parent.Spec).Catches == verbs.CatchesGates {
			continue
		}
		if loop := foreverLoopEndedBy(place); loop == nil || isCaught(loop) {
			continue
		}
		advice := "use if and then to pass over the step"
		if verbs.For(place.Spec).Reads&verbs.Events != 0 {
			advice = "to wait for an event for which it holds, put when inside " + place.Kind
		}
		c.warn(flow.CodeGateEndsLoop, meta.Source.At("when").Head(), place.Script.Name,
			"when this condition is false the step fails, which ends the forever loop around it; %s", advice)
	}
}

// foreverLoopEndedBy returns the `while: true` that surely fails if a step does, or nil.
func foreverLoopEndedBy(step *core.Place) *core.Place {
	for place := step.Parent; place != nil && place.Kind != "finally"; place = place.Parent {
		if isForever(place.Spec) {
			return place
		}
		if verbs.For(place.Spec).Catches >= verbs.CatchesAllButLast { // a selector's steps are meant to cover all cases
			break
		}
	}
	return nil
}

func isForever(step flow.Step) bool {
	loop, isLoop := step.(flow.While)
	return isLoop && slices.Contains([]string{"true", "yes"}, strings.ToLower(string(loop.Cond)))
}

// isCaught reports whether something around a step, within the nearest forever loop, goes on if the step fails.
func isCaught(step *core.Place) bool {
	for place := step; place.Parent != nil && !isForever(place.Parent.Spec); place = place.Parent {
		siblings := place.Parent.Children
		switch verbs.For(place.Parent.Spec).Catches {
		case verbs.CatchesAll:
			return true
		case verbs.CatchesAllButLast:
			if place != siblings[len(siblings)-1] {
				return true
			}
		}
	}
	return false
}
