package tree

import (
	"math"
	"slices"
	"strconv"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
)

// option is what decides how likely one step of a random is.
type option struct {
	when   *expr.Condition            // nil if it always may be picked
	weight func(*core.Engine) float64 // nil for 1
}

// Random compiles steps of which one is picked. It is a row of tests, each of which leads to one step or to the next test.
func Random(b *Builder, s flow.Random) Fragment {
	steps := Enabled(s.Steps)
	if len(steps) == 0 {
		return b.failing("it has no steps to pick from")
	}
	var whole Fragment
	from, options := Exits{&whole.Entry}, make([]option, len(steps))
	// With equal chances, each step is taken with one chance in the number that are left.
	isPicked := func(e *core.Engine, _ *core.Thread, i int) bool { return e.RandomBelow(uint64(len(steps)-i)) == 0 }
	if slices.ContainsFunc(steps, isWeighted) {
		picked := b.temporary("picked", flow.TypeInt)
		whole = b.drawing(options, picked)
		from, whole.Done = whole.Done, nil
		isPicked = func(e *core.Engine, t *core.Thread, i int) bool { return e.Slot(t, picked).Int() == int64(i) }
	}
	for i, step := range steps {
		var rest Exits
		if i < len(steps)-1 {
			test, yes, no, _ := b.Fork("pick "+strconv.Itoa(i), func(e *core.Engine, t *core.Thread) flow.Status {
				return status(isPicked(e, t, i))
			})
			from.To(test)
			from, rest = yes, no
		}
		body := b.compileStep(step, &options[i])
		from.To(body.Entry)
		from, whole.Done, whole.Failed = rest, append(whole.Done, body.Done...), append(whole.Failed, body.Failed...)
	}
	return whole
}

func isWeighted(step flow.Step) bool {
	return len(step.Common().When) > 0 || step.Common().Weight != ""
}

// drawing returns the step that picks one of the options by their weights, and stores its index.
func (b *Builder) drawing(options []option, picked *core.Variable) Fragment {
	place := b.Place
	return b.Leaf("draw", func(e *core.Engine, t *core.Thread) flow.Status {
		index := draw(e, options)
		if e.Faulted() {
			return flow.Failed
		}
		if index < 0 {
			return e.Fail(t, place, "none of its steps may be picked")
		}
		*e.Slot(t, picked) = flow.Int(int64(index))
		return flow.Done
	})
}

// draw evaluates each option once, and returns the index of the one that is picked, or -1 if none has a chance.
func draw(e *core.Engine, options []option) int {
	base, total := len(e.Scratch), 0.0
	for i := 0; i < len(options) && !e.Faulted(); i++ {
		weight := options[i].chance(e)
		total += weight
		e.Push(flow.Float(weight))
	}
	weights := e.Scratch[base:]
	e.Scratch = e.Scratch[:base]
	if math.IsInf(total, 0) {
		e.Faultf(flow.CodeBadValue, "the weights add up to more than a number can hold")
	}
	if total == 0 || e.Faulted() {
		return -1
	}
	// The conversion keeps the product from being fused with a subtraction, which differs between processors.
	left, index := float64(e.RandomFor(core.Draw{Weights: weights})*total), -1
	for i := 0; i < len(weights) && left >= 0; i++ {
		if weights[i].Float() > 0 {
			left, index = left-weights[i].Float(), i
		}
	}
	return index
}

// chance returns the option's weight, or 0 if its condition does not hold.
func (o option) chance(e *core.Engine) float64 {
	if !o.when.Holds(e) {
		return 0
	}
	if o.weight == nil {
		return 1
	}
	weight := o.weight(e)
	if weight < 0 {
		e.Faultf(flow.CodeBadValue, "a weight cannot be negative, and one is %v", weight)
	}
	return weight
}

// compileWeight compiles the weight of the step at hand, or returns nil if it has none.
func (b *Builder) compileWeight(weight flow.Expr) func(*core.Engine) float64 {
	if weight == "" {
		return nil
	}
	x := b.Field(weight, flow.TypeFloat, "weight")
	if x.IsConstant() && x.Constant.Float() < 0 {
		b.Errorf(flow.CodeBadValue, b.Source.At("weight").Start(), "a weight cannot be negative")
	}
	return x.Float
}
