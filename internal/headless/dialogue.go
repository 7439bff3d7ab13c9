package headless

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dialogue"
)

// maxAdvanced is how many lines one advance may dismiss.
const maxAdvanced = 100_000

var errNoLine = errors.New("no line waits for an answer")

func (s *scenario) answer(step flow.Answer) error {
	number, byNumber := step.Number()
	if !byNumber {
		line := s.Base.Frame().Line
		number = slices.Index(line.Choices, step.Text) + 1
		if line.ID == 0 {
			return errNoLine
		}
		if number == 0 {
			return fmt.Errorf("no option that can be picked has the text %q; those are %q", step.Text, line.Choices)
		}
	}
	if err := s.watch(Moment{Kind: BeforeAnswer, Choice: number - 1}); err != nil {
		return err
	}
	s.answeredAt = s.Base.Tick() + 1
	return s.parts.Engine.Command(core.Input{Op: dialogue.OpAnswer, Value: flow.Int(int64(number - 1))})
}

// advance dismisses lines, a tick apart, until a choice is up or none is left.
func (s *scenario) advance() error {
	for range maxAdvanced {
		// The script goes on from an answer in the next tick.
		if s.answeredAt > s.Base.Tick() {
			if err := s.Tick(1); err != nil {
				return err
			}
		}
		if line := s.Base.Frame().Line; line.ID == 0 || len(line.Choices) > 0 {
			return nil
		}
		if err := s.answer(flow.Answer{Option: 1}); err != nil {
			return err
		}
	}
	return fmt.Errorf("the conversation has not ended after %d lines", maxAdvanced)
}

// expectLine compares what a scenario gives of a line. A key that it writes counts even if it is empty.
func (s *scenario) expectLine(want flow.ExpectLine) error {
	line := s.Base.Frame().Line
	if line.ID == 0 {
		return fmt.Errorf("no say or ask is up, so none has the text %q", want.Text)
	}
	var unavailable []string
	for _, option := range line.Options {
		if option.Choice < 0 {
			unavailable = append(unavailable, option.Text)
		}
	}
	src := want.Source.At("expect_line")
	written := func(key string) bool { return src.At(key) != src }
	var differences []string
	differs := func(format string, args ...any) { differences = append(differences, fmt.Sprintf(format, args...)) }
	if (want.Who != "" || written("who")) && line.Who != want.Who {
		differs("the speaker is %q, not %q", line.Who, want.Who)
	}
	if (want.Text != "" || written("text") || src != nil && src.Quoted) && line.Text != want.Text {
		differs("the line is %q, not %q", line.Text, want.Text)
	}
	if (want.Options != nil || written("options")) && !slices.Equal(line.Choices, want.Options) {
		differs("the options are %q, not %q", line.Choices, want.Options)
	}
	if (want.Unavailable != nil || written("unavailable")) && !slices.Equal(unavailable, want.Unavailable) {
		differs("the unavailable options are %q, not %q", unavailable, want.Unavailable)
	}
	if differences != nil {
		return errors.New(strings.Join(differences, "; "))
	}
	return nil
}
