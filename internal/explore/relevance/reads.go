package relevance

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// linkReads makes a place, or each of its expressions, depend on what it reads.
func (m *Model) linkReads(p *place) {
	switch {
	case p.Kind == "chooser" && p.Script.Index == 0:
		m.named(chooser, p.Name).need(p.live)
	case p.Script.Index == 0 && p.Parent == nil && p.Kind != "goal" && p.Kind != "reachable":
		m.named(variable, p.Name).need(p.live) // a smart variable of Yarn's
	}
	for _, x := range p.expressions {
		if x.mayFault || m.decides(p, x) {
			p.live.need(x.node)
		}
		m.linkCalls(p, x)
	}
	for _, use := range p.uses {
		read, readers := m.factsRead(p, use), 0
		word, _, _ := strings.Cut(use.Text, ".")
		for _, x := range p.expressions {
			if use.Access != symbol.Start && (slices.Contains(x.words, use.Text) || slices.Contains(x.words, word)) {
				x.node.need(read...)
				readers++
			}
		}
		if readers == 0 || use.Kind == symbol.Entity || use.Kind == symbol.Action {
			p.live.need(read...)
		}
	}
	m.linkVerb(p)
}

// decides reports whether an expression may decide how a script goes on, rather than only give a value that is shown
// or stored.
func (m *Model) decides(p *place, x *expression) bool {
	var deciding []flow.Expr
	switch spec := p.Spec.(type) {
	case flow.Log, flow.Set:
	case flow.Say:
		deciding = append(deciding, spec.For)
	case flow.Ask:
		deciding = append(deciding, spec.Timeout)
	case flow.Call:
		if m.isReal(spec.Action) {
			return true
		}
	default:
		if p.Kind != "option" {
			return true
		}
		ask, _ := p.Parent.Spec.(flow.Ask)
		return slices.ContainsFunc(ask.Options, func(o flow.Option) bool { return containsText(o.When, x.text) || containsText(o.Available, x.text) })
	}
	meta := p.Spec.Common()
	return containsText(slices.Concat(deciding, meta.When, []flow.Expr{meta.Weight}), x.text)
}

// factsRead returns what a use of a name depends on.
func (m *Model) factsRead(p *place, use *index.Use) []*Node {
	switch {
	case use.Kind == symbol.Script && use.Access != symbol.Define:
		return m.scriptsRead(p, use)
	case use.Kind == symbol.Entity && use.Access != symbol.Define:
		return append(m.ofEach(existence, m.targets(p, use)), m.named(entityName, use.Text))
	case use.Kind == symbol.Class:
		if m.game.Classes.Find(use.Text) == nil {
			return []*Node{m.guess(fmt.Sprintf("the state class %s is the game's own code (%s)", use.Text, where(p)))}
		}
		m.always.need(p.effect)
	case use.Kind == symbol.Action:
		if m.isReal(use.Text) {
			m.always.need(p.effect)
		}
	case use.Kind == symbol.Function:
		if f := m.program.Functions.Find(use.Text); f != nil && f.Call == nil && (len(f.Values) == 0 || p.Kind == "goal" || p.Kind == "reachable") {
			return []*Node{m.guess(fmt.Sprintf("the function %s only returns its value here; list its values, and call it from a script", use.Text))}
		}
	case use.Access != symbol.Read:
	case use.Kind == symbol.Property:
		return []*Node{m.guess(fmt.Sprintf("the game keeps the property %s (%s)", use.Text, where(p)))}
	case use.Kind == symbol.Variable:
		name, _, _ := strings.Cut(use.Text, ".")
		read := m.fact(fact{kind: variable, owner: use.Owner, name: name})
		v := m.program.Globals.Find(name)
		if use.Owner != "" {
			v = p.Script.Locals.Find(name)
		}
		if _, isRole := m.roles[role{p.Script.Name, name}]; isRole {
			return append(m.ofEach(existence, m.resolve(p.Script, name)), read)
		}
		return m.withEntities(read, v)
	case use.Kind == symbol.EntityVariable:
		return m.withEntities(m.named(entityVariable, use.Text), m.program.EntityVars.Find(use.Text))
	case use.Kind == symbol.Chooser:
		return []*Node{m.read(chooser, use)}
	case use.Kind == symbol.Tag:
		if p.Kind == "each" || p.Kind == "wait_for" || p.Kind == "node" || p.calls("count_tagged") {
			return []*Node{m.read(tag, use), m.read(tagHolders, use)}
		}
		return []*Node{m.read(tag, use)}
	}
	return nil
}

// read returns the fact that a use names or, for a computed name, all of its kind.
func (m *Model) read(k kind, use *index.Use) *Node {
	if use.Computed() {
		return m.all[k]
	}
	return m.named(k, use.Text)
}

// withEntities returns a variable's fact and, since a variable of entities may hold any, whether those are there.
func (m *Model) withEntities(read *Node, v *core.Variable) []*Node {
	if v != nil && v.Type.Item() == flow.TypeEntity {
		return []*Node{read, m.all[existence]}
	}
	return []*Node{read}
}

func (m *Model) scriptsRead(p *place, use *index.Use) (read []*Node) {
	for _, s := range m.scriptsNamed(use) {
		root := m.byPlace[s.Place]
		read = append(read, root.live)
		// A script that is waited for is a part of its caller, whoever else runs it. A cutscene takes turns with others.
		waited := use.Access == symbol.Start && p.Kind != "launch" && p.Kind != "play" && s.QuestResult == nil
		m.watched[s.Name] = m.watched[s.Name] || use.Access != symbol.Start
		if !waited {
			read = append(read, m.named(started, s.Name))
		}
		if use.Access == symbol.Read && (p.calls("visited") || p.calls("visited_count")) {
			read = append(read, m.named(visits, s.Name))
		}
		if use.Access == symbol.Read && p.calls("has_any_content") {
			for inner := range s.Place.All {
				read = append(read, m.byPlace[inner].live)
			}
		}
	}
	return read
}

