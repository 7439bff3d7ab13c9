package script

import (
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/source"
)

const (
	maxExpansion  = 1_000_000 // values that the aliases of one file stand for
	bytesPerValue = 32        // a text counts as one more value for each so many bytes
)

// A builder turns a file's syntax into nodes and their sources, and resolves aliases and merge keys. An alias shares
// the parts of its anchor, so expansion is counted, and refused, before it costs anything.
type builder struct {
	*reader
	anchors         map[*source.Node]anchor
	size, expansion int // values so far with aliases expanded, and how many of them aliases stand for
	depth, deepest  int
	tooLarge        bool
}

// An anchor is a node that aliases may stand for, with the number of values in it and how deeply they nest.
type anchor struct {
	node
	size, height int
}

// documents returns the file's documents, up to the first that is too large.
func (r *reader) documents() []node {
	b := builder{reader: r}
	var documents []node
	for i := range r.Documents {
		root := &r.Documents[i]
		n := b.build(root, &flow.Source{KeyPos: r.Pos(root.Head)})
		if b.tooLarge {
			break
		}
		documents = append(documents, n)
	}
	return documents
}

// build returns the node for a piece of syntax, and fills src with where it was written.
func (b *builder) build(syntax *source.Node, src *flow.Source) node {
	if syntax.Kind == source.Alias {
		return b.alias(syntax, src)
	}
	if syntax.Anchor == "" {
		return b.value(syntax, src)
	}
	size, deepest := b.size, b.deepest
	b.deepest = b.depth
	n := b.value(syntax, src)
	if b.anchors == nil {
		b.anchors = map[*source.Node]anchor{}
	}
	kept, keptSource := n, *src
	kept.Source = &keptSource
	b.anchors[syntax] = anchor{kept, b.size - size, b.deepest - b.depth}
	b.deepest = max(b.deepest, deepest)
	return n
}

// alias returns the node of the anchor that an alias stands for.
func (b *builder) alias(syntax *source.Node, src *flow.Source) node {
	src.Pos = b.Pos(syntax.Start)
	target, built := b.anchors[syntax.Target]
	if !built && syntax.Target.Kind == source.Scalar { // the anchor stands on a key
		return b.build(syntax.Target, src)
	}
	if !built {
		b.refuse(src.Pos, "the alias *%s stands inside its own anchor, so it never ends", syntax.Text)
		return node{Source: src, syntax: syntax}
	}
	b.size += target.size
	b.expansion += target.size
	if b.expansion > maxExpansion {
		b.refuse(src.Pos, "the aliases of one file may stand for %d values at most", maxExpansion)
	}
	b.reach(b.depth+target.height, src.Pos)
	n := target.node
	src.Pos, src.List, src.Parts = n.Pos, n.List, n.Parts
	n.Source = src
	return n
}

func (b *builder) value(syntax *source.Node, src *flow.Source) node {
	src.Pos = b.Pos(syntax.Start)
	b.size += 1 + len(syntax.Text)/bytesPerValue
	n := node{Source: src, syntax: syntax, refused: b.refuseTag(syntax)}
	if syntax.Kind == source.Scalar {
		b.scalarText(&n)
		return n
	}
	b.depth++
	b.reach(b.depth, src.Pos)
	if syntax.Kind == source.List {
		b.list(&n)
	} else {
		b.mapping(&n)
	}
	b.depth--
	return n
}

func (b *builder) scalarText(n *node) {
	// An accent may be one character or two, which look alike. A path is spelled as its file system has it.
	n.text = n.syntax.Text
	if n.Key != "file" {
		n.text = norm.NFC.String(n.text)
	}
	n.plain = n.syntax.Style == source.Plain && n.syntax.Tag != "!!str"
	n.Quoted = n.isScalar() && !n.plain
	written := b.Slice(n.syntax.Span)
	if n.syntax.Quoted() {
		n.Pos.Column++
		written = written[min(1, len(written)):max(len(written)-1, min(1, len(written)))]
	}
	if written != n.text {
		b.respelled[n.Pos.Line] = true
	}
	if n.refused {
		n.text = "true" // most likely a condition, about which the compiler then has nothing to add
	}
}

func (b *builder) list(n *node) {
	items := n.syntax.Children
	n.List, n.Parts, n.parts = true, make([]flow.Source, len(items)), make([]node, len(items))
	for i := 0; i < len(items) && !b.tooLarge; i++ {
		n.Parts[i].KeyPos = b.Pos(items[i].Head)
		n.parts[i] = b.build(&items[i], &n.Parts[i])
		b.refuseMergedItems(&n.parts[i])
	}
}

// refuseTag reports a tag other than YAML's own: it is what `if: !open` parses as.
func (b *builder) refuseTag(syntax *source.Node) bool {
	switch strings.TrimPrefix(syntax.Tag, "!!") {
	case "", "str", "int", "float", "bool", "null", "map", "seq", "merge":
		return false
	}
	b.report(flow.CodeYAMLTag, b.Pos(syntax.Head), source.TagMessage)
	return true
}

// reach notes how deep the nesting has come.
func (b *builder) reach(depth int, pos flow.Pos) {
	b.deepest = max(b.deepest, depth)
	if depth > source.MaxDepth {
		b.refuse(pos, source.DepthMessage, source.MaxDepth)
	}
}

// refuse reports that the file is too large, once, and stops the builder.
func (b *builder) refuse(pos flow.Pos, format string, args ...any) {
	if !b.tooLarge {
		b.report(flow.CodeTooLarge, pos, format, args...)
	}
	b.tooLarge = true
}
