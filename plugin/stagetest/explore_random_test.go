package stagetest_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

// gameMaker writes a small random game: two rooms with a gate between them, a plate on the floor, and some things to
// use, each with a tree, a machine, a graph, a cutscene's trigger or a conversation. All its numbers are bounded, so that
// the plain search ends too.
type gameMaker struct {
	*rand.Rand
	timers int // how many more it may have
	spots  []flow.Vec
}

func (g *gameMaker) oneOf(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *gameMaker) flag() string { return g.oneOf("a", "b", "c", "unread") }

func (g *gameMaker) condition() string {
	return g.oneOf("a", "b", "c", "not a", "not b", "not c", "a and not c", "b or c", "count > 1", "count == 0", "tagged(hero, 'Key')",
		"len(bag) > 0", "visited('Chat')", "quest('Errand') == 'done'", "enabled(gate)", "thing0.lit")
}

// instant returns a step that does not wait.
func (g *gameMaker) instant() string {
	switch g.IntN(12) {
	case 0:
		return g.oneOf("{disable: gate}", "{disable: gate}", "{enable: gate}")
	case 1:
		return fmt.Sprintf("{%s: {entity: hero, tag: Key.Brass}}", g.oneOf("tag", "tag", "untag"))
	case 2:
		return "{if: count < 3, then: {set: {count: count + 1}}}"
	case 3:
		return "{emit: Ring}"
	case 4:
		return fmt.Sprintf("{random: [%s, %s]}", g.instant(), g.instant())
	case 5, 6:
		return fmt.Sprintf("{if: %q, then: %s, else: %s}", g.condition(), g.instant(), g.instant())
	case 7:
		return g.oneOf(`{set: {bag: "['coin']"}}`, "{set: {thing0.lit: not thing0.lit}}", "{load: annex}", "{unload: annex}")
	case 8:
		return fmt.Sprintf("{set: {%s: %q}}", g.flag(), g.oneOf(g.condition(), "random() < 0.3"))
	}
	return fmt.Sprintf("{set: {%s: %s}}", g.flag(), g.oneOf("true", "true", "false"))
}

// steps returns a list of steps that may wait.
func (g *gameMaker) steps() string {
	var steps []string
	for range 1 + g.IntN(2) {
		switch kind := g.IntN(9); {
		case kind == 0:
			steps = append(steps, "{say: Hello.}")
		case kind == 1:
			steps = append(steps, fmt.Sprintf("{ask: {text: Which, options: [{text: One, when: %q, do: %s}, {text: Two, do: %s}]}}", g.condition(), g.instant(), g.instant()))
		case kind == 2 && g.timers > 0:
			g.timers--
			steps = append(steps, "{wait: 1s}")
		case kind == 3:
			steps = append(steps, g.oneOf("{run: Chat}", "{wait_for: Ring}"))
		}
		steps = append(steps, g.instant())
	}
	return strings.Join(steps, ", ")
}

func (g *gameMaker) game() map[string]string {
	sections := map[string][]string{}
	add := func(section, format string, args ...any) {
		sections[section] = append(sections[section], "  "+fmt.Sprintf(format, args...))
	}
	tree := func(name, event string) {
		if g.IntN(2) == 0 {
			add("trees", "%s: {do: [{wait_for: %s}, %s]}", name, event, g.steps())
		} else {
			add("trees", "%s: {do: {while: true, do: [{wait_for: %s}, %s]}}", name, event, g.steps())
		}
	}
	add("entities", "hero: {at: [40, 0], shape: {circle: 8}, body: dynamic, tags: [Player]}")
	add("entities", "wall: {body: static, shape: {segment: [[0, -100], [400, -100], [400, 100], [0, 100], [0, -100]], radius: 2}}")
	add("entities", "gate: {at: [200, 0], body: static, shape: {box: [10, 200]}}")
	add("entities", "plate: {at: [100, 70], volume: {circle: 10}, scripts: [Plate]}")
	tree("Plate", g.oneOf("Volume.Enter", "Volume.Exit"))
	add("levels", "annex: {entities: {chest: {at: [40, 60], interactable: {}, scripts: [Chest]}}}")
	add("trees", "Chest: {do: [{wait_for: Interact}, {set: {%s: true}}, {despawn: self}]}", g.flag())
	add("machines", "Errand: {quest: Errand, states: {Open: {when: [{if: %q, to: end}]}}}", g.oneOf("a", "b", "count > 0"))
	g.spots = []flow.Vec{{X: 100, Y: 70}, {X: 40, Y: 60}}
	for i := range 3 {
		at := flow.Vec{X: float64(50 + 60*i), Y: -50}
		if i == 2 && g.IntN(2) == 0 {
			at.X = 320
		}
		g.spots = append(g.spots, at)
		name := fmt.Sprint("Thing", i)
		scripts := name
		switch g.IntN(5) {
		case 0:
			add("machines", "%s: {states: {Off: {on: {Interact: {when: %q, do: %s, to: On}, Ring: On}}, On: {enter: %s, on: {Interact: %s}}}}",
				name, g.condition(), g.oneOf("{log: on}", "{set: {a: true}}"), strings.ReplaceAll(g.instant(), "emit: Ring", "log: ring"), g.oneOf("Off", "end"))
		case 1:
			add("graphs", "%s: {nodes: {used: {on: Interact}, flip: {toggle: {}}, test: {branch: %q}, x: %s, y: %s}, wires: [used -> flip, flip.odd -> test, test.true -> x, flip.even -> y]}",
				name, g.condition(), g.instant(), g.instant())
		case 2:
			scripts = ""
			add("sequences", "%s: {length: 0.5s, tracks: [{events: [{at: 0.25s, do: %s}]}]}", name, g.instant())
			add("triggers", "- {id: %s, kind: interact, interactable: thing%d, sequence: %[1]s, consume: %[3]s, when: %[4]q}", name, i, g.oneOf("true", "false"), g.condition())
		default:
			tree(name, "Interact")
		}
		add("entities", "thing%d: {at: [%v, %v], interactable: {}, variables: {lit: false}, scripts: [%s]}", i, at.X, at.Y, scripts)
	}
	add("goals", "first: %q", g.condition())
	add("goals", "both: %q", "("+g.condition()+") and "+g.oneOf("a", "b", "c"))
	add("goals", "safe: {never: %q}", "("+g.condition()+") and "+g.oneOf("a and b", "c"))
	text := "start: [Errand]\nvariables: {a: false, b: false, c: false, unread: false, count: 0, bag: {type: list of text, value: []}}\n"
	for _, section := range []string{"entities", "levels", "trees", "machines", "graphs", "sequences", "triggers", "goals"} {
		if sections[section] != nil {
			text += section + ":\n" + strings.Join(sections[section], "\n") + "\n"
		}
	}
	yarn := fmt.Sprintf("title: Chat\n---\n<<once>>\nA: Welcome.\n<<set $%s to true>>\n<<endonce>>\n=> A: One.\n=> A: Two.\n    <<set $%s to $%s>>\n===\n", g.flag(), g.flag(), g.flag())
	return map[string]string{"game.yaml": text, "chat.yarn": yarn}
}