func (m *Model) scriptsNamed(use *index.Use) []*core.Script {
	if s := m.program.Scripts.Find(use.Text); s != nil {
		return []*core.Script{s}
	}
	return m.Linked.Authored()
}

func (p *place) calls(function string) bool {
	return slices.ContainsFunc(p.uses, func(use *index.Use) bool { return use.Kind == symbol.Function && use.Text == function })
}

// linkCalls makes an expression depend on what its built-in functions read, other than the names that they are given.
func (m *Model) linkCalls(p *place, x *expression) {
	for _, call := range x.calls {
		switch name := call.Callee.String(); {
		case m.program.Functions.Find(name) != nil:
		case name == "input_locked":
			x.node.need(m.named(inputLock, ""))
		case name == "inside":
			x.node.need(m.crossings(p, m.resolve(p.Script, argument(call, 1).String()), m.resolve(p.Script, argument(call, 0).String()))...)
		case name == "position" || name == "distance" || name == "rotation":
			for _, arg := range call.Arguments {
				if text := arg.String(); !strings.HasPrefix(text, "[") && !strings.HasPrefix(text, "vec(") && !strings.HasPrefix(text, "position(") {
					x.node.need(m.positionOf(p, text)...)
				}
			}
		case name == "entity" && !constant(argument(call, 0)).IsSet():
			x.node.need(m.all[existence])
		case slices.Contains(randomFunctions, name) && p.Script.Index == 0 && p.Kind == "goal":
			x.node.need(m.guess("the goal " + p.Name + " makes a random draw"))
		}
	}
	for _, use := range x.occurrences {
		if slices.Contains([]string{".point", ".normal", ".impulse"}, use.name) && m.program.EntityVars.Find(use.name[1:]) == nil && m.hears(p.Script, "Collision.") {
			x.node.need(m.guess(fmt.Sprintf("how hard and where bodies collide is left to physics (%s)", where(p))))
		}
	}
}

// positionOf returns what the position of the entity that a text gives depends on.
func (m *Model) positionOf(p *place, entity string) []*Node {
	if v := m.variableNamed(p.Script, entity); v != nil && v.Type != flow.TypeEntity {
		return nil
	}
	templates := m.resolve(p.Script, entity)
	read := m.ofEach(exactMotion, templates)
	if slices.ContainsFunc(templates, m.movesFreely) {
		read = append(read, m.guess(fmt.Sprintf("the exact position of %s is not modelled (%s)", entity, where(p))))
	}
	return read
}

func (m *Model) variableNamed(s *core.Script, name string) *core.Variable {
	if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
		return m.program.EntityVars.Find(name[dot+1:])
	}
	if v := s.Locals.Find(name); v != nil {
		return v
	}
	return m.program.Globals.Find(name)
}

// linkVerb makes a place depend on what its verb reads by itself.
func (m *Model) linkVerb(p *place) {
	destination := func(to flow.Expr) []*Node {
		if text := strings.TrimSpace(string(to)); text != "" && !strings.ContainsAny(text, "[( ") {
			return m.positionOf(p, text)
		}
		return nil
	}
	switch spec := p.Spec.(type) {
	case flow.Each:
		if spec.Inside != "" {
			p.live.need(m.crossings(p, m.resolve(p.Script, string(spec.Inside)), m.program.Templates)...)
		}
	case flow.Walk:
		p.live.need(m.ofEach(exactMotion, m.resolve(p.Script, string(spec.Entity)))...)
		p.live.need(destination(spec.To)...)
		if spec.Around {
			p.live.need(m.named(geometry, ""))
		}
	case flow.Teleport:
		p.live.need(destination(spec.To)...)
	case flow.Spawn:
		for _, t := range m.prefabsNamed(string(spec.Prefab)) {
			m.of(motion, t).need(destination(spec.At)...)
		}
	}
	if slices.ContainsFunc(p.Steps, func(step *core.Step) bool { return step.Polls }) {
		p.live.need(m.named(polling, ""))
	}
	if m.takesTime(p) {
		p.live.need(m.named(timers, ""))
	}
	if m.locksInput(p) {
		m.named(inputLock, "").need(p.effect)
	}
}

func (m *Model) takesTime(p *place) bool {
	switch spec := p.Spec.(type) {
	case flow.Say:
		return spec.For != ""
	case flow.Ask:
		return spec.Timeout != ""
	case nil:
		return p.Kind == flow.ExitAfter.String() || p.Kind == "node" && strings.HasPrefix(p.Text, "timer") ||
			p.Parent == nil && p.Script.Kind == flow.KindSequence && m.sequences[p.Script.Name].Ambient
	}
	return p.Kind == "wait" || p.Kind == "timeout" || p.Kind == "walk"
}

func (m *Model) locksInput(p *place) bool {
	if say, isSay := p.Spec.(flow.Say); isSay {
		return say.For == ""
	}
	return p.Kind == "ask" || p.Kind == "lock_input" || m.isCutscene(p)
}

func (m *Model) isCutscene(p *place) bool {
	return p.Parent == nil && p.Script.Kind == flow.KindSequence && !m.sequences[p.Script.Name].Ambient
}
