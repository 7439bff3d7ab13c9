package editor

import (
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/source"
)

// order is where an item stands in its list, or an entry in its mapping.
type order struct {
	item  edit.Path
	key   *source.Node // nil in a list
	index int
}

// Movable reports whether the row is one of several whose order can be changed.
func (r *Row) Movable() bool { return r.order != nil }

// IsSiblingOf reports whether two rows are movable, and of the same list or mapping.
func (r *Row) IsSiblingOf(other *Row) bool {
	return r != other && r.Movable() && other.Movable() && r.order.item.Parent().Equal(other.order.item.Parent())
}

// Move returns the edit that puts a row before a sibling, for the offset 0, or after it, for 1.
func (f *Form) Move(row, sibling *Row, offset int) (edit.Result, error) {
	from, index := row.order, sibling.order.index+offset
	to := from.item.Parent().Item(index)
	if from.key != nil {
		to = from.item.Parent().KeyAt(from.key.Text, index)
	}
	return f.session.Prepare(f.file.Name, func(d *edit.Document) error { return d.Move(from.item, to) })
}
