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
	listed  query
	read    uint64        // the last entry that has been looked at
	ids     []uint64      // oldest first
	rows    [128]eventRow // those that were lately shown, by their positions in the list
	forgotten int           // from the front of ids

	name   string
	fields map[string]*string
}

// eventRow is an entry in words.
type eventRow struct {
	of journal.Entry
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

// listEvents brings the log up to date, unless the user has scrolled away from its newest end.
func (in *Inspector) listEvents() {
	v, horizon := &in.events, in.lastShownEntry()
	wanted := query{v.depth, strings.TrimSpace(v.filter), in.followed}
	if wanted != v.listed || v.read > horizon {
		v.listed, v.read, v.ids, in.scrolls[tabEvents] = wanted, 0, v.ids[:0], 0
	}
	if in.scrolls[tabEvents] > 0 {
		return
	}
	// What has become of an event that was still queued may have made it notable.
	for len(v.ids) > 0 && v.ids[len(v.ids)-1] > v.read {
		v.ids = v.ids[:len(v.ids)-1]
	}
	settled := true
	for entry := range in.journal.After(v.read) {
		if entry.ID > horizon {
			break
		}
		if settled = settled && (entry.Status != flow.Waiting || in.engine.Tick > entry.Tick+1); settled {
			v.read = entry.ID
		}
		if wanted.matches(entry) {
			v.ids = append(v.ids, entry.ID)
		}
	}
	for len(v.ids) > 0 && in.journal.At(v.ids[0]) == nil {
		v.ids, v.forgotten = v.ids[1:], v.forgotten+1
	}
}

func (in *Inspector) eventsTab(page ui.Rect) {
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
	if in.listEvents(); len(v.ids) == 0 {
		u.Centred(page, "No such event is on record.", ui.Dim)
	}
	u.List(page, &in.scrolls[tabEvents], len(v.ids), ui.Row, func(i int, r ui.Rect) {
		at := len(v.ids) - 1 - i
		if entry := in.journal.At(v.ids[at]); entry != nil {
			row := &v.rows[(v.forgotten+at)%len(v.rows)]
			if row.of != *entry {
				*row = eventRow{*entry, in.entryLine(entry)}
			}
			in.drawLine(row.line, r)
		}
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
