package edit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/stagecraft/stagecraft/internal/source"
)

// Path leads to a value of a file by keys and positions, so it outlasts edits elsewhere. The zero Path is the top of the
// file's first document.
type Path struct {
	document int
	segments []segment
}

// A segment leads to an item of a list, or to an entry of a mapping.
type segment struct {
	isItem bool
	key    string
	index  int // of the item; for a key, where it is likely to be, or where a new entry goes
}

// atEnd is the index after all the items or entries that there are.
const atEnd = -1

// Top returns the path to the top of one of a file's documents, counted from 0.
func Top(document int) Path { return Path{document: document} }

// At returns the path that some keys give in a file's first document.
func At(keys ...string) Path { return Path{}.Key(keys...) }

// Key leads on through the keys of mappings. An entry that is added there goes after the others.
func (p Path) Key(keys ...string) Path {
	for _, key := range keys {
		p = p.KeyAt(key, atEnd)
	}
	return p
}

// KeyAt is Key for an entry that is to be inserted or moved: it goes before the entry that has that index now.
func (p Path) KeyAt(key string, index int) Path {
	return p.with(segment{key: norm.NFC.String(key), index: index})
}

// Item leads to an item of a list, counted from 0. A single value that stands in the place of a list is its item 0.
func (p Path) Item(index int) Path { return p.with(segment{isItem: true, index: index}) }

// End leads to just after the last item of a list, for inserting or moving something there.
func (p Path) End() Path { return p.Item(atEnd) }

func (p Path) with(s segment) Path { return Path{p.document, append(slices.Clip(p.segments), s)} }

// Parent returns the path of the list or the mapping that holds the value. The top is its own parent.
func (p Path) Parent() Path { return Path{p.document, p.segments[:max(len(p.segments)-1, 0)]} }

// Index returns the position of the value among the items or the entries around it, for a path that a Document gave.
func (p Path) Index() int {
	if len(p.segments) == 0 {
		return p.document
	}
	return p.segments[len(p.segments)-1].index
}

// InList returns the list that holds a value, and its index there. A value under a key is the item 0 of the list whose
// place it takes, as a single step is.
func (p Path) InList() (list Path, index int) {
	if last := len(p.segments) - 1; last >= 0 && p.segments[last].isItem {
		return p.Parent(), p.segments[last].index
	}
	return p, 0
}

// Without returns what a path becomes when an item is taken out of a list on the way.
func (p Path) Without(item Path) Path {
	last := len(item.segments) - 1
	if last < 0 || last >= len(p.segments) || p.document != item.document || !slices.Equal(p.segments[:last], item.segments[:last]) {
		return p
	}
	if own, gone := p.segments[last], item.segments[last]; own.isItem && gone.isItem && own.index > gone.index {
		p.segments = slices.Clone(p.segments)
		p.segments[last].index--
	}
	return p
}

// String spells the path as in trees.Main.do[2].
func (p Path) String() string {
	var text strings.Builder
	for _, s := range p.segments {
		switch {
		case !s.isItem:
			text.WriteString("." + s.key)
		case s.index != atEnd:
			text.WriteString("[" + strconv.Itoa(s.index) + "]")
		}
	}
	return strings.TrimPrefix(text.String(), ".")
}

// A place is a node with the way to it.
type place struct {
	node   *source.Node
	parent *place // nil at the top
	index  int    // among the parent's children, or among the documents
	single bool   // it was reached as the item 0 of a list, and stands in the place of that list
}

func (p *place) child(index int) *place {
	return &place{node: &p.node.Children[index], parent: p, index: index}
}

func (p *place) sibling(offset int) *place { return p.parent.child(p.index + offset) }
func (p *place) isLast() bool              { return p.index == len(p.parent.node.Children)-1 }
func (p *place) isItem() bool              { return p.parent != nil && p.node.Key == nil }
func (p *place) inFlow() bool              { return p.parent != nil && p.parent.node.Style == source.Flow }
func (p *place) inBlock() bool             { return p.parent != nil && p.parent.node.Style == source.Block }

// isWithin reports whether a place is a node, or lies inside it.
func (p *place) isWithin(n *source.Node) bool {
	return p != nil && (p.node == n || p.parent.isWithin(n))
}

func (p *place) path() Path {
	switch {
	case p.parent == nil:
		return Top(p.index)
	case p.isItem():
		return p.parent.path().Item(p.index)
	}
	return p.parent.path().KeyAt(keyOf(p.node), p.index)
}

