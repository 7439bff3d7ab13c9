package relevance

import (
	"fmt"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// guessOther marks as a guess each expression that may read `other` of a game's event, which a place hears. The search
// sends such events with no other party.
func (m *Model) guessOther(listener *place, event string) {
	passesOn := sharesEvents(listener.Script)
	for _, reader := range m.places {
		if reader.Script != listener.Script && (!passesOn || !sharesEvents(reader.Script)) {
			continue
		}
		for _, x := range reader.expressions {
			if m.mayReadOther(reader, x, listener) {
				x.node.need(m.guess(fmt.Sprintf("only the game knows who event.other is in the event %s (%s)", event, where(reader))))
			}
		}
	}
}

// sharesEvents reports whether a script is a graph that passes events to or from another.
func sharesEvents(s *core.Script) bool {
	return s.Kind == flow.KindGraph && slices.ContainsFunc(s.Place.Children, joinsGraphs)
}

// joinsGraphs reports whether a place is a subgraph's node, or one of its pins.
func joinsGraphs(at *core.Place) bool {
	word, _, _ := strings.Cut(at.Text, " ")
	return at.Kind == "node" && (word == "graph" || word == "input" || word == "output")
}

// mayReadOther reports whether an expression may read `other` of the event that a listener has heard.
func (m *Model) mayReadOther(reader *place, x *expression, listener *place) bool {
	found := ast.Find(x.syntax, func(node ast.Node) bool {
		member, isMember := node.(*ast.MemberNode)
		if !isMember || constant(member.Property).Text() != "other" {
			return false
		}
		if owner := member.Node.String(); owner != "event" {
			return reader.Script == listener.Script && isNameOf(listener, owner)
		}
		source := m.eventSource(reader, x)
		return source == nil || source == listener
	})
	return found != nil
}

// isNameOf reports whether a name is that of a place's node in a graph, or the one that its `as` gives.
func isNameOf(p *place, name string) bool {
	for at := p.Place; at != nil; at = at.Parent {
		if at.Kind == "node" && at.Name == name || at.Spec != nil && at.Spec.Common().As == name {
			return true
		}
	}
	return false
}

// eventSource returns the listener whose event is certain to be `event` in an expression, or nil if that is not known.
func (m *Model) eventSource(reader *place, x *expression) *place {
	if reader.Kind == "trigger" || reader.listens() && isGate(reader, x) {
		return reader
	}
	if reader.Script.Kind == flow.KindGraph {
		return m.onlyEmitterOf(reader.Place)
	}
	if reader.Kind == "while" && m.listensWithin(reader.Place) {
		return nil
	}
	for at := reader.Place; at.Parent != nil; at = at.Parent {
		parent := m.byPlace[at.Parent]
		inOrder := parent.Parent == nil || parent.Kind == "sequence" || parent.Kind == "on" || slices.Contains(groups, parent.Kind)
		if inOrder && at.Spec != nil {
			for _, before := range slices.Backward(parent.Children[:slices.Index(parent.Children, at)]) {
				if before.Kind == "wait_for" && len(before.Spec.Common().When) == 0 {
					return m.byPlace[before]
				}
				if m.listensWithin(before) {
					return nil
				}
			}
			if parent.Kind == "on" {
				return parent
			}
			if parent.Kind == "finally" {
				return nil
			}
			continue
		}
		// A loop, or steps that run side by side, may have heard something since.
		if slices.ContainsFunc(parent.Children, m.listensWithin) && parent.Kind != "if" || parent.Kind == "state" {
			return nil
		}
		if parent.Kind == "on" {
			return parent
		}
	}
	return nil
}

// onlyEmitterOf returns the one listening node from which wires lead to a place in a graph, or nil if there is not just one.
func (m *Model) onlyEmitterOf(at *core.Place) (emitter *place) {
	for at.Parent != nil && at.Kind != "node" {
		at = at.Parent
	}
	upstream := []*core.Place{at}
	for i := 0; i < len(upstream); i++ {
		node := upstream[i]
		if joinsGraphs(node) {
			return nil
		}
		if m.listensWithin(node) {
			if emitter != nil || !m.byPlace[node].listens() {
				return nil
			}
			emitter = m.byPlace[node]
		}
		for _, arrow := range at.Script.Arrows {
			if arrow.Data && arrow.From == node && i == 0 {
				return nil // a query is evaluated for whoever reads it
			}
			if !arrow.Data && arrow.To == node && !slices.Contains(upstream, arrow.From) {
				upstream = append(upstream, arrow.From)
			}
		}
	}
	return emitter
}

func (p *place) listens() bool {
	return slices.ContainsFunc(p.uses, func(use *index.Use) bool { return use.Kind == symbol.Event && use.Access == symbol.Hear })
}

// listensWithin reports whether a place, or one inside it, hears an event.
func (m *Model) listensWithin(outer *core.Place) bool {
	for at := range outer.All {
		if m.byPlace[at].listens() {
			return true
		}
	}
	return false
}
