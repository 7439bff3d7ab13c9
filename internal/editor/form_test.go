package editor_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/editor"
)

const formsScript = `enums: {Tone: [low, high]}
variables: {gold: 0, open: false, who: Odo, tone: {type: Tone, value: low}}
events: {Hit: {power: int}}
actions:
  ring: {fields: {tone: Tone, loud: bool, n: {type: int, required: true}}}
entities:
  door: {at: [1, 2], shape: {box: [4, 4]}, tags: [A], scripts: [T]}
trees:
  T:
    variables: {x: 1}
    do:
      - ring: {n: 1}
      - ask:
          options:
            - Yes, do.
            - text: No.
              when: open
              do: [{log: a}]
      - if: open
        then: {log: b}
      - each: A
        do: [{log: c}]
machines:
  M:
    start: A
    states:
      A:
        on:
          Hit: B
          Two:
            when: open
            to: B
          Three: [{to: A, when: open}, {to: B}]
        when:
          - if: open
            to: B
        after: {time: 1s, to: B}
        defer: [X]
        internal:
          Poke: [{log: x}]
      B:
graphs:
  G:
    nodes:
      a: {on: Hit}
      q: {query: gold + 1}
      g: {gate: closed}
      l: {log: hi}
    wires: [a -> g -> l]
sequences:
  S:
    length: 2s
    tracks:
      - fade: [{at: 0s, value: 1}, {at: 1s, value: 0}]
triggers:
  - {id: t, kind: gameplay_event, event: Hit, sequence: S}
`

func openForms(t *testing.T, text string) *editor.Session {
	t.Helper()
	store, err := editor.NewMemory(fstest.MapFS{"game.yaml": {Data: []byte(text)}}, ".")
	if err != nil {
		t.Fatal(err)
	}
	return editor.Open(store, compile.Game{})
}

// rowOf returns the row of a form whose ID ends in some way.
func rowOf(t *testing.T, form *editor.Form, id string) *editor.Row {
	t.Helper()
	var ids []string
	for _, row := range form.Rows {
		if row.Name != nil && strings.HasSuffix(row.Name.ID, id) {
			return row.Name
		}
		if strings.HasSuffix(row.ID, id) {
			return row
		}
		ids = append(ids, row.ID)
	}
	t.Fatalf("%q is not among %q", id, ids)
	return nil
}

func TestARowChangesOnlyItsOwnText(t *testing.T) {
	const remove = "×"
	steps, state, nodes := edit.At("trees", "T", "do"), edit.At("machines", "M", "states", "A"), edit.At("graphs", "G", "nodes")
	for _, c := range []struct {
		form                edit.Path
		row, text, old, new string
	}{
		{steps.Item(0), "ring.tone", "high", "{n: 1}", "{n: 1, tone: high}"},
		{steps.Item(0), "enabled", "false", "{n: 1}\n", "{n: 1}\n        enabled: false\n"},
		{steps.Item(1), "options[0]", "12", "- Yes, do.", `- "12"`},
		{steps.Item(1), "options[0]", remove, "            - Yes, do.\n", ""},
		{steps.Item(1), "options add", "Why?", "[{log: a}]\n", "[{log: a}]\n            - Why?\n"},
		{steps.Item(1).Key("ask", "options").Item(0), "once", "true", "- Yes, do.", `- text: Yes, do.
              once: true`},
		{state, "defer add", "Y", "[X]", "[X, Y]"},
		{state, "defer[0]", "", "        defer: [X]\n", ""},
		{state, "on.Hit", "A", "Hit: B", "Hit: A"},
		{state, "on.Hit name", "Poke", "Hit: B", "Poke: B"},
		{state, "on add", "Hit", "Hit: B", `Hit: [B, ""]`},
		{state, "after.time", "2s", "time: 1s", "time: 2s"},
		{state, "A.when add", "gold > 1", "            to: B\n        after", "            to: B\n          - if: gold > 1\n        after"},
		{state.Key("on", "Hit"), "when add", "open", "Hit: B", "Hit:\n            to: B\n            when:\n              - open"},
		{state.Key("on", "Two"), "Two.when", remove, "            when: open\n            to: B\n          Three", "            to: B\n          Three"},
		{state.Parent().Key("B"), "history", "true", "      B:\n", "      B:\n        history: true\n"},
		{nodes.Key("q"), "query add", "more", "{query: gold + 1}", `{query: {value: gold + 1, more: ""}}`},
		{nodes.Key("g"), "gate", "open", "gate: closed", "gate: open"},
		{edit.At("variables", "who"), "value", "12", "who: Odo", `who: "12"`},
		{edit.At("variables", "who"), "value", "", "who: Odo", `who: ""`},
		{edit.At("variables", "gold"), "type", "float", "gold: 0", "gold: {value: 0, type: float}"},
		{edit.At("entities", "door"), "at", "[3, 4]", "[1, 2]", "[3, 4]"},
		{edit.At("entities", "door"), "body.mass", "2", "[T]}", "[T], body: {mass: 2}}"},
		{edit.At("events", "Hit"), "Hit add", "by", "{power: int}", `{power: int, by: ""}`},
	} {
		t.Run(c.form.String()+" "+c.row, func(t *testing.T) {
			form := openForms(t, formsScript).FormAt("game.yaml", c.form)
			row := rowOf(t, form, c.row)
			result, err := form.Set(row, c.text)
			if c.text == remove {
				result, err = form.Remove(row)
			}
			if err != nil {
				t.Fatal(err)
			}
			e := result.Edits[0]
			if e.Text() != strings.Replace(formsScript, c.old, c.new, 1) {
				t.Errorf("the changes are %+v", e.Changes)
			}
		})
	}
}