// keyOf returns the key under which a value stands, as the reader of scripts has it.
func keyOf(n *source.Node) string {
	if n.Key == nil {
		return ""
	}
	return norm.NFC.String(resolved(n.Key).Text)
}

func resolved(n *source.Node) *source.Node {
	if n.Kind == source.Alias && n.Target != nil {
		return n.Target
	}
	return n
}

func indexOfKey(n *source.Node, key string) int {
	for i := range n.Children {
		if n.Kind == source.Mapping && keyOf(&n.Children[i]) == key {
			return i
		}
	}
	return -1
}

func isBlank(n *source.Node) bool {
	return n.Kind == source.Scalar && n.Style == source.Plain && n.Text == ""
}

// isEmpty reports whether a value is null, [] or {}, any of which scripts take for an empty list or mapping.
func isEmpty(n *source.Node) bool {
	if n.Kind == source.Scalar {
		return n.Style == source.Plain && slices.Contains([]string{"", "~", "null", "Null", "NULL"}, n.Text)
	}
	return n.Kind != source.Alias && len(n.Children) == 0
}

// follow goes along a path as far as the file has it, and returns what is left. The place is nil in an empty file.
func (l *layout) follow(path Path) (*place, []segment, error) {
	switch {
	case len(l.Documents) == 0 && path.document == 0:
		return nil, path.segments, nil
	case path.document < 0 || path.document >= len(l.Documents):
		return nil, nil, fmt.Errorf("%s has no document %d", l.Name, path.document)
	}
	p := l.top(path.document)
	for i, s := range path.segments {
		n, rest := p.node, path.segments[i:]
		index := s.index
		isKnown := n.Kind == source.Mapping && index >= 0 && index < len(n.Children) && keyOf(&n.Children[index]) == s.key
		if !s.isItem && !isKnown {
			index = indexOfKey(n, s.key)
		}
		switch {
		case s.isItem && resolved(n).Kind != source.List && (index != 0 || isEmpty(n)):
			return p, rest, nil
		case s.isItem && resolved(n).Kind != source.List:
			p = &place{node: n, parent: p.parent, index: p.index, single: true}
		case n.Kind == source.Alias:
			return nil, nil, l.errorAt(n.Start, "this is an alias of &%s; change it there, on line %d, or write it out here", n.Text, l.Pos(resolved(n).Head).Line)
		case index >= 0 && index < len(n.Children):
			p = p.child(index)
		case len(rest) > 1 && inherited(n, s.key) != nil:
			return nil, nil, l.mergedError(n, s.key)
		default:
			return p, rest, nil
		}
	}
	return p, nil, nil
}

// find returns the place of a value that the file has, below the top of a document.
func (l *layout) find(path Path) (*place, error) {
	p, rest, err := l.follow(path)
	switch {
	case err != nil:
		return nil, err
	case p != nil && len(rest) > 0 && inherited(p.node, rest[0].key) != nil:
		return nil, l.mergedError(p.node, rest[0].key)
	case p == nil || len(rest) > 0:
		return nil, fmt.Errorf("%s has no %v", l.Name, path)
	case p.parent == nil:
		return nil, fmt.Errorf("%s: a whole document is no value to edit", l.Name)
	}
	return p, nil
}

func (l *layout) top(document int) *place {
	return &place{node: &l.Documents[document], index: document}
}

// placeAt returns the innermost value whose text or key has the byte at an offset, or nil.
func (l *layout) placeAt(offset int) *place {
	var p *place
	siblings := l.Documents
	for _, n := range source.Path(l.Documents, offset) {
		if !n.Entry().Contains(offset) {
			break
		}
		index, _ := slices.BinarySearchFunc(siblings, n.Start, func(sibling source.Node, start int) int { return sibling.Start - start })
		p, siblings = &place{node: n, parent: p, index: index}, n.Children
	}
	return p
}

// all yields a place and every value inside it, in the order written.
func (p *place) all(yield func(*place) bool) { p.visit(yield) }

func (p *place) visit(yield func(*place) bool) bool {
	more := yield(p)
	for i := 0; more && i < len(p.node.Children); i++ {
		more = p.child(i).visit(yield)
	}
	return more
}

// all yields every value of the file.
func (l *layout) all(yield func(*place) bool) {
	for i := range l.Documents {
		if !l.top(i).visit(yield) {
			return
		}
	}
}

// Equal reports whether two paths have the same keys and positions in lists.
func (p Path) Equal(other Path) bool {
	return p.document == other.document && slices.EqualFunc(p.segments, other.segments, func(a, b segment) bool {
		return a.isItem == b.isItem && a.key == b.key && (!a.isItem || a.index == b.index)
	})
}
