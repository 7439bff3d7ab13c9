package source_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/stagecraft/stagecraft/internal/source"
)

func parse(name, text string) (*source.File, source.Tree) {
	f := source.NewFile(name, []byte(text))
	return f, source.ParseYAML(f)
}

// each visits every node of some trees, each key before its value.
func each(nodes []source.Node, visit func(*source.Node)) {
	for i := range nodes {
		if nodes[i].Key != nil {
			visit(nodes[i].Key)
		}
		visit(&nodes[i])
		each(nodes[i].Children, visit)
	}
}

func TestSpansCoverJustTheValue(t *testing.T) {
	for text, want := range map[string]string{
		"a: «b c» # note\nd: e":                       "",
		"a: «'it''s'»  # note":                        "",
		`a: «"say \"é\" \\"» # note`:                  "",
		"a: «one\n  two\n\n  three»\n\n# note\nb: c":  "",
		"a: «|- # header\n  one\n   # two»\n\nb: c":   "",
		"a: «>»\nb: c":                                "",
		"a: «[1, [2], {b: c}, # note ]\n  ]» # note":  "",
		"a: «{b, c: }» # note":                        "",
		"a: «[]»":                                     "",
		"a: «[b: c]»":                                 "",
		"a:\n  «- b\n  - c: [d]»\n  # note\n\ne: f":   "",
		"a:\n«- b\n-»\ne: f":                          "",
		"a: &x !!map # note\n  «b: c\n  d:»\ne: f":    "",
		"a: &x «'b'»\nc: *x":                          "",
		"a:«»\nb: c":                                  "",
		"\ufeffa: «😀 é»\r\nb: c":                      "",
		"a:\n\t«- b:\n\t\t\tc: d»\ne: f":              "",
		"a: «\"x\u2028y\"»\nb: c":                     "",
		"%YAML 1.2\n---\na: «b»":                      "",
		`{"a": «["\ud83d\ude00", "b"]», "c": 1}`:      ".json",
		"a: «[" + strings.Repeat("é, ", 200) + "z]» ": "",
	} {
		_, inner, _ := strings.Cut(text, "«")
		inner, _, _ = strings.Cut(inner, "»")
		f, tree := parse("a"+want, strings.NewReplacer("«", "", "»", "").Replace(text))
		if len(tree.Problems) > 0 {
			t.Errorf("%q: %v", text, tree.Problems)
		} else if got := f.Slice(tree.Documents[0].Children[0].Span); got != inner {
			t.Errorf("%q: the value of a is %q", text, got)
		}
	}
}

func TestCharactersAreFoundInEveryStyle(t *testing.T) {
	for _, value := range []string{
		"é and gold > 1", "é and\n    gold > 1", `"\u00e9\t\"x\" \n gold"`, "\"a\\\n  \\ gold\"", "'it''s ''gold'''",
		"|\n  one\n\n    gold\n", ">- # gold\n  é\n  gold", `"\U0001F600\x20gold"`, "&gold !!str gold",
	} {
		f, tree := parse("a", "a: "+value)
		n := &tree.Documents[0].Children[0]
		at := utf8.RuneCountInString(n.Text[:strings.Index(n.Text, "gold")])
		spans := f.Characters(n)
		if got, want := (source.Span{Start: spans[at].Start, End: spans[at+3].End}), strings.LastIndex(f.Text, "gold"); got.Start != want || got.End != want+4 {
			t.Errorf("%q: gold is at %v, not at %d", value, got, want)
		}
	}
}

// Every script file of the repository, with each kind of line end and with tabs, has spans that nest and that hold
// their values.
func TestSpansOfRealFiles(t *testing.T) {
	files := 0
	for _, root := range []string{"../../assets", "../../examples", "../../testdata/cases", "../../testdata/scenarios"} {
		_ = filepath.WalkDir(root, func(path string, _ fs.DirEntry, _ error) error {
			if filepath.Ext(path) != ".yaml" {
				return nil
			}
			data, _ := os.ReadFile(path)
			files++
			for _, text := range []string{string(data), strings.ReplaceAll(string(data), "\n", "\r\n")} {
				f, tree := parse(path, text)
				each(tree.Documents, func(n *source.Node) { checkSpan(t, f, n) })
			}
			return nil
		})
	}
	if files < 10 {
		t.Fatal("found only", files, "files")
	}
}

