package host

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
)

type line interface {
	comparable
	owner() flow.EntityID
}

// page has at most one line for each entity, in an order that changes as little as it can.
type page[T line] struct {
	lines   []T
	numbers []int32 // by index: 1 + the position in lines
	version uint64  // changes whenever a line does
}

// find returns an entity's line, or nil.
func (p *page[T]) find(index int32) *T {
	if number := dense.Get(p.numbers, index); number != 0 {
		return &p.lines[number-1]
	}
	return nil
}

// enter gives an entity this line, or if it is not wanted, none.
func (p *page[T]) enter(index int32, line *T, wanted bool) {
	switch old := p.find(index); {
	case old == nil && wanted:
		p.lines = append(p.lines, *line)
		*dense.At(&p.numbers, index) = int32(len(p.lines))
	case old == nil || wanted && *old == *line:
		return
	case wanted:
		*old = *line
	default:
		last := len(p.lines) - 1
		p.numbers[core.Index(p.lines[last].owner())] = p.numbers[index]
		*old, p.numbers[index] = p.lines[last], 0
		p.lines = p.lines[:last]
	}
	p.version++
}
