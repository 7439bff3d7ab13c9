package edit_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/source"
	"github.com/stagecraft/stagecraft/internal/yarn"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

// start runs a project's first ticks.
func start(t *testing.T, fsys fstest.MapFS) *stagetest.World {
	t.Helper()
	w, err := stagetest.New(stagetest.Config{FS: fsys, Root: "."})
	if err == nil {
		err = w.Tick(1)
	}
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestTextsStayTextInYAML(t *testing.T) {
	for name, text := range map[string]string{
		"block.yaml": "variables:\n  v: 1\ntrees:\n  T:\n    - log: a\n    - log: ${v}\n    - say: b\nstart: T\n",
		"flow.json":  `{"variables": {"v": 1}, "trees": {"T": [{"log": "a"}, {"log": "${v}"}, {"say": "b"}]}, "start": "T"}`,
		"flow.yaml":  `{variables: {v: 1}, trees: {T: [{log: a}, {log: "${v}"}, {say: b}]}, start: T}`,
	} {
		for _, typed := range awkwardTexts {
			d, steps := edit.Open(source.NewFile(name, []byte(text))), edit.At("trees", "T")
			err := errors.Join(d.Set(steps.Item(0).Key("log"), edit.Text(typed)), d.Set(edit.At("variables", "v"), edit.String(typed)),
				d.Set(steps.Item(2).Key("say"), edit.Shown(typed)))
			if err != nil {
				t.Fatal(err)
			}
			w := start(t, fstest.MapFS{name: {Data: d.Edit().Bytes()}})
			if line := w.Base.Frame().Line; !slices.Equal(w.Log, []string{typed, typed}) || line.Text != typed {
				t.Errorf("%q is logged as %q, and shown as %q:\n%s", typed, w.Log, line.Text, d.Edit().Text())
			}
		}
	}
}

func TestTextsStayTextInYarn(t *testing.T) {
	fsys := files("a.yaml", "start: A", "a.yarn", "title: A\n---\nOld {1}.<<if true>>// note\n===\n")
	p := open(fsys, ".")
	for _, typed := range append([]string{"a /", "a <", "=> b", "///", "<<<"}, awkwardTexts...) {
		for _, who := range []string{"", "Dr: #1"} {
			result, err := p.SetWords(flow.Pos{File: "a.yarn", Line: 3}, edit.YarnWords(who, typed))
			if (err != nil) != strings.Contains(typed, "\n") {
				t.Fatalf("%q: %v", typed, err)
			}
			if err != nil {
				continue
			}
			if line := start(t, written(fsys, result)).Base.Frame().Line; line.Text != strings.TrimSpace(typed) || line.Who != who {
				t.Errorf("%q is shown as %q: %q\n%s", typed, line.Who, line.Text, result.Edits[0].Text())
			}
		}
	}
	for _, wrong := range []string{"", "a #tag", "a // b", "<<stop>>", "-> a", "{", "a <<if true>>", "===", "// a"} {
		if _, err := p.SetWords(flow.Pos{File: "a.yarn", Line: 3}, wrong); err == nil {
			t.Errorf("%q is taken for words", wrong)
		}
	}
}

func TestShadowLinesChangeWithTheirSource(t *testing.T) {
	p := open(files("a.yarn", "title: A\n---\n-> Hi. #line:hi\n===\n", "b.yarn", "title: B\n---\nHi. #shadow:hi\nHi.\n===\n"), ".")
	result, err := p.SetWords(flow.Pos{File: "a.yarn", Line: 3}, "Ho.")
	if err != nil || len(result.Edits) != 2 || result.Edits[1].Text() != "title: B\n---\nHo. #shadow:hi\nHi.\n===\n" || len(p.After(result).Problems) > 0 {
		t.Errorf("%v, %v", result, err)
	}
}

// Each line of each Yarn file takes new words, however the file is saved, and nothing else in the file changes.
func TestRewordingEveryYarnLine(t *testing.T) {
	count := 0
	for _, original := range scriptFiles(t, ".yarn") {
		for _, way := range savedAs {
			data := way.encode(original.Text)
			file, p := yarn.Parse("a.yarn", data), open(fstest.MapFS{"a.yarn": {Data: data}}, ".")
			file.Lines(func(_ *yarn.Node, line *yarn.Line) {
				_, isShadow := line.Tag(yarn.ShadowTag)
				if _, hasID := line.Tag(yarn.LineTag); len(file.Problems) > 0 || hasID || isShadow {
					return
				}
				count++
				words := edit.YarnWords("Odo", strings.ReplaceAll(awkwardTexts[count%len(awkwardTexts)], "\n", " "))
				result, err := p.SetWords(file.Pos(line.Start), words)
				if err != nil {
					t.Fatal(err)
				}
				want := file.Text[:line.Start.Offset] + words + file.Text[line.Parts[len(line.Parts)-1].End.Offset:]
				e := result.Edits[0]
				if e.Result().Text != want || len(yarn.Parse("a.yarn", e.Bytes()).Problems) > 0 || string(e.Inverse().Bytes()) != string(data) {
					t.Errorf("%s with %s:\n%s", original.Name, way.name, changedLines(e))
				}
			})
		}
	}
	if count == 0 {
		t.Error("no line was reworded")
	}
}
