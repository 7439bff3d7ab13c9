package save

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/digest"
	"github.com/stagecraft/stagecraft/internal/outline"
)

// movedEffects finds the steps with an effect that are gone from one place and new in another, where a save cannot
// follow them.
type movedEffects struct {
	gone  []goneEffect
	added map[digest.Sum]*core.Place // by meaning
}

type goneEffect struct {
	place   *core.Place
	meaning digest.Sum
}

// effectAt returns what a step means, or 0 if it is none that could do harm by running twice.
func effectAt(index *scriptIndex, node int) digest.Sum {
	place, step := index.places[node], index.outline[node]
	if place == nil || place.Spec == nil || step.Below > 0 || step.Kind == outline.List || outline.OnlyWaits(step.Kind) {
		return 0
	}
	return step.Meaning.Text(step.Kind)
}

func (e *movedEffects) noteGone(index *scriptIndex, node int) {
	if meaning := effectAt(index, node); meaning != 0 {
		e.gone = append(e.gone, goneEffect{index.places[node], meaning})
	}
}

func (e *movedEffects) noteAdded(index *scriptIndex, node int) {
	if meaning := effectAt(index, node); meaning != 0 {
		e.added[meaning] = index.places[node]
	}
}

func (c *comparer) warnOfMovedEffects() {
	for _, gone := range c.effects.gone {
		if now := c.effects.added[gone.meaning]; now != nil {
			c.warn(flow.CodePlaceChanged, now.Pos, now.Script.Name,
				"%q seems to have moved here from %s; a save that had passed it there may run it again", now.Label(), gone.place.Script.Name)
		}
	}
}

// compareWires warns of the nodes of a graph that have changed their order.
func (c *comparer) compareWires(in *scriptMatch) {
	kept := map[Wire]bool{}
	for _, wire := range in.wires {
		kept[wire] = true
	}
	next := downstream(in.wires)
	for _, wire := range in.saved.Wires {
		from, to := in.Forward[wire.From-1], in.Forward[wire.To-1]
		if from == outline.None || to == outline.None || kept[Wire{from + 1, to + 1}] || !next.from(to)[from] {
			continue
		}
		c.warn(flow.CodePlaceChanged, in.places[from].Pos, in.script.Name,
			"the node %s came before %s and comes after it now; a save made in between runs neither twice, and may leave one out", in.places[from].Name, in.places[to].Name)
	}
}
