package inspector

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/director"
	"github.com/stagecraft/stagecraft/internal/machine"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// facts returns the two rows that sum a run up.
func (in *Inspector) facts(script *core.Script) (rows [2][]line) {
	a := &in.scripts.activity
	if a.failure.ID != 0 {
		rows[1] = fact("last failure", fmt.Sprintf("%s: %s", in.ago(&a.failure), in.log.Detail(&a.failure)), ui.Red)
	}
	switch {
	case a.run == nil && a.end.ID != 0:
		rows[0] = fact("ended", a.end.Status.String()+", "+in.ago(&a.end), ui.Bright)
	case a.run == nil:
		rows[0] = fact("does not run", "", ui.Dim)
	case script.Kind == flow.KindMachine:
		return in.machineFacts()
	case script.Kind == flow.KindSequence:
		rows[0] = in.playheadFacts()
	default:
		rows[0] = fact("waits at", in.waits(in.e.Describe(a.run)), ui.Amber)
	}
	return rows
}

func fact(title, text string, ink ui.Ink) []line {
	return []line{{text: title, ink: ui.Dim}, {text: text, ink: ink}}
}

func (in *Inspector) machineFacts() (rows [2][]line) {
	e, a := in.e, &in.scripts.activity
	root := e.Threads.At(a.run.Root)
	rows[0] = fact("in", cmp.Or(e.StepOf(root).State, "a transition")+" for "+in.seconds(e.Tick-e.Since(root)), ui.Amber)
	var queue []string
	count := 0
	for _, id := range e.Mail.From(core.Left, root.ID) {
		if event := e.Events.At(id); !machine.Expired(e, event) {
			if count++; count <= 8 {
				queue = append(queue, e.TypeOf(event).Name)
			}
		}
	}
	if count > len(queue) {
		queue = append(queue, fmt.Sprintf("and %d more", count-len(queue)))
	}
	rows[0] = append(rows[0], fact("  queue", cmp.Or(strings.Join(queue, ", "), "empty"), ui.Violet)...)
	if a.focus != nil && a.focus.Spec != nil {
		rows[0] = append(rows[0], fact("  waits at", a.focus.Label(), ui.Bright)...)
	}
	if x := a.transition; x.ID != 0 {
		to := "…"
		if a.entered != nil {
			to = a.entered.Name
		}
		rows[1] = fact("last transition", fmt.Sprintf("%s → %s, %s: %s", x.Place.Parent.Name, to, in.ago(&x), x.Place.Label()), ui.Green)
	}
	return rows
}

func (in *Inspector) playheadFacts() []line {
	a := &in.scripts.activity
	head, _ := director.Of(in.e).Playhead(a.id)
	title := "plays"
	switch {
	case head.Queued:
		title = "queued"
	case head.Held:
		title = "held"
	case head.Paused:
		title = "paused"
	}
	text := fmt.Sprintf("%.2fs of %.2fs", head.Time.Seconds(), head.Length.Seconds())
	if head.Speed != 1 {
		text += fmt.Sprintf(" at speed %g", head.Speed)
	}
	row := fact(title, text, ui.Amber)
	if head.Trigger != "" {
		row = append(row, fact("  by", head.Trigger, ui.Bright)...)
	}
	if head.Held && a.focus != nil && a.focus.Spec != nil {
		row = append(row, fact("  waits at", a.focus.Label(), ui.Bright)...)
	}
	return row
}
