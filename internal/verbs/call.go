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
	invoke := site.Invoker()
	step.Call, step.Cancel, step.Begin = site, (*engine).CancelCall, invoke
	step.Plain = site.CanWait
	if len(dynamic) > 0 || site.Result != nil {
		step.Plain = false
		step.Begin = func(e *engine, t *thread) flow.Status { return invokeWith(e, t, site, dynamic, invoke) }
	}
	return whole
}

func invokeWith(e *engine, t *thread, site *core.CallSite, dynamic []func(*engine) flow.Value, invoke core.Hook) flow.Status {
	// The game's code may run this very step again, so the values that are kept are those on the stack.
	base, status := len(e.Scratch), flow.Failed
	for _, value := range dynamic {
		v := value(e)
		e.Scratch = append(e.Scratch, v)
	}
	for i, field := range site.Dynamic {
		site.Values[field] = e.Scratch[base+i]
	}
	switch {
	case e.Faulted():
	case site.Result != nil:
		status = e.InvokeForResult(t, site, invoke)
	default:
		status = invoke(e, t)
	}
	if status == flow.Waiting && len(dynamic) > 0 {
		copy(e.Data(t), e.Scratch[base:])
	}
	e.Scratch = e.Scratch[:base]
	return status
}
