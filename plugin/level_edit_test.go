package plugin_test

import (
	"bytes"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

// editedTown is the project after a designer has added a coin ahead of the others, moved the door and renamed the coins.
func editedTown(t *testing.T) fs.FS {
	t.Helper()
	edit := strings.NewReplacer(
		`<object id="1" `, `<object id="12" type="Coin" x="380" y="100"/><object id="1" `,
		`type="Door" x="200"`, `type="Door" x="260"`,
		`name="coin"`, `name="penny"`,
	)
	edited := fstest.MapFS{}
	for _, name := range []string{"game.yaml", "scenarios.yaml", "maps/town.tmx", "maps/depths.ldtk"} {
		data, err := os.ReadFile("testdata/levels/" + name)
		if err != nil {
			t.Fatal(err)
		}
		edited[name] = &fstest.MapFile{Data: []byte(edit.Replace(string(data)))}
	}
	return edited
}

func wantInLevels(t *testing.T, stage *plugin.Stage, conditions ...flow.Expr) {
	t.Helper()
	for _, condition := range conditions {
		if x, err := stage.Compile(condition); err != nil || !x.Holds() {
			t.Errorf("%s does not hold (%v)", condition, err)
		}
	}
}

func TestLevelKeepsItsStateAcrossAnEditOfItsMap(t *testing.T) {
	for _, how := range []string{"save inside", "save away", "reload inside", "reload away"} {
		t.Run(how, func(t *testing.T) {
			w, check := levelsGame(t)
			check(w.Stage.Do(flow.Teleport{Entity: "hero", To: "[300, 100]"}, flow.Disable{Entity: "door"}), w.Tick(2))
			if strings.HasSuffix(how, "away") {
				check(w.Stage.UnloadLevel("town"), w.Tick(1))
			}
			if strings.HasPrefix(how, "reload") {
				check(w.Stage.Reload(editedTown(t), "."))
			} else {
				var saved bytes.Buffer
				patched, err := stagetest.New(stagetest.Config{FS: editedTown(t), Root: "."})
				check(err, w.Stage.Save(&saved))
				w = patched
				check(w.Stage.Restore(&saved))
			}
			check(w.Stage.LoadLevel("town"), w.Tick(2))
			wantInLevels(t, w.Stage, "gold == 1", "count_tagged('Coin') == 2", "not enabled(door)", "position(door).x == 265", "lever.opens == door")
		})
	}
}

func TestLevelsRewind(t *testing.T) {
	w, check := levelsGame(t)
	var inTown plugin.Snapshot
	check(w.Stage.Snapshot(&inTown), w.Stage.Do(flow.Despawn{Entity: "smith"}))
	check(w.Stage.UnloadLevel("town"), w.Stage.LoadLevel("dream"), w.Tick(1), w.Stage.Rewind(&inTown))
	wantInLevels(t, w.Stage, "position(smith).y == 100", "position(lever.opens).y == 30")
	check(w.Stage.LoadLevel("dream"), w.Tick(1), w.Stage.UnloadLevel("dream"), w.Tick(1))
	wantInLevels(t, w.Stage, "position(smith).y == 100", "count_tagged('Coin') == 2")
}
