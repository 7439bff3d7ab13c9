package level

import (
	"errors"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/wording"
)

// builder makes the nodes of a document from the tokens of either format. It stops at the first fault.
type builder struct {
	doc     *document
	pending []node // the open nodes, each followed by its finished children
	open    []int  // where in pending the open nodes are
	spare   []node // memory for the children of the nodes to come
	skipped int    // how many of the open nodes are, or are within, a part that nothing reads
	count   int    // of the nodes so far
	plainTo int    // the offset of the next backslash, before which no JSON string needs unescaping
	failed  bool
}

func (b *builder) fail(code flow.Code, offset int, format string, args ...any) {
	if !b.failed {
		b.failed = true
		line := b.doc.source[strings.LastIndexByte(b.doc.source[:min(offset+1, len(b.doc.source))], '\n')+1:]
		if strings.HasPrefix(line, "<<<<<<<") {
			format, args = "the file has an unresolved merge conflict", nil
		}
		b.doc.fail(code, b.doc.posAt(offset), format, args...)
	}
}

// end checks the file once the lexer has stopped with err at offset.
func (b *builder) end(err error, offset int) {
	var syntax *parse.Error
	switch {
	case errors.As(err, &syntax):
		b.fail(flow.CodeSyntax, offset, "%s", syntax.Message)
	case len(b.open) > 0:
		b.fail(flow.CodeSyntax, offset, "the file ends before what opens on line %d is closed", b.doc.pos(b.top()).Line)
	case len(b.pending) == 0:
		b.fail(flow.CodeSyntax, offset, "the file holds no element")
	}
}

func (b *builder) top() *node { return &b.pending[b.open[len(b.open)-1]] }

// add gives the innermost open node a child that has none.
func (b *builder) add(kind nodeKind, name, text string, offset int) {
	if b.skipped == 0 {
		b.push(kind, name, offset).text = text
	}
}

func (b *builder) push(kind nodeKind, name string, offset int) *node {
	if b.skipped == 0 {
		b.count++
	}
	if b.count > maxNodes {
		b.fail(flow.CodeTooLarge, offset, "a map file may have at most %d values, tile data aside", maxNodes)
	}
	if len(b.open) == 0 && len(b.pending) > 0 {
		b.fail(flow.CodeSyntax, offset, "the file goes on after its end")
	}
	if len(b.pending) == cap(b.pending) {
		b.pending = slices.Grow(b.pending, len(b.pending)+32)
	}
	// Filled in place, which is much quicker than copying a node that has just been written.
	b.pending = append(b.pending, node{})
	n := &b.pending[len(b.pending)-1]
	n.kind, n.name, n.offset = kind, name, int32(offset)
	return n
}

// enter opens a node. If unread, it is checked for syntax and left out.
func (b *builder) enter(kind nodeKind, name string, offset int, unread bool) {
	if len(b.open) == maxDepth {
		b.fail(flow.CodeTooLarge, offset, "a map file may nest at most %d deep", maxDepth)
	}
	if b.skipped > 0 || unread && len(b.open) > 0 {
		b.skipped++
	}
	b.push(kind, name, offset)
	b.open = append(b.open, len(b.pending)-1)
}

// holdsCells tells the unread parts that are kept as raw text, in case a level makes their layer solid.
func holdsCells(name string) bool {
	return name == "data" || name == "chunks" || name == "intGridCsv" || name == "intGrid"
}

// leave closes the innermost open node, whose text ends at the offset end.
func (b *builder) leave(end int) {
	at := b.open[len(b.open)-1]
	b.open = b.open[:len(b.open)-1]
	if b.skipped > 0 {
		b.skipped--
		left := b.pending[at]
		b.pending = b.pending[:at]
		if b.skipped == 0 && holdsCells(left.name) {
			b.add(rawNode, left.name, b.doc.source[left.offset:end], int(left.offset))
		}
		return
	}
	children := b.pending[at+1:]
	if b.pending[at].kind == recordNode {
		b.refuseRepeats(children)
	}
	if len(children) > len(b.spare) {
		b.spare = make([]node, max(len(children), min(b.count, 4096)))
	}
	n := copy(b.spare, children)
	b.pending[at].children, b.spare = b.spare[:n:n], b.spare[n:]
	b.pending = b.pending[:at+1]
}

// refuseRepeats refuses an attribute or a member that is given twice, since either could be meant.
func (b *builder) refuseRepeats(members []node) {
	if b.doc.xml {
		if first := slices.IndexFunc(members, func(n node) bool { return n.kind == recordNode || n.kind == rawNode }); first >= 0 {
			members = members[:first]
		}
	}
	const few = 32
	if len(members) > few {
		seen := make(map[string]bool, len(members))
		for i := range members {
			if seen[members[i].name] {
				b.repeated(&members[i])
			}
			seen[members[i].name] = true
		}
		return
	}
	for i := 1; i < len(members); i++ {
		for j := range i {
			if members[j].name == members[i].name {
				b.repeated(&members[i])
			}
		}
	}
}

func (b *builder) repeated(n *node) {
	b.fail(flow.CodeSyntax, int(n.offset), "%s is given twice", wording.Quote(n.name))
}
