package yarn_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

func (g *game) codes() (codes []string) {
	for _, d := range g.Diagnostics {
		if d.Severity > flow.Info {
			codes = append(codes, string(d.Code))
		}
	}
	return codes
}

func TestRunWaitsForTheWholeConversation(t *testing.T) {
	g := newGame(t, story("A", "One.\n<<jump B>>", "B", "<<detour C>>\n<<jump C>>", "C", "Two."), `
start: [Listen]
trees:
  Main: [{run: A}, {say: After.}]
  Listen:
    - while: true
      do: [{wait_for: Script.Finished}, {log: "${event.name} ${event.ok}"}]
`)
	g.must(g.Tick(1))
	expect(t, g.talk("Main"), "One.", "Two.", "Two.", "After.")
	expect(t, g.Log, "A true", "Main true")
}

func TestStoppingAnyPartStopsTheConversation(t *testing.T) {
	for _, part := range []string{"A", "B", "C"} {
		g := newGame(t, story("A", "<<jump B>>", "B", "<<detour C>>\nNot said.", "C", "Here."))
		g.launch("A")
		if !g.toLine("A") {
			t.Fatal("the conversation does not run as A")
		}
		expect(t, []string{g.Stage.Runs()[0].Waits[0].What}, "conversation, which has gone on to B")
		g.Stage.Stop(part)
		g.must(g.Tick(1))
		if runs := g.Stage.Runs(); len(runs) > 0 || g.line.ID != 0 || len(g.codes()) > 0 {
			t.Errorf("after stopping %s: %v, %q, %v", part, runs, g.line.Text, g.Diagnostics)
		}
	}
}

func TestACycleOfJumpsDoesNotGrow(t *testing.T) {
	g := newGame(t, story("A", "-> On\n    <<detour B>>", "B", "=> Round.\n    <<jump A>>"), "settings: {max_loop_iterations: 20}")
	g.launch("A")
	for range 200 {
		g.toLine("A")
		g.answer(0)
		if runs := g.Stage.Runs(); len(runs) > 3 {
			t.Fatal(runs)
		}
	}
	expect(t, g.codes())
}

func TestEndlessConversationsAreCutShort(t *testing.T) {
	for name, c := range map[string]struct{ story, code string }{
		"jumps":                 {story("A", "<<jump B>>", "B", "<<jump A>>"), "loop-limit"},
		"jumps after a line":    {story("A", "Hi.\n<<jump B>>", "B", "<<jump B>>"), "loop-limit"},
		"jumps and returns":     {story("A", "<<detour B>>\n<<jump A>>", "B", strings.Repeat("<<set $n += 1>>\n", 30)+"<<return>>"), "loop-limit"},
		"detours":               {story("A", "<<detour A>>"), "too-large"},
		"detours between lines": {story("A", "Hi.\n<<detour A>>"), "too-large"},
		"content":               {story("A\nwhen: has_any_content(\"A\")", ""), "cycle"},
		"a missing node":        {story("A", `<<jump {"B" + string($n + 0)}>>`), "unknown-name"},
	} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t, c.story)
			g.talk("A")
			expect(t, g.codes(), c.code)
		})
	}
}

func TestAConversationKeepsTheFloorAcrossJumps(t *testing.T) {
	g := newGame(t, story("A", "A1.\n<<detour B>>\nA3.\n<<jump C>>", "B", "A2.\n<<return>>", "C", "A4.\n<<jump D>>", "D", "A5.", "Other", "Other."))
	g.launch("A")
	expect(t, g.talk("Other"), "A1.", "A2.", "A3.", "A4.", "A5.", "Other.")
}

func TestYarnAndYAMLShareVariablesEnumsAndVisits(t *testing.T) {
	g := newGame(t, story("A", `<<declare $rich = $gold > 5>>
<<enum Mood>>
<<case Calm>>
<<case Cross>>
<<endenum>>
<<set $gold += 2>>
<<set $held = .key>>
<<set $mood = Mood.Cross>>
<<set $luck = $gold / 2>>
{$gold} {$held} {$mood} {$luck} {len("abc")}`), `
enums: {Item: [herb, key]}
variables:
  gold: 5
  held: {type: Item, value: herb}
  mood: {type: Mood, value: Calm}
start: [Rich, Visited]
trees:
  Rich: [{wait_until: rich}, {log: "${mood} ${luck}"}]
  Visited: [{wait_until: "visited('A')"}, {log: visited}]
`)
	g.must(g.Tick(1))
	expect(t, g.talk("A"), "7 key 1 3.5 3")
	expect(t, g.Log, "Cross 3.5", "visited")
	if gold := g.Stage.Get("gold"); gold != flow.Int(7) {
		t.Errorf("gold is the %s %v", gold.Type(), gold)
	}
}

