package play

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

const (
	// maxOutcomes is how many results of one draw are each tried, and maxDraws how many draws of one move.
	maxOutcomes = 128
	maxDraws    = 12
)

// chance decides the random draws of one move.
type chance struct {
	fixed   []float64   // the shares that the move gives its first draws
	taken   []float64   // the shares that its draws have had
	others  [][]float64 // for each of those, the shares that are still to try
	answers []answer
}

// answer is what a declared function has returned. It returns the same until the move is over.
type answer struct {
	function *core.Function
	args     []flow.Value
	share    float64
}

func (c *chance) begin(fixed []float64) {
	c.fixed, c.taken, c.others, c.answers = fixed, c.taken[:0], c.others[:0], c.answers[:0]
}

// decide is the engine's Chance.
func (g *Game) decide(draw core.Draw) float64 {
	if g.e.Peeking {
		return draw.Share
	}
	share := max(draw.Share, 0)
	if g.rules.Scripts[g.e.RunOf(g.e.Current).Script].Draws {
		share = g.branch(draw)
	}
	if g.script != nil {
		g.script.chances = append(g.script.chances, share)
	}
	return share
}

// branch returns the share of a draw that may matter, and notes its other outcomes.
func (g *Game) branch(draw core.Draw) float64 {
	c := &g.chance
	for _, known := range c.answers {
		if known.function == draw.Function && slices.Equal(known.args, draw.Args) {
			return known.share
		}
	}
	shares := g.shares(draw)
	share, others := shares[0], shares[1:]
	switch {
	case len(others) == 0:
		return share
	case len(c.taken) < len(c.fixed):
		share, others = c.fixed[len(c.taken)], nil
	case len(c.taken) >= maxDraws:
		g.outcome.Guess = "one move makes too many random draws to try all their outcomes"
		share, others = max(draw.Share, 0), nil
	}
	c.taken, c.others = append(c.taken, share), append(c.others, others)
	if draw.Function != nil {
		c.answers = append(c.answers, answer{draw.Function, slices.Clone(draw.Args), share})
	}
	return share
}

// shares returns one share for each outcome of a draw that scripts can tell from the others.
func (g *Game) shares(draw core.Draw) []float64 {
	cuts := []float64{0, 1}
	switch {
	case draw.Weights != nil:
		total, sum := 0.0, 0.0
		for _, weight := range draw.Weights {
			total += weight.Float()
		}
		for _, weight := range draw.Weights {
			sum += weight.Float()
			cuts = append(cuts, sum/total)
		}
	case draw.Outcomes > 0 && (draw.Outcomes <= maxOutcomes || draw.Function != nil):
		for i := range draw.Outcomes {
			cuts = append(cuts, float64(i)/float64(draw.Outcomes))
		}
	default:
		thresholds := g.rules.Thresholds
		if !g.rules.DrawsAreCompared {
			g.outcome.Guess = "a random number has too many outcomes to try, since it is not just compared with constants"
			cuts = append(cuts, 0.02, 0.98)
		}
		for _, threshold := range thresholds {
			cuts = append(cuts, (threshold-draw.Low)/(draw.High-draw.Low))
			if draw.Outcomes > 0 { // a whole number may also equal the threshold
				cuts = append(cuts, (threshold+1-draw.Low)/(draw.High-draw.Low))
			}
		}
	}
	cuts = slices.DeleteFunc(cuts, func(cut float64) bool { return !(cut >= 0 && cut <= 1) })
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	for i := range cuts[1:] {
		cuts[i] = (cuts[i] + cuts[i+1]) / 2
	}
	return cuts[:len(cuts)-1]
}

// untried returns the lists of shares that lead to the move's other outcomes.
func (c *chance) untried() (lists [][]float64) {
	for i, others := range c.others {
		for _, share := range others {
			lists = append(lists, append(slices.Clone(c.taken[:i]), share))
		}
	}
	return lists
}
