package script_test

import (
	"io/fs"
	"os"
	"testing"

	"github.com/stagecraft/stagecraft/internal/script"
)

func TestCasesReadCleanly(t *testing.T) {
	fsys := os.DirFS("../../testdata/cases")
	names, _ := fs.Glob(fsys, "*.yaml")
	if len(names) == 0 {
		t.Fatal("no cases")
	}
	for _, name := range names {
		project, problems := script.Read(fsys, name)
		if len(problems) > 0 || len(project.Scenarios) == 0 {
			t.Errorf("%s: %d scenarios, problems:\n%v", name, len(project.Scenarios), problems)
		}
	}
}
