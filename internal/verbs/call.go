package verbs

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/tree"
)

func call(b *tree.Builder, s flow.Call) tree.Fragment {
	b.Place.Kind = s.Action
	action, src := b.Program.Actions.Find(s.Action), b.Source.At(s.Action)
	if action == nil {
		var verbs []string
		for _, verb := range b.Verbs {
			verbs = append(verbs, verb.Name)
		}
		b.Unknown(src.Head(), "verb or action", s.Action, verbs, b.Program.Actions.Names)
		b.TakeAs()
		return b.Steps(nil)
	}
	if action.Waits {
		b.MayWait()
	}
	whole := b.Leaf("", nil)
	step := whole.Entry
	site := &core.CallSite{Action: action, Step: step, CanWait: b.CanWait(), Values: make([]flow.Value, len(action.Fields))}
	var dynamic []func(*engine) flow.Value
	for i, field := range Fields(b, "field of "+action.Name+" called", action.Fields, s.Fields, src) {
		if site.Values[i] = field.Constant; field.OK() && !field.IsConstant() {
			site.Dynamic, dynamic = append(site.Dynamic, i), append(dynamic, field.Value())
			tree.Keep(step, action.Fields[i].Name, field.Type)
		}
	}
	if action.Result != flow.TypeNone {
		site.Result = b.Result("value", action.Result)
	}
	if action.Bind != nil {
		action.Bind(site)
	}
	step.Call, step.Cancel, step.Begin = site, (*engine).CancelCall, site.Invoke
	if len(dynamic) > 0 || site.Result != nil {
		step.Begin = func(e *engine, t *thread) flow.Status { return invokeWith(e, t, site, dynamic) }
	}
	return whole
}

func invokeWith(e *engine, t *thread, site *core.CallSite, dynamic []func(*engine) flow.Value) flow.Status {
	// A game function in a later field may run this very step, so the site is filled in last.
	base := len(e.Scratch)
	for _, value := range dynamic {
		v := value(e)
		e.Scratch = append(e.Scratch, v)
	}
	values := e.Scratch[base:]
	if e.Scratch = e.Scratch[:base]; e.Faulted() {
		return flow.Failed
	}
	for i, field := range site.Dynamic {
		site.Values[field] = values[i]
	}
	if site.CanWait && len(values) > 0 {
		copy(e.Data(t), values)
	}
	if site.Result != nil {
		return e.InvokeForResult(t, site)
	}
	return site.Invoke(e, t)
}
