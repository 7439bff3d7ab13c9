package save_test

import (
	"bytes"
	"runtime"
	"testing"

	"github.com/stagecraft/stagecraft/plugin"
)

func TestALargeSaveIsTheSameOnAnyNumberOfProcessors(t *testing.T) {
	const script = `
events: {Go: {}}
prefabs: {Rat: {variables: {hp: 3.0}, scripts: [Run]}}
trees: {Run: {do: [{set: {self.hp: random() * 9}}, {wait_for: Go}, {wait: 1s}]}}
`
	w := game(t, script, 0)
	for range 2*2048 + 30 {
		rat, err := w.Stage.Spawn("Rat", plugin.Placement{})
		must(t, err, w.Stage.On(rat).Emit("Go"))
	}
	must(t, w.Tick(2))
	hash, data := w.Stage.Hash(), saved(t, w.Stage).Bytes()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, processors := range []int{1, 4} {
		runtime.GOMAXPROCS(processors)
		if must(t, w.SaveAndRestore()); w.Stage.Hash() != hash || !bytes.Equal(saved(t, w.Stage).Bytes(), data) {
			t.Error("it differs on", processors)
		}
	}
}
