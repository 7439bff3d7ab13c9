package examples_test

import (
	"os"
	"testing"

	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

var cookbook = []string{
	"cookbook/rats.yaml", "cookbook/inventory.yaml", "cookbook/boss.yaml", "cookbook/dungeon.yaml", "cookbook/shop.yaml", "cookbook/platformer",
}

func TestTheCookbooksScenariosPass(t *testing.T) {
	for _, root := range cookbook {
		config := stagetest.Config{FS: os.DirFS("."), Root: root}
		t.Run(root, func(t *testing.T) { stagetest.Run(t, config) })
		config.RestoreEveryTick = true
		t.Run(root+" restored every tick", func(t *testing.T) { stagetest.Run(t, config) })
	}
}

func TestTheCheckerFindsNothing(t *testing.T) {
	for _, root := range append([]string{"minimal/scripts", "server/match.yaml", "archemodel/patrol.yaml", "ark/vault.yaml", "plain/yard.yaml"}, cookbook...) {
		w, err := stagetest.New(stagetest.Config{FS: os.DirFS("."), Root: root})
		if err != nil {
			t.Fatal(err)
		}
		for _, finding := range w.Stage.Check(os.DirFS("."), root) {
			t.Error(finding)
		}
	}
}
