package inspector

import (
	"cmp"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/machine"
	"github.com/stagecraft/stagecraft/internal/sequence"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// facts writes the two rows that sum a run up.
func (in *Inspector) facts(script *core.Script, upper, lower ui.Rect) {
	u, a := &in.ui, &in.scripts.activity
	if x := &a.transition; x.ID != 0 && a.run != nil {
		to := "…"
		if a.entered != nil {
			to = a.entered.Name
		}
		in.fact(&lower, "last transition", u.Join(x.Place.Parent.Name, " → ", to, ", ", in.ago(x), ": ", x.Place.Label()), ui.Green)
	} else if a.failure.ID != 0 && (a.run == nil || script.Kind != flow.KindMachine) {
		in.fact(&lower, "last failure", u.Join(in.ago(&a.failure), ": ", in.journal.Detail(&a.failure)), ui.Red)
	}
	switch {
	case a.run == nil && a.end.ID != 0:
		in.fact(&upper, "ended", u.Join(a.end.Status.String(), ", ", in.ago(&a.end)), ui.Bright)
	case a.run == nil:
		in.fact(&upper, "does not run", "", ui.Dim)
	case script.Kind == flow.KindMachine:
		in.machineFacts(&upper)
	case script.Kind == flow.KindSequence:
		in.playheadFacts(&upper)
	default:
		in.fact(&upper, "waits at", in.waits(in.engine.Describe(a.run)), ui.Amber)
	}
}

func (in *Inspector) fact(row *ui.Rect, title, text string, ink ui.Ink) {
	if in.ui.Write(row, title, ui.Dim); text != "" {
		in.ui.Write(row, text, ink)
	}
}

// appendItem returns a list with one more item.
func (in *Inspector) appendItem(list, between, item string) string {
	if list == "" {
		return item
	}
	return in.ui.Join(list, between, item)
}

func (in *Inspector) machineFacts(row *ui.Rect) {
	const mostQueued = 8
	u, e, a := &in.ui, in.engine, &in.scripts.activity
	root := e.Threads.At(a.run.Root)
	in.fact(row, "in", u.Join(cmp.Or(e.StepOf(root).State, "a transition"), " for ", in.seconds(e.Tick-e.Since(root))), ui.Amber)
	in.questFacts(row, e.ScriptOf(a.run))
	queue, count := "", 0
	for _, id := range e.KeptEvents.From(core.Left, root.ID) {
		if event := e.Events.At(id); !machine.Expired(e, event) {
			if count++; count <= mostQueued {
				queue = in.appendItem(queue, ", ", e.TypeOf(event).Name)
			}
		}
	}
	if count > mostQueued {
		queue = u.Join(queue, ", and ", u.Count(count-mostQueued), " more")
	}
	in.fact(row, "  queue", cmp.Or(queue, "empty"), ui.Violet)
	if a.focus != nil && a.focus.Spec != nil {
		in.fact(row, "  waits at", a.focus.Label(), ui.Bright)
	}
}

func (in *Inspector) playheadFacts(row *ui.Rect) {
	u, a := &in.ui, &in.scripts.activity
	head, _ := sequence.Of(in.engine).Playhead(a.id)
	title := "plays"
	switch {
	case head.Queued:
		title = "queued"
	case head.Held:
		title = "held"
	case head.Paused:
		title = "paused"
	}
	text := u.Join(u.Decimal(head.Time.Seconds(), 'f', 2), "s of ", u.Decimal(head.Length.Seconds(), 'f', 2), "s")
	if head.Speed != 1 {
		text = u.Join(text, " at speed ", u.Decimal(head.Speed, 'g', -1))
	}
	if in.fact(row, title, text, ui.Amber); head.Trigger != "" {
		in.fact(row, "  by", head.Trigger, ui.Bright)
	}
	if head.Held && a.focus != nil && a.focus.Spec != nil {
		in.fact(row, "  waits at", a.focus.Label(), ui.Bright)
	}
}

// questFacts shows the title and the objective of a machine that is a quest.
func (in *Inspector) questFacts(row *ui.Rect, script *core.Script) {
	if script.QuestResult == nil {
		return
	}
	in.quests = in.parts.Linked.Machines.AppendQuests(in.engine, in.quests[:0])
	for _, quest := range in.quests {
		if quest.Name == script.Name {
			in.fact(row, in.ui.Join("  quest ", quest.Title), quest.Objective, ui.Bright)
		}
	}
}
