package tree_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

type node struct {
	verb            string
	order, number   int
	event           string
	gated, disabled bool
	children        []*node
}

type generator struct {
	*rand.Rand
	nodes int
	specs []flow.Spec
}

func (g *generator) node(depth int) *node {
	verbs := []string{"log", "log", "set", "emit", "wait", "wait_for", "wait_until", "work", "work", "fail"}
	composite := depth > 0 && g.IntN(5) > 0
	if composite {
		verbs = []string{"sequence", "selector", "if", "repeat", "while", "invert", "succeed", "succeed", "parallel", "race", "timeout", "finally", "lock_input", "run"}
	}
	g.nodes++
	n := &node{
		verb: verbs[g.IntN(len(verbs))], order: g.nodes, number: 1 + g.IntN(3), event: string(rune('A' + g.IntN(2))),
		gated: g.IntN(12) == 0, disabled: g.IntN(15) == 0,
	}
	for i := 0; composite && (i < 2 || n.verb != "if" && g.IntN(2) == 0); i++ {
		n.children = append(n.children, g.node(depth-1))
	}
	return n
}

func (g *generator) spec(n *node) flow.Step {
	meta, body := flow.Meta{Disabled: n.disabled}, flow.Steps{}
	if n.gated {
		meta.When = []flow.Expr{"n % 2 == 0"}
	}
	for _, child := range n.children {
		body = append(body, g.spec(child))
	}
	text := func(format string, args ...any) flow.Expr { return flow.Expr(fmt.Sprintf(format, args...)) }
	count, ticks := flow.Set{Meta: meta, Values: []flow.Assign{{Name: "n", Value: "n + 1"}}}, text("%d / 60", n.number)
	switch n.verb {
	case "if":
		return flow.If{Meta: meta, Cond: "n % 2 == 0", Then: body[:1], Else: body[1:]}
	case "while":
		count.Meta = flow.Meta{}
		return flow.While{Meta: meta, Cond: text("n < %d", n.number), Do: append(flow.Steps{count}, body...)}
	case "run":
		g.specs = append(g.specs, flow.Tree{Header: flow.Header{Name: fmt.Sprint("Sub", n.order)}, Do: body})
	}
	return map[string]flow.Step{
		"log":        flow.Log{Meta: meta, Text: text("%d n=${n}", n.order)},
		"set":        count,
		"emit":       flow.Emit{Meta: meta, Event: flow.Expr(n.event)},
		"wait":       flow.Wait{Meta: meta, For: ticks},
		"wait_for":   flow.WaitFor{Meta: meta, Event: n.event},
		"wait_until": flow.WaitUntil{Meta: meta, Cond: text("n >= %d", n.number)},
		"work":       flow.Call{Meta: meta, Action: "work"},
		"fail":       flow.Fail{Meta: meta},
		"sequence":   flow.Sequence{Meta: meta, Steps: body},
		"selector":   flow.Selector{Meta: meta, Steps: body},
		"repeat":     flow.Repeat{Meta: meta, Times: text("%d", n.number), Do: body},
		"invert":     flow.Invert{Meta: meta, Steps: body},
		"succeed":    flow.Succeed{Meta: meta, Steps: body},
		"parallel":   flow.Parallel{Meta: meta, Steps: body},
		"race":       flow.Race{Meta: meta, Steps: body},
		"timeout":    flow.Timeout{Meta: meta, After: ticks, Do: body},
		"finally":    flow.Try{Meta: meta, Do: body, Finally: flow.Steps{flow.Log{Text: text("finally %d", n.order)}}},
		"lock_input": flow.LockInput{Meta: meta, Steps: body},
		"run":        flow.Run{Meta: meta, Script: text("Sub%d", n.order)},
	}[n.verb]
}

// ledger is the game's record of its calls.
type ledger struct {
	world *stagetest.World
	calls []plugin.Call
	ends  []int
}

type work struct {
	*ledger
	id int
}

func (w *work) Start(c plugin.Call) flow.Status {
	w.id, w.calls, w.ends = len(w.calls), append(w.calls, c), append(w.ends, 0)
	w.world.Log = append(w.world.Log, fmt.Sprint("start ", w.id))
	return flow.Waiting
}

func (w *work) Cancel(plugin.Call) {
	w.ends[w.id]++
	w.world.Log = append(w.world.Log, fmt.Sprint("cancel ", w.id))
}

func (l *ledger) end(id int, ok bool) {
	if l.calls[id].Active() {
		l.ends[id]++
	}
	if ok {
		l.calls[id].Complete()
	} else {
		l.calls[id].Fail()
	}
}

func TestRandomTreesAgreeWithANaiveInterpreter(t *testing.T) {
	lines := 0
	for seed := range uint64(800) {
		lines += playRandomTree(t, seed)
	}
	if lines < 4000 {
		t.Errorf("the trees logged only %d lines, which proves little", lines)
	}
}

func playRandomTree(t *testing.T, seed uint64) (lines int) {
	g, l := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}, &ledger{}
	// Several trees side by side, which hear each other, and of which only the last can fail.
	root := &node{verb: "parallel"}
	for range 3 {
		root.children = append(root.children, &node{verb: "succeed", children: []*node{g.node(4)}})
	}
	root.children = append(root.children, g.node(2))
	main := flow.Tree{Header: flow.Header{Name: "Main"}, Do: flow.Steps{g.spec(root)}}
	w, err := stagetest.New(stagetest.Config{
		Specs: append(g.specs, main, flow.Variable{Name: "n", Value: flow.Int(0)}, flow.Event{Name: "A"}, flow.Event{Name: "B"}),
		Setup: func(w *stagetest.World) { l.world = w; plugin.ActionType(w.Stage, "work", work{ledger: l}) },
	})
	must(t, err)
	m, top, status := &model{}, &task{}, flow.Waiting
	run, err := w.Stage.Launch("Main")
	must(t, err)
	m.step(root, top, func(ok bool) { status = map[bool]flow.Status{true: flow.Done, false: flow.Failed}[ok] })
	agree := func() {
		if !slices.Equal(w.Log, m.log) || run.Status() != status || w.Stage.InputLocked() != (m.locks > 0) {
			t.Fatalf("seed %d, tick %d:\n got %v %q\nwant %v %q, %d locks", seed, m.tick, run.Status(), w.Log, status, m.log, m.locks)
		}
	}
	for range 5 + g.IntN(25) {
		for range g.IntN(4) {
			if event, ok := string(rune('A'+g.IntN(2))), g.IntN(5) > 0; g.IntN(3) == 0 {
				must(t, w.Stage.Emit(event))
				m.emit(event)
			} else if id := len(l.calls) - 1 - g.IntN(3); id >= 0 {
				l.end(id, ok)
				m.calls[id](ok)
			}
		}
		must(t, w.Tick(1))
		m.update()
		agree()
	}
	run.Stop()
	if top.stop(); status == flow.Waiting {
		status = flow.Cancelled
	}
	agree()
	if id := slices.IndexFunc(l.ends, func(ends int) bool { return ends != 1 }); id >= 0 {
		t.Fatalf("seed %d: call %d ended %d times", seed, id, l.ends[id])
	}
	return len(m.log)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
