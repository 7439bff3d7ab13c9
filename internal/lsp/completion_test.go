package lsp

import (
	"os"
	"slices"
	"strings"
	"testing"
)

// copyOf returns a new folder with the files of another.
func copyOf(t *testing.T, folder string) string {
	copied := t.TempDir()
	if err := os.CopyFS(copied, os.DirFS(folder)); err != nil {
		t.Fatal(err)
	}
	return copied
}

// A completionCase is a text with a cursor, the labels that are offered there and, after a !, some that are not.
type completionCase struct{ text, labels string }

func (e *editor) expectCompletions(name, head, tail string, cases []completionCase) {
	for _, c := range cases {
		at := e.write(name, head+c.text+tail)
		var labels []string
		for _, offered := range e.complete(at) {
			labels = append(labels, offered.Label)
		}
		if c.labels == "" && len(labels) > 0 {
			e.t.Errorf("%q offers %q", c.text, labels)
		}
		for _, want := range strings.Fields(c.labels) {
			label, unwanted := strings.CutPrefix(want, "!")
			if slices.Contains(labels, label) == unwanted {
				e.t.Errorf("%q should have %s, and offers %.200q", c.text, want, strings.Join(labels, " "))
			}
		}
	}
}

var stepCases = []completionCase{
	{"- ‸", "wait log set open_gate !tick !then !other_commands"},
	{"- wa‸", "wait wait_for"},
	{"- wa‸it: 1s", "wait log"},
	{"- {‸", "wait open_gate"},
	{"- if: paid\n        ‸", "then else when !log"},
	{"- if: paid\n        then:\n          - ‸", "wait open_gate"},
	{"- open_gate: {speed: 1}\n        ‸", "as when !log"},
	{"- open_gate:\n          ‸", "speed manner by !log"},
	{"- open_gate: {speed: 1, ‸}", "manner by !speed"},
	{"- open_gate: {speed: 1, manner: ‸", "calm angry !gold"},
	{"- open_gate: {by: ‸}", "door sentry self"},
	{"- walk:\n          to: door\n          ar‸", "around speed !to"},
	{"- walk: {to: door, around: ‸}", "true false !gold"},
	{"- set:\n          ‸", "gold mine asked self door !wait"},
	{"- set: {door.‸}", "locked hp glow"},
	{"- set: {mood: ‸}", "calm angry !gold"},
	{"- set: {sentry.temper: a‸}", "calm angry"},
	{"- set: {paid: ‸}", "true gold"},
	{"- unset: [‸]", "gold mine"},
	{"- if: ‸", "gold mine door self distance price !wait !rank"},
	{"- if: gold > 1 and pa‸", "paid"},
	{"- if: gold > 1.‸", ""},
	{"- if: distance(self, ‸", "door sentry"},
	{"- if: door.‸", "locked hp glow !gold"},
	{"- if: spot.‸", "x y !hp"},
	{"- if: mood == '‸", "calm angry !gold"},
	{"- if: mood in ['calm', '‸']", "angry"},
	{"- if: price('‸')", "calm angry"},
	{"- if: count(bag, '‸')", "calm angry"},
	{"- if: tagged(door, '‸')", "Enemy !gold"},
	{"- if: in_state(door, '‸", "Door !Pay"},
	{"- if: in_state(door, 'Door', '‸')", "Shut Open"},
	{"- log: Hello ‸", ""},
	{"- log: Hello # ‸", ""},
	{"- say: Hello ‸", ""},
	{"- log: 🎭 has ${go‸", "gold mine"},
	{`- log: "🎭 has ${door.‸`, "locked"},
	{"- log: ${gold} and ‸", ""},
	{"- say: {who: Ada, text: \"${‸}\"}", "gold"},
	{"- log: |\n          One\n          ${‸}", "gold"},
	{"- wait_for: ‸", "Knock Volume.Enter !gold"},
	{"- wait_for: Volume.‸", "Volume.Enter"},
	{"- wait_for: Knock\n      - if: event.‸", "strength manner target !hp"},
	{"- wait_for: Knock\n      - if: event.manner == '‸'", "calm"},
	{"- wait_for: Knock\n        as: heard\n      - if: heard.‸", "strength"},
	{"- spawn: Guard\n        as: foe\n      - despawn: ‸", "foe door"},
	{"- emit:\n          event: Knock\n          data:\n            ‸", "strength manner"},
	{"- emit: {event: Knock, data: {manner: ‸}}", "calm"},
	{"- emit: {event: Knock, queue: ‸}", "keep_first"},
	{"- run: ‸", "Pay Door Greeting !Intro"},
	{"- play: ‸", "Intro !Pay"},
	{"- run: {script: Reward, with: {‸}}", "rank !gold"},
	{"- spawn: ‸", "Guard"},
	{"- load: ‸", "yard"},
	{"- tag: ‸", "Enemy"},
}

