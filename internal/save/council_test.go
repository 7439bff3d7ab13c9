package save_test

import (
	"encoding/binary"
	"os"
	"testing"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

const (
	councilDir   = "../../testdata/council"
	councilTicks = 620
)

// council is a game around the fixture, with one of each thing that a game can add.
type council struct {
	*stagetest.World
	timers []*countdown
	diary  diary
}

type diary struct {
	Ticks  int
	Chimes []int64
}

// countdown is an action that keeps its progress in a field of its step.
type countdown struct {
	Ticks int
	game  *council
	call  plugin.Call
}

func (c *countdown) Start(call plugin.Call) flow.Status {
	c.call, c.game.timers = call, append(c.game.timers, c)
	return flow.Waiting
}

// dizzy is a state class that keeps its progress in an unexported field.
type dizzy struct{ turns uint64 }

func (*dizzy) Enter(plugin.State) {}

func (d *dizzy) Update(s plugin.State) flow.Status {
	if d.turns++; d.turns == 30 {
		_ = s.Emit("Talk", flow.Arg{Name: "topic", Value: flow.Text("stars")}) // the log shows whether it came
	}
	return flow.Waiting
}

func (d *dizzy) MarshalBinary() ([]byte, error) { return binary.AppendUvarint(nil, d.turns), nil }

func (d *dizzy) UnmarshalBinary(data []byte) error {
	d.turns, _ = binary.Uvarint(data)
	return nil
}

func councilSpecs() (specs []flow.Spec) {
	for _, trigger := range cinematics.CouncilTriggers() {
		specs = append(specs, trigger)
	}
	return specs
}

func newCouncil(tb testing.TB) *council {
	tb.Helper()
	c := &council{}
	var err error
	c.World, err = stagetest.New(stagetest.Config{
		FS: os.DirFS(councilDir), Root: "council.yaml", Specs: councilSpecs(), Options: plugin.Options{Seed: 7, Game: "council", Quiet: true},
		Setup: func(w *stagetest.World) {
			stage := w.Stage
			plugin.ActionType(stage, "countdown", countdown{game: c})
			plugin.StateClass(stage, "Dizzy", dizzy{})
			plugin.Function(stage, "weather", func(struct{}) int { return c.diary.Ticks })
			plugin.Keep(stage, "diary", func() diary { return c.diary }, func(d diary) { c.diary = d })
			stage.Subscribe("Sequence.Started", func(plugin.Event) { c.diary.Chimes = append(c.diary.Chimes, stage.Tick()) })
		},
	})
	must(tb, err)
	return c
}

// frame is one turn of the game's loop, with a player who depends on nothing but the tick.
func (c *council) frame(tb testing.TB) {
	tb.Helper()
	stage, tick := c.Stage, c.Stage.Tick()
	entity, _ := stage.Named("hero")
	hero := stage.On(entity)
	hero.Body().SetVelocity(0, 0)
	if hero.Position().X < 391 && !stage.InputLocked() {
		hero.Body().SetVelocity(121, 0)
	}
	switch {
	case tick%20 == 5:
		must(tb, hero.Mark("foot"))
	case tick == 280, tick == 300:
		must(tb, hero.Interact())
	case tick == 380, tick == 390:
		stage.Answer(0)
	case tick == 400:
		must(tb, stage.Emit("GameplayEvent.Cinematic.CouncilIntro"))
	case tick == 560:
		must(tb, stage.Do(flow.Set{Values: []flow.Assign{{Name: "gold", Value: "gold * 2"}}}))
	}
	for _, timer := range c.timers {
		if timer.Ticks--; timer.Ticks == 0 {
			timer.call.Complete()
		}
	}
	c.diary.Ticks++
	must(tb, c.Tick(1))
}

// play returns the hash after each tick up to a count of ticks, calling between before it takes each.
func (c *council) play(tb testing.TB, until int64, between func()) (hashes []uint64) {
	tb.Helper()
	for c.Stage.Tick() < until {
		if c.frame(tb); between != nil {
			between()
		}
		hashes = append(hashes, c.Stage.Hash())
	}
	if len(c.Diagnostics) > 0 {
		tb.Fatal(c.Diagnostics)
	}
	return hashes
}

func must(tb testing.TB, errs ...error) {
	tb.Helper()
	for _, err := range errs {
		if err != nil {
			tb.Fatal(err)
		}
	}
}
