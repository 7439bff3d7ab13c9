package journal

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
)

func kindOf(entry *Entry) flow.RecordKind {
	if entry.Kind == core.NoteTrigger && entry.Status != flow.Done {
		return flow.RecordRefuse
	}
	return [...]flow.RecordKind{
		core.NoteStart: flow.RecordStart, core.NoteEnd: flow.RecordEnd, core.NoteStep: flow.RecordStep,
		core.NoteFail: flow.RecordFail, core.NoteCancel: flow.RecordCancel, core.NoteTimer: flow.RecordTimer,
		core.NoteComplete: flow.RecordComplete, core.NoteRaise: flow.RecordEvent, core.NoteHear: flow.RecordHear,
		core.NoteDefer: flow.RecordDefer, core.NoteDiscard: flow.RecordDiscard, core.NoteState: flow.RecordState,
		core.NoteTransition: flow.RecordTransition, core.NoteNode: flow.RecordNode, core.NoteWire: flow.RecordWire,
		core.NotePull: flow.RecordPull, core.NoteTrigger: flow.RecordFire, core.NoteFalse: flow.RecordFalse,
		core.NoteWake: flow.RecordWake, core.NoteLog: flow.RecordLog, core.NoteReport: flow.RecordDiagnostic,
	}[entry.Kind]
}

func spot(place *core.Place) flow.Spot {
	if place == nil {
		return flow.Spot{}
	}
	s := flow.Spot{Script: place.Script.Name, What: place.Label(), Pos: place.Pos}
	if place.Kind == "node" {
		s.What = "node " + place.Name
	}
	// A scenario's name is a sentence, and only one plays at a time.
	if strings.HasPrefix(s.Script, "scenario: ") {
		s.Script = "scenario"
	}
	return s
}

// Record returns an entry in its public form, with names and texts.
func (j *Journal) Record(entry *Entry) flow.Record {
	r := flow.Record{
		ID: entry.ID, Cause: entry.Cause, Tick: entry.Tick, Kind: kindOf(entry), Spot: spot(entry.Place),
		Entity: j.Label(entry.Self), Target: j.Label(entry.Target), Other: j.Label(entry.Other), Detail: j.Detail(entry),
	}
	if entry.Event != nil {
		r.Event = entry.Event.Name
	}
	if entry.Kind == core.NoteRaise {
		for i, field := range entry.Event.Fields {
			if value := j.Value(entry, i); value.IsSet() {
				r.Data = append(r.Data, flow.Arg{Name: field.Name, Value: j.withLabels(value)})
			}
		}
	}
	return r
}

// Detail returns an entry's reason, result or value.
func (j *Journal) Detail(entry *Entry) string {
	switch entry.Kind {
	case core.NoteRaise:
		return outcomeText(entry)
	case core.NoteEnd, core.NoteComplete:
		return entry.Status.String()
	case core.NotePull:
		return entry.Detail + " = " + j.Format(j.Value(entry, 0))
	case core.NoteFail:
		return strings.TrimPrefix(entry.Detail, entry.Place.Label()+": ")
	default:
		return entry.Detail
	}
}

func outcomeText(raise *Entry) string {
	var parts []string
	for i, count := range []uint32{raise.heard, raise.deferred, raise.discarded, raise.refused} {
		if count > 0 {
			parts = append(parts, fmt.Sprintf("%s by %d", [...]string{"heard", "deferred", "discarded", "refused"}[i], count))
		}
	}
	if raise.Status == flow.Waiting {
		parts = append(parts, "queued")
	}
	return cmp.Or(strings.Join(parts, ", "), "nobody listened")
}

// Label returns an entity's name, also for a while after it has gone, or "" for 0.
func (j *Journal) Label(id flow.EntityID) string {
	serial := core.Serial(id)
	switch {
	case id == 0:
		return ""
	case j.e.Entity(id) != nil:
		return j.e.Label(id)
	case j.removed != nil && j.removed[serial%maxRemoved].serial == serial:
		return j.removed[serial%maxRemoved].label
	}
	return j.e.Label(j.Renew(id))
}

// Renew returns the id that an entity has now: a restore from a file keeps only its serial number.
func (j *Journal) Renew(id flow.EntityID) flow.EntityID {
	r, e := &j.bySerial, j.e
	if nobody := e.Entities.At(0); r.of != nobody || r.epoch != e.Epoch {
		*r = serialIndex{nobody, e.Epoch, make(map[uint64]flow.EntityID, e.Entities.Len())}
		for entity := range e.Entities.All() {
			r.ids[core.Serial(entity.ID)] = entity.ID
		}
	}
	return cmp.Or(r.ids[core.Serial(id)], id)
}

// serialIndex finds entities' current ids by their serial numbers. It is built once after a restore: entities made
// later have never had another id.
type serialIndex struct {
	of    *core.Entity // the state's first entity record; its address tells the live state from a copy in the history
	epoch uint32
	ids   map[uint64]flow.EntityID
}

// Format returns a value as text. A list is written as a script would write it, so that the inspector can read it back.
func (j *Journal) Format(value flow.Value) string {
	value = j.withLabels(value)
	if value.Type() == flow.ListOf(flow.TypeText) {
		value = core.MapItems(value, flow.TypeText, func(item flow.Value) flow.Value { return flow.Text(expr.QuoteItem(item.Text())) })
	}
	return value.Brief()
}

// withLabels returns a value in which each entity is replaced by its label.
func (j *Journal) withLabels(value flow.Value) flow.Value {
	switch value.Type() {
	case flow.TypeEntity:
		return flow.Text(cmp.Or(j.Label(value.Entity()), "nobody"))
	case flow.ListOf(flow.TypeEntity):
		return core.MapItems(value, flow.TypeText, j.withLabels)
	}
	return value
}

// Ignored reports whether an entry raises an event that has been handled with no listener.
func (entry *Entry) Ignored() bool {
	return entry.Kind == core.NoteRaise && entry.Status != flow.Waiting && entry.heard|entry.deferred|entry.discarded|entry.refused == 0
}

// Refused reports whether an entry raises an event that had listeners, none of which has acted on it.
func (entry *Entry) Refused() bool { return entry.heard == 0 && entry.discarded|entry.refused != 0 }
