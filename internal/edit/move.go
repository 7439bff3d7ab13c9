package edit

import (
	"slices"

	"github.com/stagecraft/stagecraft/internal/source"
)

// Move takes an item or an entry, with its comments, to where Insert would put it. Both paths are as the file is before
// the move. For an entry, the last key of the second path is the one that it will have.
func (d *Document) Move(from, to Path) error {
	l := d.now
	moved, err := l.find(from)
	if err != nil {
		return err
	}
	target, missing, err := l.destination(to)
	if err != nil {
		return err
	}
	first, isSingle := missing[0], target.node.Kind != source.List && missing[0].isItem
	index := first.index
	if index == atEnd {
		index = len(target.node.Children)
	}
	amongSiblings := target.node == moved.parent.node && !moved.single && !isSingle && len(missing) == 1
	staysItself := amongSiblings && first.key == keyOf(moved.node)
	switch {
	case staysItself && (index == moved.index || index == moved.index+1), moved.single && isSingle && target.node == moved.node && len(missing) == 1:
		return nil
	case target.isWithin(moved.node):
		return l.errorAt(l.entryStart(moved), "this cannot be moved into itself")
	case !first.isItem && !staysItself && indexOfKey(target.node, first.key) >= 0:
		return l.errorAt(target.node.Start, "there is already a key %q here", first.key)
	}
	if err := l.checkMovable(moved); err != nil {
		return err
	}
	// The copy is added first, so that an anchor within it is never missing. That may shift the original.
	way := indices(moved)
	if depth := len(indices(target)); moved.isWithin(target.node) {
		switch {
		case isSingle && first.index == 0:
			way = slices.Insert(way, depth, 1)
		case isSingle:
			way = slices.Insert(way, depth, 0)
		case way[depth] >= index:
			way[depth]++
		}
	}
	copied := l.copyOf(moved, wholeEntry)
	if isSingle && moved.parent.node == target.node && moved.index == 0 {
		copied.origin.span.Start = l.entryStart(moved) // the comments above a step's first key are the step's
	}
	return d.inSteps(func() error {
		if err := d.add(target, missing, copied); err != nil {
			return err
		}
		original := d.now.top(way[0])
		for _, index := range way[1:] {
			original = original.child(index)
		}
		original.single = moved.single
		d.noteAliases(original.parent)
		return d.apply(nil, d.now.remove(original))
	})
}

// indices returns the index of a place's document, and then that of each node on the way to it.
func indices(p *place) []int {
	if p == nil {
		return nil
	}
	return append(indices(p.parent), p.index)
}

// Wrap puts a run of steps inside a new one, which takes their place. The wrapper is a Map, which gains the steps under
// a key: Map(Entry("repeat", Number(3))) and "do", or Map() and "parallel".
func (d *Document) Wrap(first Path, count int, wrapper Value, key string) error {
	l := d.now
	p, err := l.find(first)
	if err != nil {
		return err
	}
	around := func(steps Value) Value {
		entries := slices.DeleteFunc(slices.Clone(wrapper.parts()), func(entry Value) bool { return entry.key == key })
		return Map(append(entries, Entry(key, steps))...)
	}
	inList := p.isItem() && !p.single
	switch {
	case wrapper.kind != source.Mapping:
		return l.errorAt(p.node.Start, "only a mapping can be wrapped around this")
	case count < 1 || inList && p.index+count > len(p.parent.node.Children) || !inList && count > 1:
		return l.errorAt(p.node.Start, "there are no %d steps from here on", count)
	case !inList:
		return d.change(p.parent, l.enclose(p, around))
	}
	return d.change(p.parent, l.splice(p, count, []Value{around(List(l.copies(p.parent, p.index, count)...))}))
}

// Unwrap puts the steps that a step has under some keys in its place, such as those under "then" and "else". The rest
// of it is deleted, but for its comments.
func (d *Document) Unwrap(at Path, keys ...string) error {
	l := d.now
	p, err := l.find(at)
	if err != nil {
		return err
	}
	var steps []Value
	for _, key := range keys {
		inner, err := l.find(at.Key(key))
		switch {
		case err != nil:
			return err
		case inner.node.Kind == source.List:
			steps = append(steps, l.copies(inner, 0, len(inner.node.Children))...)
		case !isEmpty(inner.node):
			steps = append(steps, l.copyOf(inner, withComments))
		}
	}
	inList := p.isItem() && !p.single
	switch {
	case inList && len(steps) == 0:
		return d.Delete(at)
	case inList:
		return d.change(p.parent, l.splice(p, 1, steps))
	case len(steps) == 1:
		return d.change(p.parent, l.replace(p, steps[0], source.Span{}))
	}
	return d.change(p.parent, l.replace(p, List(steps...), source.Span{}))
}

// change is an operation of one step.
func (d *Document) change(within *place, changes []Change) error {
	return d.atomically(func() error { return d.apply(within, changes) })
}
