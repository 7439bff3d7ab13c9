package inspector

import (
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/journal"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// eventsView is the log, and the form that sends an event.
type eventsView struct {
	query
	log  eventLog
	list liveList
	rows [128]eventRow // a cache of the rows that were lately shown, by their positions in the log

	name   string
	fields map[string]*string
}

// eventRow is an item of the log as a line of text.
type eventRow struct {
	of    journal.Entry
	times int
	line
}

// query is which entries the log shows.
type query struct {
	depth    int
	filter   string
	followed flow.EntityID
}

// How much the log shows.
const (
	depthNotable = iota
	depthEvents
	depthAll
)

func (q *query) matches(entry *journal.Entry) bool {
	switch {
	case q.depth == depthNotable && !entry.Notable(), q.depth == depthEvents && entry.Kind != core.NoteRaise:
		return false
	case q.followed != 0 && entry.Self != q.followed && entry.Target != q.followed && entry.Other != q.followed:
		return false
	}
	return q.filter == "" || entry.Event != nil && matches(entry.Event.Name, q.filter) ||
		entry.Place != nil && matches(entry.Place.Script.Name, q.filter)
}

// listEvents brings the log up to date, unless the user points at it or has scrolled away from its newest end.
func (in *Inspector) listEvents() {
	v, last := &in.events, in.lastShownEntry()
	wanted := query{v.depth, strings.TrimSpace(v.filter), in.followed}
	if wanted != v.log.query || v.log.read > last {
		v.log, v.list = eventLog{query: wanted}, liveList{}
	}
	if v.list.Scroll == 0 && in.needsRows(&v.list, in.listKey(), 0) {
		v.log.update(in.journal, last, in.engine.Tick)
	}
}

func (in *Inspector) eventsTab(page ui.Rect) {
	if in.editDeclarations(&page) {
		return
	}
	u, v := &in.ui, &in.events
	bars := page.Top(2*barHeight + 1)
	u.Rect(bars, ui.Panel)
	u.Rect(bars.Bottom(1), ui.Rule)
	in.sendBar(bars.Top(barHeight).Inset(4, 0))
	bars = bars.Inset(4, 0)
	for depth, label := range [...]string{"Notable", "All events", "Everything"} {
		if u.ButtonLeft(&bars, label, v.depth == depth) {
			v.depth = depth
		}
	}
	u.Field(bars, "log filter", &v.filter, "Filter: event or script")
	in.whyPane(&page)
	in.listEvents()
	items := v.log.items
	if len(items) == 0 {
		u.Centred(page, "No such event is on record.", ui.Dim)
	}
	u.List(page, &v.list.ListState, len(items), ui.Row, func(i int, r ui.Rect) {
		at := len(items) - 1 - i
		entry, times := in.journal.At(items[at].id), items[at].times
		if entry == nil {
			return
		}
		row := &v.rows[(v.log.forgotten+at)%len(v.rows)]
		if row.of != *entry || row.times != times {
			*row = eventRow{*entry, times, in.entryLine(entry)}
			if times > 1 {
				row.text = u.Join(u.Count(times), "×  ", row.text)
			}
		}
		in.drawLine(row.line, r)
	})
}

// sendBar has a field for the event's name and, once that is known, one for each of its own.
func (in *Inspector) sendBar(bar ui.Rect) {
	u, v, label := &in.ui, &in.events, "Broadcast"
	if in.followed != 0 {
		label = u.Join("Send to ", in.label(in.followed))
	}
	send := u.ButtonRight(&bar, label, false)
	var fields []flow.Field
	if known := in.program.Events.Find(strings.TrimSpace(v.name)); known != nil {
		fields = known.Fields
	}
	if v.fields == nil {
		v.fields = map[string]*string{}
	}
	width := bar.W / float64(len(fields)+2)
	for i := len(fields) - 1; i >= 0; i-- {
		name := fields[i].Name
		if v.fields[name] == nil {
			v.fields[name] = new(string)
		}
		send = u.Field(bar.Right(width), u.Join("field ", name), v.fields[name], u.Join(name, ": ", fields[i].Type.String())) || send
	}
	if (u.Field(bar, "event", &v.name, "Name of an event to send") || send) && in.editable() && in.succeeded(in.send()) {
		in.edits++
		in.notify(strings.TrimSpace(v.name)+" is queued for the next tick.", ui.Green)
	}
}

func (in *Inspector) send() error {
	e, v := in.engine, &in.events
	name := strings.TrimSpace(v.name)
	e.Program.KnownEvent(name)
	event, err := core.Lookup(&e.Program.Events, "event", name)
	if err != nil {
		return err
	}
	var data []flow.Arg
	for _, field := range event.Fields {
		if typed := v.fields[field.Name]; typed != nil && *typed != "" {
			value, err := in.parts.Linked.Evaluate(e, flow.Expr(*typed), field.Type)
			if err != nil {
				return err
			}
			data = append(data, flow.Arg{Name: field.Name, Value: value})
		}
	}
	return e.Emit(event, in.followed, 0, data, nil)
}

// editable reports whether the game may be changed, and says so if not.
func (in *Inspector) editable() bool {
	if in.past != nil {
		in.notify("The past can only be looked at. Scrub to the right end to change things.", ui.Violet)
	}
	return in.past == nil
}
