package edit_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/source"
)

type operation = func(d *edit.Document) error

var do = edit.At("T", "do")

func step(verb, value string) edit.Value { return edit.Map(edit.Entry(verb, edit.Expr(value))) }

func set(at edit.Path, v edit.Value) operation {
	return func(d *edit.Document) error { return d.Set(at, v) }
}

func insert(at edit.Path, v edit.Value) operation {
	return func(d *edit.Document) error { return d.Insert(at, v) }
}

func remove(at edit.Path) operation { return func(d *edit.Document) error { return d.Delete(at) } }

func move(from, to edit.Path) operation {
	return func(d *edit.Document) error { return d.Move(from, to) }
}

func setField[S any](at edit.Path, key, value string) operation {
	return func(d *edit.Document) error { return d.SetField(at, reflect.TypeFor[S](), key, edit.Expr(value)) }
}

func wrap(first edit.Path, count int) operation {
	return func(d *edit.Document) error { return d.Wrap(first, count, step("repeat", "3"), "do") }
}

func unwrap(at edit.Path, keys ...string) operation {
	return func(d *edit.Document) error { return d.Unwrap(at, keys...) }
}

func TestLayoutIsKeptAndFollowed(t *testing.T) {
	setGold := edit.Map(edit.Entry("set", edit.Map(edit.Entry("gold", edit.Expr("min(a, b)")))))
	graph := edit.At("G")
	for _, c := range []struct {
		name, before string
		do           operation
		want         string
	}{
		{"quotes and alignment stay", "a:   'x'   # c\n", set(edit.At("a"), edit.Text("it's")), "a:   'it''s'   # c\n"},
		{"a number loses its quotes", `a: "x"`, set(edit.At("a"), edit.Number(7)), "a: 7"},
		{"a text gains the file's quotes", "a: x\nb: 'y'\n", set(edit.At("a"), edit.String("007")), "a: '007'\nb: 'y'\n"},
		{"one part of a vec", "a: [ 1 ,2 ]\n", set(edit.At("a"), edit.Vec(flow.Vec{X: 1, Y: 2.5})), "a: [ 1 ,2.5 ]\n"},
		{"a folded text stays folded", "a: >\n  one two\n  three\n", set(edit.At("a"), edit.Text("one 2 three")), "a: >-\n  one 2\n  three\n"},
		{"a block gains a line", "a: |\n  one\nb: 1\n", set(edit.At("a"), edit.Text("one\ntwo\n")), "a: |\n  one\n  two\nb: 1\n"},
		{"keys on the way", "a:\n    b: 1 # c\n", set(edit.At("a", "c", "d"), edit.Bool(true)), "a:\n    b: 1 # c\n    c:\n        d: true\n"},
		{"an empty file", "# Mine.", set(edit.At("a", "b"), edit.Seconds(1.5)), "# Mine.\na:\n  b: 1.5s\n"},
		{"a value becomes a block", "a: 1 # c\n", set(edit.At("a"), step("b", "2")), "a: # c\n  b: 2\n"},

		{"a step like its neighbours", "T:\n  do:\n  - set: { a: 1 }\n", insert(do.End(), setGold), "T:\n  do:\n  - set: { a: 1 }\n  - set: { gold: \"min(a, b)\" }\n"},
		{
			"above a neighbour's comment", "T:\n  do:\n    # A.\n    - log: a\n\n    - log: b\n", insert(do.Item(0), step("log", "x")),
			"T:\n  do:\n    - log: x\n\n    # A.\n    - log: a\n\n    - log: b\n",
		},
		{
			"a single step becomes a list", "T:\n  do: # D.\n    # A.\n    log: a # a\n", insert(do.End(), step("log", "b")),
			"T:\n  do: # D.\n    # A.\n    - log: a # a\n    - log: b\n",
		},
		{"a single step in braces", "T: {do: {log: a}}", insert(do.Item(0), step("log", "b")), "T: {do: [{log: b}, {log: a}]}"},
		{"into an empty list", "T:\n  do: [] # c\n", insert(do.End(), step("log", "b")), "T:\n  do: # c\n    - log: b\n"},

		{
			"deleting takes comments along", "T:\n  do:\n    - log: a\n\n    # B.\n    - log: b # b\n      # Foot.\n\n    # C.\n    - log: c\n", remove(do.Item(1)),
			"T:\n  do:\n    - log: a\n\n    # C.\n    - log: c\n",
		},
		{"the only step", "T:\n  do: # c\n    # A.\n    - log: a\n", remove(do.Item(0)), "T:\n  do: [] # c\n"},
		{"the key beside a dash", "T:\n  do:\n    - when: x\n      log: a\n", remove(do.Item(0).Key("when")), "T:\n  do:\n    - log: a\n"},
		{"the file's heading stays", "# Heading.\na: 1\n\nb: 2", remove(edit.At("a")), "# Heading.\nb: 2"},
		{"the last in brackets", "a: [\n  1, # one\n  2\n]\n", remove(edit.At("a").Item(1)), "a: [\n  1 # one\n]\n"},

		{
			"moving into another step", "T:\n  do:\n    # A.\n    - log: a  # a\n    - if: x\n      then:\n        - log: b\n", move(do.Item(0), do.Item(1).Key("then").End()),
			"T:\n  do:\n    - if: x\n      then:\n        - log: b\n        # A.\n        - log: a  # a\n",
		},
		{
			"moving into brackets", "T:\n  do:\n    - log: a, b # c\n    - race: [{log: x}]\n", move(do.Item(0), do.Item(1).Key("race").End()),
			"T:\n  do:\n    # c\n    - race: [{log: x}, {log: \"a, b\"}]\n",
		},
		{
			"moving a single step out", "T:\n  do:\n    - if: x\n      then: {log: a} # a\n", move(do.Item(0).Key("then").Item(0), do.Item(0)),
			"T:\n  do:\n    - {log: a} # a\n    - if: x\n      then: []\n",
		},
		{
			"moving out of a single step", "T:\n  do:\n    repeat: 2\n    do:\n      - log: a\n      - log: b\n", move(do.Key("do").Item(0), do.End()),
			"T:\n  do:\n    - repeat: 2\n      do:\n        - log: b\n    - log: a\n",
		},
		{
			"tabs after dashes", "T:\n\tdo:\n\t\t-\tlog: a\n\t\t\twhen: x\n", wrap(do.Item(0), 1),
			"T:\n\tdo:\n\t\t- repeat: 3\n\t\t\tdo:\n\t\t\t\t-\tlog: a\n\t\t\t\t\twhen: x\n",
		},
		{"CR alone", "T:\r  do:\r    log: a\r", insert(do.End(), step("log", "b")), "T:\r  do:\r    - log: a\r    - log: b\r"},
		{
			"ordering states", "S:\n  A: {}\n\n  # B.\n  'B':\n    enter: x\n", move(edit.At("S", "B"), edit.At("S").KeyAt("B", 0)),
			"S:\n  # B.\n  'B':\n    enter: x\n\n  A: {}\n",
		},
		{
			"wrapping", "T:\n  do:\n    # A.\n    - log: a\n\n    - log: b\n    - log: c\n", wrap(do.Item(0), 2),
			"T:\n  do:\n    - repeat: 3\n      do:\n        # A.\n        - log: a\n\n        - log: b\n    - log: c\n",
		},
		{
			"unwrapping", "T:\n  do:\n    # If.\n    - if: x\n      then:\n        - log: a # a\n      else: {log: b}\n", unwrap(do.Item(0), "then", "else"),
			"T:\n  do:\n    # If.\n    - log: a # a\n    - {log: b}\n",
		},

		{"a short form stays", "T:\n  do:\n    say: Hi\n", setField[flow.Say](do, "text", "Ho"), "T:\n  do:\n    say: Ho\n"},
		{"a short form grows", "T:\n  do:\n    say: Hi, you # c\n", setField[flow.Say](do, "who", "Odo"), "T:\n  do:\n    say: {text: \"Hi, you\", who: Odo} # c\n"},
		{"a field beside the verb", "T:\n  do:\n    say: Hi\n", setField[flow.Say](do, "when", "!open"), "T:\n  do:\n    say: Hi\n    when: \"!open\"\n"},
		{"a verb's whole value", "T: {do: {wait: 1s}}", setField[flow.Wait](do, "for", "2s"), "T: {do: {wait: 2s}}"},
		{"a role", "r: door", setField[cinematics.Role](edit.At("r"), "rotation", "90"), "r: {entity: door, rotation: 90}"},
		{
			"deleting a field", "T: {do: {say: {text: Hi, who: Odo}}}",
			func(d *edit.Document) error { return d.DeleteField(do, reflect.TypeFor[flow.Say](), "who") }, "T: {do: {say: {text: Hi}}}",
		},

		{"a second wire", "G:\n  wires: a -> b\n", func(d *edit.Document) error { return d.Connect(graph, "b.failed", "c") }, "G:\n  wires: [a -> b, b.failed -> c]\n"},
		{
			"cutting a chain", "G:\n  wires:\n    - a -> b -> c -> d # c\n", func(d *edit.Document) error { return d.Disconnect(graph, "b.out", "c.in") },
			"G:\n  wires:\n    - a -> b # c\n    - c -> d\n",
		},
		{
			"a node with its wires", "G:\n  nodes: {a: 1, b: 2, bb: 3}\n  wires: [a -> b -> bb, b.odd -> a, a -> bb]\n",
			func(d *edit.Document) error { return d.DeleteNode(graph, "b") }, "G:\n  nodes: {a: 1, bb: 3}\n  wires: [a -> bb]\n",
		},
		{
			"a new section", "variables:\n  a: 1\n", func(d *edit.Document) error { return d.Declare("triggers", "Go", step("kind", "interact")) },
			"variables:\n  a: 1\n\ntriggers:\n  - id: Go\n    kind: interact\n",
		},
		{"beside a broken line", "a: [1\nb: 1\nc: 2\n", set(edit.At("c"), edit.Number(3)), "a: [1\nb: 1\nc: 3\n"},
	} {
		d := edit.Open(source.NewFile("a.yaml", []byte(c.before)))
		if err := c.do(d); err != nil || d.Edit().Text() != c.want {
			t.Errorf("%s: %v\n%s\nwant:\n%s", c.name, err, d.Edit().Text(), c.want)
		}
	}
}

