package check_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/check"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/script"
)

func TestBrokenFilesGiveTheLineAndCodeThatTheyWant(t *testing.T) {
	for path, src := range texts(t, "../../testdata/broken/*.yaml") {
		want, _, _ := strings.Cut(src, "\n")
		found := checkText(src)
		if len(found) != 1 || found.Err() == nil || fmt.Sprintf("# want: %d %s", found[0].Pos.Line, found[0].Code) != want {
			t.Errorf("%s: %s, got:\n%v", path, want, found)
		}
	}
}

func TestCorrectProjectsGetNoWarning(t *testing.T) {
	for path, src := range texts(t, "../../testdata/cases/*.yaml") {
		for _, d := range checkText(src) {
			// The graphs' case shows that two nodes are never evaluated, and the trees' has conditions that never hold.
			meant := strings.Contains(d.Message, `"unwired"`) || strings.Contains(d.Message, `"unused"`) ||
				d.Code == flow.CodeNeverSet && strings.HasSuffix(path, "trees.yaml")
			if !meant {
				t.Errorf("%s: %v", path, d)
			}
		}
	}
	demo, problems := script.Read(os.DirFS("../../assets"), "council")
	if found := check.Project(demo, problems, compile.Game{}); len(found) > 0 {
		t.Error(found)
	}
}

func TestASmartVariableNeedsNobodyToSetIt(t *testing.T) {
	const node = "title: Door\n---\n<<declare $open = tagged(\"Key\")>>\n<<declare $lit = false>>\n<<tag Key>>\n" +
		"<<if $open>>\nIn.\n<<elseif $lit>>\nOut.\n<<endif>>\n===\n"
	project, problems := script.Read(fstest.MapFS{"a.yaml": {Data: []byte("start: [Door]")}, "door.yarn": {Data: []byte(node)}}, ".")
	if found := check.Project(project, problems, compile.Game{}); len(found) != 1 || !strings.Contains(found[0].Message, `variable "lit"`) {
		t.Errorf("want only a warning about lit, got:\n%v", found)
	}
}
