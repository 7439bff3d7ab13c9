package save_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stagecraft/stagecraft/flow"
)

// randomStep is a step of a random project. Each effect logs a word of its own, and nothing loops, so a word that is
// logged twice is an effect that happened twice.
type randomStep struct {
	format string // with %s for the steps inside, if it has any
	inside []*randomStep
}

// randomPart is a tree's steps, a state's run, a graph's node or a sequence's hold key.
type randomPart struct {
	name, was string
	at        int // of a key, in tenths of a second
	body      randomStep
}

type randomProject struct {
	*rand.Rand
	words   int
	scripts [4]randomPart // the names of the tree, the machine, the graph and the sequence
	parts   [4][]*randomPart
}

func (p *randomProject) word() string {
	p.words++
	return fmt.Sprint("w", p.words)
}

func (p *randomProject) wait() *randomStep {
	return &randomStep{format: []string{"{wait: 50ms}", "{wait: 0.05}", "{wait: 0.1s}", "{wait_for: Go}", "{wait_until: on}"}[p.IntN(5)]}
}

func (p *randomProject) wrapper(inside []*randomStep) *randomStep {
	formats := []string{
		"[%s]", "{if: on, then: [%s]}", "{repeat: 1, do: [%s]}", "{timeout: 90s, do: [%s]}", "{lock_input: [%s]}",
		"{parallel: [%s]}", "{succeed: [%s]}", "{do: [%s], finally: {set: {on: true}}}",
	}
	return &randomStep{formats[p.IntN(len(formats))], inside}
}

func (p *randomProject) steps(count, depth int) (steps []*randomStep) {
	for range count {
		switch kind := p.IntN(5); {
		case kind == 0 && depth > 0:
			steps = append(steps, p.wrapper(p.steps(1+p.IntN(3), depth-1)))
		case kind <= 2:
			steps = append(steps, p.wait())
		default:
			steps = append(steps, &randomStep{format: "{log: " + p.word() + "}"})
		}
	}
	return steps
}

func newRandomProject(seed uint64) *randomProject {
	p := &randomProject{Rand: rand.New(rand.NewPCG(seed, 14))}
	for kind, count := range []int{1, 2, 2, 2} {
		p.scripts[kind].name = p.word()
		for range count {
			p.parts[kind] = append(p.parts[kind], &randomPart{name: p.word(), at: p.IntN(4), body: randomStep{"[%s]", p.steps(8/count, 2)}})
		}
	}
	return p
}

func (s *randomStep) String() string {
	if !strings.Contains(s.format, "%s") {
		return s.format
	}
	texts := []string{"{succeed: true}"}[:1-min(len(s.inside), 1)]
	for _, step := range s.inside {
		texts = append(texts, step.String())
	}
	return fmt.Sprintf(s.format, strings.Join(texts, ", "))
}

// holders lists a step and those inside it that hold others.
func (s *randomStep) holders() (holders []*randomStep) {
	if strings.Contains(s.format, "%s") {
		holders = append(holders, s)
	}
	for _, step := range s.inside {
		holders = append(holders, step.holders()...)
	}
	return holders
}

func (p *randomProject) String() string {
	head := func(part *randomPart) string { return fmt.Sprintf("%s: {was: [%s]", part.name, part.was) }
	states, nodes, keys := p.parts[1], p.parts[2], p.parts[3]
	return fmt.Sprintf("variables: {on: true}\nevents: {Go: {}}\nstart: [%s, %s, %s, %s]\n", p.scripts[0].name, p.scripts[1].name, p.scripts[2].name, p.scripts[3].name) +
		fmt.Sprintf("trees: {%s, do: %s}}\n", head(&p.scripts[0]), &p.parts[0][0].body) +
		fmt.Sprintf("machines: {%s, states: {\n  %s, run: %s, done: %s},\n  %s, enter: {log: entered}, run: %s, done: end}}}}\n",
			head(&p.scripts[1]), head(states[0]), &states[0].body, states[1].name, head(states[1]), &states[1].body) +
		fmt.Sprintf("graphs: {%s, wires: [go -> first, first -> %s, %[2]s -> %s], nodes: {go: {on: Go}, first: {once: {}},\n  %s, sequence: %s},\n  %s, sequence: %s}}}}\n",
			head(&p.scripts[2]), nodes[0].name, nodes[1].name, head(nodes[0]), &nodes[0].body, head(nodes[1]), &nodes[1].body) +
		fmt.Sprintf("sequences: {%s, length: 0.4s, tracks: [{events: [\n  {at: 0.%ds, hold: true, do: [{log: one, id: one}, %s]},\n  {at: 0.%ds, hold: true, do: [{log: two, id: two}, %s]}]}]}}\n",
			head(&p.scripts[3]), keys[0].at, &keys[0].body, keys[1].at, &keys[1].body)
}