func TestCompletionOfSteps(t *testing.T) {
	const head = "trees:\n  Mine:\n    variables: {mine: 1}\n    do:\n      "
	e := startEditor(t, copyOf(t, "testdata/inn"), "utf-16")
	e.expectCompletions("new.yaml", head, "", stepCases)
	e.expectCompletions("new.yaml", head, "\n      - log: \"after\"\n  Later:\n    - wait: 1s\n", stepCases)

	// Of a large file only a part is read.
	filler := strings.Repeat("  # "+strings.Repeat("filler ", 20)+"\n", 150)
	e.expectCompletions("new.yaml", "variables: {far: 1}\n"+strings.Replace(head, "\n", "\n  Earlier: []\n"+filler, 1), "\n  Later: []\n", stepCases)
}

func TestCompletionOfDeclarations(t *testing.T) {
	const (
		machine  = "machines:\n  M:\n    start: A\n    states:\n      B: {}\n      A:\n        "
		graph    = "graphs:\n  G:\n    nodes:\n      hit: {on: Knock}\n      test: {branch: paid}\n      count: {counter: 0}\n"
		sequence = "sequences:\n  S:\n    roles: {lead: door}\n    markers: {reveal: 1s}\n    tracks:\n      - "
	)
	e := startEditor(t, copyOf(t, "testdata/inn"), "utf-8")
	e.expectCompletions("new.yaml", "", "\n", []completionCase{
		{"‸", "trees variables"},
		{"trees: {}\nma‸", "machines !trees"},
		{"start: [‸]", "Pay yard"},
		{"settings:\n  missing_variable: ‸", "warn ignore fail"},
		{"variables:\n  ‸", ""},
		{"variables:\n  v: {type: ‸}", "int Mood"},
		{"variables:\n  v: {type: list of ‸}", "text Mood"},
		{"variables:\n  v: {type: Mood, value: ‸}", "calm angry"},
		{"variables: {fresh: 1}\ntrees:\n  T:\n    - if: ‸", "fresh"},
		{"entities:\n  e:\n    ‸", "prefab shape tags"},
		{"entities:\n  e:\n    prefab: ‸", "Guard"},
		{"entities:\n  e:\n    scripts:\n      - ‸", "Door"},
		{"entities:\n  e:\n    body: ‸", "static"},
		{"triggers:\n  - id: t\n    kind: ‸", "area_enter"},
		{"triggers:\n  - id: t\n    sequence: ‸", "Intro !Pay"},
		{"triggers:\n  - {kind: area_enter, volume: ‸}", "door"},
		{"scenarios:\n  a test:\n    - ‸", "tick expect set"},
		{"scenarios:\n  a test:\n    - spawn: Guard\n      as: foe\n    - expect: ‸", "foe gold"},
		{machine + "‸", "enter on after"},
		{machine + "on:\n          ‸", "Knock Interact"},
		{machine + "on:\n          Knock: ‸", "A B end !Shut"},
		{machine + "on:\n          Knock:\n            ‸", "to when do"},
		{machine + "on:\n          Knock:\n            to: B\n            when: event.‸", "strength"},
		{machine + "machine: ‸", "Door !Pay"},
		{graph + "      new:\n        ‸", "gate on log open_gate"},
		{graph + "      new: {gate: ‸}", "open closed"},
		{graph + "      new: {branch: hit.‸}", "strength"},
		{graph + "      new: {branch: count.‸}", "value"},
		{graph + "    wires:\n      - hit -> ‸", "test count"},
		{graph + "    wires:\n      - test.‸", "true false !in"},
		{graph + "    wires:\n      - test.true -> count.‸", "reset !true"},
		{sequence + "‸", "camera property rumble"},
		{sequence + "property: lead.‸", "position glow"},
		{sequence + "camera:\n          - {at: ‸", "reveal"},
		{sequence + "camera:\n          - {at: 0s, look: ‸}", "lead"},
		{sequence + "camera:\n          - {at: 0s, ease: ‸}", "in_quad"},
		{sequence + "rumble:\n          - {at: 0s, ‸}", "for strength"},
		{sequence + "rumble:\n          - {at: 0s, manner: ‸}", "calm"},
	})
	e.expectCompletions("new.json", "", "", []completionCase{
		{`{"trees": {"T": [{"‸": 1}]}}`, "wait"},
		{`{"trees": {"T": [{"if": "go‸"}]}}`, "gold"},
	})
}

