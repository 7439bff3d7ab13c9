package save_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stagecraft/stagecraft/flow"
)

// randomStep is a step of a random project. Each effect logs a word of its own, with the round of the tree's loop if it
// is in that. So a word that is logged twice is an effect that happened twice.
type randomStep struct {
	format string // with %s for the steps inside, if it has any
	inside []*randomStep
	tree   string // if set, the steps inside are a tree of this name, which the step runs
	// launched is set if the step launches that tree. No edit takes steps out of it, since nothing ties it to its launcher.
	launched bool
}

// randomPart is a tree's steps, a state's run, a graph's node or a sequence's hold key.
type randomPart struct {
	name, was string
	number    int // which no edit changes
	at        int // of a key, in tenths of a second
	body      randomStep
}

type randomProject struct {
	*rand.Rand
	words   int
	calls   bool          // whether steps may be in trees of their own
	rounds  bool          // whether the steps that are being made are for the loop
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
	if p.calls && p.IntN(2) == 0 {
		return &randomStep{format: "[%s]", inside: inside, tree: p.word()}
	}
	return &randomStep{format: formats[p.IntN(len(formats))], inside: inside}
}

func (p *randomProject) steps(count, depth int) (steps []*randomStep) {
	for range count {
		switch kind := p.IntN(5); {
		case kind == 0 && depth > 0:
			steps = append(steps, p.wrapper(p.steps(1+p.IntN(3), depth-1)))
		case kind <= 2:
			steps = append(steps, p.wait())
		case p.rounds:
			steps = append(steps, &randomStep{format: "{log: '" + p.word() + "-${round}'}"})
		default:
			steps = append(steps, &randomStep{format: "{log: " + p.word() + "}"})
		}
	}
	return steps
}

func newRandomProject(seed uint64) *randomProject {
	p := &randomProject{Rand: rand.New(rand.NewPCG(seed, 14)), calls: seed%4 >= 2}
	for kind, count := range []int{1, 3, 2, 2} {
		p.scripts[kind].name, p.rounds = p.word(), kind == 0
		for range count {
			p.parts[kind] = append(p.parts[kind], &randomPart{number: p.words, name: p.word(), at: p.IntN(4), body: randomStep{format: "[%s]", inside: p.steps(9/count, 2)}})
		}
	}
	return p
}

func (s *randomStep) String() string {
	if s.launched {
		return "{launch: " + s.tree + "}"
	}
	if s.tree != "" {
		return "{run: " + s.tree + "}"
	}
	return s.written()
}

func (s *randomStep) written() string {
	if !strings.Contains(s.format, "%s") {
		return s.format
	}
	texts := []string{"{succeed: true}"}[:1-min(len(s.inside), 1)]
	for _, step := range s.inside {
		texts = append(texts, step.String())
	}
	return fmt.Sprintf(s.format, strings.Join(texts, ", "))
}

// holders lists a step and those inside it that hold others, with or without those of launched trees.
func (s *randomStep) holders(launched bool) (holders []*randomStep) {
	if s.launched && !launched {
		return nil
	}
	if strings.Contains(s.format, "%s") {
		holders = append(holders, s)
	}
	for _, step := range s.inside {
		holders = append(holders, step.holders(launched)...)
	}
	return holders
}

func (p *randomProject) String() string {
	head := func(part *randomPart) string { return fmt.Sprintf("%s: {was: [%s]", part.name, part.was) }
	nodes, keys := p.parts[2], p.parts[3]
	var callees, states string
	for _, part := range slices.Concat(p.parts[:]...) {
		for _, step := range part.body.holders(true) {
			if step.tree != "" {
				callees += fmt.Sprintf(",\n  %s: {do: %s}", step.tree, step.written())
			}
		}
	}
	next := "end"
	for _, state := range slices.Backward(p.parts[1]) {
		states = fmt.Sprintf("\n  %s, enter: {log: entered%d}, run: %s, done: %s},", head(state), state.number, &state.body, next) + states
		next = state.name
	}
	return fmt.Sprintf("variables: {on: true, round: 0}\nevents: {Go: {}}\nstart: [%s, %s, %s, %s]\n", p.scripts[0].name, p.scripts[1].name, p.scripts[2].name, p.scripts[3].name) +
		fmt.Sprintf("trees: {%s, do: {repeat: 3, id: loop, do: [{set: {round: round + 1}, id: count}, %s]}}%s}\n", head(&p.scripts[0]), &p.parts[0][0].body, callees) +
		fmt.Sprintf("machines: {%s, states: {%s}}}\n", head(&p.scripts[1]), states) +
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
	p.rounds = kind == 0
	part := p.parts[kind][p.IntN(len(p.parts[kind]))]
	anyList := func() *randomStep { holders := part.body.holders(false); return holders[p.IntN(len(holders))] }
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
	switch p.IntN(13) {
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
	case 8:
		// A machine whose state is gone goes to its start, so only that can go without a second pass.
		if kind == 1 && len(p.parts[1]) > 1 {
			p.parts[1] = p.parts[1][1:]
		}
	case 9, 10: // to another state, node or key
		list.inside = slices.Delete(list.inside, at, at+1)
		part = p.parts[kind][p.IntN(len(p.parts[kind]))]
		insert(step)
	case 11:
		// A launched tree would log the round in which it happens to be.
		if p.calls && !p.rounds {
			list.inside = slices.Delete(list.inside, at, at+1)
			insert(&randomStep{format: "[%s]", inside: []*randomStep{step}, tree: p.word(), launched: true})
		}
	default:
		part.rename(p.word())
		part.at = p.IntN(4)
	}
}

// repeatedEffect returns a word that is logged twice, or "".
func repeatedEffect(log []string) string {
	for i, word := range log {
		if slices.Contains(log[:i], word) {
			return word
		}
	}
	return ""
}

func TestAfterRandomPatchesEverySaveLoadsAndNoEffectHappensTwice(t *testing.T) {
	seeds := []uint64{1167, 1610, 1835, 1927, 2219, 2848, 3046, 3359} // these make rare moves of calls and of skipped steps
	for seed := range uint64(*forgeries / 2) {
		seeds = append(seeds, seed)
	}
	for _, seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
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
				if twice := repeatedEffect(log); w.Diagnostics.Err() != nil || twice != "" {
					t.Fatalf("seed %d repeats %q in %v by tick %d\n%v\n%s", seed, twice, log, w.Stage.Tick(), w.Diagnostics, strings.Join(versions, "\n"))
				}
			}
			play(1)
			for range 4 {
				play(max(p.IntN(14)-4, 0)) // some patches follow each other at once
				for range 1 + p.IntN(6) {
					p.edit()
				}
				versions = append(versions, fmt.Sprintf("# from tick %d\n%s", w.Stage.Tick(), p))
				if seed%2 == 0 {
					must(t, w.Stage.Reload(files(p.String()), "game.yaml"))
				} else {
					data := saved(t, w.Stage)
					w = game(t, p.String(), 0)
					must(t, w.Stage.Restore(data), w.SaveAndRestore())
				}
			}
			play(400)
			holds(t, w, "round == 3")
			if stuck := slices.DeleteFunc(w.Stage.Runs(), func(run flow.RunInfo) bool { return run.Script == p.scripts[2].name }); len(stuck) > 0 {
				t.Fatalf("seed %d never ends: %v\n%s", seed, stuck, strings.Join(versions, "\n"))
			}
		})
	}
}
