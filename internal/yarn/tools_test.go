package yarn_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

func TestTheTraceHasYarnPositions(t *testing.T) {
	var traced []string
	scenario := "scenarios: {plays: [{launch: A}, {tick: 1}, {expect_line: Hello.}]}"
	stagetest.Run(t, stagetest.Config{
		FS: project(story("A", "<<set $n to 1>>\n<<jump B>>", "B", "  Hello."), scenario), Root: ".",
		Trace: func(_ string, r flow.Record) { traced = append(traced, r.Pos.String()) },
	})
	for _, pos := range []string{"a.yarn:3:1", "a.yarn:4:1", "a.yarn:8:3"} {
		if !slices.Contains(traced, pos) {
			t.Errorf("%s is not among %v", pos, traced)
		}
	}
}

func TestARecordingOfAConversationPlaysAgain(t *testing.T) {
	g := newGame(t, story("A", "=> One {dice(6)}.\n=> Two.\n<<wave {dummy_number()}>>\n-> Again <<once>>\n    <<jump A>>"))
	var file bytes.Buffer
	recording, err := g.Stage.Record(&file)
	g.must(err)
	said := g.talk("A", 1)
	g.must(recording.Stop())
	replayed, err := plugin.Replay(&file, plugin.ReplayOptions{})
	if err != nil || replayed.Hash != g.Stage.Hash() || len(said) != 3 {
		t.Errorf("after %q, the replay gives %+v, %v", said, replayed, err)
	}
}
