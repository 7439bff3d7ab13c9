package edit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/source"
)

// Document is a YAML or JSON file while it is edited. Each operation sees the result of the one before, and one that
// fails changes nothing. Edit returns them all as one.
//
// A path that leads through an alias, or into what a merge key gives, is refused. To change an anchor is allowed, and
// Notes tells which aliases change with it.
type Document struct {
	now   *layout
	edit  Edit
	notes []Note
	batch *[]Change // set within Together
}

// Open returns a document of a file. The file may have mistakes, though not on the lines that are edited.
func Open(file *source.File) *Document {
	return &Document{now: newLayout(file), edit: Edit{File: file}}
}

// Edit returns all that was done since Open.
func (d *Document) Edit() Edit { return d.edit }

// Notes tells what else the operations have changed.
func (d *Document) Notes() []Note { return d.notes }

// Node returns the syntax of a value as it is now, which must not be changed.
func (d *Document) Node(at Path) (*source.Node, error) {
	p, err := d.now.find(at)
	if err != nil {
		return nil, err
	}
	return p.node, nil
}

// PathAt returns the path of the innermost value that has a position in its text or its key.
func (d *Document) PathAt(pos flow.Pos) (Path, bool) {
	p := d.now.placeAt(d.now.Offset(pos))
	if p == nil {
		return Path{}, false
	}
	return p.path(), true
}

// PathOf returns the path of the value that a spec or one of its parts was read from. For what came through an alias,
// that is its anchor. For a step that stands in the place of a list, the path leads to that list's item 0 only with Item(0).
func (d *Document) PathOf(src *flow.Source) (Path, bool) {
	start := d.now.Offset(src.Start())
	var found *place
	for p := d.now.placeAt(start); p != nil && src.Start().File == d.now.Name; p = p.parent {
		startsHere := p.node.Start == start || p.node.Quoted() && p.node.Start+len(`"`) == start
		// The blocks within a block may start where it does, but then it is their key that does.
		if startsHere && (found == nil || keyOf(found.node) != src.Key) {
			found = p
		}
	}
	if found == nil {
		return Path{}, false
	}
	return found.path(), true
}

// Copy returns a value with its comments, to insert here or in another file.
func (d *Document) Copy(at Path) (Value, error) {
	p, err := d.now.find(at)
	if err != nil {
		return Value{}, err
	}
	return d.now.copyOf(p, wholeEntry), nil
}

// Set gives a key or an item a value. It adds the keys on the way that are missing. A key that a merge key gives gets a
// value of its own here.
func (d *Document) Set(at Path, v Value) error {
	p, missing, err := d.now.follow(at)
	if err == nil && len(missing) > 0 {
		return d.Insert(at, v)
	}
	if err == nil {
		p, err = d.now.find(at)
	}
	if err != nil {
		return err
	}
	return d.atomically(func() error {
		for inner := range p.all {
			if inner.node.Anchor != "" {
				d.noteAliases(inner)
			}
		}
		return d.apply(p, d.now.set(p, v))
	})
}

// Insert adds an item to a list, before the one that the path leads to, or adds a key to a mapping. It makes the lists and
// mappings on the way that are missing, and turns a single value into a list.
func (d *Document) Insert(at Path, v Value) error {
	p, missing, err := d.now.destination(at)
	if err != nil {
		return err
	}
	if p != nil && !missing[0].isItem && indexOfKey(p.node, missing[0].key) >= 0 {
		return d.now.errorAt(p.node.Start, "there is already a key %q here", missing[0].key)
	}
	return d.atomically(func() error { return d.add(p, missing, v) })
}

func (d *Document) add(p *place, missing []segment, v Value) error {
	changes, err := d.now.add(p, missing, v)
	if err != nil {
		return err
	}
	if p != nil && missing[0].isItem && p.node.Kind != source.List && !isEmpty(p.node) {
		p = p.parent // a single value keeps its anchor within the new list
	}
	return d.apply(p, changes)
}

