package inspector

import (
	"slices"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/diagram"
	"github.com/stagecraft/stagecraft/internal/journal"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// triggersView is the triggers that pass the filter.
type triggersView struct {
	made     bool
	filter   string
	rows     []triggerRow
	list     ui.ListState
	revealed *core.Place // a trigger to scroll to in the next frame
}

type triggerRow struct {
	spec  *cinematics.Trigger
	place *core.Place
	terms string
	// While the past is shown, earlier caches the trigger's latest verdict among the entries up to upTo.
	earlier journal.Entry
	upTo    uint64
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
	if in.editDeclarations(&page) {
		return
	}
	u, v := &in.ui, &in.triggers
	in.whyPane(&page)
	if filter := in.entities.wanted; !v.made || v.filter != filter {
		v.made, v.filter, v.rows = true, filter, in.listTriggers(filter)
	}
	const rowHeight = 3*ui.Row + 10
	if v.revealed != nil {
		at := slices.IndexFunc(v.rows, func(row triggerRow) bool { return row.place == v.revealed })
		v.list.Scroll, v.revealed = float64(at)*rowHeight, nil
	}
	if len(v.rows) == 0 {
		u.Centred(page, "There is no such trigger.", ui.Dim)
	}
	u.List(page, &v.list, len(v.rows), rowHeight, func(i int, r ui.Rect) { in.drawTrigger(&v.rows[i], r) })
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
	if in.editing != nil {
		in.rearmButton(&title, spec.ID)
	}
	title.Right(margin)
	u.WriteRight(&title, in.shortPos(place.Pos), ui.Faint)
	u.Write(&title, spec.ID, ui.Bright)
	u.Write(&title, u.Join("priority ", u.Count(spec.Priority)), ui.Dim)
	if spent := in.program.Globals.Find(u.Join("spent:", spec.ID)); spent != nil && in.engine.Globals[spent.Slot].Bool() {
		u.Write(&title, "spent", ui.Violet)
	}
	if row.terms == "" {
		row.terms = "plays " + spec.Sequence + " " + diagram.Occasion(spec)
		if spec.RequiredTag != "" {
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
	shown := in.lastShownEntry()
	if latest, ok := in.journal.Verdict(row.spec.ID); !ok || latest.ID <= shown {
		return latest, ok
	}
	if row.upTo != shown {
		row.earlier, row.upTo = journal.Entry{}, shown
		for entry := range in.journal.Before(shown + 1) {
			if entry.Kind == core.NoteTrigger && entry.Place.Name == row.spec.ID {
				row.earlier = *entry
				break
			}
		}
	}
	return row.earlier, row.earlier.ID != 0
}
