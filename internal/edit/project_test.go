package edit_test

import (
	"io/fs"
	"maps"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// files returns a folder, given each file's name and then its text.
func files(namesAndTexts ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for i := 0; i < len(namesAndTexts); i += 2 {
		fsys[namesAndTexts[i]] = &fstest.MapFile{Data: []byte(namesAndTexts[i+1])}
	}
	return fsys
}

func open(fsys fs.FS, root string) *edit.Project {
	read, _ := script.ReadFiles(fsys, root)
	return edit.NewProject(fsys, read, compile.Game{})
}

// written returns a folder with a result's edits made.
func written(fsys fstest.MapFS, result edit.Result) fstest.MapFS {
	fsys = maps.Clone(fsys)
	for _, e := range result.Edits {
		fsys[e.File.Name] = &fstest.MapFile{Data: e.Bytes()}
	}
	return fsys
}

// outcome returns the new text of each file that changes and then the notes, or else the error.
func outcome(result edit.Result, err error) string {
	if err != nil {
		return "refused: " + err.Error()
	}
	var texts []string
	for _, e := range result.Edits {
		texts = append(texts, e.Text())
	}
	if len(result.Notes) > 0 {
		texts = append(texts, notesOf(result.Notes))
	}
	return strings.Join(texts, " | ")
}

func TestAddingAndDeletingDeclarations(t *testing.T) {
	p := open(files(
		"a.yaml", "graphs:\n  G:\n    nodes: {a: {on: Go}, b: {run: B}}\n    wires: [a -> b]\n",
		"b.yarn", "title: A\n---\n/// Money.\n<<declare $gold = 1>>\n===\n\n// Bee.\ntitle: B\n---\nBuzz.\n===\n",
	), ".")
	for _, c := range [][2]string{
		{outcome(p.Declare("new.yaml", "trees", "T", edit.Map(edit.Entry("do", edit.List())))), "trees:\n  T:\n    do: []\n"},
		{outcome(p.Declare("new.yaml", "trees", "B", edit.List())), "refused: "},
		{outcome(p.Declare("a.yaml", "variables", "not", edit.Number(1))), "refused: a.yaml:7:3: \"not\" is a reserved word"},
		{outcome(p.Declare("new.txt", "variables", "x", edit.Number(1))), "refused: a project would not read"},
		{outcome(p.AddYarnNode("b.yarn", "C")), p.Files[1].Text + "\ntitle: C\n---\n===\n"},
		{outcome(p.AddYarnNode("b.yarn", "G")), "refused: "},
		{outcome(p.AddYarnNode("b.yarn", "C\nwhen: always")), "refused: "},
		{
			outcome(p.Delete(symbol.Name{Kind: symbol.Script, Text: "B"})),
			"title: A\n---\n/// Money.\n<<declare $gold = 1>>\n===\n | a.yaml:3:35: the script B is still started here",
		},
		{outcome(p.Delete(symbol.Name{Kind: symbol.Variable, Text: "gold"})), "title: A\n---\n===\n\n// Bee.\ntitle: B\n---\nBuzz.\n===\n"},
		{outcome(p.Delete(symbol.Name{Kind: symbol.Node, Owner: "G", Text: "b"})), "graphs:\n  G:\n    nodes: {a: {on: Go}}\n    wires: []\n"},
		{outcome(p.Delete(symbol.Name{Kind: symbol.Event, Text: "Go"})), "refused: no script file declares the event Go"},
	} {
		expectOutcome(t, c[0], c[1])
	}
}

// expectOutcome compares all of an outcome, but only the start of a refusal.
func expectOutcome(t *testing.T, got, want string) {
	t.Helper()
	reason, refused := strings.CutPrefix(want, "refused: ")
	refusedAsWanted := refused && strings.HasPrefix(got, "refused: ") && strings.Contains(got, reason)
	if got != want && !refusedAsWanted {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}