func TestCommandsFillTheFieldsOfActionsInOrder(t *testing.T) {
	var calls []string
	config := stagetest.Config{Root: ".", FS: project(story("A", `<<declare $n = 2>>
<<declare $name = "Ada ${n} Lovelace">>
<<give 1 herb>>
<<give {$n * 2} "dry \"red\" herb" quickly 3,-4.5>>
<<give {format_invariant($n)}0 {$name} FALSE>>
<<give -1 $n+{$n}>>
<<call give($n, "a" + "b", true, $spot)>>
<<face door>>
<<face {"door"}>>
<<emit Bell 3>>
<<tag Door.Open>>
<<run Shop>>
<<play Intro>>
<<wait 0.5>>
<<play footsteps>>
<<give {$n / 4}>>
Not said.`), `
variables: {spot: [1, 2]}
events: {Bell: {strokes: int}}
entities: {door: {at: [7, 0]}}
start: [Listen]
trees:
  Listen: [{wait_for: Bell}, {log: "${event.strokes} strokes"}]
  Shop: [{wait: 1s}, {log: "open: ${tagged('Door.Open')}"}]
sequences:
  Intro: {length: 1s}
actions:
  face: {fields: {whom: entity}}
`)}
	config.Setup = func(w *stagetest.World) {
		plugin.Action(w.Stage, "give", func(_ plugin.Call, p struct {
			Count   int
			Item    string
			Quickly bool
			At      flow.Vec
		}) flow.Status {
			calls = append(calls, fmt.Sprint(p))
			return flow.Done
		})
	}
	g, err := load(t, config)
	g.must(err)
	g.must(g.Tick(1))
	expect(t, g.talk("A"))
	expect(t, calls, "{1 herb false {0 0}}", `{4 dry "red" herb true {3 -4.5}}`, "{20 Ada ${n} Lovelace false {0 0}}", "{-1 $n+2 false {0 0}}", "{2 ab true {1 2}}")
	expect(t, g.Log, "3 strokes", "open: true")
	expect(t, g.commands, "play footsteps")
	expect(t, g.codes(), "bad-value")
	if tick := g.Stage.Tick(); tick < 150 {
		t.Errorf("the waits took %d ticks", tick)
	}
}

func TestALineTellsItsSpeakerIDAndTags(t *testing.T) {
	g := newGame(t, story("A", "Old Odo: Good [wave]evening[/wave]. #line:odo1 #mood:dry"))
	g.launch("A")
	g.toLine("A")
	line := g.line
	expect(t, append([]string{line.Who, line.Text, line.StableID, line.Markup[0].Name}, line.Tags...), "Old Odo", "Good evening.", "odo1", "wave", "mood:dry")
}

func TestSaliency(t *testing.T) {
	group := story("A", "=> a\n=> b <<if true>>\n=> c <<if true and true>>\n=> d <<if true or false>>\n=> e <<if false>>")
	play := func(settings string, seed uint64) (said string) {
		g, err := load(t, stagetest.Config{FS: project(group, settings), Root: ".", Options: plugin.Options{Seed: seed}})
		g.must(err)
		for range 8 {
			said += g.talk("A")[0]
		}
		return said
	}
	for saliency, want := range map[string]string{"first": "aaaaaaaa", "best": "cccccccc", "best_least_recently_seen": "cdbacdba"} {
		expect(t, []string{play("settings: {saliency: "+saliency+"}", 0)}, want)
	}
	var orders []string
	for seed := range uint64(24) {
		orders = append(orders, play("", seed))
	}
	slices.Sort(orders)
	expect(t, slices.Compact(orders), "cdbacdba", "cdbadcba", "dcbacdba", "dcbadcba")
}

func TestVisitsThatAreNeverCountedAreWarnedOf(t *testing.T) {
	g := newGame(t, story("A", `{visited("Typo")}`+"\n"+`{visited("Tree")}`), "trees: {Tree: [log: a]}")
	expect(t, g.codes(), "unknown-name", "unsupported")
	expect(t, g.talk("A"), "False", "False")
}

func TestALongChainOfSmartVariablesIsRefused(t *testing.T) {
	for length, want := range map[int]int{100: 0, 101: 1, 5000: 1} {
		var body strings.Builder
		for i := range length {
			fmt.Fprintf(&body, "<<declare $v%d = $v%d + 1>>\n", i, i+1)
		}
		if problems := loadErrors(t, project(story("A", body.String())), "."); len(problems) != want || want > 0 && problems[0].Code != flow.CodeTooLarge {
			t.Errorf("%d in a row: %.300v", length, problems)
		}
	}
}

func FuzzLoadAndPlay(f *testing.F) {
	f.Add(inn)
	f.Add(story("A", "<<declare $a = $b + 1>>\n=> {$a}: [b]x[/b] <<once>>\n-> y <<if $c>>\n  <<jump A>>\n<<go {.B} \"c d\">>\n<<detour A>>"))
	f.Fuzz(func(t *testing.T, text string) {
		g, err := load(t, stagetest.Config{FS: project(strings.ReplaceAll(text, "assert", "bool")), Root: "."})
		if err != nil {
			return
		}
		if _, err := g.Stage.Launch("A"); err != nil {
			return
		}
		for range 10 {
			g.must(g.Tick(1))
			g.Stage.Answer(0)
		}
		g.must(g.SaveAndRestore())
	})
}