// verdicts returns each goal's kinds of finding, and the faults.
func verdicts(result *flow.Exploration) (list []string) {
	for _, f := range result.Findings {
		if f.Kind == flow.Fault {
			place, _, _ := strings.Cut(f.Details[0], " ")
			f.Goal = place
		}
		list = append(list, fmt.Sprint(f.Kind, " ", f.Goal))
	}
	slices.Sort(list)
	return slices.Compact(list)
}

// playAtRandom plays an ordinary game, and returns the goals whose conditions have held.
func playAtRandom(t *testing.T, config stagetest.Config, g *gameMaker, goals map[string]string) (held []string) {
	w, err := stagetest.New(config)
	if err != nil {
		t.Fatal(err)
	}
	entity, _ := w.Stage.Named("hero")
	hero, behindGate := w.Stage.On(entity), false
	gateIsShut, _ := w.Base.Compile("enabled(gate)")
	for range 60 {
		spot := g.spots[g.IntN(len(g.spots))]
		switch line := w.Base.Frame().Line; {
		case line.ID != 0:
			w.Base.Answer(g.IntN(max(len(line.Choices), 1)))
		case !w.Base.InputLocked() && (spot.X > 200 == behindGate || !gateIsShut.Holds()):
			behindGate = spot.X > 200
			if err := w.Base.Do(flow.Teleport{Entity: "hero", To: flow.Expr(fmt.Sprintf("[%v, %v]", spot.X, spot.Y))}); err != nil {
				t.Fatal(err)
			}
			// Leaving the plate may bring up a line, and the player then uses nothing.
			if err := w.Tick(2); err != nil {
				t.Fatal(err)
			}
			if !w.Base.InputLocked() && spot != g.spots[0] {
				_ = hero.Interact()
			}
		}
		for range []int{2, 2, 20}[g.IntN(3)] {
			if err := w.Tick(1); err != nil {
				t.Fatal(err)
			}
		}
		for name, text := range goals {
			if x, err := w.Base.Compile(flow.Expr(text)); err == nil && x.Holds() {
				held = append(held, name)
			}
		}
	}
	return held
}

func TestTheReductionsKeepTheVerdictsOfRandomGames(t *testing.T) {
	const games = 40
	kinds, compared := map[string]bool{}, 0
	for seed := range uint64(games) {
		g := &gameMaker{Rand: rand.New(rand.NewPCG(seed, 17)), timers: 1}
		files := g.game()
		config := configOf(files)
		reduced := explore(t, config, stagetest.Search{Workers: 1})
		plain := explore(t, config, stagetest.Search{Workers: 1, Plain: true, Memory: 4 << 20})
		if !reduced.Complete {
			t.Errorf("seed %d: %s\n%s", seed, reduced, files["game.yaml"])
		}
		if plain.Complete {
			compared++
			if diff := cmp.Diff(verdicts(plain), verdicts(reduced)); diff != "" {
				t.Errorf("seed %d: the verdicts differ (-plain +reduced):\n%s\n%s", seed, diff, files["game.yaml"])
			}
		}
		for _, verdict := range verdicts(reduced) {
			kinds[strings.Fields(verdict)[0]] = true
		}
		checkScenarios(t, files, reduced)

		goals := map[string]string{}
		for line := range strings.Lines(files["game.yaml"][strings.Index(files["game.yaml"], "goals:"):]) {
			if parts := strings.Split(line, `"`); len(parts) == 3 {
				goals[strings.Trim(strings.Fields(line)[0], ":")] = parts[1]
			}
		}
		for _, name := range playAtRandom(t, config, g, goals) {
			calledUnreachable := slices.Contains(verdicts(reduced), "unreachable "+name)
			if calledUnreachable || name == "safe" && !slices.Contains(verdicts(reduced), "violated safe") {
				t.Fatalf("seed %d: a random player has made the condition of %s hold:\n%s\n%s", seed, name, reduced, files["game.yaml"])
			}
		}
	}
	if compared < games*3/4 || !kinds["soft-lock"] || !kinds["unreachable"] || !kinds["violated"] {
		t.Errorf("the games are too alike or too large: %d were compared, with the findings %v", compared, kinds)
	}
}