func TestJSONStaysJSON(t *testing.T) {
	d := edit.Open(source.NewFile("a.json", []byte("{\n  \"T\": {\n    \"do\": [\n      {\"log\": \"a\"}\n    ]\n  }\n}\n")))
	pasted, err := edit.Parse("# A comment.\nwait: 2s")
	err = errors.Join(err, d.Insert(do.End(), pasted), d.Set(edit.At("variables", "gold"), edit.Number(1)))
	want := "{\n  \"T\": {\n    \"do\": [\n      {\"log\": \"a\"},\n      {\"wait\": \"2s\"}\n    ]\n  },\n  \"variables\": {\n    \"gold\": 1\n  }\n}\n"
	if err != nil || d.Edit().Text() != want {
		t.Errorf("%v\n%s", err, d.Edit().Text())
	}
}

func TestAliasesAndMergeKeys(t *testing.T) {
	const text = "base: &base\n  tags: [A]\n  hp: 1\nann:\n  <<: *base\n  hp: 2\nbob: *base\n"
	for _, c := range []struct {
		do   operation
		want string // the error, or else the notes
	}{
		{set(edit.At("bob", "hp"), edit.Number(3)), "a.yaml:7:6: this is an alias of &base; change it there, on line 1, or write it out here"},
		{insert(edit.At("ann", "tags").End(), edit.String("B")), `a.yaml:5:3: "tags" comes from line 2 by a merge key`},
		{remove(edit.At("ann", "tags")), `a.yaml:5:3: "tags" comes from line 2 by a merge key`},
		{remove(edit.At("base")), "the alias *base would have no anchor above it"},
		{move(edit.At("base"), edit.At("base")), "the alias *base would have no anchor above it"},
		{move(edit.At("bob"), edit.At("base", "bob")), "the alias *base would stand inside its own anchor"},
		{remove(edit.At("ann", "hp")), "a.yaml:3:3: a merge key now gives this hp in its place"},
		{
			set(edit.At("base", "hp"), edit.Number(3)),
			"a.yaml:5:7: this changes too, since it is an alias of &base\na.yaml:7:6: this changes too, since it is an alias of &base",
		},
		{set(edit.At("ann", "tags"), edit.String("B")), ""},
	} {
		d := edit.Open(source.NewFile("a.yaml", []byte(text)))
		var got string
		if err := c.do(d); err != nil {
			got = err.Error()
			if d.Edit().Text() != text {
				t.Errorf("%v, and yet the file has changed", err)
			}
		}
		got += notesOf(d.Notes())
		if !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("got %s\nwant %s", got, c.want)
		}
	}
}

