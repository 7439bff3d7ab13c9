package director

import (
	"slices"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/tree"
)

func (d *Director) linkTriggers(b *tree.Builder, specs []cinematics.Trigger) {
	p, ts := b.Program, &d.triggers
	*ts = triggers{
		d: d, list: make([]trigger, len(specs)), spent: make([]int32, len(specs)), byID: make(map[string]*trigger, len(specs)),
		evaluator: cinematics.NewEvaluator(specs),
		replay:    hidden(p, "trigger:replay", flow.TypeBool), actor: hidden(p, "trigger:instigator", flow.TypeEntity),
	}
	for _, issue := range ts.evaluator.Issues() {
		b.Report(issue.Diagnostic())
	}
	kinds := map[*core.EventType][]cinematics.TriggerKind{}
	for i, spec := range specs {
		t := &ts.list[i]
		t.Candidate, t.place = cinematics.Candidate{Trigger: &spec, Index: i}, b.Place.Add("trigger", spec.ID, spec.Source.Start())
		if event := ts.compile(b.At(t.place), t); event != nil && !slices.Contains(kinds[event], t.Kind) {
			kinds[event] = append(kinds[event], t.Kind)
		}
	}
	for event, list := range kinds {
		event.Heard, event.Observe = true, ts.observer(list)
	}
}

// compile returns the type of the events that a trigger answers, or nil.
func (ts *triggers) compile(b *tree.Builder, t *trigger) (event *core.EventType) {
	p, src := b.Program, t.Source
	if ts.byID[t.ID] != nil && t.ID != "" {
		b.Errorf(flow.CodeDuplicateName, src.At("id").Start(), "there is already a trigger %q", t.ID)
	}
	ts.byID[t.ID] = t
	switch {
	case t.Subject() == "":
		return nil
	case t.Kind == cinematics.AreaEnter:
		event = p.Events.List[core.VolumeEnter]
		checkSubject(b, t.Volume, src.At("volume"))
	case t.Kind == cinematics.Interact:
		event = p.Events.List[core.Interact]
		checkSubject(b, t.Interactable, src.At("interactable"))
	default:
		event = b.Heard(t.Event, src.At("event").Start())
	}
	if t.Sequence != "" {
		ts.bindSequence(b, t)
	}
	b.Hear(event)
	b.Bind(tree.Instigator, ts.actor)
	t.when = b.Condition(t.When, src.At("when"))
	if t.Consume {
		ts.spent[t.Index] = hidden(p, "spent:"+t.ID, flow.TypeBool).Slot
	}
	if t.Cooldown != "" {
		t.cooldown = b.Scope.Field(t.Cooldown, flow.TypeDuration, src.At("cooldown")).Value()
		t.ready = hiddenTime(p, "cooldown:"+t.ID)
	}
	return event
}

func checkSubject(b *tree.Builder, name string, src *flow.Source) {
	if known := b.Program.Names.Find(name); known == nil {
		b.Unknown(src.Start(), "entity", name, b.Program.Names.Names)
	}
}

func (ts *triggers) bindSequence(b *tree.Builder, t *trigger) {
	pos := t.Source.At("sequence").Start()
	script := findSequence(&b.Scope, t.Sequence, pos)
	if script == nil {
		return
	}
	t.seq = ts.d.sequences[script.Index]
	for _, input := range script.Inputs {
		if !input.Optional && input != t.seq.instigator {
			b.Errorf(flow.CodeMissingInput, pos, "%s needs %s from whoever plays it, and a trigger gives only the instigator", script.Name, input.Name)
		}
	}
}
