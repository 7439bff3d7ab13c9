package relevance

import (
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// Model tells what depends on what in one project. Once built, it is safe for concurrent use.
type Model struct {
	// Linked is the project as the model has compiled it. Every other compilation has the same indices.
	Linked *compile.Linked

	graph
	world
	program *core.Program
	index   *index.Index
	game    *compile.Game

	places  []*place // those of scripts, in the order of Places, and then those outside scripts
	byPlace map[*core.Place]*place
	units   []*unit
	inputs  []listener // for named inputs
	events  []listener // for events that only the game sends

	watched map[string]bool // the scripts of which another asks whether they run, or hears that they start or end

	// always is in every slice: what calls the game's real code, which may change anything.
	always *Node
}

// Places lists the places of a program's scripts. Their positions in the list are the same in every compilation.
func Places(p *core.Program) (places []*core.Place) {
	for _, s := range p.Scripts.List {
		places = slices.AppendSeq(places, s.Place.All)
	}
	return places
}

// Build compiles a project for a game, which has subscribed to some events, and returns its model.
func Build(project *script.Project, game compile.Game, subscribed []string) (*Model, error) {
	parsed := map[*core.Place][]*expression{}
	game.OnExpression = func(at *core.Place, text string, syntax ast.Node) {
		text = strings.TrimSpace(text)
		if !slices.ContainsFunc(parsed[at], func(x *expression) bool { return x.text == text }) {
			parsed[at] = append(parsed[at], &expression{text: text, syntax: syntax})
		}
	}
	ix, problems := index.Build(project, nil, game)
	if err := problems.Err(); err != nil {
		return nil, err
	}
	m := &Model{Linked: ix.Linked, program: ix.Linked.Program, index: ix, game: &game, byPlace: map[*core.Place]*place{}, watched: map[string]bool{}}
	m.start()
	m.always = m.newNode()
	m.gatherPlaces(parsed)
	m.surveyWorld()
	for _, p := range m.places {
		m.classify(p)
	}
	m.findUnits()
	for _, p := range m.places {
		m.linkReads(p)
		m.linkWrites(p)
	}
	m.linkWorld()
	m.linkTriggers()
	for _, p := range m.places {
		m.linkListeners(p)
	}
	for _, event := range subscribed {
		m.always.need(m.named(eventAnywhere, event))
	}
	m.linkTagsBelow()
	return m, nil
}

// gatherPlaces makes a record of each place, with its expressions and the names that it uses.
func (m *Model) gatherPlaces(parsed map[*core.Place][]*expression) {
	add := func(at *core.Place) *place {
		if m.byPlace[at] == nil {
			p := &place{Place: at, expressions: parsed[at], live: m.newNode(), effect: m.newNode()}
			m.byPlace[at], m.places = p, append(m.places, p)
		}
		return m.byPlace[at]
	}
	for _, at := range Places(m.program) {
		add(at)
	}
	for _, goal := range m.Linked.Goals {
		add(goal.Place)
	}
	for _, t := range m.program.Templates {
		if query, given := m.Linked.Reachable[t]; given {
			add(query.Place)
		}
	}
	// The declarations, which stand at the top place, are read from the program instead.
	top := m.program.Scripts.List[0].Place
	for i := range m.index.Uses {
		if use := &m.index.Uses[i]; !use.Disabled && use.Place != top {
			p := add(use.Place)
			p.uses = append(p.uses, use)
		}
	}
}

// linkTagsBelow makes a tag depend on those below it, which count as it.
func (m *Model) linkTagsBelow() {
	for _, name := range m.index.Names(symbol.Tag, "") {
		for above := range tagsAbove(name) {
			m.named(tag, above).need(m.named(tag, name))
			m.named(tagHolders, above).need(m.named(tagHolders, name))
		}
	}
}

func tagsAbove(name string) func(func(string) bool) {
	return func(yield func(string) bool) {
		for end := strings.LastIndexByte(name, '.'); end > 0 && yield(name[:end]); end = strings.LastIndexByte(name[:end], '.') {
		}
	}
}

// Goal returns the node of one of Linked.Goals.
func (m *Model) Goal(i int) *Node { return m.byPlace[m.Linked.Goals[i].Place].live }

// Script returns the node for when and where a script runs, by the script's index.
func (m *Model) Script(i int32) *Node {
	return m.existing(fact{kind: started, name: m.program.Scripts.Names[i]})
}

// Entity returns the node for which entities of a template there are, and exactly where.
func (m *Model) Entity(template int32) *Node {
	return m.existing(fact{kind: exactMotion, template: template})
}

func (m *Model) existing(f fact) *Node {
	if n := m.facts[f]; n != nil {
		return n
	}
	return m.always
}

// Check is some places of one script that a search is to visit for their own sake.
type Check struct {
	Name   string
	Nodes  []*Node
	Places []int // their positions in Places
}

// Risks returns the places that may fault or may keep input locked, in groups that run together.
func (m *Model) Risks() []Check {
	return m.Checks(func(i int) bool { return m.places[i].risky })
}

// Checks returns some places, given by their positions in Places, in groups that run together.
func (m *Model) Checks(wanted func(place int) bool) (checks []Check) {
	groups := map[*unit]int{}
	for i, p := range m.places {
		if p.unit == nil || !wanted(i) {
			continue
		}
		if _, known := groups[p.unit]; !known {
			groups[p.unit] = len(checks)
			checks = append(checks, Check{Name: p.Script.Name})
			if p.Script.Name == "" {
				checks[len(checks)-1].Name = "the trigger " + p.Name
			}
		}
		check := &checks[groups[p.unit]]
		check.Nodes, check.Places = append(check.Nodes, p.effect), append(check.Places, i)
	}
	return checks
}

// isReal reports whether the game has registered its own code for an action.
func (m *Model) isReal(action string) bool { return m.game.Actions.Find(action) != nil }

// where names a place for a message.
func where(p *place) string {
	return flow.Spot{Script: p.Script.Name, What: p.Label(), Pos: p.Pos}.String()
}

// IsContent reports whether coverage counts a place, given by its position in Places.
func (m *Model) IsContent(place int) bool {
	p := m.places[place]
	return p.Spec != nil || p.Kind == "state" || p.Kind == "node" || p.Kind == "trigger"
}
