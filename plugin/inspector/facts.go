package inspector

import (
	"cmp"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/machine"
	"github.com/stagecraft/stagecraft/internal/sequence"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// facts writes the two rows that sum a run up, above its diagram.
func (in *Inspector) facts(script *core.Script, upper, lower ui.Rect) {
	u, a := &in.ui, &in.scripts.activity
	if x := &a.transition; x.ID != 0 && a.run != nil {
		from, to := x.Place.Parent.Name, "…"
		// A machine-wide transition belongs to no state.
		if x.Place.Parent.Kind != "state" && a.left != nil {
			from = a.left.Name
		}
		if a.entered != nil {
			to = a.entered.Name
		}
		in.fact(&lower, "last transition", u.Join(from, " → ", to, ", ", in.ago(x), ": ", x.Place.Label()), ui.Green)
	} else if a.failure.ID != 0 && (a.run == nil || script.Kind != flow.KindMachine) {
		in.fact(&lower, "last failure", u.Join(in.ago(&a.failure), ": ", in.journal.Detail(&a.failure)), ui.Red)
	}
	switch {
	case a.run == nil && a.end.ID != 0:
		in.fact(&upper, "ended", u.Join(a.end.Status.String(), ", ", in.ago(&a.end)), ui.Bright)
		in.questFacts(&upper, script)
	case a.run == nil:
		in.fact(&upper, "does not run", "", ui.Dim)
		in.questFacts(&upper, script)
	case script.Kind == flow.KindMachine:
		in.machineFacts(&upper)
	case script.Kind == flow.KindSequence:
		in.playheadFacts(&upper)
	default:
		in.fact(&upper, "waits at", in.waits(a.run), ui.Amber)
	}
}

func (in *Inspector) fact(row *ui.Rect, title, text string, ink ui.Ink) {
	in.ui.Write(row, title, ui.Dim)
	if text != "" {
		in.ui.Write(row, text, ink)
	}
}

// appendItem adds an item to a list that is written as text, with a separator between the items.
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
			count++
			if count <= mostQueued {
				queue = in.appendItem(queue, ", ", e.TypeOf(event).Name)
			}
		}
	}
	if count > mostQueued {
		queue = u.Join(queue, ", and ", u.Count(count-mostQueued), " more")
	}
	in.fact(row, "  queue", cmp.Or(queue, "empty"), ui.Violet)
	for child := range e.Children(root) {
		if e.StepOf(child).Place.Kind == "conditions" {
			in.fact(row, "  leaves", e.Waited(child).What, ui.Bright)
		}
	}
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
	in.fact(row, title, text, ui.Amber)
	if head.Trigger != "" {
		in.fact(row, "  by", head.Trigger, ui.Bright)
	}
	if head.Held && a.focus != nil && a.focus.Spec != nil {
		in.fact(row, "  waits at", a.focus.Label(), ui.Bright)
	}
}

// questFacts shows the title of a machine that is a quest, and its objective or else its status.
func (in *Inspector) questFacts(row *ui.Rect, script *core.Script) {
	if script.QuestResult == nil {
		return
	}
	in.quests = in.parts.Linked.Machines.AppendQuests(in.engine, in.quests[:0])
	for _, quest := range in.quests {
		if quest.Name == script.Name {
			in.fact(row, in.ui.Join("  quest ", quest.Title), cmp.Or(quest.Objective, string(quest.Status)), ui.Bright)
		}
	}
}