func checkSpan(t *testing.T, f *source.File, n *source.Node) {
	t.Helper()
	written, end := f.Slice(n.Span), n.Start
	for _, child := range n.Children {
		if child.Entry().Start < end || child.Entry().End > n.End {
			t.Fatalf("%v: %q is not in order inside its parent", f.Pos(child.Start), f.Slice(child.Entry()))
		}
		end = child.Entry().End
	}
	switch {
	case written != strings.TrimFunc(written, unicode.IsSpace),
		n.Kind == source.Scalar && n.Style == source.Plain && !slices.Equal(strings.Fields(written), strings.Fields(n.Text)),
		n.Quoted() && written[0] != written[len(written)-1],
		n.Style == source.Flow && !strings.ContainsAny(written[len(written)-1:], "]}"):
		t.Fatalf("%v: the span holds %q", f.Pos(n.Start), written)
	}
}

func TestPositionsAndOffsetsAgree(t *testing.T) {
	f := source.NewFile("a", []byte("a\r\n"+strings.Repeat("é😀x", 100)+"\rb\n\n"))
	for offset, c := range f.Text {
		if pos := f.Pos(offset); f.Offset(pos) != offset && c != '\n' {
			t.Fatalf("%d is %v, which is %d", offset, pos, f.Offset(pos))
		}
	}
	if got := f.Pos(strings.Index(f.Text, "\rb")).String(); got != "a:2:301" {
		t.Error(got)
	}
}

func TestAFileIsEncodedAsItWasRead(t *testing.T) {
	wide := []byte{}
	for _, unit := range utf16.Encode([]rune("\ufeffa: é😀\r\n")) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for _, data := range []string{"a: é😀\r\n", "\ufeffa: é😀\r\n", string(wide)} {
		if f := source.NewFile("a", []byte(data)); f.Text != "a: é😀\r\n" || string(f.Encode(f.Text)) != data {
			t.Errorf("%q is read as %q", data, f.Text)
		}
	}
}

func TestParsingGoesOnAfterAnError(t *testing.T) {
	for _, broken := range []string{
		`say: "Hello`, `say: 'Hello`, "set: {gold: 1", "when: [a, {b: 'c", "log: Note: this", "sa", " log: a", "log: @a", "log: *gone",
		`log: "C:\dir"`, "log: 'a' b", "]", "- a",
	} {
		_, tree := parse("a", "first:\n  before: [1]\n  "+broken+"\n  after: \"it's\"\nsecond:\n  "+"x: y: z\n  last: 'b'\n")
		var lines []int
		for _, problem := range tree.Problems {
			lines = append(lines, problem.Pos.Line)
		}
		var keys []string
		each(tree.Documents, func(n *source.Node) { keys = append(keys, n.Text) })
		kept := slices.Contains(keys, "before") && slices.Contains(keys, "after") && slices.Contains(keys, "last")
		if len(lines) != 2 || lines[0] < 3 || lines[0] > 4 || lines[1] != 6 || !kept {
			t.Errorf("%s: read %q, with:\n%v", broken, keys, tree.Problems)
		}
	}
}

func TestJSONGoesOnAfterAnError(t *testing.T) {
	for _, text := range []string{
		"{\n \"a\": [1]\n \"b\": 2,\n \"last\": 3\n}", "{\n \"a\": \"x,\n \"b\": 2,\n \"last\": 3\n}", "{\n \"a\": 1,\n \"last\": 3\n",
		"// exported\n{\n \"a\": {\n  \"b\": 1\n },\n \"last\": 3\n}",
	} {
		_, tree := parse("a.json", text)
		if len(tree.Problems) != 1 || len(tree.Documents) != 1 || tree.Documents[0].Children[len(tree.Documents[0].Children)-1].Key.Text != "last" {
			t.Errorf("%q:\n%v", text, tree.Problems)
		}
	}
}

func TestAFileOfErrorsIsGivenUp(t *testing.T) {
	var text strings.Builder
	for i := range 300 {
		fmt.Fprintf(&text, "key%d: a: b # %s\n", i, strings.Repeat("x", 1000))
	}
	f, tree := parse("a", text.String())
	if len(tree.Problems) < 10 || len(tree.Problems) > 200 || tree.Broken[len(tree.Broken)-1].End != len(f.Text) {
		t.Errorf("got %d problems", len(tree.Problems))
	}
}

func FuzzParseYAML(f *testing.F) {
	f.Add("a: &x [b, {c: \"d\\n\"}, 'e']\nf: |\n  g\nh:\n\t- *x\n? i\n: !!str j # k\n---\n\"l")
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"a.yaml", "a.json"} {
			file, tree := parse(name, text)
			each(tree.Documents, func(n *source.Node) {
				_, _ = file.Slice(n.Span), file.Slice(n.Entry())
				if n.Kind == source.Scalar && len(file.Characters(n)) != utf8.RuneCountInString(n.Text) {
					t.Errorf("%q lacks characters", n.Text)
				}
			})
		}
	})
}
