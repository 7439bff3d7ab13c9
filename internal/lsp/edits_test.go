package lsp

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	protocol "github.com/tliron/glsp/protocol_3_16"
)

func (e *editor) rename(at object, to string) error {
	var edit workspaceEdit
	at["newName"] = to
	err := e.try("textDocument/rename", at, &edit)
	e.apply(edit)
	return err
}

// However a file is saved and the editor counts, every position is at the name that it is meant for.
func TestPositionsInEveryEncoding(t *testing.T) {
	const open, closed = "variables: {𝒳: 1, gold: 1}\ntrees:\n  A:\n    - log: 🎭é ${gold} ${glod}\n", "trees: {B: [{log: '🎭 ${gold}'}]}\nstart: [A, B]\n"
	for _, encoding := range []string{"utf-8", "utf-16", "utf-32"} {
		for _, mark := range []string{"", "\ufeff"} {
			for _, lineEnd := range []string{"\n", "\r\n"} {
				t.Run(fmt.Sprintf("%s %+q", encoding, mark+lineEnd), func(t *testing.T) {
					saved := func(text string) string { return mark + strings.ReplaceAll(text, "\n", lineEnd) }
					e := startEditor(t, folderOf(t, map[string]string{"a.yaml": saved(open), "b.yaml": saved(closed)}), encoding)
					e.write("a.yaml", saved(open))
					e.expect("a.yaml:4: unknown-name")
					if got := e.slice("a.yaml", e.published["a.yaml"].Diagnostics[0].Range); got != "glod" {
						t.Errorf("%q is underlined", got)
					}
					typo, first := strings.Index(e.text("a.yaml"), "glod"), strings.Index(e.text("a.yaml"), "gold: 1")+len("gold: ")
					e.replace("a.yaml", typo, typo+len("glod"), "gold")
					e.replace("a.yaml", first, first+1, "2")
					e.expect()

					var prepared protocol.RangeWithPlaceholder
					e.call("textDocument/prepareRename", e.at("a.yaml", "‸gold: 2"), &prepared)
					if got := e.slice("a.yaml", prepared.Range); got != "gold" {
						t.Errorf("%q would be renamed", got)
					}
					if err := e.rename(e.at("a.yaml", "é ${gold‸}"), "coins"); err != nil {
						t.Fatal(err)
					}
					want := saved("variables: {𝒳: 1, coins: {value: 2, was: gold}}\ntrees:\n  A:\n    - log: 🎭é ${coins} ${coins}\n")
					if got := e.text("a.yaml"); got != want || !strings.Contains(e.text("b.yaml"), "'🎭 ${coins}'") {
						t.Errorf("the files are now %q and %q", got, e.text("b.yaml"))
					}
					e.expect()
				})
			}
		}
	}
}

func TestRenaming(t *testing.T) {
	e := startEditor(t, copyOf(t, "testdata/inn"), "utf-16")
	e.expect()
	if err := e.rename(e.at("talk.yarn", "{$go‸ld}"), "$coins"); err != nil {
		t.Fatal(err)
	}
	if world := e.text("world.yaml"); strings.Count(world, "gold") != 1 || !strings.Contains(world, "was: gold") || !strings.Contains(e.text("talk.yarn"), "{$coins}") {
		t.Errorf("the files are now\n%s\n%s", world, e.text("talk.yarn"))
	}
	e.expect()

	for _, c := range []struct{ at, to, reason string }{
		{"pa‸id: false", "coins", "already"},
		{"pa‸id: false", "not a name", "cannot be called"},
		{"- em‸it", "send", "no name here"},
	} {
		if err := e.rename(e.at("world.yaml", c.at), c.to); err == nil || !strings.Contains(err.Error(), c.reason) {
			t.Errorf("renaming %s to %s gives %v", c.at, c.to, err)
		}
	}

	if err := e.rename(e.at("world.yaml", "Gu‸ard:"), "Soldier"); err != nil {
		t.Fatal(err)
	}
	if len(e.messages) != 1 || !strings.Contains(e.messages[0], "yard.tmx:2") || !strings.Contains(e.messages[0], "map") {
		t.Errorf("the user is told %q", e.messages)
	}
}

type action struct {
	Title string
	Edit  workspaceEdit
}

