package inspector

import (
	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/diagram"
	"github.com/stagecraft/stagecraft/internal/journal"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// triggersView is the triggers that pass the filter.
type triggersView struct {
	made   bool
	filter string
	rows   []triggerRow
}

type triggerRow struct {
	spec  *cinematics.Trigger
	place *core.Place
	terms string
	// earlier is its latest judgement up to the entry horizon, for a moment of the past.
	earlier journal.Entry
	upTo uint64
}

func (in *Inspector) listTriggers(filter string) (rows []triggerRow) {
	specs := in.parts.Linked.Project.Triggers
	for _, place := range in.program.Scripts.List[0].Place.Children {
		if place.Kind != "trigger" {
			continue
		}
		if spec := &specs[0]; matches(spec.ID, filter) || matches(spec.Subject(), filter) || matches(spec.Sequence, filter) {
			rows = append(rows, triggerRow{spec: spec, place: place})
		}
		specs = specs[1:]
	}
	return rows
}

func (in *Inspector) triggersTab(page ui.Rect) {
	u, v := &in.ui, &in.triggers
	in.whyPane(&page)
	if filter := in.entities.wanted; !v.made || v.filter != filter {
		*v = triggersView{true, filter, in.listTriggers(filter)}
	}
	if len(v.rows) == 0 {
		u.Centred(page, "There is no such trigger.", ui.Dim)
	}
	u.List(page, &in.scrolls[tabTriggers], len(v.rows), 3*ui.Row+10, func(i int, r ui.Rect) { in.drawTrigger(&v.rows[i], r) })
}

func (in *Inspector) drawTrigger(row *triggerRow, r ui.Rect) {
	u, spec, place := &in.ui, row.spec, row.place
	verdict, judged := in.verdict(row)
	u.Rect(r.Bottom(1), ui.Rule)
	if u.Item(r, judged && verdict.ID == in.why.id) && judged {
		in.why.id = verdict.ID
	}
	r = r.Inset(margin, 4)
	title := r.Top(ui.Row + 2)
	in.breakButton(&title, place)
	title.Right(margin)
	u.WriteRight(&title, in.shortPos(place.Pos), ui.Faint)
	u.Write(&title, spec.ID, ui.Bright)
	u.Write(&title, u.Join("priority ", u.Count(spec.Priority)), ui.Dim)
	if spent := in.program.Globals.Find(u.Join("spent:", spec.ID)); spent != nil && in.engine.Globals[spent.Slot].Bool() {
		u.Write(&title, "spent", ui.Violet)
	}
	if row.terms == "" {
		if row.terms = "plays " + spec.Sequence + " " + diagram.Occasion(spec); spec.RequiredTag != "" {
			row.terms += ", given " + spec.RequiredTag
		}
	}
	u.Label(r.Top(ui.Row-1), row.terms, ui.Dim)
	switch {
	case !judged:
		u.Label(r, "Nothing has asked for it yet.", ui.Faint)
	case verdict.Status == flow.Done:
		u.Label(r, u.Join("Fired ", in.ago(&verdict), "."), ui.Green)
	default:
		u.Label(r, u.Join("Did not fire ", in.ago(&verdict), ": ", verdict.Detail), ui.Red)
	}
}

// verdict returns a trigger's latest judgement at the moment that is shown.
func (in *Inspector) verdict(row *triggerRow) (journal.Entry, bool) {
	horizon := in.lastShownEntry()
	if latest, ok := in.journal.Verdict(row.spec.ID); !ok || latest.ID <= horizon {
		return latest, ok
	}
	if row.upTo != horizon {
		row.earlier, row.upTo = journal.Entry{}, horizon
		for entry := range in.journal.Before(horizon + 1) {
			if entry.Kind == core.NoteTrigger && entry.Place.Name == row.spec.ID {
				row.earlier = *entry
				break
			}
		}
	}
	return row.earlier, row.earlier.ID != 0
}
