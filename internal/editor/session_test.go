package editor_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/editor"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

const (
	purse = "variables:\r\n  gold: 1 # to start with\r\n"
	toll  = "trees:\n  Toll:\n    do:\n      - set: {gold: gold - 1}\n"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// project is a session on two files in a folder of its own.
type project struct {
	*editor.Session
	t *testing.T
}

func onDisk(t *testing.T, specs ...flow.Spec) project {
	folder := t.TempDir()
	must(t, os.CopyFS(folder, fstest.MapFS{"purse.yaml": {Data: []byte(purse)}, "toll.yaml": {Data: []byte(toll)}}))
	return project{editor.Open(editor.Disk{Path: folder}, compile.Game{}, specs...), t}
}

func (p project) name(file string) string { return p.Store.Root() + "/" + file }

func (p project) setGold(file string, gold float64) error {
	result, err := p.Prepare(p.name(file), func(d *edit.Document) error { return d.Set(edit.At("variables", "gold"), edit.Number(gold)) })
	must(p.t, err)
	return p.Apply("Set gold", result)
}

func (p project) holds(file, want string) {
	p.t.Helper()
	if got, _ := fs.ReadFile(p.Store, p.name(file)); string(got) != want {
		p.t.Fatalf("%s holds %q, want %q", file, got, want)
	}
}

func TestANewScriptGoesWithOthersOfItsKind(t *testing.T) {
	files := fstest.MapFS{"a.yaml": {Data: []byte("trees: {A: {do: []}}")}, "b.yaml": {Data: []byte("trees: {B: {do: []}}")}, "c.yaml": {Data: []byte("sequences: {C: {length: 1s}}")}}
	store, err := editor.NewMemory(files, ".")
	must(t, err)
	session := editor.Open(store, compile.Game{})
	for i, want := range []string{"b.yaml", "b.yaml", "b.yaml", "c.yaml"} {
		if got := session.LikeliestFile(editor.ScriptKinds[i], "B"); got != want {
			t.Errorf("a %s goes in %s", editor.ScriptKinds[i].Name, got)
		}
	}
}

func TestChangesAreWrittenUndoneAndRedone(t *testing.T) {
	memory, err := editor.NewMemory(fstest.MapFS{"scripts/purse.yaml": {Data: []byte(purse)}}, "scripts")
	must(t, err)
	for _, p := range []project{onDisk(t), {editor.Open(memory, compile.Game{}), t}} {
		must(t, p.setGold("purse.yaml", 5))
		must(t, p.setGold("purse.yaml", 5)) // changes nothing, so there is nothing to undo
		p.holds("purse.yaml", strings.Replace(purse, "1", "5", 1))
		must(t, p.Undo())
		p.holds("purse.yaml", purse)
		if p.Undoable() != "" || p.Redoable() != "Set gold" {
			t.Fatalf("can undo %q and redo %q", p.Undoable(), p.Redoable())
		}
		must(t, p.Redo())
		p.holds("purse.yaml", strings.Replace(purse, "1", "5", 1))
	}
	archive, err := memory.Archive()
	must(t, err)
	files, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	must(t, err)
	if got, _ := fs.ReadFile(files, "scripts/purse.yaml"); string(got) != strings.Replace(purse, "1", "5", 1) {
		t.Errorf("the download has %q", got)
	}
}

func TestUndoRemovesAFileThatTheChangeMade(t *testing.T) {
	p := onDisk(t)
	must(t, p.setGold("more/new.yaml", 2))
	if p.Project.Problems.Err() == nil {
		t.Error("gold is declared twice, which is no error")
	}
	must(t, p.Undo())
	if _, err := os.Stat(p.name("more/new.yaml")); err == nil {
		t.Error("the file is still there")
	}
	must(t, p.Project.Problems.Err())
	must(t, p.Redo())
	p.holds("more/new.yaml", "variables:\n  gold: 2\n")
}

func TestAFileThatChangedOutsideIsNeverOverwritten(t *testing.T) {
	p := onDisk(t)
	for _, attempt := range []func() error{func() error { return p.setGold("purse.yaml", 7) }, p.Undo} {
		must(t, p.setGold("purse.yaml", 5))
		theirs := p.File(p.name("purse.yaml")).Text + "# theirs\r\n"
		must(t, os.WriteFile(p.name("purse.yaml"), []byte(theirs), 0o600))
		if err := attempt(); !errors.Is(err, editor.ErrChangedOutside) {
			t.Fatalf("got %v", err)
		}
		p.holds("purse.yaml", theirs)
		if p.File(p.name("purse.yaml")).Text != theirs {
			t.Error("the new text was not taken in")
		}
	}
}

func TestNothingIsWrittenOutsideTheFolder(t *testing.T) {
	p, elsewhere := onDisk(t), t.TempDir()
	if err := os.Symlink(elsewhere, p.name("link")); err != nil {
		t.Skip("this system makes no links:", err)
	}
	for _, file := range []string{"../" + filepath.Base(elsewhere) + "/out.yaml", "link/out.yaml", "link/deeper/out.yaml"} {
		if err := p.setGold(file, 2); err == nil || !strings.Contains(err.Error(), "outside") {
			t.Errorf("%s: got %v", file, err)
		}
	}
	if entries, _ := os.ReadDir(elsewhere); len(entries) > 0 {
		t.Errorf("%v was written", entries)
	}
}

func TestAChangeOfSeveralFilesIsMadeWholeOrNotAtAll(t *testing.T) {
	p := onDisk(t)
	must(t, os.Chmod(p.name("toll.yaml"), 0o400))
	result, err := p.Project.Rename(symbol.Name{Kind: symbol.Variable, Text: "gold"}, "coins")
	must(t, err)
	if err := p.Apply("Rename", result); err == nil || !strings.Contains(err.Error(), "read-only") {
		t.Fatalf("got %v", err)
	}
	p.holds("purse.yaml", purse)
	p.holds("toll.yaml", toll)
}

func TestScriptsFromGoAreKnown(t *testing.T) {
	p := onDisk(t, flow.Tree{Header: flow.Header{Name: "Bell"}})
	for script, wrong := range map[string]bool{"Bell": false, "Gong": true} {
		result, err := p.Prepare(p.name("toll.yaml"), func(d *edit.Document) error {
			return d.Insert(edit.At("trees", "Toll", "do").End(), edit.Map(edit.Entry("run", edit.String(script))))
		})
		must(t, err)
		if _, got := p.UnlessMistaken(result, nil); (got != nil) != wrong {
			t.Errorf("running %s gives %v", script, got)
		}
	}
}
