package relevance

import "github.com/stagecraft/stagecraft/internal/core"

// Node is a fact, a place or an expression, with what it depends on.
type Node struct {
	id    int
	needs []*Node
	// stateful is set if a slice that has it tells more states apart than one that has not.
	stateful bool
	// guess, if set, says what the search does not model if a goal depends on this node.
	guess string
}

func (n *Node) need(others ...*Node) { n.needs = append(n.needs, others...) }

// kind tells what a fact is about.
type kind uint8

const (
	variable       kind = iota // a global or, with an owner, a script's own
	entityVariable             // on whichever entity
	tag                        // who has it, among the entities that count anyway
	tagHolders                 // all the entities that have a tag
	eventSent                  // an event as a broadcast, or at an entity that is not known
	eventAt                    // an event at the entities of one template
	eventAnywhere              // an event, wherever it is sent
	started                    // when and where a script runs
	visits                     // how often a Yarn node has been left
	level                      // whether it is loaded
	entityName                 // which entity a name finds
	chooser                    // its value
	existence                  // which entities of a template there are, and which of them are enabled
	motion                     // where they are, apart from a patrol
	exactMotion                // where they are
	usable                     // the player uses them
	volume                     // the player enters and leaves them
	touchable                  // the player touches them
	geometry                   // where the player can go
	inputLock                  // whether input is locked
	timers                     // time passes while the player is free to act
	polling                    // a condition is looked at again in each tick
	everyTick                  // a script runs in each tick
	kinds
)

// fact names one thing that a game's state holds, or that the player can do.
type fact struct {
	kind        kind
	owner, name string
	template    int32
}

// graph holds the nodes of a model.
type graph struct {
	nodes []*Node
	facts map[fact]*Node
	// For each kind, all depends on every fact, and every fact depends on unknown, the places that change one by a
	// computed name.
	all, unknown [kinds]*Node
}

func (g *graph) start() {
	g.facts = map[fact]*Node{}
	for k := range kinds {
		g.all[k], g.unknown[k] = g.newNode(), g.newNode()
		g.all[k].need(g.unknown[k])
	}
}

func (g *graph) newNode() *Node {
	n := &Node{id: len(g.nodes)}
	g.nodes = append(g.nodes, n)
	return n
}

func (g *graph) guess(what string) *Node {
	n := g.newNode()
	n.guess = what
	return n
}

func (g *graph) fact(f fact) *Node {
	n := g.facts[f]
	if n == nil {
		n = g.newNode()
		n.stateful = true
		n.need(g.unknown[f.kind])
		g.all[f.kind].need(n)
		g.facts[f] = n
	}
	return n
}

func (g *graph) named(k kind, name string) *Node { return g.fact(fact{kind: k, name: name}) }

func (g *graph) of(k kind, t *core.Template) *Node { return g.fact(fact{kind: k, template: t.Index}) }

// ofEach returns a fact for each of some templates.
func (g *graph) ofEach(k kind, templates []*core.Template) []*Node {
	nodes := make([]*Node, len(templates))
	for i, t := range templates {
		nodes[i] = g.of(k, t)
	}
	return nodes
}

// nodeSet tells, by their ids, which nodes are in a slice.
type nodeSet []bool

func (s nodeSet) has(n *Node) bool { return n != nil && s[n.id] }

// add adds nodes with all that they depend on, and reports whether any was new.
func (s nodeSet) add(nodes ...*Node) (grew bool) {
	pending := append([]*Node(nil), nodes...)
	for len(pending) > 0 {
		n := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if !s[n.id] {
			s[n.id], grew = true, true
			pending = append(pending, n.needs...)
		}
	}
	return grew
}
