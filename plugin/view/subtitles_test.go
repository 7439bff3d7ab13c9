package view

import (
	"testing"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/internal/preview"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

func TestASubtitleShowsInFullWhileAPreviewStandsAtItsStart(t *testing.T) {
	const script = "sequences: {S: {tracks: [{subtitles: [{at: 0s, for: 2s, text: Halt}]}]}}"
	w, err := stagetest.New(stagetest.Config{FS: fstest.MapFS{"game.yaml": {Data: []byte(script)}}, Root: "."})
	if err != nil {
		t.Fatal(err)
	}
	v := New(w.Stage, Options{Input: func(*Input) {}})
	shown, err := preview.Open(v.stage, preview.Request{Sequence: "S"})
	if err != nil {
		t.Fatal(err)
	}
	shown.Seek(0)
	for _, playing := range []bool{false, true} {
		shown.SetPlaying(playing)
		if opacity := v.opacityOf(&w.Stage.Frame().Subtitles[0]); (opacity < 1) != playing {
			t.Errorf("while playing is %v, the opacity is %v", playing, opacity)
		}
	}
}
