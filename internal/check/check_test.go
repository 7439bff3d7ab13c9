package check_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/check"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/script"
)

var mark = regexp.MustCompile(`# warn ([a-z-]+)(?:: (.*))?$`)

// Each file of testdata marks the lines that get a warning with "# warn <code>: <part of the message>".
func TestWarningsAreExactlyThoseMarked(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.yaml")
	if len(paths) == 0 {
		t.Fatal("no files")
	}
	for _, path := range paths {
		t.Run(path, func(t *testing.T) {
			src, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			lines := strings.Split(string(src), "\n")
			var want, got []string
			for i, line := range lines {
				if m := mark.FindStringSubmatch(line); m != nil {
					want = append(want, fmt.Sprint(i+1, " ", m[1]))
				}
			}
			project, problems := script.Read(fstest.MapFS{"a.yaml": {Data: src}}, "a.yaml")
			for _, d := range check.Project(project, problems, compile.Game{}) {
				got = append(got, fmt.Sprint(d.Pos.Line, " ", d.Code))
				if m := mark.FindStringSubmatch(lines[d.Pos.Line-1]); m == nil || !strings.Contains(d.Message, m[2]) || d.Severity != flow.Warning {
					t.Errorf("unexpected: %v", d)
				}
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("(-want +got)\n%s", diff)
			}
		})
	}
}

func TestSpecsFromGoAreCheckedAndNamed(t *testing.T) {
	project := &script.Project{}
	project.Add(flow.Start{Names: []string{"Quest"}}, &flow.Tree{Header: flow.Header{Name: "Quest"}, Do: flow.Steps{
		&flow.Emit{Event: "Sent"}, flow.WaitFor{Event: "Sent"}, &flow.WaitFor{Event: "Bell"}}})
	const want = `Quest: warning never-sent: nothing sends the event "Bell"; if the game does, declare it under events`
	if got := check.Project(project, nil, compile.Game{}).Error(); got != want {
		t.Errorf("got %s", got)
	}
}
