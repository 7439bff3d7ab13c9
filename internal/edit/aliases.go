package edit

import (
	"fmt"
	"strings"

	"github.com/stagecraft/stagecraft/internal/source"
)

// basesOf returns the mappings that a mapping's merge keys lead to, each once. Of two that have a key, the earlier counts.
func basesOf(mapping *source.Node) (bases []*source.Node) {
	seen := map[*source.Node]bool{mapping: true}
	var follow func(n *source.Node)
	follow = func(n *source.Node) {
		for i := range n.Children {
			if keyOf(&n.Children[i]) != mergeKey {
				continue
			}
			for _, item := range itemsOf(resolved(&n.Children[i])) {
				if base := resolved(item); base.Kind == source.Mapping && !seen[base] {
					seen[base], bases = true, append(bases, base)
					follow(base)
				}
			}
		}
	}
	follow(mapping)
	return bases
}

// inherited returns the value that a mapping's merge keys give for a key, or nil.
func inherited(mapping *source.Node, key string) *source.Node {
	for _, base := range basesOf(mapping) {
		if at := indexOfKey(base, key); at >= 0 {
			return &base.Children[at]
		}
	}
	return nil
}

// Inherits reports whether a mapping's merge keys give a value for a key, whether or not it has its own.
func Inherits(mapping *source.Node, key string) bool { return inherited(mapping, key) != nil }

// Merged returns a mapping as it is read: with the entries that its merge keys give after its own, and without those
// keys. Any other node, or nil, is returned as it is.
func Merged(n *source.Node) *source.Node {
	if n == nil || n.Kind != source.Mapping || indexOfKey(n, mergeKey) < 0 {
		return n
	}
	merged := *n
	merged.Children = nil
	for _, from := range append([]*source.Node{n}, basesOf(n)...) {
		for i := range from.Children {
			if key := keyOf(&from.Children[i]); key != mergeKey && indexOfKey(&merged, key) < 0 {
				merged.Children = append(merged.Children, from.Children[i])
			}
		}
	}
	return &merged
}

// itemsOf returns the items of a list, or the one value that stands in its place.
func itemsOf(n *source.Node) (items []*source.Node) {
	if n.Kind != source.List && !isEmpty(n) {
		return []*source.Node{n}
	}
	for i := range n.Children {
		items = append(items, &n.Children[i])
	}
	return items
}

func (l *layout) mergedError(mapping *source.Node, key string) error {
	return l.errorAt(mapping.Start, "%q comes from line %d by a merge key; change it there, or give it a value of its own here",
		key, l.Pos(inherited(mapping, key).Key.Start).Line)
}

// aliasNotes tells of each alias that stands for a value, for a part of it, or for something that holds it.
func (l *layout) aliasNotes(changed *place) (notes []Note) {
	affected, anchored := map[*source.Node]bool{}, false
	mark := func(p *place) {
		for ; p != nil && !affected[p.node]; p = p.parent {
			affected[p.node], anchored = true, anchored || p.node.Anchor != ""
		}
	}
	mark(changed)
	if !anchored {
		return nil
	}
	for p := range l.all { // an alias comes after its anchor, so one pass also finds aliases of what holds an alias
		if p.node.Kind == source.Alias && affected[p.node.Target] {
			notes = append(notes, Note{l.Pos(p.node.Start), fmt.Sprintf("this changes too, since it is an alias of &%s", p.node.Text)})
			mark(p)
		}
	}
	return notes
}

// anchorCounts returns how often each anchor is defined.
func (l *layout) anchorCounts() map[string]int {
	counts := map[string]int{}
	for p := range l.all {
		if p.node.Anchor != "" {
			counts[p.node.Anchor]++
		}
	}
	return counts
}

// checkAnchors refuses the result of an edit if one of its aliases may stand for another value than it did.
func (l *layout) checkAnchors(before *layout) error {
	if !strings.Contains(l.Text, "&") {
		return nil
	}
	was, is := before.anchorCounts(), l.anchorCounts()
	for p := range l.all {
		n := p.node
		if name := n.Anchor; was[name] != is[name] && max(was[name], is[name]) > 1 {
			return fmt.Errorf("%s: two anchors called &%s would make it unclear what their aliases stand for", l.Name, name)
		}
		if n.Kind == source.Alias && p.isWithin(n.Target) {
			return fmt.Errorf("%s: the alias *%s would stand inside its own anchor", l.Name, n.Text)
		}
	}
	return nil
}

// checkMovable refuses to move an anchor or an alias whose name is defined twice, since it could pass the other.
func (l *layout) checkMovable(moved *place) error {
	var counts map[string]int
	for p := range moved.all {
		name := resolved(p.node).Anchor
		if name != "" && counts == nil {
			counts = l.anchorCounts()
		}
		if counts[name] > 1 {
			return l.errorAt(p.node.Head, "two anchors are called &%s, so moving this could change what an alias stands for", name)
		}
	}
	return nil
}
