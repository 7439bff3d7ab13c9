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
	script  string // the name that its script has now
	meaning digest.Sum
}

func (e *movedEffects) noteGone(script string, index *scriptIndex, node int) {
	if meaning := index.effectAt(node); meaning != 0 {
		e.gone = append(e.gone, goneEffect{index.places[node], script, meaning})
	}
}

func (e *movedEffects) noteAdded(index *scriptIndex, node int) {
	if meaning := index.effectAt(node); meaning != 0 {
		e.added[meaning] = index.places[node]
	}
}

func (c *comparer) warnOfMovedEffects() {
	for _, gone := range c.effects.gone {
		if now := c.effects.added[gone.meaning]; now != nil && !c.savesFollow(gone) {
			c.warn(flow.CodePlaceChanged, now.Pos, now.Script.Name,
				"%q seems to have moved here from %s; a save that had passed it there may run it again", now.Label(), gone.place.Script.Name)
		}
	}
}

// savesFollow reports whether a step has moved to a script that its own starts, where a save that had passed it skips it.
func (c *comparer) savesFollow(gone goneEffect) bool {
	script := c.edited.Scripts.Find(gone.script)
	if script == nil || script.Body == nil {
		return false
	}
	step := c.outlines.findEffect(c.edited, script, gone.meaning)
	return step != nil && step.Script != script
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
