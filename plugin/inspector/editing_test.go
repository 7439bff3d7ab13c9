package inspector_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stagecraft/stagecraft/plugin/inspector"
)

// designer is a user whose inspector edits a folder, which starts with the game's one file.
type designer struct {
	*user
	file string
	seen string // the file's text when it was last compared
}

func newDesigner(t *testing.T, script string) *designer {
	t.Helper()
	folder := t.TempDir()
	d := &designer{user: newUser(t, script, inspector.Options{Folder: folder}), file: filepath.Join(folder, "game.yaml"), seen: script}
	d.must(os.WriteFile(d.file, []byte(script), 0o600))
	t.Cleanup(d.Close)
	d.SetOpen(true)
	d.wait(2)
	d.click("Scripts")
	return d
}

// changed checks how the file differs since the last call: the lines that have gone, each after a "-", and then those
// that have come, each after a "+". Lines that both texts start or end with are left out.
func (d *designer) changed(want ...string) {
	d.t.Helper()
	data, err := os.ReadFile(d.file)
	d.must(err)
	before, after := strings.Split(d.seen, "\n"), strings.Split(string(data), "\n")
	for len(before) > 0 && len(after) > 0 && before[0] == after[0] {
		before, after = before[1:], after[1:]
	}
	for len(before) > 0 && len(after) > 0 && before[len(before)-1] == after[len(after)-1] {
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	var got []string
	for _, line := range before {
		got = append(got, "-"+line)
	}
	for _, line := range after {
		got = append(got, "+"+line)
	}
	if !slices.Equal(got, want) {
		d.t.Fatalf("the file changed by\n%s\nand not by\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
	d.seen = string(data)
}

// editOutside replaces some of the file's text as a text editor would, and waits until the inspector shows a text.
func (d *designer) editOutside(old, replacement, shown string) {
	d.t.Helper()
	d.seen = strings.Replace(d.seen, old, replacement, 1)
	d.must(os.WriteFile(d.file, []byte(d.seen), 0o600))
	for start := time.Now(); time.Since(start) < 20*time.Second && !strings.Contains(strings.Join(d.words(), " "), shown); {
		time.Sleep(10 * time.Millisecond)
		d.wait(1)
	}
	d.sees(shown)
}

const bellScript = `variables: {rings: 0}
start: [Bell]
trees:
  Bell:
    do:
      - set: {rings: 1}
      - wait: 999s
`

func TestAHalfFinishedScriptShowsWhileTheLastGoodOneRuns(t *testing.T) {
	d := newDesigner(t, bellScript)
	d.sees("wait 999s", "waiting ")
	d.editOutside("      - wait", "      - set: {rinks: 2}\n      - wait", "Running the last good version")
	d.sees("rinks", "did you mean", "waiting ")
	d.click("Running the last good version")
	d.sees("in the edited text", "game.yaml:7")

	d.click("Scripts")
	d.editOutside("rinks: 2", "rings: 3", "rings = 3")
	d.misses("last good version")
	d.changed()
}

func TestAFolderThatIsNotThereLeavesAnInspector(t *testing.T) {
	u := newUser(t, bellScript, inspector.Options{Folder: filepath.Join(t.TempDir(), "missing")})
	u.SetOpen(true)
	u.wait(2)
	u.click("Scripts")
	u.sees("the scripts cannot be edited", "wait 999s")
}
