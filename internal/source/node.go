package source

import "sort"

// Node is one YAML value as it was written: aliases and merge keys are not resolved, and a key may be repeated.
type Node struct {
	// Span covers the value with its quotes or brackets, and no comment or blank line after it. A value that is left
	// out has an empty span. A block list starts at its first dash, and a block mapping at its first key.
	Span
	// Head is where the value's anchor or tag starts, or Start if it has neither.
	Head  int
	Kind  Kind
	Style Style
	// Text is a scalar's value, or the name that an alias refers to.
	Text        string
	Tag, Anchor string
	// Key is set for a value in a mapping.
	Key *Node
	// Children are a list's items, or a mapping's values.
	Children []Node
	// Target is the value that an alias stands for.
	Target *Node
}

// Kind tells what a Node is.
type Kind uint8

// The kinds of node.
const (
	Scalar Kind = iota + 1
	List
	Mapping
	Alias
)

// Style tells how a Node is written.
type Style uint8

// The styles. A list or a mapping is Block or Flow; a scalar is one of the others.
const (
	Plain Style = iota
	SingleQuoted
	DoubleQuoted
	Literal // after |
	Folded  // after >
	Block   // by indentation
	Flow    // in brackets or braces
)

// Quoted reports whether the node is a scalar in quotes.
func (n *Node) Quoted() bool { return n.Style == SingleQuoted || n.Style == DoubleQuoted }

// Entry returns the span of the node with its key, its anchor and its tag.
func (n *Node) Entry() Span {
	if n.Key != nil {
		return Span{n.Key.Head, max(n.End, n.Key.End)}
	}
	return Span{n.Head, n.End}
}

// Path returns the nodes that lead to an offset, from a document inwards. At each level it takes the last entry that
// starts at or before the offset, so it also finds what a blank line or a comment follows. Keys are not in the path.
func Path(documents []Node, offset int) []*Node {
	var path []*Node
	for nodes := documents; ; {
		after := sort.Search(len(nodes), func(i int) bool { return nodes[i].Entry().Start > offset })
		if after == 0 {
			return path
		}
		path = append(path, &nodes[after-1])
		nodes = nodes[after-1].Children
	}
}

// At returns the innermost key or value that an offset touches, or nil.
func At(documents []Node, offset int) *Node {
	path := Path(documents, offset)
	for i := len(path) - 1; i >= 0; i-- {
		switch n := path[i]; {
		case n.Key != nil && n.Key.Contains(offset):
			return n.Key
		case n.Contains(offset):
			return n
		}
	}
	return nil
}
