package yarn_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// step is a statement of a random story.
type step struct {
	kind   string // "line", "jump", "detour", "return", "stop", "once", "option" or "wait"
	number int    // of a line, or of the node that it names
	body   []step
}

const modelNodes = 4

func randomSteps(r *rand.Rand, depth int) (steps []step) {
	kinds := []string{"line", "line", "line", "wait", "jump", "detour", "detour", "return", "stop", "once", "option", "option"}
	for range 1 + r.IntN(4) {
		s := step{kind: kinds[r.IntN(len(kinds))], number: r.IntN(modelNodes)}
		if depth < 2 && (s.kind == "once" || s.kind == "option") {
			s.body = randomSteps(r, depth+1)
		}
		steps = append(steps, s)
	}
	return steps
}

func writeSteps(text *strings.Builder, steps []step, indent string) {
	for _, s := range steps {
		text.WriteString("\n" + indent + strings.ReplaceAll(map[string]string{
			"line": `N# {visited_count("N#")}`, "wait": "<<wait 0>>", "jump": "<<jump N#>>", "detour": "<<detour N#>>",
			"return": "<<return>>", "stop": "<<stop>>", "once": "<<once>>", "option": "-> Go",
		}[s.kind], "#", fmt.Sprint(s.number)) + "\n")
		writeSteps(text, s.body, indent+"  ")
		if s.kind == "once" {
			text.WriteString(indent + "<<endonce>>\n")
		}
	}
}

// model plays a random story by the rules of the language, written as plainly as can be.
type model struct {
	nodes  [modelNodes][]step
	visits [modelNodes]int
	seen   map[*step]bool
	said   []string
	budget int
}

// run returns the statement that left the steps, or nil if they ran to their end.
func (m *model) run(steps []step) *step {
	for i := range steps {
		s := &steps[i]
		m.budget--
		var left *step
		switch {
		case m.budget < 0:
			return &step{kind: "stop"}
		case s.kind == "line":
			m.said = append(m.said, fmt.Sprint("N", s.number, " ", m.visits[s.number]))
		case s.kind == "option":
			m.said = append(m.said, "Go")
			left = m.run(s.body)
		case s.kind == "once" && !m.seen[s]:
			m.seen[s] = true
			left = m.run(s.body)
		case s.kind == "detour":
			left = m.visit(s.number)
		case s.kind == "jump" || s.kind == "return" || s.kind == "stop":
			left = s
		}
		if left != nil {
			return left
		}
	}
	return nil
}

// visit runs a node, and returns the jump or the stop that left it, if one did.
func (m *model) visit(node int) *step {
	left := m.run(m.nodes[node])
	m.visits[node]++
	if left != nil && left.kind == "return" {
		return nil
	}
	return left
}

func TestRandomStoriesFollowTheRules(t *testing.T) {
	for seed := range uint64(80) {
		r, m := rand.New(rand.NewPCG(seed, 0)), model{seen: map[*step]bool{}, budget: 60}
		text := ""
		for i := range m.nodes {
			var body strings.Builder
			m.nodes[i] = randomSteps(r, 0)
			writeSteps(&body, m.nodes[i], "")
			text += story(fmt.Sprint("N", i), body.String())
		}
		g := newGame(t, text)
		g.restores = seed%2 == 0
		for start := range modelNodes {
			m.said = nil
			for left := m.visit(start); left != nil && left.kind == "jump"; {
				left = m.visit(left.number)
			}
			if m.budget < 0 {
				break
			}
			picks := make([]int, len(m.said))
			for i := range picks {
				picks[i] = 1
			}
			expect(t, g.talk(fmt.Sprint("N", start), picks...), m.said...)
		}
		if t.Failed() || len(g.codes()) > 0 {
			t.Fatalf("seed %d: %v in\n%s", seed, g.Diagnostics.Err(), text)
		}
	}
}
