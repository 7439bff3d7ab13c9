package script

import (
	"fmt"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/source"
	"github.com/stagecraft/stagecraft/internal/wording"
)

// A node is a YAML value whose aliases and merge keys are resolved, and whose keys are unique.
type node struct {
	*flow.Source
	syntax  *source.Node // how it was written
	text    string
	parts   []node // one for each of Source.Parts
	plain   bool   // a scalar without quotes
	refused bool   // it was reported already, and whatever else is wrong with it follows from that
}

func (n *node) isScalar() bool  { return n.syntax.Kind == source.Scalar }
func (n *node) isMapping() bool { return n.syntax.Kind == source.Mapping }

// isBlank tells whether nothing at all was written.
func (n *node) isBlank() bool { return n.plain && n.text == "" }

func (n *node) isNull() bool {
	return n.plain && (n.text == "" || n.text == "~" || n.text == "null" || n.text == "Null" || n.text == "NULL")
}

// isEmpty tells whether n is null or {}.
func (n *node) isEmpty() bool { return n.isNull() || n.isMapping() && len(n.parts) == 0 }

// items returns the items of a list, or the one value that was written in its place.
func (n *node) items() []node {
	switch {
	case n.List:
		return n.parts
	case n.isEmpty():
		return nil
	}
	return []node{*n}
}

func (n *node) entry(key string) *node {
	for i := range n.parts {
		if n.parts[i].Key == key {
			return &n.parts[i]
		}
	}
	return nil
}

// place names where n stands, for messages.
func (n *node) place() string {
	if n.Key == "" {
		return "this place"
	}
	return wording.Quote(n.Key)
}

// describe names what n is, for messages.
func (n *node) describe() string {
	switch {
	case n.List:
		return fmt.Sprintf("a list of %d", len(n.parts))
	case n.isMapping():
		return "a mapping"
	case n.isBlank():
		return "nothing"
	}
	return wording.Quote(n.text)
}
