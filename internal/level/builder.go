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
	slab    []node // spare memory for children
	skipped int    // how many of the open nodes are, or are within, a part that nothing reads
	count   int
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
func (b *builder) add(n node) {
	if b.skipped == 0 {
		b.push(n)
	}
}

func (b *builder) push(n node) {
	if b.skipped == 0 {
		b.count++
	}
	if b.count > maxNodes {
		b.fail(flow.CodeTooLarge, int(n.offset), "a map file may have at most %d values, tile data aside", maxNodes)
	}
	if len(b.open) == 0 && len(b.pending) > 0 {
		b.fail(flow.CodeSyntax, int(n.offset), "the file goes on after its end")
	}
	b.pending = append(b.pending, n)
}

// enter opens a node. If unread, it is checked for syntax and left out.
func (b *builder) enter(n node, unread bool) {
	if len(b.open) == maxDepth {
		b.fail(flow.CodeTooLarge, int(n.offset), "a map file may nest at most %d deep", maxDepth)
	}
	if b.skipped > 0 || unread && len(b.open) > 0 {
		b.skipped++
	}
	b.push(n)
	b.open = append(b.open, len(b.pending)-1)
}

func (b *builder) leave() {
	at := b.open[len(b.open)-1]
	b.open = b.open[:len(b.open)-1]
	if b.skipped > 0 {
		b.skipped--
		b.pending = b.pending[:at]
		return
	}
	children := b.pending[at+1:]
	if b.pending[at].kind == recordNode {
		b.refuseRepeats(children)
	}
	if len(children) > len(b.slab) {
		b.slab = make([]node, max(len(children), min(b.count, 4096)))
	}
	n := copy(b.slab, children)
	b.pending[at].children, b.slab = b.slab[:n:n], b.slab[n:]
	b.pending = b.pending[:at+1]
}

// refuseRepeats refuses an attribute or a member that is given twice, since either could be meant.
func (b *builder) refuseRepeats(members []node) {
	if b.doc.xml {
		if first := slices.IndexFunc(members, func(n node) bool { return n.kind == recordNode }); first >= 0 {
			members = members[:first]
		}
	}
	var seen map[string]bool
	if len(members) > 32 {
		seen = make(map[string]bool, len(members))
	}
	for i := range members {
		name := members[i].name
		repeated := seen[name]
		if seen != nil {
			seen[name] = true
		}
		for j := 0; seen == nil && j < i; j++ {
			repeated = repeated || members[j].name == name
		}
		if repeated {
			b.fail(flow.CodeSyntax, int(members[i].offset), "%s is given twice", wording.Quote(name))
		}
	}
}
