package tested_test

import (
	"os"
	"testing"

	"github.com/stagecraft/stagecraft/examples/tested"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

// withCoins runs the scripts against the game's real actions, and saves and restores after every tick.
func withCoins(coins int) stagetest.Config {
	return stagetest.Config{
		FS:               os.DirFS("."),
		Root:             "scripts",
		Setup:            func(w *stagetest.World) { (&tested.Purse{Coins: coins}).Register(w.Stage) },
		RestoreEveryTick: true,
	}
}

func TestScenarios(t *testing.T) {
	stagetest.Run(t, withCoins(5))
}

func TestTheCheckerFindsNothing(t *testing.T) {
	config := withCoins(0)
	w, err := stagetest.New(config)
	if err != nil {
		t.Fatal(err)
	}
	for _, finding := range w.Stage.Check(config.FS, config.Root) {
		t.Error(finding)
	}
}

func TestAnEmptyPurseIsTurnedAway(t *testing.T) {
	w, err := stagetest.New(withCoins(0))
	if err != nil {
		t.Fatal(err)
	}
	hero, _ := w.Stage.Named("hero")
	if err := w.Stage.On(hero).Interact(); err != nil {
		t.Fatal(err)
	}
	if err := w.Tick(1); err != nil {
		t.Fatal(err)
	}
	if said := w.TakeLog(); len(said) != 1 || said[0] != "Only 0 coins" {
		t.Errorf("the log is %q", said)
	}
}
