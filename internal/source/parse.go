package source

import (
	"errors"
	"io"
	"strings"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"

	"github.com/stagecraft/stagecraft/flow"
)

// MaxDepth is how deeply lists and mappings may be nested.
const MaxDepth = 1000

// Tree is a parsed YAML file.
type Tree struct {
	Documents []Node
	// Problems has one error for each mistake in the syntax.
	Problems flow.Diagnostics
	// Broken holds the lines that had to be completed or left out for the rest to be read. What the documents say about
	// those lines is a guess.
	Broken []Span
	// Lost is set if a mistake kept even the names in the file from being read, as a wrong encoding does.
	Lost bool
}

// ParseYAML parses a file as far as it can. After a syntax error it goes on with the following lines.
func ParseYAML(f *File) Tree {
	p := &parser{file: f, clean: respell(f)}
	result := p.recover(load(p.clean))
	c := converter{patched: result.text}
	p.tree.Documents = make([]Node, len(result.roots))
	for i, root := range result.roots {
		c.convert(root, &p.tree.Documents[i])
	}
	return p.tree
}

// An attempt is what the YAML library made of one text.
type attempt struct {
	text    *patched
	roots   []*yaml.Node    // of the documents before the failure
	failure *yaml.LoadError // nil if it read everything
}

func load(text *patched) attempt {
	result := attempt{text: text}
	loader, err := yaml.NewLoader(strings.NewReader(text.Text), yaml.WithPlugin(loaderlimits.New(loaderlimits.DepthValue(MaxDepth))))
	for err == nil {
		var document yaml.Node
		err = loader.Load(&document)
		if err == nil {
			result.roots = append(result.roots, document.Content...)
		}
	}
	if !errors.Is(err, io.EOF) {
		result.failure = &yaml.LoadError{Message: err.Error()}
		errors.As(err, &result.failure)
	}
	return result
}

// A converter makes Nodes of the library's nodes, which know only where they start.
type converter struct {
	*patched
	anchors map[*yaml.Node]*Node
}

// convert fills n, and returns where it ends in the patched text.
func (c *converter) convert(y *yaml.Node, n *Node) (end int) {
	head := c.Offset(flow.Pos{Line: y.Line, Column: y.Column})
	n.Start, n.Text, n.Anchor, n.Style = head, y.Value, y.Anchor, styleOf(y)
	if y.Style&yaml.TaggedStyle != 0 || y.Tag == "!" {
		n.Tag = y.Tag
	}
	if y.Anchor != "" {
		if c.anchors == nil {
			c.anchors = map[*yaml.Node]*Node{}
		}
		c.anchors[y] = n
	}
	if n.Anchor != "" || n.Tag != "" {
		n.Start = c.skipProperties(head, y.Kind == yaml.ScalarNode && n.Style == Plain && n.Text == "")
	}
	switch y.Kind {
	case yaml.AliasNode:
		n.Kind, n.Target = Alias, c.anchors[y.Alias]
		end = n.Start + len("*") + len(y.Value)
	case yaml.ScalarNode:
		n.Kind = Scalar
		end = scalarEnd(c.Text, n)
	default:
		end = c.collection(y, n)
	}
	n.Head, n.Span = c.original(head), Span{c.original(n.Start), c.original(end)}
	return end
}

func styleOf(y *yaml.Node) Style {
	switch {
	case y.Style&yaml.FlowStyle != 0:
		return Flow
	case y.Kind == yaml.SequenceNode || y.Kind == yaml.MappingNode:
		return Block
	case y.Style&yaml.SingleQuotedStyle != 0:
		return SingleQuoted
	case y.Style&yaml.DoubleQuotedStyle != 0:
		return DoubleQuoted
	case y.Style&yaml.LiteralStyle != 0:
		return Literal
	case y.Style&yaml.FoldedStyle != 0:
		return Folded
	}
	return Plain
}

func (c *converter) collection(y *yaml.Node, n *Node) (end int) {
	end = n.Start + 1
	bracketed := n.Style == Flow
	if y.Kind == yaml.SequenceNode {
		n.Kind, n.Children = List, make([]Node, len(y.Content))
		for i, item := range y.Content {
			end = c.convert(item, &n.Children[i])
		}
	} else {
		count := len(y.Content) / 2
		nodes := make([]Node, 2*count)
		n.Kind, n.Children = Mapping, nodes[:count:count]
		for i := range count {
			n.Children[i].Key = &nodes[count+i]
			c.convert(y.Content[2*i], n.Children[i].Key)
			end = c.convert(y.Content[2*i+1], &n.Children[i])
		}
		bracketed = bracketed && strings.HasPrefix(c.Text[n.Start:], "{") // the item of [a: b] has no braces
	}
	if bracketed {
		end = min(c.skipBlanks(end, ",")+1, len(c.Text))
	}
	return end
}

// skipProperties returns where a value starts, after its anchor and its tag. An empty one stands right behind them.
func (c *converter) skipProperties(offset int, empty bool) int {
	end := offset
	for marks := "&!"; offset < len(c.Text) && strings.IndexByte(marks, c.Text[offset]) >= 0; {
		marks = strings.Replace(marks, c.Text[offset:offset+1], "", 1) // a second anchor or tag is the first key's
		end = len(c.Text)
		if length := strings.IndexAny(c.Text[offset:], " \t\r\n,[]{}"); length >= 0 {
			end = offset + length
		}
		offset = c.skipBlanks(end, "")
	}
	if empty {
		return end
	}
	return offset
}

// skipBlanks returns the first offset that is not white space, a comment or one of the given characters.
func (c *converter) skipBlanks(offset int, also string) int {
	inComment := false
	for i, char := range c.Text[offset:] {
		inComment = char == '#' || inComment && char != '\n' && char != '\r'
		if !inComment && !isSpace(char) && !strings.ContainsRune(also, char) {
			return offset + i
		}
	}
	return len(c.Text)
}
