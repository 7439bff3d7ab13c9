package host

import (
	"slices"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/internal/dense"
)

// column has, for each entity of a shelf, where arche keeps a component and what it last was.
type column[T comparable] struct {
	at     []*T
	was    []T
	blocks []likeness // for each blockSize rows
}

const blockSize = 64

// likeness tells whether all of a block's copies are the same, as those of a prefab are. Only one is read then.
type likeness uint8

const (
	unknown likeness = iota
	alike
	unlike
)

// set fills a row, or adds it at the end. It does nothing for a nil component.
func (c *column[T]) set(row int32, at *T) {
	switch {
	case at == nil:
		return
	case int(row) == len(c.at):
		c.at, c.was = append(c.at, at), append(c.was, *at)
	default:
		c.at[row], c.was[row] = at, *at
	}
	*dense.At(&c.blocks, row/blockSize) = unknown
}

// remove puts the last row in the place of another.
func (c *column[T]) remove(row int32) {
	if last := len(c.at) - 1; last >= 0 {
		c.at[row], c.was[row], c.blocks[row/blockSize] = c.at[last], c.was[last], unknown
		c.at, c.was = slices.Delete(c.at, last, last+1), c.was[:last]
	}
}

// differences appends the rows whose components differ from their copies.
func (c *column[T]) differences(rows []int32, pass func(at []*T, was []T) int) []int32 {
	for start := 0; start < len(c.at); start += blockSize {
		end, block := min(start+blockSize, len(c.at)), &c.blocks[start/blockSize]
		if *block == unknown {
			if *block = alike; slices.ContainsFunc(c.was[start+1:end], func(was T) bool { return was != c.was[start] }) {
				*block = unlike
			}
		}
		for row := start; row < end; row++ {
			was := c.was[row:end]
			if *block == alike {
				was = was[:1]
			}
			if row += pass(c.at[row:end], was); row < end {
				rows = append(rows, int32(row))
			}
		}
	}
	return rows
}

// Each of these returns how many components in a row are as they were: each as its own copy, or all as the only one.
// Since nothing tells of an edit, they are what an entity costs in a tick in which nothing happens to it.
// They spell out ==, which for the larger structs would be a call.

func passActors(at []*components.Actor, was []components.Actor) int {
	shape := was[0].Shape
	for i, actor := range at {
		if i < len(was) {
			shape = was[i].Shape
		}
		if !sameShape(&actor.Shape, shape) {
			return i
		}
	}
	return len(at)
}

func passVolumes(at []*components.Volume, was []components.Volume) int {
	shape, tag := was[0].Shape, was[0].Tag
	for i, volume := range at {
		if i < len(was) {
			shape, tag = was[i].Shape, was[i].Tag
		}
		if volume.Tag != tag || !sameShape(&volume.Shape, shape) {
			return i
		}
	}
	return len(at)
}

func passInteractables(at []*components.Interactable, was []components.Interactable) int {
	old := was[0]
	for i, usable := range at {
		if i < len(was) {
			old = was[i]
		}
		if *usable != old {
			return i
		}
	}
	return len(at)
}

// These two take a copy for each.

func passRunners(at []*components.Runner, was []components.Runner) int {
	for i, runner := range at[:len(was)] {
		if runner.ID != was[i].ID {
			return i
		}
	}
	return len(at)
}

func passTransforms(at []*components.Transform, was []components.Transform) int {
	for i, t := range at[:len(was)] {
		if t.Position != was[i].Position || t.Angle != was[i].Angle {
			return i
		}
	}
	return len(at)
}

func sameShape(a *components.Shape, b components.Shape) bool {
	return a.Size == b.Size && a.Radius == b.Radius && a.Outline == b.Outline
}
