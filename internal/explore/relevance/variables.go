package relevance

import (
	"math"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// variableFilter works out how much of each variable counts.
type variableFilter struct {
	*Slice
	usages  usages
	layouts map[*core.Layout][]Variable
}

func exactly(v *core.Variable) Variable {
	return Variable{Slot: v.Slot, Counts: true, Low: math.MinInt64, High: math.MaxInt64}
}

// of returns the variables that count among the globals, or among those of a script.
func (f *variableFilter) of(layout *core.Layout, script *core.Script) []Variable {
	list, known := f.layouts[layout]
	if known || layout == nil {
		return list
	}
	for _, v := range layout.List {
		if own := f.variable(v, script); own.Counts {
			list = append(list, own)
		}
	}
	f.layouts[layout] = list
	return list
}

// declared is for a variable that scripts name.
func (f *variableFilter) declared(v *core.Variable, usedAs string, counts bool) Variable {
	own := exactly(v)
	own.Counts = counts || f.whole
	if !f.whole {
		own.Low, own.High = f.usages[usedAs].bounds()
	}
	return own
}

// spent are the hidden variables whose values mean nothing to a script once their step is over. They hold the step's
// own workings, or the order of a journal.
var spent = []string{"picked in frame", "rounds in frame", "quest started", "journal order", "journal values"}

func (f *variableFilter) variable(v *core.Variable, script *core.Script) Variable {
	m, own, name := f.model, exactly(v), v.Name
	if v.Home == core.InFrame {
		name += " in frame"
	}
	prefix, trigger, isHidden := strings.Cut(v.Name, ":")
	switch {
	case slices.Contains(spent, name):
		own.Counts = false
	case v.Place != nil && v == v.Place.Script.Visits:
		own = f.visits(v)
	case v.Place != nil && v.Place.Parent == nil && v.Place.Script.Kind == flow.KindSequence:
		own.Counts = false // the playhead, which the sequencer describes
	case v.Place != nil && v.Home == core.InFrame && v.Place.Spec != nil && v.Place.Spec.Common().As != "" && strings.HasPrefix(v.Name, v.Place.Spec.Common().As):
		own.Counts = f.whole || f.has(m.facts[fact{kind: variable, owner: script.Name, name: v.Place.Spec.Common().As}])
	case v.Place != nil && isCounter(v.Place) && !f.whole:
		own = f.counter(v)
	case v.Place != nil:
		p := m.byPlace[v.Place]
		own.Counts = p == nil || f.has(p.live)
	case script != nil:
		own = f.declared(v, v.Name, f.has(m.facts[fact{kind: variable, owner: script.Name, name: v.Name}]) || v.Type == flow.TypeEntity)
	case isHidden:
		own.Deadline = prefix == "cooldown"
		own.Counts = (own.Deadline || prefix == "spent") && slices.ContainsFunc(m.triggerPlaces(), func(p *place) bool { return p.Name == trigger && f.has(p.live) })
	default:
		own = f.declared(v, v.Name, f.holds(variable, v.Name))
	}
	return own
}

func isCounter(at *core.Place) bool { return at.Kind == "node" && at.Text == "counter" }

// counter is for the value of a graph's counter node, whose wires tell which way it can go. A reset needs no care, since
// it gives the same value whatever the count was.
func (f *variableFilter) counter(v *core.Variable) Variable {
	own, graph := exactly(v), v.Place.Script
	use, isRead := f.usages[valueOfNode(graph, v.Place.Name)]
	for _, arrow := range graph.Arrows {
		if arrow.To == v.Place {
			use.rises, use.falls = use.rises || arrow.ToPin == "in", use.falls || arrow.ToPin == "down"
		}
	}
	own.Counts = isRead
	own.Low, own.High = use.bounds()
	return own
}

// visits is for the count of a Yarn node's visits, which a call may also ask for by a computed name.
func (f *variableFilter) visits(v *core.Variable) Variable {
	if _, isComputed := f.usages[visitsOfThe]; isComputed {
		return exactly(v)
	}
	own := exactly(v)
	use, isRead := f.usages[visitsOfThe+v.Place.Script.Name]
	own.Counts = isRead
	own.Low, own.High = use.bounds()
	return own
}
