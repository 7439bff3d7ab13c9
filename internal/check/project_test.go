package check_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/check"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/script"
)

func checkText(src string) flow.Diagnostics {
	project, problems := script.Read(fstest.MapFS{"a.yaml": {Data: []byte(src)}}, "a.yaml")
	return check.Project(project, problems, compile.Game{})
}

// texts returns the files that match, by path.
func texts(t testing.TB, pattern string) map[string]string {
	t.Helper()
	paths, _ := filepath.Glob(pattern)
	if len(paths) == 0 {
		t.Fatal("nothing matches", pattern)
	}
	files := map[string]string{}
	for _, path := range paths {
		src, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files[path] = string(src)
	}
	return files
}

func FuzzProject(f *testing.F) {
	for _, pattern := range []string{"testdata/*.yaml", "../../testdata/*/*.yaml", "../script/testdata/*.yaml"} {
		for _, src := range texts(f, pattern) {
			f.Add(src)
		}
	}
	f.Fuzz(func(t *testing.T, src string) {
		for _, d := range checkText(src) {
			if d.Pos.File == "" || d.Code == "" {
				t.Errorf("a diagnostic without a file or a code: %#v", d)
			}
		}
	})
}

func TestLongChainsGetShortAnswers(t *testing.T) {
	prefabs, trees := "prefabs:\n  p0: {}\n", "trees:\n  t150: [{run: t0}]\n"
	for i := range 150 {
		prefabs += fmt.Sprintf("  p%d: {prefab: p%d}\n", i+1, i)
		trees += fmt.Sprintf("  t%d: [{run: t%d}]\n", i, i+1)
	}
	for src, code := range map[string]flow.Code{prefabs: flow.CodeTooLarge, trees: flow.CodeCycle} {
		if found := checkText(src); len(found) != 1 || found[0].Code != code || len(found[0].Message) > 300 {
			t.Errorf("want one short %s, got:\n%v", code, found)
		}
	}
}
