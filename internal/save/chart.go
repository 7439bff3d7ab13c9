package save

import (
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/outline"
)

// chart ties a script of a program to its outline.
type chart struct {
	outline outline.Outline
	places  []*core.Place // by node; may be nil
	nodes   map[*core.Place]int
	layouts map[*core.Layout]*identities
}

// identity tells a variable from the others of its layout.
type identity struct {
	name       string
	place, nth int
}

type identities struct {
	list  []identity // by slot
	slots map[identity]int
}

func newChart(script *core.Script) *chart {
	c := &chart{nodes: map[*core.Place]int{}, layouts: map[*core.Layout]*identities{}}
	if script != nil {
		c.outline, c.places = outline.Of(script)
	}
	for i, place := range c.places {
		if place != nil {
			c.nodes[place] = i + 1
		}
	}
	return c
}

func (c *chart) identify(layout *core.Layout) *identities {
	ids := c.layouts[layout]
	if ids != nil {
		return ids
	}
	ids = &identities{slots: make(map[identity]int, layout.Size())}
	counts := map[identity]int{}
	for slot, v := range layout.List {
		first := identity{name: v.Name, place: c.nodes[v.Place]}
		id := identity{first.name, first.place, counts[first]}
		counts[first]++
		ids.list, ids.slots[id] = append(ids.list, id), slot
	}
	c.layouts[layout] = ids
	return ids
}

func (c *chart) spot(step *core.Step) Spot {
	spot := Spot{Place: c.nodes[step.Place], Part: step.Part}
	for _, other := range step.Place.Steps {
		if other == step {
			break
		} else if other.Part == step.Part {
			spot.Nth++
		}
	}
	return spot
}

// step returns the step of a spot's part at a node, counted from 0, or nil.
func (c *chart) step(node int, spot Spot) *core.Step {
	if node < 0 || c.places[node] == nil {
		return nil
	}
	for _, step := range c.places[node].Steps {
		if step.Part != spot.Part {
			continue
		}
		if spot.Nth--; spot.Nth == -1 {
			return step
		}
	}
	return nil
}