func TestCompletionInYarn(t *testing.T) {
	e := startEditor(t, copyOf(t, "testdata/inn"), "utf-16")
	e.expectCompletions("new.yarn", "title: New\n---\n<<declare $fresh = 1>>\n", "\n===\n", []completionCase{
		{"Ada: Hello ‸", ""},
		{"// <<‸", ""},
		{`Ada: \{‸`, ""},
		{"Ada: {$gold} ‸", ""},
		{"<<‸", "if set jump wait emit open_gate"},
		{"-> Pay <<‸>>", "if once"},
		{"<<jump ‸", "Farewell New !Intro"},
		{"<<set ‸", "$gold $fresh !true"},
		{"<<set $go‸", "$gold !$go"},
		{"<<set $mood to .‸", "calm angry"},
		{"<<if $mood == Mood.‸>>", "calm angry"},
		{"<<if ‸", "$gold visited price Mood"},
		{`<<if visited("‸`, "Farewell"},
		{"<<declare $x = 1 as ‸", "Number Mood"},
		{"Ada: 🎭 {‸", "$gold dice"},
		{"Ada: 🎭 {$‸} coins", "$gold $asked !dice"},
		{"<<open_gate 2 ‸", "calm angry"},
		{"<<open_gate {1 + 1} calm ‸", "door self"},
		{"<<open_gate {$‸", "$gold"},
		{"<<emit ‸", "Knock"},
		{"<<emit Knock 1 ‸", "calm"},
		{"<<play ‸", "Intro !Pay"},
		{"<<tag ‸", "Enemy"},
		{"===\nti‸", "title when"},
		{"===\ntitle: Next\nwhen: $‸", "$gold"},
	})
}

func TestWhatACompletionWrites(t *testing.T) {
	e := startEditor(t, copyOf(t, "testdata/inn"), "utf-16")
	const step, node = "trees:\n  T:\n    - ", "title: New\n---\n"
	for _, c := range []struct{ name, text, label, want, detail string }{
		{"a.yaml", step + "op‸", "open_gate", "open_gate: ", "{speed: float, manner: Mood, by: entity}, which may wait Opens the gate."},
		{"a.yaml", step + "wa‸: 1s", "wait", "wait: 1s", "Wait for a duration."},
		{"a.yaml", step + "log: 🎭 ${go‸}", "gold", "log: 🎭 ${gold}", "variable gold: int = 5"},
		{"a.yaml", step + "if: mood == an‸", "angry", "if: mood == 'angry'", "Mood"},
		{"a.yaml", step + "if: 'mood == ‸'", "angry", `if: 'mood == "angry"'`, ""},
		{"a.yaml", step + "wait_for: Volume.En‸", "Volume.Enter", "wait_for: Volume.Enter", ""},
		{"a.yarn", node + "🎭 {$go‸}", "$gold", "🎭 {$gold}", ""},
		{"a.yarn", node + "<<if $mood == ‸>>", "calm", "<<if $mood == Mood.calm>>", ""},
	} {
		items := e.complete(e.write(c.name, c.text))
		at := slices.IndexFunc(items, func(offered item) bool { return offered.Label == c.label })
		if at < 0 {
			t.Errorf("%q does not offer %s", c.text, c.label)
			continue
		}
		if got := e.edited(e.text(c.name), items[at].TextEdit); got != step+c.want && got != node+c.want {
			t.Errorf("%q becomes %q", c.text, got)
		}
		if got := items[at].Detail + " " + items[at].Documentation; !strings.Contains(got, c.detail) {
			t.Errorf("%s is described as %q, without %q", c.label, got, c.detail)
		}
	}
}