func (part *randomPart) rename(name string) {
	part.was, part.name = strings.TrimPrefix(part.was+", "+part.name, ", "), name
}

// edit makes one of the changes that designers make.
func (p *randomProject) edit() {
	kind := p.IntN(4)
	part := p.parts[kind][p.IntN(len(p.parts[kind]))]
	anyList := func() *randomStep { holders := part.body.holders(); return holders[p.IntN(len(holders))] }
	insert := func(steps ...*randomStep) {
		list := anyList()
		list.inside = slices.Insert(list.inside, p.IntN(len(list.inside)+1), steps...)
	}
	list := anyList()
	if len(list.inside) == 0 {
		insert(p.steps(2, 1)...)
		return
	}
	at := p.IntN(len(list.inside))
	step := list.inside[at]
	switch p.IntN(9) {
	case 0:
		insert(p.steps(1, 1)...)
	case 1:
		list.inside = slices.Delete(list.inside, at, at+1)
	case 2, 3:
		list.inside = slices.Delete(list.inside, at, at+1)
		insert(step)
	case 4:
		end := at + 1 + p.IntN(len(list.inside)-at)
		list.inside = slices.Replace(list.inside, at, end, p.wrapper(slices.Clone(list.inside[at:end])))
	case 5:
		if step.inside != nil {
			list.inside = slices.Replace(list.inside, at, at+1, step.inside...)
		}
	case 6:
		list.inside[at] = p.wait()
	case 7:
		p.scripts[kind].rename(p.word())
	default:
		part.rename(p.word())
		part.at = p.IntN(4)
	}
}

func TestAfterRandomPatchesEverySaveLoadsAndNoEffectHappensTwice(t *testing.T) {
	for seed := range uint64(*forgeries / 2) {
		p := newRandomProject(seed)
		versions := []string{p.String()}
		w := game(t, versions[0], 0)
		var log []string
		play := func(ticks int) {
			for range ticks {
				if w.Stage.Tick()%4 == 2 {
					must(t, w.Stage.Emit("Go"))
				}
				must(t, w.Tick(1))
			}
			log = append(log, w.TakeLog()...)
			if w.Diagnostics.Err() != nil || len(slices.Compact(slices.Sorted(slices.Values(log)))) < len(log) {
				t.Fatalf("seed %d logs %v by tick %d\n%v\n%s", seed, log, w.Stage.Tick(), w.Diagnostics, strings.Join(versions, "\n"))
			}
		}
		for range 3 {
			play(1 + p.IntN(10))
			for range 1 + p.IntN(6) {
				p.edit()
			}
			versions = append(versions, fmt.Sprintf("# from tick %d\n%s", w.Stage.Tick(), p))
			if seed%2 == 0 {
				must(t, w.Stage.Reload(files(p.String()), "game.yaml"))
				continue
			}
			data := saved(t, w.Stage)
			w = game(t, p.String(), 0)
			must(t, w.Stage.Restore(data))
		}
		play(200)
		if stuck := slices.DeleteFunc(w.Stage.Runs(), func(run flow.RunInfo) bool { return run.Script == p.scripts[2].name }); len(stuck) > 0 {
			t.Fatalf("seed %d never ends: %v\n%s", seed, stuck, strings.Join(versions, "\n"))
		}
	}
}
