package trigger

import (
	"slices"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/sequence"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// Compile compiles a project's triggers, with a builder at a place that belongs to no script.
func Compile(b *tree.Builder, specs []cinematics.Trigger, sequencer *sequence.Sequencer) *Set {
	p := b.Program
	set := &Set{
		sequencer: sequencer, triggers: make([]trigger, len(specs)), spentSlots: make([]int32, len(specs)),
		evaluator: cinematics.NewEvaluator(specs),
		replaying: hiddenGlobal(p, "trigger:replay", flow.TypeBool), instigator: hiddenGlobal(p, "trigger:instigator", flow.TypeEntity),
	}
	p.Commands[OpReplay] = set.replayCommand
	for _, issue := range set.evaluator.Issues() {
		b.Report(issue.Diagnostic())
	}
	kinds := map[*core.EventType][]cinematics.TriggerKind{}
	for i, spec := range specs {
		t := &set.triggers[i]
		*t = trigger{set: set, Candidate: cinematics.Candidate{Trigger: &spec, Index: i}}
		t.place = b.Place.Add("trigger", spec.ID, spec.Source.Start())
		event := t.compile(b.At(t.place))
		if event != nil && !slices.Contains(kinds[event], t.Kind) {
			kinds[event] = append(kinds[event], t.Kind)
		}
	}
	for event, list := range kinds {
		event.Heard, event.Observe = true, set.observer(list)
	}
	return set
}

// hiddenGlobal adds a global that no script can name, since its name has a colon.
func hiddenGlobal(p *core.Program, name string, typ flow.Type) *core.Variable {
	return p.Globals.Add(&core.Variable{Name: name, Type: typ, Home: core.InGlobals})
}

// compile compiles a trigger and returns the type of the events that it answers, or nil if it names none.
func (t *trigger) compile(b *tree.Builder) (event *core.EventType) {
	p, src, byID := b.Program, t.Source, t.set.sequencer.Triggers
	if byID[t.ID] != nil && t.ID != "" {
		b.Errorf(flow.CodeDuplicateName, src.At("id").Start(), "there is already a trigger %q", t.ID)
	}
	byID[t.ID] = t
	switch {
	case t.Subject() == "":
		return nil // the evaluator has reported it
	case t.Kind == cinematics.AreaEnter:
		event = p.Events.List[core.VolumeEnter]
		checkEntity(b, t.Volume, src.At("volume"))
	case t.Kind == cinematics.Interact:
		event = p.Events.List[core.Interact]
		checkEntity(b, t.Interactable, src.At("interactable"))
	default:
		event = b.Heard(t.Event, src.At("event").Start())
	}
	if t.Sequence != "" {
		t.findSequence(b)
	}
	b.Hear(event)
	b.Bind(tree.Instigator, t.set.instigator)
	t.when = b.Condition(t.When, src.At("when"))
	if t.Consume {
		t.set.spentSlots[t.Index] = hiddenGlobal(p, "spent:"+t.ID, flow.TypeBool).Slot
	}
	if t.Cooldown != "" {
		t.cooldown = b.Scope.Field(t.Cooldown, flow.TypeDuration, src.At("cooldown")).Value()
		t.readyAt = hiddenGlobal(p, "cooldown:"+t.ID, flow.TypeInt)
		t.readyAt.Time = true
	}
	return event
}

func checkEntity(b *tree.Builder, name string, src *flow.Source) {
	if b.Program.Names.Find(name) == nil {
		b.Unknown(src.Start(), "entity", name, b.Program.Names.Names)
	}
}

// findSequence finds the trigger's sequence, and checks that it needs nothing but an instigator.
func (t *trigger) findSequence(b *tree.Builder) {
	pos := t.Source.At("sequence").Start()
	t.script = sequence.Named(&b.Scope, t.Sequence, pos)
	if t.script == nil {
		return
	}
	for _, input := range t.script.Inputs {
		if !input.Optional && input.Name != tree.Instigator {
			b.Errorf(flow.CodeMissingInput, pos, "%s needs %s from whoever plays it, and a trigger gives only the instigator", t.script.Name, input.Name)
		}
	}
}
