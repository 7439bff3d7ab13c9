package inspector

import (
	"fmt"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/diagram"
	"github.com/stagecraft/stagecraft/internal/journal"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

func (in *Inspector) triggersTab(page ui.Rect) {
	u, specs := &in.ui, in.parts.Linked.Project.Triggers
	in.whyPane(&page)
	var places []*core.Place
	var shown []*cinematics.Trigger
	filter, next := in.entities.made.filter, 0
	for _, place := range in.program.Scripts.List[0].Place.Children {
		if place.Kind != "trigger" {
			continue
		}
		if spec := &specs[next]; matches(spec.ID, filter) || matches(spec.Subject(), filter) || matches(spec.Sequence, filter) {
			places, shown = append(places, place), append(shown, spec)
		}
		next++
	}
	if len(shown) == 0 {
		u.Centred(page, "There is no such trigger.", ui.Dim)
	}
	u.List(page, &in.scrolls[tabTriggers], len(shown), 3*ui.Row+10, func(i int, r ui.Rect) { in.drawTrigger(shown[i], places[i], r) })
}

func (in *Inspector) drawTrigger(spec *cinematics.Trigger, place *core.Place, r ui.Rect) {
	u := &in.ui
	verdict, judged := in.verdict(spec.ID)
	u.Rect(r.Bottom(1), ui.Rule)
	if u.Item(r, judged && verdict.ID == in.why.id) && judged {
		in.why.id = verdict.ID
	}
	r = r.Inset(margin, 4)
	title := r.Top(ui.Row + 2)
	in.breakButton(&title, place)
	title.Right(margin)
	u.WriteRight(&title, shortPos(place.Pos), ui.Faint)
	u.Write(&title, spec.ID, ui.Bright)
	u.Write(&title, fmt.Sprintf("priority %d", spec.Priority), ui.Dim)
	if spent := in.program.Globals.Find("spent:" + spec.ID); spent != nil && in.e.Globals[spent.Slot].Bool() {
		u.Write(&title, "spent", ui.Violet)
	}
	terms := "plays " + spec.Sequence + " " + diagram.Occasion(spec)
	if spec.RequiredTag != "" {
		terms += ", given " + spec.RequiredTag
	}
	u.Label(r.Top(ui.Row-1), terms, ui.Dim)
	switch {
	case !judged:
		u.Label(r, "Nothing has asked for it yet.", ui.Faint)
	case verdict.Status == flow.Done:
		u.Label(r, "Fired "+in.ago(&verdict)+".", ui.Green)
	default:
		u.Label(r, "Did not fire "+in.ago(&verdict)+": "+verdict.Detail, ui.Red)
	}
}

// verdict returns a trigger's latest judgement at the moment that is shown.
func (in *Inspector) verdict(id string) (journal.Entry, bool) {
	if latest, ok := in.log.Verdict(id); !ok || latest.ID <= in.horizon() {
		return latest, ok
	}
	for entry := range in.log.Before(in.horizon() + 1) {
		if entry.Kind == core.NoteTrigger && entry.Place.Name == id {
			return *entry, true
		}
	}
	return journal.Entry{}, false
}
