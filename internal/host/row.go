package host

import (
	"math"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// row is a copy of a probe that a scan found unchanged, kept in the scan's order. Its numbers are bits, which are
// quicker to compare. The zero row matches no entity.
type row struct {
	entity                entityKey
	x, y, angle           uint64
	width, height, radius uint64
	outline               components.Outline
	tag                   components.Text
}

func rowOf(entity ecs.Entity, p *probe) row {
	return row{
		keyOf(entity), math.Float64bits(p.pose.At.X), math.Float64bits(p.pose.At.Y), math.Float64bits(p.pose.Angle),
		math.Float64bits(p.Shape.Size.X), math.Float64bits(p.Shape.Size.Y), math.Float64bits(p.Shape.Radius),
		p.Shape.Outline, p.Tag,
	}
}

// revise returns a probe that is about to change, and has the next scan inspect its entity.
func (s *sensing) revise(side sense.Side, proxy sense.Proxy) *probe {
	p := &s.probes[side][proxy]
	if uint(p.row) < uint(len(s.rows[side])) {
		s.rows[side][p.row].entity = 0
	}
	p.row = noRow
	return p
}

const noRow = -1

// passUnchanged moves a query to the next entity that differs from its row, and returns how many it has passed.
// Since nothing tells of an edit, this loop is what a volume costs in a tick in which nothing happens to it.
func passUnchanged(query *ecs.Query, rows []row, side sense.Side, transform, part ecs.ID) int {
	for n := range rows {
		query.Next()
		r, t := &rows[n], (*components.Transform)(query.Get(transform))
		if t == nil || keyOf(query.Entity()) != r.entity {
			return n
		}
		if differ(t.Position.X, r.x)|differ(t.Position.Y, r.y)|differ(t.Angle, r.angle) != 0 {
			return n
		}
		found := query.Get(part)
		var shape *components.Shape
		if side == sense.Actor {
			shape = &(*components.Actor)(found).Shape
		} else if volume := (*components.Volume)(found); volume.Tag == r.tag {
			shape = &volume.Shape
		} else {
			return n
		}
		if differ(shape.Size.X, r.width)|differ(shape.Size.Y, r.height)|differ(shape.Radius, r.radius) != 0 || shape.Outline != r.outline {
			return n
		}
	}
	return len(rows)
}

// differ returns the bits in which a number differs from those of a row.
func differ(number float64, bits uint64) uint64 { return math.Float64bits(number) ^ bits }