// destination is follow for a path at whose end something is to be added, so at least its last segment is left.
func (l *layout) destination(at Path) (*place, []segment, error) {
	if len(at.segments) == 0 {
		return nil, nil, errors.New("nothing can be added at the top of a document without a key")
	}
	p, missing, err := l.follow(at)
	if err != nil || len(missing) > 0 {
		return p, missing, err
	}
	if !p.single {
		p = p.parent
	}
	return p, at.segments[len(at.segments)-1:], nil
}

// Delete takes a key or an item away, with its comments.
func (d *Document) Delete(at Path) error {
	p, err := d.now.find(at)
	if err != nil {
		return err
	}
	return d.atomically(func() error {
		if base := inherited(p.parent.node, keyOf(p.node)); base != nil && !p.single {
			d.notes = append(d.notes, Note{d.now.Pos(base.Key.Start), fmt.Sprintf("a merge key now gives this %s in its place", keyOf(p.node))})
		}
		return d.apply(p.parent, d.now.remove(p))
	})
}

// Together runs operations that all see the file as it was before the first, and makes their changes at once. That takes
// the time of one, so it suits thousands. No two may touch the same text, and none may be a Move or a change of wires.
func (d *Document) Together(operations func() error) error {
	if d.batch != nil {
		return operations()
	}
	return d.atomically(func() error {
		var changes []Change
		d.batch = &changes
		err := operations()
		d.batch = nil
		if err != nil {
			return err
		}
		return d.apply(nil, changes)
	})
}

// inSteps runs an operation whose later steps need the result of its earlier ones.
func (d *Document) inSteps(operation func() error) error {
	if d.batch != nil {
		return errors.New("this operation cannot be made together with others")
	}
	return d.atomically(operation)
}

// atomically runs an operation, and puts the document back if it fails.
func (d *Document) atomically(operation func() error) error {
	before := *d
	err := operation()
	if err == nil && d.now != before.now {
		err = d.now.checkAnchors(before.now)
	}
	if err != nil {
		*d = before
	}
	return err
}

func (d *Document) noteAliases(changed *place) {
	for _, note := range d.now.aliasNotes(changed) {
		if !slices.Contains(d.notes, note) {
			d.notes = append(d.notes, note)
		}
	}
}

// apply makes changes within a value, and parses the result. It refuses one that has a new mistake.
func (d *Document) apply(within *place, changes []Change) error {
	l := d.now
	e, err := New(l.File, changes...)
	if err != nil {
		return err
	}
	for _, c := range e.Changes {
		if l.Lost || slices.ContainsFunc(l.Broken, func(s source.Span) bool { return c.Start <= s.End && s.Start <= c.End }) {
			return l.errorAt(c.Start, "there is a mistake in the YAML here, which must be mended first")
		}
	}
	e.Changes = narrowed(l.Text, e.Changes)
	if len(e.Changes) == 0 {
		return nil
	}
	d.noteAliases(within)
	if d.batch != nil {
		*d.batch = append(*d.batch, e.Changes...)
		return nil
	}
	next := newLayout(e.Result())
	if len(next.Problems) > len(l.Problems) {
		return l.brokenBy(e, next)
	}
	d.now, d.edit = next, d.edit.Then(e)
	return d.apply(nil, l.disturbedBlocks(e, next))
}

// brokenBy explains the mistake that an edit would make.
func (l *layout) brokenBy(e Edit, next *layout) error {
	for _, problem := range next.Problems {
		if strings.Contains(problem.Message, "unknown anchor") {
			alias, _, _ := strings.Cut(next.Text[next.Offset(problem.Pos):next.Line(problem.Pos.Line).End], " ")
			return l.errorAt(e.Changes[0].Start, "the alias %s would have no anchor above it", strings.TrimRight(alias, ",]}"))
		}
	}
	return l.errorAt(e.Changes[0].Start, "the result could not be read: %s", next.Problems[0].Message)
}
