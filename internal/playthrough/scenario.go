package playthrough

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/explore/relevance"
	"github.com/stagecraft/stagecraft/internal/headless"
	"github.com/stagecraft/stagecraft/internal/script"
)

// ErrNoPlayer is why a play cannot be kept if a scenario would have nobody to move.
var ErrNoPlayer = errors.New("a scenario needs the player to be declared: add an entity that has a shape and the tag Player")

// Scenario is a play as steps that have been played without the game, and have passed.
type Scenario struct {
	// Steps is a list in YAML.
	Steps string
	// Differences are the conditions that held in the game, and do not in the scenario. It leaves them out.
	Differences []string
	// Reported are the codes of the warnings and errors that come up. It expects them.
	Reported []flow.Code
}

// trial plays the steps of one style.
type trial struct {
	game     headless.Copy
	project  *script.Project
	problems flow.Diagnostics
	ticks    int64
}

// Scenario returns the shortest scenario that comes out as the play did, or else the one that comes closest.
// It is an error if none can be played to its end, or if the game's Watch returns one.
func (p *Play) Scenario(game headless.Copy) (Scenario, error) {
	t := trial{game: game, ticks: p.ticks}
	t.project, t.problems = game.Read()
	t.project.Scenarios = nil
	if err := t.problems.Err(); err != nil {
		return Scenario{}, err
	}
	model, err := relevance.Build(t.project, compile.Game{Absent: true, Settings: game.Settings()}, nil)
	if err != nil {
		return Scenario{}, err
	}
	if p.movesNamelessPlayer() && !declaresPlayer(model.Linked) {
		return Scenario{}, ErrNoPlayer
	}
	var (
		best       *Scenario
		firstError error
		tried      [][]step
	)
	for _, s := range styles {
		steps := writer{Play: p, style: s, heard: model.Inputs(), tickRate: float64(model.Linked.Program.Settings.TickRate)}.write()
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
			return scenario, nil
		case best == nil || len(scenario.Differences) < len(best.Differences):
			best = &scenario
		}
	}
	if best == nil {
		return Scenario{}, fmt.Errorf("the play does not repeat without the game, or with the scripts as they are now: %w", firstError)
	}
	return *best, nil
}

func (p *Play) movesNamelessPlayer() bool {
	return slices.ContainsFunc(p.inputs, func(in input) bool { return in.entity == namelessPlayer })
}

// declaresPlayer reports whether any entity or prefab has the player's tag.
func declaresPlayer(linked *compile.Linked) bool {
	for _, template := range linked.Program.Templates {
		if slices.Contains(template.Spec.Tags, headless.PlayerTag) {
			return true
		}
	}
	return false
}

// play plays some steps, until they pass with only the expectations that hold. The failure tells why they cannot.
func (t trial) play(steps []step) (s Scenario, failure, err error) {
	for {
		const header, file = "scenarios:\n kept:\n", "the play"
		lines := t.withTicks(steps, s.Reported)
		var list strings.Builder
		for _, line := range lines {
			list.WriteString("- " + line.text + "\n")
		}
		s.Steps = list.String()
		lineAt := func(pos flow.Pos) step {
			if at := pos.Line - 1 - strings.Count(header, "\n"); pos.File == file && at >= 0 && at < len(lines) {
				return lines[at]
			}
			return step{}
		}
		scenario, err := headless.ReadScenario(file, header+" "+strings.ReplaceAll(s.Steps, "\n", "\n "))
		if err != nil {
			return s, err, nil
		}
		var unmet []step
		var reported flow.Diagnostics
		game := t.game
		game.KeptDiagnostics, game.Quiet = &reported, true
		game.Unmet = func(pos flow.Pos) { unmet = append(unmet, lineAt(pos)) }
		result, err := game.Play(t.project, t.problems, scenario)
		if errors.As(err, new(flow.Diagnostics)) {
			return s, err, nil
		} else if err != nil {
			return s, nil, err
		}

		known := len(s.Reported)
		for _, d := range reported {
			if !slices.Contains(s.Reported, d.Code) && d.Pos.File != file {
				s.Reported = append(s.Reported, d.Code)
			}
		}
		switch {
		case len(s.Reported) > known:
			continue
		case result.Err != nil:
			return s, fmt.Errorf("after %d ticks, at %q, %w", result.Tick, lineAt(result.Pos).text, result.Err), nil
		case unmet == nil:
			return s, nil, nil
		}
		for _, line := range unmet {
			s.Differences = append(s.Differences, line.condition)
		}
		steps = slices.DeleteFunc(slices.Clone(steps), func(line step) bool { return slices.Contains(unmet, line) })
	}
}

// withTicks returns some steps with the ticks between them, and at their end the diagnostics to expect.
func (t trial) withTicks(steps []step, reported []flow.Code) (lines []step) {
	played := int64(0)
	tickTo := func(tick int64) {
		if tick > played {
			lines, played = append(lines, step{text: "tick: " + strconv.FormatInt(tick-played, 10)}), tick
		}
	}
	for _, line := range steps {
		tickTo(line.tick - 1)
		lines = append(lines, line)
	}
	tickTo(t.ticks)
	for _, code := range reported {
		lines = append(lines, step{text: "expect_diagnostic: " + string(code)})
	}
	return lines
}
