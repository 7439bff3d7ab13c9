package graph_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

// node is a node of a random graph, with the state that a naive model keeps for it.
type node struct {
	name, kind string
	event      string
	number     int
	flag, both bool
	firing     bool
	waiting    []func()
	wires      map[string][]end
}

type end struct {
	node *node
	pin  string
}

var pins = map[string][2][]string{
	"on":      {{"enable", "disable"}, {"out"}},
	"log":     {{"in"}, {"out"}},
	"wait":    {{"in", "in", "cancel"}, {"out"}},
	"branch":  {{"in"}, {"true", "false"}},
	"gate":    {{"in", "in", "open", "close"}, {"out"}},
	"once":    {{"in", "in", "reset"}, {"out"}},
	"toggle":  {{"in", "in", "reset"}, {"odd", "even"}},
	"counter": {{"in", "down", "reset"}, {"out"}},
	"timer":   {{"start", "start", "stop"}, {"out"}},
	"join":    {{"a", "b", "a", "b", "reset"}, {"out"}},
}

// chain is the emitter that started a chain, and the number that its event carried.
type chain struct {
	emitter *node
	n       int
}

type timer struct {
	due  int
	node *node
	chain
}

// model interprets a graph recursively. Its first node is an emitter and its second a counter, which logs show.
type model struct {
	nodes        []*node
	log          []string
	timers       []*timer
	tick, budget int
	last         int
}

func (m *model) fire(n *node, pin string, c chain) {
	for _, to := range n.wires[pin] {
		if m.budget--; m.budget < 0 {
			return
		}
		if take := func() { m.take(to.node, to.pin, c) }; to.node.firing {
			to.node.waiting = append(to.node.waiting, take)
		} else {
			m.firing(to.node, take)
		}
	}
}

func (m *model) firing(n *node, do func()) {
	n.firing = true
	for do(); len(n.waiting) > 0; n.waiting = n.waiting[1:] {
		n.waiting[0]()
	}
	n.firing = false
}

func (m *model) take(n *node, pin string, c chain) {
	out := "out"
	switch n.kind + "." + pin {
	case "log.in":
		first := m.last
		if c.emitter == m.nodes[0] {
			first = c.n
		}
		m.log = append(m.log, fmt.Sprintf("%s %d %d", n.name, first, m.nodes[1].number*2+1))
	case "branch.in":
		out = fmt.Sprint(m.nodes[1].number%2 == 0)
	case "gate.in":
		out = map[bool]string{true: out}[n.flag]
	case "once.in":
		out, n.flag = map[bool]string{false: out}[n.flag], true
	case "toggle.in":
		out, n.flag = map[bool]string{false: "odd", true: "even"}[n.flag], !n.flag
	case "counter.in":
		n.number++
	case "counter.down":
		n.number--
	case "join.a", "join.b":
		if n.flag, n.both = n.flag || pin == "a", n.both || pin == "b"; !n.flag || !n.both {
			return
		}
		n.flag, n.both = false, false
	default:
		m.control(n, pin, c)
		return
	}
	m.fire(n, out, c)
}

func (m *model) control(n *node, pin string, c chain) {
	if pin == "cancel" || n.kind == "timer" {
		m.timers = slices.DeleteFunc(m.timers, func(t *timer) bool { return t.node == n })
	}
	if pin == "in" || pin == "start" {
		m.timers = append(m.timers, &timer{m.tick + n.number, n, c})
	}
	if n.flag, n.both = pin == "enable" || pin == "open", false; n.kind == "counter" {
		n.number = 0
	}
}

func (m *model) hear(event string, number int) {
	for _, n := range slices.DeleteFunc(slices.Clone(m.nodes), func(n *node) bool { return n.kind != "on" || n.event != event || !n.flag }) {
		if n == m.nodes[0] && n.flag {
			m.last = number
		}
		if n.flag {
			m.firing(n, func() { m.fire(n, "out", chain{n, number}) })
		}
	}
}

func (m *model) fireTimers() {
	for _, t := range slices.Clone(m.timers) {
		if at := slices.Index(m.timers, t); at >= 0 && t.due == m.tick {
			if m.timers = slices.Delete(m.timers, at, at+1); t.node.kind == "timer" {
				m.control(t.node, "start", t.chain)
			}
			m.firing(t.node, func() { m.fire(t.node, "out", t.chain) })
		}
	}
}

func (n *node) spec() flow.NodeKind {
	ticks := flow.Expr(fmt.Sprint(n.number, " / 60"))
	return map[string]flow.NodeKind{
		"on":      flow.OnNode{Event: n.event, Disarmed: !n.flag},
		"log":     flow.StepNode{Step: flow.Log{Text: flow.Expr(n.name + " ${n0.n ?? -1} ${odd.value}")}},
		"wait":    flow.StepNode{Step: flow.Wait{For: ticks}},
		"branch":  flow.BranchNode{Cond: "n1.value % 2 == 0"},
		"gate":    flow.GateNode{Closed: !n.flag},
		"once":    flow.OnceNode{},
		"toggle":  flow.ToggleNode{},
		"counter": flow.CounterNode{},
		"timer":   flow.TimerNode{Every: ticks},
		"join":    flow.JoinNode{Pins: []string{"a", "b"}},
	}[n.kind]
}

