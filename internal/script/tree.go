package script

import (
	"strings"

	"go.yaml.in/yaml/v4"
	"golang.org/x/text/unicode/norm"

	"github.com/stagecraft/stagecraft/flow"
)

const (
	maxDepth     = 1000      // lists and mappings inside each other
	maxExpansion = 1_000_000 // values that the aliases of one file stand for
	bytesAValue  = 32        // a text counts as one more value for each so many bytes

	depthMessage = "lists and mappings may nest %d deep at most"
)

// A builder turns the parser's nodes into nodes and their sources. An alias shares the parts of its anchor,
// so expansion is counted, and refused, before it costs anything.
type builder struct {
	*reader
	anchors         map[*yaml.Node]anchor
	size, expansion int // values so far with aliases expanded, and how many of them aliases stand for
	depth, deepest  int
	tooLarge        bool
}

type anchor struct {
	node
	size, height int
}

func (b *builder) build(y *yaml.Node, src *flow.Source) node {
	if y.Kind == yaml.AliasNode {
		return b.alias(y, src)
	}
	if y.Anchor == "" {
		return b.value(y, src)
	}
	size, deepest := b.size, b.deepest
	b.deepest = b.depth
	n := b.value(y, src)
	if b.anchors == nil {
		b.anchors = map[*yaml.Node]anchor{}
	}
	kept, keptSource := n, *src
	kept.Source = &keptSource
	b.anchors[y] = anchor{kept, b.size - size, b.deepest - b.depth}
	b.deepest = max(b.deepest, deepest)
	return n
}

func (b *builder) alias(y *yaml.Node, src *flow.Source) node {
	src.Pos = b.at(y.Line, y.Column)
	target, ok := b.anchors[y.Alias]
	if !ok && y.Alias.Kind == yaml.ScalarNode { // the anchor stands on a key
		return b.build(y.Alias, src)
	}
	if !ok {
		b.refuse(src.Pos, "the alias *%s stands inside its own anchor, so it never ends", y.Value)
		return node{Source: src}
	}
	b.size += target.size
	if b.expansion += target.size; b.expansion > maxExpansion {
		b.refuse(src.Pos, "the aliases of one file may stand for %d values at most", maxExpansion)
	}
	b.reach(b.depth+target.height, src.Pos)
	n := target.node
	src.Pos, src.List, src.Parts = n.Pos, n.List, n.Parts
	n.Source = src
	return n
}

func (b *builder) value(y *yaml.Node, src *flow.Source) node {
	src.Pos = b.at(y.Line, y.Column)
	b.size += 1 + len(y.Value)/bytesAValue
	n := node{Source: src, kind: y.Kind, refused: b.refuseTag(y)}
	if y.Kind == yaml.ScalarNode {
		// An accent may be one character or two, which look alike. A path is spelled as its file system has it.
		if n.text = y.Value; src.Key != "file" {
			n.text = norm.NFC.String(n.text)
		}
		n.plain = y.Style == 0 || y.Style == yaml.TaggedStyle && y.Tag != "!!str"
		if y.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
			src.Pos.Column++
		}
		if n.refused {
			n.text = "true" // most likely a condition, about which the compiler then has nothing to add
		}
		return n
	}
	b.depth++
	b.reach(b.depth, src.Pos)
	if y.Kind == yaml.SequenceNode {
		b.list(y, &n)
	} else {
		b.mapping(y, &n)
	}
	b.depth--
	return n
}

func (b *builder) list(y *yaml.Node, n *node) {
	n.List, n.Parts, n.parts = true, make([]flow.Source, len(y.Content)), make([]node, len(y.Content))
	for i := 0; i < len(y.Content) && !b.tooLarge; i++ {
		n.Parts[i].KeyPos = b.at(y.Content[i].Line, y.Content[i].Column)
		n.parts[i] = b.build(y.Content[i], &n.Parts[i])
	}
}

// refuseTag reports a tag other than YAML's own: it is what `if: !open` parses as.
func (b *builder) refuseTag(y *yaml.Node) bool {
	if y.Style&yaml.TaggedStyle == 0 && y.Tag != "!" {
		return false
	}
	switch strings.TrimPrefix(y.Tag, "!!") {
	case "str", "int", "float", "bool", "null", "map", "seq", "merge":
		return false
	}
	b.report(flow.CodeYAMLTag, b.at(y.Line, y.Column), tagMessage)
	return true
}

func (b *builder) reach(depth int, pos flow.Pos) {
	if b.deepest = max(b.deepest, depth); depth > maxDepth {
		b.refuse(pos, depthMessage, maxDepth)
	}
}

func (b *builder) refuse(pos flow.Pos, format string, args ...any) {
	if !b.tooLarge {
		b.report(flow.CodeTooLarge, pos, format, args...)
	}
	b.tooLarge = true
}
