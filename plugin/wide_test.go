package plugin_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

func TestEachOfManyNamesMeansItsOwnResult(t *testing.T) {
	const count = 300
	var spawns, logs strings.Builder
	var want []string
	for i := range count {
		fmt.Fprintf(&spawns, "  - {spawn: {prefab: Rat, name: rat%d}, as: r%[1]d}\n", i)
		fmt.Fprintf(&logs, "  - log: ${name(r%d)}\n", i)
		want = append(want, fmt.Sprint("rat", i))
	}
	// A loop's name hides the result only inside the loop.
	hiding := "  - {repeat: 1, as: r7, do: {log: '${r7}'}}\n"
	w := scripted(t, "prefabs: {Rat: {}}\nstart: [T]\ntrees:\n T:\n  do:\n"+spawns.String()+hiding+logs.String(), nil)
	succeeds(t, w.Tick(1))
	logged(t, w, append([]string{"0"}, want...)...)
}

func TestALoadReportsAThousandProblemsOfAnyKind(t *testing.T) {
	for _, step := range []string{"wiat: 1", "log: ${nothing}"} {
		world, script := ecs.NewWorld(), "trees:\n T:\n  do:\n"+strings.Repeat("  - "+step+"\n", 1500)
		found := plugin.New(&world, plugin.Options{}).Check(fstest.MapFS{"a.yaml": {Data: []byte(script)}}, "a.yaml")
		if len(found) != 1001 || found[1000].Code != flow.CodeTooLarge {
			t.Errorf("for %q there are %d problems, and the last is %v", step, len(found), found[len(found)-1])
		}
	}
}

func TestAMapIsCheckedForUTF8WithOrWithoutAMark(t *testing.T) {
	for _, mark := range []string{"", "\ufeff"} {
		world, files := ecs.NewWorld(), fstest.MapFS{"a.tmx": {Data: []byte(mark + "<map>\n <objectgroup name=\"caf\xe9\"/></map>")}}
		found := plugin.New(&world, plugin.Options{}).Check(files, "", flow.Level{Name: "a", File: "a.tmx"})
		if !strings.HasPrefix(found.Error(), "a.tmx:2:24: error syntax: this is not UTF-8") {
			t.Errorf("with the mark %q: %v", mark, found)
		}
	}
}
