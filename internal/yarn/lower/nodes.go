package lower

import (
	"slices"
	"strings"
	"unicode"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/conversation"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/yarn"
)

// titled is a node, or all the nodes of a group.
type titled struct {
	header  flow.Header
	isGroup bool
	info    NodeInfo              // of a group, with the headers of its first node
	steps   flow.Steps            // of a node by itself
	members []conversation.Member // of a group
}

// lowerNodes makes a tree of each node, and of each group of nodes.
func (l *Lowering) lowerNodes(out *Specs) {
	var titles core.Table[*titled]
	l.eachNode(func(node *yarn.Node) {
		l.headers = headersOf(node)
		name, steps, isGroup := node.Title.Text, l.block(node.Body), len(node.When) > 0
		t := titles.Find(name)
		switch {
		case name == "":
			return
		case t == nil:
			t = &titled{header: flow.Header{Name: name, Source: l.source(node.Title.Span)}, isGroup: isGroup}
			t.info.Headers = l.headers
			titles.Add(name, t)
		case !t.isGroup || !isGroup:
			l.errorf(flow.CodeDuplicateName, node.Title.Start,
				"there is already a node %s, at %s; nodes share a title only if each has a `when` header", name, t.header.Source.Head())
			return
		}
		t.header.Was = append(t.header.Was, formerNames(node)...)
		info := NodeInfo{Headers: l.headers, Counted: l.counted(node)}
		t.info.Counted = t.info.Counted || info.Counted
		if isGroup {
			t.members = append(t.members, l.groupMember(node, info, steps, out))
		} else {
			t.steps = steps
		}
	})
	for _, t := range titles.List {
		if t.isGroup {
			t.steps = flow.Steps{conversation.NodeGroup{Meta: flow.Meta{Source: t.header.Source}, Members: t.members}}
		}
		slices.Sort(t.header.Was)
		t.header.Was = slices.Compact(t.header.Was) // each node of a group may list the same
		out.addTree(t.header, t.steps, t.info)
	}
}

func (out *Specs) addTree(header flow.Header, steps flow.Steps, info NodeInfo) {
	out.Trees = append(out.Trees, flow.Tree{Header: header, Do: conversation.Wrap(steps, header.Source)})
	out.Nodes[header.Name] = info
}

func (l *Lowering) counted(node *yarn.Node) bool {
	tracking := node.Header("tracking")
	if !slices.Contains([]string{"", "always", "never"}, tracking.Text) {
		l.errorf(flow.CodeBadValue, tracking.Start, "tracking is always or never, not %q", tracking.Text)
	}
	return tracking.Text != "never"
}

// groupMember lowers a node of a group. One with a subtitle is a tree of its own, Title.Subtitle, with its own visits.
func (l *Lowering) groupMember(node *yarn.Node, info NodeInfo, steps flow.Steps, out *Specs) conversation.Member {
	member := l.member(node.Title.Span, node.When, steps)
	if subtitle := node.Header("subtitle"); subtitle.Text != "" {
		header := flow.Header{Name: node.Title.Text + "." + subtitle.Text, Source: l.source(subtitle.Span)}
		for _, former := range formerNames(node) {
			header.Was = append(header.Was, former+"."+subtitle.Text)
		}
		out.addTree(header, steps, info)
		member.Do = flow.Steps{flow.Detour{Meta: l.meta(subtitle.Span), Script: flow.Expr(header.Name)}}
	}
	return member
}

// member lowers a member of a line group or a node group.
func (l *Lowering) member(span yarn.Span, conditions []yarn.Condition, steps flow.Steps) conversation.Member {
	member := conversation.Member{Do: steps, Source: l.source(span)}
	for _, c := range conditions {
		member.Once, member.Score = member.Once || c.Once, member.Score+complexity(c)
		if c.If != nil {
			member.When = append(member.When, l.spellOptional(c.If))
			member.Source.Parts = append(member.Source.Parts, *l.source(c.If.Span))
		}
	}
	return member
}

// complexity is what a condition adds to the score of a member of a group: 1 for once, and for an expression 1 and
// another for each and, or, xor and not.
func complexity(c yarn.Condition) (score int) {
	if c.Once {
		score++
	}
	if c.If == nil {
		return score
	}
	c.If.Walk(func(x *yarn.Expr) {
		if binding(x) == logical || x.Kind == yarn.Unary && x.Word.Text == "not" {
			score++
		}
	})
	return score + 1
}

// headersOf returns a node's headers for the game. Of several with one key, the first counts.
func headersOf(node *yarn.Node) map[string]string {
	headers := make(map[string]string, len(node.Headers))
	for _, header := range slices.Backward(node.Headers) {
		headers[header.Key.Text] = header.Value.Text
	}
	return headers
}

// formerNames returns what a node's `was` header lists.
func formerNames(node *yarn.Node) []string {
	return strings.FieldsFunc(node.Header("was").Text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}