func TestARowCompletes(t *testing.T) {
	steps, state := edit.At("trees", "T", "do"), edit.At("machines", "M", "states", "A")
	for _, c := range []struct {
		form            edit.Path
		row, text, want string
	}{
		{steps.Item(2), "if", "open and go", "gold"},
		{steps.Item(2), "if", "!op", "open"},
		{steps.Item(2), "when add", "op", "open"},
		{steps.Item(1), "options[0]", "You have ${go", "gold"},
		{state, "on.Hit", "", "B"},
		{state, "defer add", "Hi", "Hit"},
		{state, "on add", "Po", "Poke"},
		{edit.At("triggers").Item(0), "sequence", "", "S"},
		{edit.At("variables", "gold"), "type", "To", "Tone"},
	} {
		form := openForms(t, formsScript).FormAt("game.yaml", c.form)
		start, found := form.Complete(rowOf(t, form, c.row), c.text, len(c.text))
		if !slices.ContainsFunc(found, func(s editor.Suggestion) bool { return s.Text == c.want }) || !strings.HasPrefix(c.want, c.text[start:]) {
			t.Errorf("%s %q offers %v from %d", c.row, c.text, found, start)
		}
	}
}

func TestEveryRowOfAHalfTypedFileCanBeSetOrIsRefused(t *testing.T) {
	lines := strings.Split(formsScript, "\n")
	for i, line := range lines {
		key, _, _ := strings.Cut(line, ":")
		for _, ending := range [][]string{{":", ": {a: [}"}, {": 3", ": *none"}, {": [a, {b: }]"}}[i%3] {
			damaged := slices.Clone(lines)
			damaged[i] = key + ending
			session := openForms(t, strings.Join(damaged, "\n"))
			session.Declarations(editor.Triggers)
			session.Declarations(editor.Variables)
			at, _ := edit.Open(session.File("game.yaml")).PathAt(flow.Pos{File: "game.yaml", Line: i + 1, Column: len(key)})
			form := session.FormAt("game.yaml", at)
			if form == nil {
				continue
			}
			for _, row := range form.Rows {
				if row.Extra || row.Renames || row.Control == editor.HeadingControl || row.Control == editor.SummaryControl {
					continue
				}
				if result, err := form.Set(row, "typed"); err == nil && !strings.Contains(result.Edits[0].Text(), "typed") {
					t.Errorf("with %q, %s loses what is typed", damaged[i], row.ID)
				}
			}
		}
	}
}

func TestAFormShowsNoDefaultThatDoesNotHold(t *testing.T) {
	form := openForms(t, formsScript).FormAt("game.yaml", edit.At("entities", "door"))
	for _, c := range []struct{ row, word, written string }{
		{"door.enabled", "false", "enabled: false"}, {"door.enabled", "true", "enabled: true"}, {"body.kind", "dynamic", "body: {kind: dynamic}"},
	} {
		row := rowOf(t, form, c.row)
		if row.Text != editor.NotGiven {
			t.Errorf("%s shows as %q", c.row, row.Text)
		}
		if result, err := form.Set(row, c.word); err != nil || len(result.Edits) != 1 || !strings.Contains(result.Edits[0].Text(), c.written) {
			t.Errorf("choosing %s for %s gives %+v, %v", c.word, c.row, result, err)
		}
	}
}

func TestANewStepThatLacksSomethingShowsWhere(t *testing.T) {
	at := edit.At("trees", "T", "do")
	for _, step := range editor.NewSteps(nil) {
		session := openForms(t, "trees: {T: {do: []}}")
		result, err := session.Prepare("game.yaml", func(d *edit.Document) error { return d.Insert(at.End(), step.Value) })
		must(t, err)
		must(t, session.Apply("Add", result))
		rows := session.FormAt("game.yaml", at.Item(0)).Rows
		showsEmpty := slices.ContainsFunc(rows, func(row *editor.Row) bool { return !row.Extra && row.Text == "" })
		if err := session.Project.Problems.Err(); err != nil && (!showsEmpty || step.Name == "walk") {
			t.Errorf("a new %s does not show how to mend %v", step.Name, err)
		}
	}
}
