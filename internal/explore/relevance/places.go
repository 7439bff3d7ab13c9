package relevance

import (
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// place is what the model knows of a part of a script.
type place struct {
	*core.Place
	uses        []*index.Use
	expressions []*expression
	unit        *unit // nil outside scripts and triggers

	// live is in a slice if it matters how a run that counts gets past the place. effect is, if it matters whenever any
	// run gets there.
	live, effect *Node
	writes       []*Node // the facts that it changes

	// structural is set if the place may wait, fail or choose, and so decides how its script goes on. The others count
	// only for what they change, or for the places inside them.
	structural bool
	// risky is set if the place may fault, or lock input.
	risky bool
}

// unit is a script, or a part of one that runs in the background: nothing waits for it, so it counts only if it changes
// something that does.
type unit struct {
	root       *place
	node       *Node
	background bool
}

// groups are the kinds of place that only hold steps.
var groups = []string{"then", "else", "do", "member", "enter", "exit", "run", "finally"}

// classify works out whether a place is structural, and whether it is risky.
func (m *Model) classify(p *place) {
	plain, safe := false, false // plain: it goes on at once, or after a line; safe: it cannot fail
	switch spec := p.Spec.(type) {
	case nil:
		plain, safe = slices.Contains(groups, p.Kind) || p.Script.Kind == flow.KindSequence && p.Parent != nil, true
		if p.Kind == "key" && p.Parent.Kind == "sequences" {
			plain = false
		}
		if p.Parent == nil && hasCycle(p.Script.Arrows) || p.Kind == "trigger" {
			safe = false // a machine or a graph may go round without end, and a trigger's sequence may be refused
		}
	case flow.Log, flow.Set, flow.Unset, flow.Tag, flow.Untag, flow.If, flow.Sequence, flow.Enable, flow.Disable, flow.Despawn, flow.Teleport:
		plain, safe = true, true
	case flow.Random:
		plain, safe = true, len(p.Children) > 0
	case flow.Emit:
		// Only events that cause each other can run into the event limit.
		plain, safe = true, !m.hears(p.Script, "") && !m.isStartedByScript(p.Script)
	case flow.Spawn:
		plain = spec.As == ""
	case flow.Say:
		plain = spec.For == "" && p.Script.Kind != flow.KindSequence
		safe = spec.For != "" // a bark only waits
	case flow.Call:
		action := m.program.Actions.Find(spec.Action)
		safe = action != nil && !m.isReal(spec.Action)
		plain = safe && !action.Waits
	case flow.Wait, flow.WaitFor, flow.WaitUntil:
		safe = true
	case flow.Walk:
		safe = !spec.Around
	case flow.While:
		safe = m.roundsWait(p)
	default:
		plain = p.Kind == "once" || p.Kind == "line_group"
		safe = plain
	}
	if p.Spec != nil && (len(p.Spec.Common().When) > 0 || p.Spec.Common().Weight != "") {
		plain, safe = false, false
	}
	mayFault := m.mayFault(p)
	p.structural = !plain || mayFault && p.Spec != nil
	p.risky = !safe || mayFault
	p.live.stateful = p.Kind == "once" || p.Kind == "line_group" || p.Kind == "random"
}

func (m *Model) isStartedByScript(s *core.Script) bool {
	return slices.ContainsFunc(m.index.Of(symbol.Name{Kind: symbol.Script, Text: s.Name}, symbol.Start), func(use *index.Use) bool { return use.Script() != "" })
}

// hears reports whether a script listens for an event whose name starts so.
func (m *Model) hears(s *core.Script, prefix string) bool {
	for at := range s.Place.All {
		if slices.ContainsFunc(m.byPlace[at].uses, func(use *index.Use) bool { return use.Access == symbol.Hear && strings.HasPrefix(use.Text, prefix) }) {
			return true
		}
	}
	return false
}

// hasCycle reports whether transitions or wires can lead back to where they came from.
func hasCycle(arrows []core.Arrow) bool {
	arrows = slices.Clone(arrows)
	for count := -1; count != len(arrows); {
		count = len(arrows)
		sources := map[*core.Place]bool{}
		for _, arrow := range arrows {
			sources[arrow.From] = true
		}
		arrows = slices.DeleteFunc(arrows, func(arrow core.Arrow) bool { return !sources[arrow.To] })
	}
	return len(arrows) > 0
}

// roundsWait reports whether a loop has a step of its own that always waits.
func (m *Model) roundsWait(loop *place) bool {
	for inner := range loop.All {
		direct := inner.Parent == loop.Place || inner.Parent != nil && inner.Parent.Parent == loop.Place && inner.Parent.Spec == nil
		if direct && (inner.Kind == "wait" || inner.Kind == "wait_for" || inner.Kind == "walk") {
			return true
		}
	}
	return false
}

// mayFault reports whether one of a place's expressions may fault, or an entity that it names may be gone.
func (m *Model) mayFault(p *place) bool {
	faults := false
	for _, x := range p.expressions {
		m.survey(p, x)
		faults = faults || x.mayFault
	}
	return faults || slices.ContainsFunc(p.uses, func(use *index.Use) bool {
		if use.Kind == symbol.Entity && use.Access != symbol.Define && use.At.Kind != index.AtSelf {
			return !m.isPermanent(use.Text)
		}
		return use.At.Kind == index.AtComputed || use.Computed() && use.Kind != symbol.Entity
	}) || m.setsUnknownEntity(p)
}

func (m *Model) setsUnknownEntity(p *place) bool {
	set, isSet := p.Spec.(flow.Set)
	return isSet && slices.ContainsFunc(set.Values, func(assign flow.Assign) bool {
		dot := strings.LastIndexByte(assign.Name, '.')
		return dot >= 0 && !m.isAlwaysThere(p, assign.Name[:dot])
	})
}

// findUnits gives each place its unit, and links the places to each other.
func (m *Model) findUnits() {
	newUnit := func(root *place, background bool) *unit {
		u := &unit{root: root, node: m.newNode(), background: background}
		u.node.stateful = true
		m.units = append(m.units, u)
		return u
	}
	inner := map[*core.Place]*unit{} // the unit of a place's children
	for _, p := range m.places {
		p.effect.need(p.live)
		switch {
		case p.Kind == "trigger" && p.Script.Index == 0:
			p.unit = newUnit(p, false)
			continue
		case p.Script.Index == 0:
			continue
		case p.Parent == nil:
			p.unit = newUnit(p, false)
		default:
			p.unit = inner[p.Parent]
			p.live.need(m.byPlace[p.Parent].live)
		}
		inner[p.Place] = p.unit
		if !p.unit.background && m.runsInBackground(p) {
			inner[p.Place] = newUnit(p, true)
		}
		p.live.need(p.unit.node)
		p.effect.need(m.named(started, p.Script.Name))
		if p.structural {
			p.unit.node.need(p.live)
		}
	}
}

// backgroundVerbs are those that may stand in a background unit. None takes the floor or starts another script.
var backgroundVerbs = []string{
	"log", "set", "unset", "tag", "untag", "emit", "if", "sequence", "selector", "random", "while", "repeat", "parallel",
	"wait", "wait_for", "wait_until", "walk", "teleport", "push", "spawn", "despawn", "enable", "disable",
}

// runsInBackground reports whether nothing waits for the steps inside a place. They are the run of a state that has
// no done, or the body of a loop that can never end.
func (m *Model) runsInBackground(p *place) bool {
	isRun := p.Spec == nil && p.Kind == "run" && p.Parent != nil && p.Parent.Kind == "state" &&
		!slices.ContainsFunc(p.Parent.Children, func(sibling *core.Place) bool { return sibling.Kind == flow.ExitDone.String() })
	if !isRun && !isEndless(p.Place) {
		return false
	}
	for at := range p.All {
		_, isCall := at.Spec.(flow.Call)
		if at.Spec != nil && !isCall && !slices.Contains(backgroundVerbs, at.Kind) {
			return false
		}
		// A step that fails ends a loop, and then the steps around it go on.
		if inner := m.byPlace[at]; !isRun && inner.risky && inner.structural {
			return false
		}
	}
	return true
}

func isEndless(at *core.Place) bool {
	loop, isLoop := at.Spec.(flow.While)
	return isLoop && strings.TrimSpace(string(loop.Cond)) == "true"
}