func notesOf(notes []edit.Note) string {
	var lines []string
	for _, note := range notes {
		lines = append(lines, note.String())
	}
	return strings.Join(lines, "\n")
}

func TestWhatCannotBeDoneIsRefused(t *testing.T) {
	for text, operations := range map[string][]operation{
		"T:\n  do:\n    - log: a\n": {
			remove(do.Item(1)), remove(do.End()), remove(edit.Path{}), remove(edit.Top(1).Key("T")), insert(do.Item(2), step("log", "b")), insert(do.Item(-2), step("log", "b")),
			insert(do, step("log", "b")), insert(edit.Path{}, step("log", "b")), set(do.Item(0).Key("log", "x"), edit.Bool(true)),
			set(edit.At("U").Item(3), edit.Bool(true)), set(edit.At("T"), edit.Text("\xff")), move(edit.At("T"), do.End()), wrap(do.Item(0), 2),
			unwrap(do.Item(0), "do"), setField[flow.Log](do.Item(0), "colour", "red"),
		},
		"T:\n  do: [a\nU: 1\n": {insert(do.End(), step("log", "b"))},
		"":                     {remove(do), move(do, do.End()), wrap(do, 1)},
	} {
		for i, operation := range operations {
			d := edit.Open(source.NewFile("a.yaml", []byte(text)))
			if err := operation(d); err == nil || len(d.Edit().Changes) > 0 {
				t.Errorf("operation %d gives %q", i, d.Edit().Text())
			}
		}
	}
}

