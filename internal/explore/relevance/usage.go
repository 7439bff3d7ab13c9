package relevance

import (
	"fmt"
	"math"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// usage tells what a slice's expressions do with one value, by the name of its occurrences.
type usage struct {
	constants    []flow.Value // that it is compared with
	rises, falls bool
	storedIn     []string
	open         bool // something else is done with it
}

type usages map[string]usage

func (s *Slice) usage() usages {
	all := usages{}
	for _, p := range s.model.places {
		for _, x := range p.expressions {
			if s.has(x.node) {
				all.add(x.occurrences)
			}
		}
	}
	return all
}

func (all usages) add(occurrences []occurrence) {
	for _, o := range occurrences {
		u := all[o.name]
		switch {
		case o.compared.IsSet():
			u.constants = append(u.constants, o.compared)
		case o.step != 0:
			u.rises, u.falls = u.rises || o.step > 0, u.falls || o.step < 0
		case o.storedIn != "" && o.name == randomCall:
			u.storedIn = append(u.storedIn, o.storedIn)
		default:
			u.open = true
		}
		all[o.name] = u
	}
}

// bounds returns the range outside which nothing can tell the values of a counter apart. A counter that only rises is
// the same above its highest constant, and one that only falls below its lowest.
func (u usage) bounds() (low, high int64) {
	low, high = math.MinInt64, math.MaxInt64
	if u.open || len(u.constants) == 0 {
		return low, high
	}
	least, most := math.Inf(1), math.Inf(-1)
	for _, c := range u.constants {
		least, most = min(least, c.Float()), max(most, c.Float())
	}
	if !u.rises && least > -1e15 {
		low = int64(math.Floor(least)) - 1
	}
	if !u.falls && most < 1e15 {
		high = int64(math.Ceil(most)) + 1
	}
	return low, high
}

// thresholds returns the numbers that random draws are compared with, and whether that is all that is done with them.
func (all usages) thresholds() (numbers []float64, only bool) {
	draws := all[randomCall]
	constants, only := draws.constants, !draws.open
	for _, name := range draws.storedIn {
		stored := all[name]
		constants, only = append(slices.Clip(constants), stored.constants...), only && !stored.open && !stored.rises && !stored.falls
	}
	for _, c := range constants {
		numbers = append(numbers, c.Float())
	}
	slices.Sort(numbers)
	return slices.Compact(numbers), only
}

// GameEvent is an event that only the game sends, in one of the ways that scripts can tell apart.
type GameEvent struct {
	Name    string
	Data    []flow.Arg
	Target  int32   // a template, or NoTarget for a broadcast
	Scripts []int32 // that hear it
}

// NoTarget is the Target of a broadcast.
const NoTarget = -1

// maxEventData is how many combinations of its fields an event is sent with.
const maxEventData = 64

// gameEvents returns the events that the slice waits for the game to send, and what is not known about their fields.
func (s *Slice) gameEvents(all usages) (events []GameEvent, unknown []string) {
	for _, l := range s.model.events {
		if !s.has(l.place.live) {
			continue
		}
		combinations, guessed := all.eventData(s.model.program.Events.Find(l.name))
		for _, guess := range guessed {
			if !slices.Contains(unknown, guess) {
				unknown = append(unknown, guess)
			}
		}
		targets := []int32{NoTarget}
		for i, t := range l.targets {
			targets = append(targets[:i], t.Index)
		}
		for _, target := range targets {
			for _, data := range combinations {
				at := slices.IndexFunc(events, func(e GameEvent) bool { return e.Name == l.name && e.Target == target && slices.Equal(e.Data, data) })
				if at < 0 {
					at, events = len(events), append(events, GameEvent{Name: l.name, Data: data, Target: target})
				}
				events[at].Scripts = append(events[at].Scripts, l.place.Script.Index)
			}
		}
	}
	return events, unknown
}

// eventData returns the combinations of an event's fields that scripts can tell apart.
func (all usages) eventData(event *core.EventType) (combinations [][]flow.Arg, unknown []string) {
	combinations = [][]flow.Arg{nil}
	for _, field := range event.Fields {
		values, complete := all.samples(field)
		if !complete || len(combinations)*len(values) > maxEventData {
			unknown = append(unknown, fmt.Sprintf("only the game knows what %s may be in the event %s", field.Name, event.Name))
			values = values[:min(len(values), 1)]
		}
		if len(values) == 0 {
			continue
		}
		var longer [][]flow.Arg
		for _, data := range combinations {
			for _, value := range values {
				longer = append(longer, append(slices.Clip(data), flow.Arg{Name: field.Name, Value: value}))
			}
		}
		combinations = longer
	}
	return combinations, unknown
}

// samples returns a value for each way in which scripts can take a field, and whether those are all.
func (all usages) samples(field flow.Field) (values []flow.Value, complete bool) {
	u, isRead := all["."+field.Name]
	switch typ := field.Type; {
	case typ.IsList() || typ == flow.TypeEntity || typ == flow.TypeVec:
		return nil, !isRead
	case typ.IsEnum():
		for _, member := range typ.Members() {
			values = append(values, flow.Text(member))
		}
		if !isRead {
			values = values[:1]
		}
		return values, true
	case !isRead:
		return []flow.Value{typ.Zero()}, true
	case typ == flow.TypeBool:
		return []flow.Value{flow.Bool(false), flow.Bool(true)}, true
	case typ == flow.TypeText:
		values = append(slices.Clip(u.constants), flow.Text("?"))
	default:
		for _, c := range u.constants {
			for _, near := range []float64{c.Float() - 1, c.Float(), c.Float() + 1} {
				if typ == flow.TypeInt {
					values = append(values, flow.Int(int64(near)))
				} else {
					values = append(values, flow.Float(near))
				}
			}
		}
		if u.open {
			values = append([]flow.Value{flow.Int(1)}, values...)
		}
	}
	var distinct []flow.Value
	for _, value := range values {
		if !slices.Contains(distinct, value) {
			distinct = append(distinct, value)
		}
	}
	return distinct, !u.open
}
