package relevance

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// linkWrites makes each fact that a place changes depend on that place.
func (m *Model) linkWrites(p *place) {
	for _, use := range p.uses {
		if use.Access == symbol.Read || use.Access == symbol.Hear || use.Access == symbol.Call {
			continue
		}
		for _, written := range m.factsWritten(p, use) {
			m.write(p, written)
			written.need(valuesOf(p, use)...)
		}
	}
	if p.Kind == "property" && p.Spec == nil {
		actor, isMotion := strings.CutSuffix(strings.TrimSpace(p.Text), ".position")
		if !isMotion {
			actor, isMotion = strings.CutSuffix(actor, ".rotation")
		}
		if isMotion {
			for _, t := range m.resolve(p.Script, actor) {
				m.moved[t] = true
				m.write(p, m.of(motion, t))
			}
		}
	}
	// A track does what its keys say.
	if p.Script.Kind == flow.KindSequence && p.Parent != nil && p.Parent.Parent == nil && len(p.writes) > 0 {
		for _, key := range p.Children {
			p.effect.need(m.byPlace[key].live)
		}
	}
}

func (m *Model) write(p *place, written *Node) {
	p.writes = append(p.writes, written)
	written.need(p.effect)
}

// valuesOf returns the expressions from which a set works out the variable that a use names.
func valuesOf(p *place, use *index.Use) (values []*Node) {
	set, _ := p.Spec.(flow.Set)
	for _, assign := range set.Values {
		name := strings.TrimSpace(assign.Name)
		if name != use.Text && !strings.HasSuffix(name, "."+use.Text) {
			continue
		}
		for _, x := range p.expressions {
			if strings.Contains(string(assign.Value), x.text) || strings.HasPrefix(name, x.text) {
				values = append(values, x.node)
			}
		}
	}
	return values
}

// factsWritten returns what a use of a name changes.
func (m *Model) factsWritten(p *place, use *index.Use) []*Node {
	byName := func(k kind) *Node {
		if use.Computed() {
			return m.unknown[k]
		}
		return m.named(k, use.Text)
	}
	switch {
	case use.Access == symbol.Define:
		if spawn, isSpawn := p.Spec.(flow.Spawn); isSpawn && use.Kind == symbol.Entity {
			byName(entityName).need(m.ofEach(existence, m.prefabsNamed(string(spawn.Prefab)))...)
			return []*Node{byName(entityName)}
		}
	case use.Kind == symbol.Variable && use.Owner == "":
		return []*Node{m.named(variable, use.Text)}
	case use.Kind == symbol.Variable && use.Owner == p.Script.Name:
		m.linkLocal(p, use)
	case use.Kind == symbol.EntityVariable:
		return []*Node{m.named(entityVariable, use.Text)}
	case use.Kind == symbol.Tag:
		if use.At.Kind != index.AtDefault {
			byName(tagHolders).need(m.ofEach(existence, m.targets(p, use))...)
		}
		return []*Node{byName(tag)}
	case use.Kind == symbol.Event:
		return m.eventsWritten(p, use)
	case use.Kind == symbol.Level:
		return []*Node{byName(level)}
	case use.Kind == symbol.Script:
		return []*Node{byName(started)}
	case use.Kind == symbol.Prefab:
		return m.ofEach(existence, m.prefabsNamed(use.Text))
	case use.Kind == symbol.Entity && use.Access == symbol.Move:
		return m.motionWritten(p, use)
	case use.Kind == symbol.Entity:
		if p.Kind == "enable" {
			for _, t := range m.targets(p, use) {
				m.enabled[t] = true
			}
		}
		return m.ofEach(existence, m.targets(p, use))
	}
	return nil
}

// linkLocal links a place that sets a variable of its own script. That concerns only the runs that count anyway.
func (m *Model) linkLocal(p *place, use *index.Use) {
	local := m.fact(fact{kind: variable, owner: use.Owner, name: use.Text})
	p.writes = append(p.writes, local)
	local.need(append(valuesOf(p, use), p.live)...)
	if p.Spec == nil {
		for _, key := range p.Children {
			local.need(m.byPlace[key].live)
		}
	}
	if call, isCall := p.Spec.(flow.Call); isCall && !m.isReal(call.Action) {
		local.need(m.guess(fmt.Sprintf("the result of the action %s is the game's to give (%s)", call.Action, where(p))))
	}
}

func (m *Model) eventsWritten(p *place, use *index.Use) []*Node {
	if use.Computed() {
		return []*Node{m.unknown[eventSent], m.unknown[eventAnywhere]}
	}
	written := []*Node{m.named(eventAnywhere, use.Text)}
	if use.At.Kind != index.AtNamed && use.At.Kind != index.AtSelf {
		return append(written, m.named(eventSent, use.Text))
	}
	for _, t := range m.targets(p, use) {
		written = append(written, m.fact(fact{kind: eventAt, name: use.Text, template: t.Index}))
	}
	return written
}

// motionWritten returns what a step that moves an entity changes. A patrol, which is a straight walk in the background
// to a fixed point, changes only where exactly the walker is.
func (m *Model) motionWritten(p *place, use *index.Use) (written []*Node) {
	walk, isWalk := p.Spec.(flow.Walk)
	point, isFixed := m.fixedPoint(walk.To)
	for _, t := range m.targets(p, use) {
		if isWalk && isFixed && !walk.Around && p.unit.background && t.Declared && !m.isPlayer(t) && !isSolid(t) {
			m.waypoints[t] = append(m.waypoints[t], point)
			written = append(written, m.of(exactMotion, t))
			continue
		}
		m.moved[t] = true
		written = append(written, m.of(motion, t))
		if p.Kind == "push" {
			m.of(motion, t).need(m.guess(fmt.Sprintf("where a push leads is left to physics (%s)", where(p))))
		}
	}
	return written
}

// fixedPoint returns the point that a text gives, if it is written out or is that of a marker which nothing moves.
func (m *Model) fixedPoint(text flow.Expr) (point flow.Vec, ok bool) {
	name := strings.TrimSpace(string(text))
	if markers := m.declared[name]; len(markers) == 1 {
		isMoved := slices.ContainsFunc(m.index.Of(symbol.Name{Kind: symbol.Entity, Text: name}), func(use *index.Use) bool {
			return use.Access == symbol.Move || use.Place.Script.Kind == flow.KindSequence
		})
		return markers[0].Pose().At, !isMoved && markers[0].Spec.Shape == nil && len(markers[0].Scripts) == 0
	}
	_, err := fmt.Sscanf(strings.ReplaceAll(name, " ", ""), "[%g,%g]", &point.X, &point.Y)
	return point, err == nil && strings.Count(name, "]") == 1 && strings.HasSuffix(name, "]")
}