func TestPlainChanges(t *testing.T) {
	file := source.NewFile("a.yarn", []byte("\ufeffé\r\nabc"))
	for _, wrong := range [][]edit.Change{{edit.Insert(1, "x")}, {edit.Insert(3, "x")}, {edit.Insert(8, "x")}, {edit.Replace(4, 6, ""), edit.Replace(5, 7, "")}} {
		if _, err := edit.New(file, wrong...); err == nil {
			t.Errorf("%v is allowed", wrong)
		}
	}
	e, err := edit.New(file, edit.Replace(5, 6, "BB"), edit.Insert(0, "1"), edit.Insert(0, "2"))
	if err != nil || string(e.Bytes()) != "\ufeff12é\r\naBBc" || e.Offset(6) != 9 || len(e.Then(e.Inverse()).Changes) > 0 {
		t.Errorf("%q, %v", e.Bytes(), err)
	}
}

// An editor has the specs of a file, and finds their paths. What it copies can pass through a clipboard.
func TestFromASpecToItsTextAndBack(t *testing.T) {
	file := script.ReadFile("a.yaml", []byte("trees:\n  T:\n    do:\n      # Twice.\n      - repeat: 2 # c\n        do:\n          log: \"a\"\n"))
	project, _ := script.Assemble(nil, []*script.File{file})
	repeat := project.Trees[0].Do[0].(flow.Repeat)
	d := edit.Open(file.File)
	for want, src := range map[string]*flow.Source{
		"trees.T": project.Trees[0].Source, "trees.T.do[0]": repeat.Source, "trees.T.do[0].do": repeat.Do[0].Common().Source,
		"trees.T.do[0].do.log": repeat.Source.At("do", "log"),
	} {
		if got, found := d.PathOf(src); !found || got.String() != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
	at, _ := d.PathOf(repeat.Source)
	copied, copyErr := d.Copy(at)
	pasted, parseErr := edit.Parse(copied.YAML())
	err := errors.Join(copyErr, parseErr, d.Insert(at.Parent().End(), pasted))
	if want := file.Text + file.Text[strings.Index(file.Text, "      # Twice"):]; err != nil || d.Edit().Text() != want {
		t.Errorf("%v\n%s", err, d.Edit().Text())
	}
}
