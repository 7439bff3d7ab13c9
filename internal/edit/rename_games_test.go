package edit_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/stagecraft/stagecraft/examples/tested"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/symbol"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

// suffix makes a new name of any, and is easy to take out of what a game shows.
const suffix = "_zq"

// A game is a project whose names are renamed one after another.
type game struct {
	fsys    fstest.MapFS
	root    string
	project *edit.Project
	renamed int
}

// Every name of the demo and of the examples is renamed. The saves that its scenarios leave carry on just as they did,
// and the scenarios pass.
func TestRenamingEveryNameOfRealGames(t *testing.T) {
	roots, err := fs.Glob(os.DirFS("../.."), "examples/*/*.yaml")
	if err != nil || len(roots) == 0 {
		t.Fatal(roots, err)
	}
	roots = append(roots, "testdata/scenarios/quests.yaml", "internal/edit/testdata/levels.yaml")
	for _, root := range append(roots, "assets/council", "examples/minimal/scripts", tolled, "examples/cookbook/platformer") {
		t.Run(root, func(t *testing.T) {
			g := copyGame(t, root)
			saves := g.playScenarios(t)
			want := g.carryOn(t, saves)
			g.renameAll(t)
			if diff := cmp.Diff(want, g.carryOn(t, saves)); diff != "" {
				t.Errorf("the saves carry on differently (-before +after)\n%s", diff)
			}
			g.playScenarios(t)
			if g.renamed == 0 {
				t.Error("nothing was renamed")
			}
			t.Logf("%d names, %d saves", g.renamed, len(saves))
		})
	}
}

// standIns declares what some examples register in Go.
var standIns = map[string]string{
	"examples/donburi/ferry.yaml":       "---\nactions: {grow: {fields: {who: entity, by: float}}}\n",
	"examples/tested/scripts/toll.yaml": "---\nactions: {pay: {fields: {coins: int}}}\nfunctions: {coins: {returns: int}}\n",
}

// tolled is the example whose scenario needs its Go code, which names its action and its function.
const tolled = "examples/tested/scripts"

func (g *game) register(w *stagetest.World) {
	if g.root == tolled {
		(&tested.Purse{Coins: 5}).Register(w.Stage)
	}
}

func copyGame(t *testing.T, root string) *game {
	disk := os.DirFS("../..")
	g := &game{fsys: fstest.MapFS{}, root: root}
	for _, name := range open(disk, root).Index.Linked.Project.Files {
		data, err := fs.ReadFile(disk, name)
		if err != nil {
			t.Fatal(err)
		}
		g.fsys[name] = &fstest.MapFile{Data: append(data, standIns[name]...)}
	}
	g.project = open(g.fsys, root)
	return g
}

// renameAll renames each name, other than those that a rename says it cannot finish by itself.
func (g *game) renameAll(t *testing.T) {
	tried := map[symbol.Name]bool{}
	for {
		next := slices.IndexFunc(g.project.Index.Uses, func(use index.Use) bool { return !tried[use.Name] && !strings.Contains(use.Text, suffix) })
		if next < 0 {
			return
		}
		name := g.project.Index.Uses[next].Name
		tried[name] = true
		if g.project.CanRename(name) != nil {
			continue
		}
		result, err := g.project.Rename(name, name.Text+suffix)
		notes := notesOf(result.Notes)
		switch {
		case err != nil:
			t.Error(err)
		case strings.Contains(notes, "worked out"), g.root == tolled && strings.Contains(notes, "the game's code"):
			t.Log(notes)
		default:
			maps.Copy(g.fsys, written(g.fsys, result))
			g.renameInMaps(name, result.Notes)
			g.project = g.project.After(result)
			g.renamed++
		}
	}
}

// inTiled has what stands before each kind of name in a Tiled map.
var inTiled = map[symbol.Kind]string{
	symbol.Entity: `<object id="\d+" name="`, symbol.Prefab: `<object [^>]*type="`, symbol.EntityVariable: `<property name="`,
	symbol.Script: `name="scripts" value="`, symbol.Tag: `name="tags" value="`,
}

// renameInMaps does what a designer would on reading that a map uses the name.
func (g *game) renameInMaps(name symbol.Name, notes []edit.Note) {
	for _, note := range notes {
		if strings.HasPrefix(note.Text, "this map uses") {
			old := regexp.MustCompile("(" + inTiled[name.Kind] + regexp.QuoteMeta(name.Text) + `)"`)
			g.fsys[note.Pos.File] = &fstest.MapFile{Data: old.ReplaceAll(g.fsys[note.Pos.File].Data, []byte("${1}"+suffix+`"`))}
		}
	}
}

// playScenarios returns a save from the start of the game, and one from the end of each scenario.
func (g *game) playScenarios(t *testing.T) (saves [][]byte) {
	worlds := []*stagetest.World{g.start(t)}
	if len(g.project.Index.Linked.Scenarios) > 0 {
		results, err := stagetest.Scenarios(stagetest.Config{FS: g.fsys, Root: g.root, Setup: func(w *stagetest.World) {
			g.register(w)
			worlds = append(worlds, w)
		}})
		if err != nil {
			t.Fatal(err)
		}
		for _, result := range results {
			if result.Err != nil {
				t.Error(result)
			}
		}
	}
	for _, w := range slices.Compact(worlds) {
		var save bytes.Buffer
		if err := w.Base.Save(&save); err != nil {
			t.Fatal(err)
		}
		saves = append(saves, save.Bytes())
	}
	return saves
}

func (g *game) start(t *testing.T) *stagetest.World {
	w, err := stagetest.New(stagetest.Config{FS: g.fsys, Root: g.root, Setup: g.register})
	if err == nil {
		err = w.Tick(2)
	}
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// carryOn restores each save, plays on, and returns all that can be seen of the game, under its first names.
func (g *game) carryOn(t *testing.T, saves [][]byte) (seen []string) {
	see := func(things ...any) { seen = append(seen, strings.ReplaceAll(fmt.Sprintln(things...), suffix, "")) }
	for i, save := range saves {
		w := g.start(t)
		if err := w.Base.Restore(bytes.NewReader(save)); err != nil {
			t.Fatal(err)
		}
		for range 3 {
			for _, run := range w.Base.Runs() {
				see(i, run.Script, run.EntityName, len(run.Waits))
			}
			for _, global := range g.project.Index.Linked.Specs.Variables {
				x, err := w.Base.Compile(flow.Expr(global.Name))
				if err != nil {
					t.Fatal(err)
				}
				value, _ := x.Value()
				see(i, global.Name, value)
			}
			see(i, w.Base.Frame().Line.Text, w.Base.Frame().Cutscene, w.Base.Quests(), w.Base.AppendLevels(nil), w.TakeLog())
			w.Base.Answer(0)
			if err := w.Tick(20); err != nil {
				t.Fatal(err)
			}
		}
		for _, d := range w.Diagnostics {
			see(i, d.Code, d.Message)
		}
	}
	return seen
}
