package verbs

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/suggest"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// call compiles a call of one of the game's actions.
func call(b *tree.Builder, s flow.Call) tree.Fragment {
	b.Place.Kind = s.Action
	action, src := b.Program.Actions.Find(s.Action), b.Source.At(s.Action)
	if action == nil {
		var verbs []string
		for _, verb := range b.Verbs {
			verbs = append(verbs, verb.Name)
		}
		b.UnknownWithAdvice(src.Head(), "verb or action", s.Action, suggest.Register("actions"), verbs, b.Program.Actions.Names)
		b.TakeAs()
		return b.Steps(nil)
	}
	if action.Waits {
		b.MayWait()
	}
	whole := b.Leaf("", nil)
	step := whole.Entry
	site := &core.CallSite{Action: action, Step: step, CanWait: b.CanWait(), Values: make([]flow.Value, len(action.Fields))}
	for i, field := range Fields(b, "field of "+action.Name+" called", action.Fields, s.Fields, src) {
		site.Values[i] = field.Constant
		if field.OK() && !field.IsConstant() {
			site.Dynamic, site.Push = append(site.Dynamic, i), inTurn(site.Push, field.ForGame().Push())
			tree.Keep(step, action.Fields[i].Name, field.Type)
		}
	}
	if action.Result != flow.TypeNone {
		site.Result = b.Result("value", action.Result)
	}
	if action.Bind != nil {
		action.Bind(site)
	}
	step.SetCall(site)
	b.Program.Cancels = b.Program.Cancels || site.Cancel != nil
	return whole
}

// inTurn returns what does first, unless that is nil, and then second.
func inTurn(first, second func(*engine)) func(*engine) {
	if first == nil {
		return second
	}
	return func(e *engine) {
		first(e)
		second(e)
	}
}
