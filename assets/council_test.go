package assets_test

import (
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/stagecraft/stagecraft/assets"
	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/check"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

func TestScenarios(t *testing.T) {
	stagetest.Run(t, stagetest.Config{FS: assets.FS, Root: "council"})
	stagetest.Run(t, stagetest.Config{FS: assets.FS, Root: "menu"})
}

func TestTheMenuHasNoWarning(t *testing.T) {
	menu, problems := script.Read(assets.FS, "menu")
	if found := check.Project(menu, problems, compile.Game{}); len(found) > 0 {
		t.Error(found)
	}
}

func read(t *testing.T) *script.Project {
	project, problems := script.Read(assets.FS, "council")
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	return project
}

func TestTheTriggersAreTheFixture(t *testing.T) {
	if diff := cmp.Diff(cinematics.CouncilTriggers(), read(t).Triggers, cmpopts.IgnoreTypes(&flow.Source{})); diff != "" {
		t.Error(diff)
	}
}

func TestTheTrialUsesEveryKindOfTrack(t *testing.T) {
	tracks := map[string][]cinematics.Track{}
	for _, sequence := range read(t).Sequences {
		tracks[sequence.Name] = sequence.Tracks
	}
	kinds := map[reflect.Type]bool{}
	var visit func(name string)
	visit = func(name string) {
		for _, track := range tracks[name] {
			kinds[reflect.TypeOf(track)] = true
			if parts, ok := track.(cinematics.SequenceTrack); ok {
				for _, key := range parts.Keys {
					visit(key.Play)
				}
			}
		}
	}
	visit("Seq.Composition.CouncilTrial")
	if builtIn := script.TrackKinds(); len(kinds) != len(builtIn)+1 {
		t.Errorf("it uses %v, want %v and the game's own", kinds, builtIn)
	}
}
