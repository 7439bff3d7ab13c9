package save_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

func TestWatchFollowsEachWayOfSaving(t *testing.T) {
	if runtime.GOOS == "js" {
		t.Skip("there are no file notices here")
	}
	top := t.TempDir()
	write := func(name, text string) string {
		path := filepath.Join(top, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644))
		return path
	}
	story := func(line string) string {
		return "events: {Go: {}}\nlevels: {hall: ../maps/hall.tmx}\nstart: [hall, Echo]\n" +
			"trees: {Echo: {do: {while: true, do: [{wait_for: Go}, {log: " + line + "}]}}}\n"
	}
	hall := func(x string) string {
		return `<map orientation="orthogonal"><objectgroup><object id="1" name="pond" class="Volume" x="` + x + `" y="0" width="2" height="2"/></objectgroup></map>`
	}
	main := write("story/main.yaml", story("one"))
	write("maps/hall.tmx", hall("0"))
	w, err := stagetest.New(stagetest.Config{FS: os.DirFS(top), Root: "story"})
	must(t, err, w.Tick(1))

	var results []error
	stop, err := w.Stage.Watch(filepath.Join(top, "story"), func(err error) { results = append(results, err) })
	must(t, err)
	defer stop()
	await := func(what string, done func() bool) {
		t.Helper()
		for deadline := time.Now().Add(30 * time.Second); !done(); time.Sleep(5 * time.Millisecond) {
			if must(t, w.Tick(1)); time.Now().After(deadline) {
				t.Fatal("no reload after", what, results)
			}
		}
	}
	says := func(line string) func() bool {
		return func() bool {
			must(t, w.Stage.Emit("Go"), w.Tick(1))
			return strings.Join(w.TakeLog(), " ") == line
		}
	}

	write("story/main.yaml", story("two"))
	await("a write", says("two"))
	for _, line := range []string{"three", "four"} {
		must(t, os.Rename(main, main+"~"), os.Rename(write("story/.main.yaml.tmp", story(line)), main))
		await("a rename", says(line))
	}
	write("story/main.yaml", story("${gold}"))
	await("a broken edit", func() bool { return results[len(results)-1] != nil })
	if !says("four")() || !strings.Contains(w.Diagnostics.Error(), "main.yaml:4:") {
		t.Fatal("the old scripts are gone, or the error is not told:", w.Diagnostics)
	}
	write("story/main.yaml", story("'${purse}'"))
	write("story/more/purse.yaml", "variables: {purse: five}")
	await("a new folder", says("five"))
	write("maps/hall.tmx", hall("40"))
	await("an edit of the map", func() bool {
		pond, _ := w.Stage.Named("pond")
		return w.Stage.On(pond).Position().X == 41
	})
}
