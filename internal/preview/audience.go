package preview

import (
	"slices"
	"time"

	"github.com/stagecraft/stagecraft/internal/sequence"
)

const (
	// patience is how long the preview waits for something that only the game or the player could do.
	patience = 2 * time.Second
	// longestStandstill is how long a sequence may fail to get further, before the preview takes that for its end.
	longestStandstill = 10 * time.Minute
)

// audience stands in for the player. What it does follows from the ticks alone, so each pass goes the same way.
type audience struct {
	line      uint64 // the id of the line that is up
	answerAt  int    // the tick in which that is answered
	choices   int    // how many have been answered
	movedAt   int    // the last tick in which the sequence got further
	stuckFrom int    // the last tick in which it did, or a line was up, or it was helped on
}

func (p *Preview) ticksIn(d time.Duration) int {
	return int(p.copied.Engine.Program.Ticks(d.Seconds()))
}

// react answers a line once it can have been read, and helps a sequence on that waits for the game.
func (p *Preview) react() {
	e, dialogue := p.copied.Engine, p.copied.Linked.Dialogue
	id := dialogue.LineID(e)
	if id != 0 {
		p.stuckFrom = p.tick
	}
	switch {
	case id != p.line:
		reading := max(sequence.ReadingTime(dialogue.Line(e, nil).Text), patience)
		p.line, p.answerAt = id, p.tick+p.ticksIn(reading)
	case id != 0 && p.tick >= p.answerAt:
		choice := p.Choice()
		p.stage.Answer(choice.Picked)
		if len(choice.Options) > 0 {
			if p.choices == len(p.asked) {
				p.asked = append(p.asked, slices.Clone(choice.Options))
			}
			p.choices++
		}
	case p.tick-p.stuckFrom >= p.ticksIn(patience):
		p.stuckFrom = p.tick
		if place := sequence.Of(e).Unstick(p.run); place != nil {
			p.problem = "the preview does not wait for " + place.Label()
		}
	}
}

// Choice is one that the sequence puts to the player.
type Choice struct {
	Number  int // for Request.Answers
	Options []string
	Picked  int // the option with which the preview answers
}

// Choice returns the choice that is up, which has no options if there is none. Unless the request says otherwise, the
// answer is the first option, and the next one each time that the same options come again, so that a menu of topics ends.
func (p *Preview) Choice() Choice {
	choice := Choice{Number: p.choices, Options: p.stage.Frame().Line.Choices}
	if wanted, given := p.request.Answers[p.choices]; given && wanted < len(choice.Options) {
		choice.Picked = wanted
		return choice
	}
	for _, earlier := range p.asked[:p.choices] {
		if slices.Equal(earlier, choice.Options) {
			choice.Picked = (choice.Picked + 1) % len(earlier)
		}
	}
	return choice
}