// Each fix has the text that it should, and leaves no error.
func TestQuickFixes(t *testing.T) {
	const step, node = "trees:\n  T:\n    - ", "title: New\n---\n"
	for _, c := range []struct{ text, title, want string }{
		{step + "wiat‸: 1s", `Change to "wait"`, "- wait: 1s"},
		{step + "walk: {to: door, sped‸: 1}", `Change to "speed"`, "speed: 1"},
		{step + `log: "🎭 ${glod‸ + 1}"`, `Change to "gold"`, `${gold + 1}`},
		{step + "wait_until: mood == 'angyr‸'", `Change to "angry"`, "== 'angry'"},
		{step + "wait_until: hp‸ > 1", `Change to "self.hp"`, "self.hp > 1"},
		{step + "run: Grreting‸", `Change to "Greeting"`, "run: Greeting"},
		{step + "emit: {event: Knock, queue: keep_frist‸}", `Change to "keep_first"`, "keep_first"},
		{node + "<<jump Farewel‸>>\n===", `Change to "Farewell"`, "<<jump Farewell>>"},
		{node + "<<open_gaet‸ 1>>\n===", `Change to "open_gate"`, "<<open_gate 1>>"},

		{step + "wait_until: torches‸ >= 3", "Declare the variable torches in world.yaml", "torches: 0"},
		{step + "wait_until: rested‸", "Declare the variable rested in world.yaml", "rested: false"},
		{step + "set: {haste‸: 1.5}\nvariables: {a: 1}", "Declare the variable haste", "haste: 0.0"},
		{step + "despawn: innkeeper‸", "Declare the entity innkeeper in world.yaml", "innkeeper: {}"},
		{step + "ring_bell‸: {times: 2}", "Declare the action ring_bell in world.yaml", "times: int"},
		{step + "open_gate: {loudly‸: true}", "Declare the action field loudly of open_gate in world.yaml", "loudly: bool"},
		{step + "emit: {event: Thunder‸, data: {far: 2.5}}", "Declare the event Thunder in world.yaml", "far: float"},
		{step + "wait_for: Thunder‸", "Declare the event Thunder in world.yaml", "Thunder: {}"},
		{step + "run: Cellar‸", "Declare the tree Cellar", "Cellar:"},
		{step + "play: Ending‸", "Declare the sequence Ending in world.yaml", "Ending:"},
		{step + "spawn: Barrel‸", "Declare the prefab Barrel in world.yaml", "Barrel: {}"},
		{step + "wait_until: is_night‸()", "Declare the function is_night in world.yaml", "returns: bool"},
		{"machines:\n  M:\n    start: Asleep‸\n    states:\n      B: {}", "Declare the state Asleep of M", "Asleep: {}"},
		{node + "<<jump Cellar‸>>\n===", "Add the node Cellar", "title: Cellar"},
		{node + "<<ring_bell‸>>\n===", "Declare the action ring_bell in world.yaml", "ring_bell: {}"},

		{step + "say: You are my #1‸ fan", "Keep the # as part of the text", `You are my #1 fan`},
		{step + "say: You are my #1‸ fan", "Make it a comment", "say: You are my # 1 fan"},
		{step + "set: {gold: +1‸}", "Write the value itself: 1", "{gold: 1}"},
		{step + "set: {gold: +1‸}", "Add it: gold + 1", "{gold: gold + 1}"},
		{step + "teleport: {entity: door, to: [+1‸, 0]}", "Write the value itself: [1, 0]", "to: [1, 0]"},
		{"sequences:\n  S:\n    markers: {reveal: 1s}\n    tracks:\n      - fade: [{at: +2s‸, value: 1}]", "Add it: reveal + 2s", "at: reveal + 2s"},
		{step + "ask:\n        options:\n          - Yes‸\n            - No", "Make them separate items", "- Yes\n          - No"},
		{step + "ask:\n        options:\n          - Yes‸\n            - No", "Make it one text", "- 'Yes - No'"},
		{step + "ask:\n        options:\n          Stay‸\n          Go", "Make them separate items", "Go"},
		{step + "log: one‸\n        - log two", "Make it one text", "'one - log two'"},
		{"entities:\n  cat:\n    tags: Pet, Small‸", "Make them separate items", "Small"},
		{step + "set: {word: position(door)‸}\nvariables: {word: a}", "Work the expression out", "${position(door)}"},
		{step + "set: {word: position(door)‸}\nvariables: {word: a}", "Keep the very words", `${"position(door)"}`},
		{step + "set: {count: count + 1‸}\nvariables: {count: '5'}", "Declare count as a number", "{count: 5}"},
		{step + "set: {count: count + 1‸}\nvariables: {count: '5'}", "Add to the text: ${count}1", "${count}1"},
	} {
		t.Run(c.title, func(t *testing.T) {
			name, text := "new.yaml", c.text+"\n"
			if strings.HasPrefix(text, node) {
				name = "new.yarn"
			}
			e := startEditor(t, copyOf(t, "testdata/inn"), "utf-8")
			var actions []action
			e.call("textDocument/codeAction", e.write(name, text), &actions)
			at := slices.IndexFunc(actions, func(a action) bool { return a.Title == c.title })
			if at < 0 {
				t.Fatalf("%q has the fixes %v, for %v", text, actions, e.published)
			}
			e.apply(actions[at].Edit)
			e.settle()
			if all := e.text(name) + e.text("world.yaml"); !strings.Contains(all, c.want) {
				t.Errorf("the fix gives %q, without %q", e.texts, c.want)
			}
			for _, finding := range e.findings() {
				if strings.Contains(finding, "never-sent") || !strings.Contains(finding, "never-") && !strings.Contains(finding, "unreachable-") {
					t.Errorf("the fix gives %q, with %v", e.text(name), e.published)
				}
			}
		})
	}
}