func query(name string, text flow.Expr) flow.Node {
	return flow.Node{Name: name, Is: flow.QueryNode{Outputs: []flow.Assign{{Name: "value", Value: text}}}}
}

func randomGraph(r *rand.Rand) (*model, flow.Graph) {
	m, kinds := &model{last: -1}, strings.Fields("on counter on log log log log wait wait branch gate once toggle counter timer join")
	graph := flow.Graph{Header: flow.Header{Name: "G"}, Nodes: []flow.Node{query("twice", "n1.value * 2"), query("odd", "twice.value + 1")}}
	for i := range 12 {
		n := &node{name: fmt.Sprint("n", i), kind: kinds[r.IntN(len(kinds))], event: pick(r, []string{"A", "B"}), wires: map[string][]end{}}
		if i < 4 {
			n.kind = kinds[i]
		}
		if n.flag = (n.kind == "on" || n.kind == "gate") && r.IntN(5) > 0; n.kind != "counter" {
			n.number = 1 + r.IntN(3)
		}
		m.nodes, graph.Nodes = append(m.nodes, n), append(graph.Nodes, flow.Node{Name: n.name, Is: n.spec()})
	}
	for i := range 18 {
		from, to := pick(r, m.nodes), pick(r, m.nodes)
		if i < 4 {
			from = m.nodes[i&2]
		}
		out, in := pick(r, pins[from.kind][1]), pick(r, pins[to.kind][0])
		from.wires[out] = append(from.wires[out], end{to, in})
		graph.Wires = append(graph.Wires, flow.Wire{From: from.name + "." + out, To: to.name + "." + in})
	}
	return m, graph
}

func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestRandomGraphsAgreeWithANaiveModel(t *testing.T) {
	lines, number := 0, []flow.Field{{Name: "n", Type: flow.TypeInt}}
	for seed := range uint64(1000) {
		r := rand.New(rand.NewPCG(seed, 1))
		m, graph := randomGraph(r)
		w, err := stagetest.New(stagetest.Config{Specs: []flow.Spec{
			graph, flow.Start{Names: []string{"G"}}, flow.Event{Name: "A", Fields: number}, flow.Event{Name: "B", Fields: number},
		}})
		must(t, err)
		for m.tick = 1; m.tick <= 12; m.tick++ {
			m.budget = 500
			for range r.IntN(3) {
				event, n := pick(r, []string{"A", "B"}), r.IntN(100)
				must(t, w.Stage.Emit(event, flow.Arg{Name: "n", Value: flow.Int(int64(n))}))
				m.hear(event, n)
			}
			if m.fireTimers(); m.budget < 0 {
				break // it has a cycle without end, which the event limit has its own test for
			}
			if must(t, w.Tick(1)); !slices.Equal(w.Log, m.log) {
				t.Fatalf("seed %d, tick %d:\n got %q\nwant %q", seed, m.tick, w.Log, m.log)
			}
		}
		lines += len(w.Log)
	}
	if lines < 5000 {
		t.Errorf("the graphs logged only %d lines, which proves little", lines)
	}
}

func TestAQueryIsEvaluatedOnceWhenPulledAndNeverOtherwise(t *testing.T) {
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 2))
		const queries = 10
		graph, uses := flow.Graph{Header: flow.Header{Name: "G"}, Wires: []flow.Wire{{From: "go", To: "show"}}}, [queries][]int{}
		for i := range queries {
			text := fmt.Sprintf("probe(%d)", i)
			for range min(i, r.IntN(4)) {
				uses[i] = append(uses[i], r.IntN(i))
				text += fmt.Sprintf(" + q%d.value", uses[i][len(uses[i])-1])
			}
			graph.Nodes = append(graph.Nodes, query(fmt.Sprint("q", i), flow.Expr(text)))
		}
		gate, shown := r.IntN(queries), r.IntN(queries)
		graph.Nodes = append(graph.Nodes, flow.Node{Name: "go", Is: flow.OnNode{Event: "Go"}}, flow.Node{Name: "show", Is: flow.StepNode{Step: flow.Log{
			Meta: flow.Meta{When: []flow.Expr{flow.Expr(fmt.Sprintf("q%d.value > 0", gate))}}, Text: flow.Expr(fmt.Sprintf("${q%d.value}", shown)),
		}}})
		var got, want [queries]int
		want[gate], want[shown] = 2, 2
		for i := queries - 1; i >= 0; i-- {
			for _, used := range uses[i] {
				want[used] = max(want[used], want[i])
			}
		}
		w, err := stagetest.New(stagetest.Config{Specs: []flow.Spec{graph, flow.Start{Names: []string{"G"}}}, Setup: func(w *stagetest.World) {
			plugin.Function(w.Stage, "probe", func(p struct{ Query int }) int { got[p.Query]++; return 1 })
		}})
		must(t, err)
		must(t, w.Stage.Emit("Go"))
		must(t, w.Stage.Emit("Go"))
		if must(t, w.Tick(3)); got != want {
			t.Fatalf("seed %d: two events evaluated the queries %v times, not %v", seed, got, want)
		}
	}
}
