package playthrough

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/headless"
	"github.com/stagecraft/stagecraft/internal/script"
)

// trial plays the steps of one style.
type trial struct {
	game     headless.Copy
	project  *script.Project
	problems flow.Diagnostics
	ticks    int64
	outcome  []string
}

// play plays some steps, until they pass with only the expectations that hold. The failure tells why they cannot.
func (t trial) play(steps []step) (s Scenario, failure, err error) {
	const header, file = "scenarios:\n kept:\n", "the play"
	steps = slices.Clone(steps)
	for _, condition := range t.outcome {
		steps = append(steps, expectation(t.ticks+1, condition))
	}
	for {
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
		steps = slices.DeleteFunc(steps, func(line step) bool { return slices.Contains(unmet, line) })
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

// shortened returns a scenario that passes without most of the wait after its last step, if the outcome is there by then.
// That wait is often only the time that somebody has spent in the editor.
func (t trial) shortened(steps []step, whole Scenario, tickRate int64) (Scenario, error) {
	last, all := int64(0), t.ticks
	if len(steps) > 0 {
		last = steps[len(steps)-1].tick - 1
	}
	for _, seconds := range [...]int64{1, 10, 100} {
		if t.ticks = last + seconds*tickRate; t.ticks >= all {
			break
		}
		if short, failure, err := t.play(steps); err != nil || failure == nil && short.Differences == nil {
			return short, err
		}
	}
	return whole, nil
}
