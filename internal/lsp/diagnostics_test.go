package lsp

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stagecraft/stagecraft/internal/check"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/level"
	"github.com/stagecraft/stagecraft/internal/script"
)

const (
	usesGold     = "trees:\n  Main:\n    - log: ${gold}\nstart: Main\n"
	declaresGold = "variables:\n  gold: 1\n"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestBuffersStandInForFiles(t *testing.T) {
	e := newEditor(t, map[string]string{"game/main.yaml": usesGold, "game/gold.yaml": declaresGold})
	e.expect()
	e.write("game/gold.yaml", "variables:\n  silver: 1\n")
	e.expect("game/main.yaml:3: unknown-name")
	e.write("game/unsaved.yaml", declaresGold)
	e.expect()
	e.write("game/unsaved.yarn", "title: A\n---\n<<if>>\n===\n")
	e.settle()
	if found := e.findings(); len(found) == 0 || found[0] != "game/unsaved.yarn:3: syntax" {
		t.Errorf("the findings are %q", found)
	}
	e.close("game/unsaved.yarn")
	e.close("game/unsaved.yaml")
	e.expect("game/main.yaml:3: unknown-name")
	e.close("game/gold.yaml")
	e.expect()
}

func TestChangesOnDiskAreTakenIn(t *testing.T) {
	const tmx = `<map orientation="orthogonal" tilewidth="16" tileheight="16"><objectgroup name="o">
<object id="1" name="%s" type="Volume" x="0" y="0" width="8" height="8"/></objectgroup></map>`
	e := newEditor(t, map[string]string{"game/main.yaml": usesGold, "maps/yard.tmx": fmt.Sprintf(tmx, "well")}, "game")
	e.await("game/main.yaml:3: unknown-name")
	writeFile(t, e.path("game/new/deep/gold.yaml"), declaresGold)
	e.await()
	writeFile(t, e.path("game/new/deep/gold.yaml"), declaresGold+"  gold: 2\n")
	e.await("game/new/deep/gold.yaml:3: duplicate-name")
	must(t, os.RemoveAll(e.path("game/new")))
	e.await("game/main.yaml:3: unknown-name")

	writeFile(t, e.path("game/main.yaml"), "levels: {yard: ../maps/yard.tmx}\nstart: [yard, Main]\ntrees:\n  Main: [{disable: well}, {say: Hello}]\n")
	e.await()
	writeFile(t, e.path("maps/yard.tmx"), fmt.Sprintf(tmx, "pond"))
	e.await("game/main.yaml:4: unknown-name")
	e.write("maps/yard.tmx", fmt.Sprintf(tmx, "well"))
	e.expect()

	writeFile(t, e.path("game/de.po"), "msgid \"\"\nmsgstr \"Language: de\\n\"\n\nmsgid \"Hello\"\nmsgstr \"Hallo\"\n\nmsgid \"Gone\"\nmsgstr \"Weg\"\n")
	e.await("game/de.po:8: stale-translation")
	must(t, os.Remove(e.path("game/de.po")))
	e.await()
}

func TestProjectsAreFoundAndOtherFilesLeftAlone(t *testing.T) {
	const compose = "services:\n  web: {image: nginx}\n"
	e := newEditor(t, map[string]string{
		"compose.yaml":             compose,
		"ci/pipeline.yml":          "variables: {A: b}\nstages: [build]\nbuild: {script: make}\n",
		"ci/broken.yml":            "a: [\n",
		"package.json":             `{"name": "web", "scripts": {}}`,
		"node_modules/x/tree.yaml": usesGold,

		// Two games with the same names, of which one has a file of another program's.
		"one/main.yaml": usesGold + declaresGold, "one/compose.yaml": compose,
		"two/main.yaml": usesGold,

		// One game in two folders.
		"three/quests/main.yaml": usesGold, "three/data/gold.yaml": declaresGold,
	})
	e.expect("two/main.yaml:3: unknown-name")
	for _, name := range []string{"compose.yaml", "one/compose.yaml", "ci/pipeline.yml"} {
		if items := e.complete(e.write(name, e.text(name)+"‸")); len(items) > 0 {
			t.Errorf("%s is offered %v", name, items)
		}
	}
	e.write("one/typo.yaml", "tress: {}\n")
	e.expect("one/typo.yaml:1: unknown-key", "two/main.yaml:3: unknown-name")
	e.close("one/typo.yaml")

	must(t, os.RemoveAll(e.path("two")))
	e.await()
	writeFile(t, e.path("four/scripts/main.yaml"), usesGold)
	e.await("four/scripts/main.yaml:3: unknown-name")
	e.write("five/main.yaml", usesGold)
	must(t, os.Mkdir(e.path("five"), 0o755))
	e.await("five/main.yaml:3: unknown-name", "four/scripts/main.yaml:3: unknown-name")
}

// expectAsChecked compares what the editor shows with what `stagecraft check` finds in a project.
func (e *editor) expectAsChecked(root string) {
	e.t.Helper()
	project, problems := script.Read(level.Disk{}, filepath.ToSlash(root))
	var want, got []string
	for _, d := range check.Project(project, problems, compile.Game{}) {
		want = append(want, fmt.Sprintf("%s:%d:%d: %s: %s", d.Pos.File, max(d.Pos.Line, 1), max(d.Pos.Column, 1), d.Code, d.Message))
	}
	e.settle()
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, report := range e.published {
		name, _ := pathOf(report.URI)
		for _, d := range report.Diagnostics {
			got = append(got, fmt.Sprintf("%s:%d:%d: %s: %s", name, d.Range.Start.Line+1, d.Range.Start.Character+1, d.Code, d.Message))
		}
	}
	slices.Sort(want)
	slices.Sort(got)
	if len(want) == 0 || !slices.Equal(got, want) {
		e.t.Errorf("the editor shows\n%s\nand the checker finds\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestDiagnosticsAreTheCheckers(t *testing.T) {
	for _, pattern := range []string{"../../testdata/broken/*.yaml", "../check/testdata/[h-z]*.yaml", "../yarn/testdata/mistakes", "no-such-folder"} {
		roots, _ := filepath.Glob(pattern)
		if len(roots) == 0 {
			roots = []string{pattern}
		}
		for _, root := range roots {
			root, err := filepath.Abs(root)
			must(t, err)
			t.Run(filepath.Base(root), func(t *testing.T) { startEditor(t, t.TempDir(), "utf-32", root).expectAsChecked(root) })
		}
	}
}

func TestALargeProjectHearsOfTheEditedFileFirst(t *testing.T) {
	files := map[string]string{}
	for i := range 12 {
		files[fmt.Sprintf("%d.yaml", i)] = strings.Repeat("# A long comment makes the project a large one.\n", 200) +
			fmt.Sprintf("variables: {gold%d: 1}\ntrees:\n  T%[1]d:\n    - log: ${gold%d}\nstart: T%[1]d\n", i, (i+1)%12)
	}
	e := startEditor(t, folderOf(t, files), "utf-32")
	e.write("5.yaml", files["5.yaml"]+"sequences: {Unplayed: {length: 1s}}\n")
	e.expect("5.yaml:206: never-played")
	since := func(count int) (told []string) {
		e.settle()
		for _, report := range e.history[count:] {
			for _, d := range report.Diagnostics {
				told = append(told, fmt.Sprintf("%s:%d %s", e.name(report.URI), d.Range.Start.Line+1, d.Code))
			}
		}
		return told
	}

	// A warning moves with its text, and does not go and come back.
	count := len(e.history)
	e.replace("5.yaml", 0, 0, "\n")
	if told := since(count); !slices.Equal(told, []string{"5.yaml:207 never-played"}) || len(e.history) != count+1 {
		t.Errorf("after a new line, the editor is told %q in %d messages", told, len(e.history)-count)
	}

	// A whole check would tell of 4.yaml first.
	count = len(e.history)
	e.write("5.yaml", strings.NewReplacer("gold5", "silver", "gold6", "gold66").Replace(files["5.yaml"]))
	if told := since(count); len(told) < 2 || !slices.Equal(told[:2], []string{"5.yaml:204 unknown-name", "4.yaml:204 unknown-name"}) {
		t.Errorf("the editor is told %q", told)
	}
	writeFile(t, e.path("5.yaml"), e.text("5.yaml"))
	e.expectAsChecked(e.folder)
}
