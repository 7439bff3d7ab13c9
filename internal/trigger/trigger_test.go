package trigger_test

import (
	"os"
	"testing"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

func TestTriggersAndTheQueue(t *testing.T) {
	stagetest.Run(t, stagetest.Config{FS: os.DirFS("testdata"), Root: "queue.yaml"})
}

func TestTheGameCanAskWhichTriggerWouldWin(t *testing.T) {
	const project = `
entities:
  hero: {tags: [Player]}
  Volume.CouncilAntechamber.Entry: {at: [300, 0], volume: {box: [60, 60]}}
  Interactable.CouncilDoor: {at: [600, 0], interactable: {range: 32}}
sequences: {Seq.DataModel.CouncilIntro: {}, Seq.Composition.CouncilTrial: {}, Seq.CouncilIntro.Abbreviated: {}}`
	config := stagetest.Config{FS: fstest.MapFS{"a.yaml": {Data: []byte(project)}}, Root: "a.yaml", Options: plugin.Options{Quiet: true}}
	for _, trigger := range cinematics.CouncilTriggers() {
		config.Specs = append(config.Specs, trigger)
	}
	w, err := stagetest.New(config)
	if err != nil {
		t.Fatal(err)
	}
	hero, _ := w.Stage.Named("hero")
	useDoor := func() *cinematics.Evaluation {
		return w.Stage.On(hero).Evaluate(cinematics.Interact, "Interactable.CouncilDoor")
	}
	if reason := useDoor().Losers[0].Reason; reason != cinematics.MissingTag {
		t.Errorf("without the tag, the trigger loses for %v", reason)
	}
	if err := w.Stage.Tag("Cinematic.Council.AccessGranted.ByTheKing"); err != nil {
		t.Fatal(err)
	}
	if result := useDoor(); !result.Won() || result.Winner.Priority != 200 {
		t.Errorf("with the tag, the result is %+v", result)
	}
	w.Stage.SetReplayPlayback(true)
	result := w.Stage.Evaluate(cinematics.GameplayEvent, "GameplayEvent.Cinematic.CouncilIntro")
	if len(result.Issues) != 1 || result.Issues[0].Code != cinematics.CodeReplayUnsafe {
		t.Errorf("in replay playback, the issues are %+v", result.Issues)
	}
}
