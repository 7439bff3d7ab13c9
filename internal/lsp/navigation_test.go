package lsp

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	protocol "github.com/tliron/glsp/protocol_3_16"
)

func TestHover(t *testing.T) {
	e := startEditor(t, copyOf(t, "testdata/inn"), "utf-16")
	for _, c := range []struct{ name, at, want string }{
		{"world.yaml", "🎭 ${go‸ld}", "variable gold: int = 5\n```\n\nCoins in the \\*purse\\*.\n\nRead in Greeting, Pay. Set in Pay."},
		{"world.yaml", "${go‸ld + 1}", "variable gold"},
		{"world.yaml", "pa‸id: true", "whether the room is paid for"},
		{"world.yaml", "- em‸it", "Send an event to an entity"},
		{"world.yaml", "Knock, t‸o", "The entity that gets the event."},
		{"world.yaml", "tr‸ees", "Scripts that run steps in order."},
		{"world.yaml", "{Kno‸ck: Open", "event Knock {strength: int, manner: Mood}\n```\n\nEmitted in Pay. Heard in Door."},
		{"world.yaml", "script: Rew‸ard", "tree Reward {rank: int}"},
		{"world.yaml", "entity: sen‸try", "entity sentry: Guard"},
		{"world.yaml", "type: Mo‸od", "enum Mood: calm | angry"},
		{"world.yaml", "coi‸ns", ""},
		{"talk.yarn", "{$go‸ld}", "variable gold: int"},
		{"talk.yarn", "set $as‸ked", "How often she has been asked."},
		{"talk.yarn", "<<open_‸gate", "Opens the gate."},
		{"talk.yarn", "<<ju‸mp", "Go on in another node."},
		{"talk.yarn", "Good‸bye", ""},
	} {
		var hover struct{ Contents protocol.MarkupContent }
		e.call("textDocument/hover", e.at(c.name, c.at), &hover)
		if got := hover.Contents.Value; !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%s is explained as %q, and not with %q", c.at, got, c.want)
		}
	}
}

// places returns the locations that a request gives, each as its file, its line and the text that it covers.
func (e *editor) places(method string, at object) (places []string) {
	var locations []protocol.Location
	e.call(method, at, &locations)
	for _, l := range locations {
		places = append(places, fmt.Sprintf("%s:%d %s", e.name(l.URI), l.Range.Start.Line+1, e.slice(e.name(l.URI), l.Range)))
	}
	return places
}

func TestDefinitionsAndReferences(t *testing.T) {
	e := startEditor(t, copyOf(t, "testdata/inn"), "utf-16")
	e.write("more.yaml", "trees:\n  A:\n    - emit: Bell\n    - wait_for: Bell\n")
	for _, c := range []struct{ method, name, at, want string }{
		{"definition", "talk.yarn", "{$go‸ld}", "world.yaml:6 gold"},
		{"definition", "talk.yarn", "jump Fare‸well", "talk.yarn:10 Farewell"},
		{"definition", "world.yaml", "run: Gree‸ting", "talk.yarn:1 Greeting"},
		{"definition", "world.yaml", "{ra‸nk: gold", "world.yaml:56 rank"},
		{"definition", "world.yaml", "entity: sen‸try", "yard.tmx:2 "},
		{"definition", "more.yaml", "wait_for: Be‸ll", "more.yaml:3 Bell"},
		{"references", "world.yaml", "Kno‸ck: {", "world.yaml:13 Knock, world.yaml:49 Knock, world.yaml:65 Knock"},
		{"references", "world.yaml", "go‸ld: 5", "talk.yarn:5 gold, world.yaml:6 gold, world.yaml:47 gold, world.yaml:48 gold, " +
			"world.yaml:48 gold, world.yaml:50 gold, world.yaml:53 gold"},
	} {
		if got := strings.Join(e.places("textDocument/"+c.method, e.at(c.name, c.at)), ", "); got != c.want {
			t.Errorf("the %s of %s: %s, and not %s", c.method, c.at, got, c.want)
		}
	}
}

func TestSymbols(t *testing.T) {
	e := startEditor(t, copyOf(t, "testdata/inn"), "utf-16")
	var spell func(symbols []protocol.DocumentSymbol) string
	spell = func(symbols []protocol.DocumentSymbol) (text string) {
		for _, s := range symbols {
			text += strings.TrimSuffix(s.Name+"("+spell(s.Children)+")", "()") + " "
		}
		return strings.TrimSpace(text)
	}
	for name, want := range map[string]string{
		"talk.yarn": "Greeting(asked) Farewell",
		"world.yaml": "Mood(calm angry) gold mood bag spot paid Knock(strength manner) open_gate(speed manner by) price glow rumble " +
			"Guard(hp temper) door(locked) yard Pay Reward(rank) Door(Shut Open) Intro",
	} {
		var symbols []protocol.DocumentSymbol
		e.call("textDocument/documentSymbol", e.cursor(name, 0), &symbols)
		if got := spell(symbols); got != want {
			t.Errorf("the outline of %s is %s", name, got)
		}
	}

	var found []protocol.SymbolInformation
	e.call("workspace/symbol", object{"query": "re"}, &found)
	var names []string
	for _, s := range found {
		names = append(names, s.Name)
	}
	if len(names) == 0 || names[0] != "Reward" || !slices.Contains(names, "Farewell") || slices.Contains(names, "gold") {
		t.Errorf("a search for re gives %q", names)
	}
}
