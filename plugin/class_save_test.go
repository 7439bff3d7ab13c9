package plugin_test

import (
	"bytes"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/plugin"
)

func TestClassReplaysWithoutTheGame(t *testing.T) {
	h := newHunt(t, 8, "")
	var file bytes.Buffer
	recording, err := h.Stage.Record(&file)
	h.ok(err)
	for _, event := range []string{"Bark", "Seen", "Bark", "Seen"} {
		h.send(event, 4)
		h.ok(h.dog().Emit("Sniff"))
		h.ok(h.Tick(5))
	}
	h.ok(recording.Stop())
	replayed, err := plugin.Replay(&file, plugin.ReplayOptions{})
	if h.ok(err); replayed.Ticks != 20 || replayed.Hash != h.Stage.Hash() {
		t.Errorf("the replay came to %+v", replayed)
	}
}

func (h *hunt) reload(edits ...string) {
	edited := strings.NewReplacer(edits...).Replace(huntScript)
	h.ok(h.Stage.Reload(fstest.MapFS{"hunt.yaml": {Data: []byte(edited)}}, "hunt.yaml"))
}

func TestMachineCarriesOnAfterAnEdit(t *testing.T) {
	h := newHunt(t, 1000, "")
	h.after(30)
	h.reload("      Idle:", "      Idle: {on: {Sniff: Asleep}}\n      Asleep:", "Lost: Idle", "Ping: Asleep", "after: {time: 1s, to: Idle}", "")
	h.after(90, "Exit replaced Seen", "Resume 970 true 500ms")
	h.ok(h.dog().Emit("Ping"))
	h.after(1, "exit", "Exit event Ping")
	if info, _ := h.dog().Machine("Hunt"); info.State != "Asleep" {
		t.Errorf("the machine is %+v", info)
	}
}

func TestMachineStaysInAStateThatLosesOrGainsItsClass(t *testing.T) {
	h := newHunt(t, 1000, "")
	before, _ := h.dog().Machine("Hunt")
	h.reload("class: Chasing", "")
	h.after(1, "Exit replaced Seen")
	h.reload()
	h.ok(h.Tick(1))
	if info, _ := h.dog().Machine("Hunt"); info.State != before.State || len(h.Log) == 0 || !strings.HasPrefix(h.Log[0], "Resume") {
		t.Errorf("the machine is %+v, after %q and %v", info, h.Log, h.Diagnostics)
	}
}
