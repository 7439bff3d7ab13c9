package playthrough

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/explore/relevance"
	"github.com/stagecraft/stagecraft/internal/headless"
)

// ErrNoPlayer is why a play cannot be kept if a scenario would have nobody to move, or nobody who enters volumes.
var ErrNoPlayer = errors.New("a scenario needs the player to be declared as an entity, with a shape and the tag Player")

// Scenario is a play as steps that have been played without the game, and have passed.
type Scenario struct {
	// Steps is a list in YAML.
	Steps string
	// Differences are the conditions that held in the game, and do not in the scenario. It leaves them out.
	Differences []string
	// Reported are the codes of the warnings and errors that come up. It expects them.
	Reported []flow.Code
}

// Scenario returns the shortest scenario that comes out as the play did, or else the one that comes closest.
// It is an error if none can be played to its end, or if the game's Watch returns one.
func (p *Play) Scenario(game headless.Copy) (Scenario, error) {
	t := trial{game: game, ticks: p.ticks, outcome: p.outcome}
	t.project, t.problems = game.Read()
	t.project.Scenarios = nil
	if err := t.problems.Err(); err != nil {
		return Scenario{}, err
	}
	model, err := relevance.Build(t.project, compile.Game{Absent: true, Settings: game.Settings()}, nil)
	if err != nil {
		return Scenario{}, err
	}
	if p.movesNamelessPlayer() && !headless.HasPlayer(model.Linked.Program.Templates) {
		return Scenario{}, ErrNoPlayer
	}
	tickRate := model.Linked.Program.Settings.TickRate
	var (
		best       *Scenario
		firstError error
		tried      [][]step
	)
	for _, s := range styles {
		steps := writer{Play: p, style: s, heard: model.Inputs(), tickRate: float64(tickRate)}.write()
		if p.drawsLost && s.mostDraws == maxNoted || slices.ContainsFunc(tried, func(old []step) bool { return slices.Equal(old, steps) }) {
			continue
		}
		tried = append(tried, steps)
		scenario, failure, err := t.play(steps)
		switch {
		case err != nil:
			return Scenario{}, err
		case failure != nil:
			firstError = cmp.Or(firstError, failure)
		case len(scenario.Differences) == 0:
			return t.shortened(steps, scenario, int64(tickRate))
		case best == nil || len(scenario.Differences) < len(best.Differences):
			best = &scenario
		}
	}
	if p.shapeless && slices.ContainsFunc(p.inputs, entersVolume) {
		return Scenario{}, ErrNoPlayer
	}
	if best == nil {
		return Scenario{}, fmt.Errorf("the play does not repeat without the game, or with the scripts as they are now: %w", firstError)
	}
	return *best, nil
}

func entersVolume(in input) bool { return in.byPlayer && in.sensed == core.SensedEnter }

func (p *Play) movesNamelessPlayer() bool {
	return slices.ContainsFunc(p.inputs, func(in input) bool { return in.entity == namelessPlayer })
}
