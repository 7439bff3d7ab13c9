package expr

import (
	"cmp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/expr-lang/expr/ast"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// List compiles a field that takes a list of any type. In brackets, a word that names nothing is a text.
func (s *Scope) List(text flow.Expr, src *flow.Source) Expr {
	asExpression := func() Expr { return s.expressionFor(anyList, text, src) }
	var x Expr
	if src == nil || !src.List { // within one expression, 'gold' is a text whatever else has that name
		x, _ = s.attempt(asExpression)
	}
	inBrackets := false
	if !x.OK() {
		x, inBrackets = s.listField(strings.TrimSpace(string(text)), src, s.guessItem, anyList)
	}
	if !x.OK() && !inBrackets {
		x = asExpression()
	}
	switch {
	case x.Type == anyList:
		return s.Errorf(flow.CodeTypeMismatch, src.Start(), "this list is always empty")
	case x.OK() && !x.Type.IsList():
		return s.Errorf(flow.CodeTypeMismatch, src.Start(), "%s is %s, and a list is needed here", text, article(x.Type))
	}
	return x
}

// guessItem is Guess for an item of a list. As in a variable's first value, quotes keep "007" a text.
func (s *Scope) guessItem(text flow.Expr, src *flow.Source) Expr {
	if _, err := strconv.ParseFloat(string(text), 64); err == nil && src != nil && src.Quoted {
		return s.Text(text, src)
	}
	return s.Guess(text, src)
}

// listField compiles a field that is a list in brackets, each of whose items is a field of its own.
func (s *Scope) listField(text string, src *flow.Source, compileItem func(flow.Expr, *flow.Source) Expr, typ flow.Type) (x Expr, ok bool) {
	texts, ok := SplitList(text)
	if !ok {
		return Expr{}, false
	}
	items := make([]Expr, len(texts))
	read, characters := 0, 0 // how far the items so far reach into the text
	for i, item := range texts {
		itemSource := src.Item(i)
		if at := strings.Index(text[read:], item); at >= 0 && countable(src, text) { // the whole list stands in quotes
			characters += utf8.RuneCountInString(text[read : read+at])
			own := *src
			own.Pos, itemSource = s.within(src.Start(), characters, true), &own
			read, characters = read+at+len(item), characters+utf8.RuneCountInString(item)
		}
		items[i] = compileItem(flow.Expr(item), itemSource)
	}
	return s.listOf(typ, items, src.Start()), true
}

// brackets compiles [a, b, ...] within an expression. Two numbers are a vec, unless a list is wanted.
func (c *compiler) brackets(wanted flow.Type, n *ast.ArrayNode) Expr {
	if wanted == flow.TypeVec && len(n.Nodes) != 2 {
		return c.mismatch(n, "a vec is two numbers, [x, y], and this has %d", len(n.Nodes))
	}
	itemType, items := flow.TypeNone, make([]Expr, len(n.Nodes))
	if wanted.IsList() {
		itemType = wanted.Item()
	}
	for i, node := range n.Nodes {
		items[i] = c.compileFor(itemType, node)
	}
	isPair := len(items) == 2 && isNumber(items[0].Type) && isNumber(items[1].Type)
	if isPair && !wanted.IsList() {
		return c.fold(vecOf(floatOf(items[0]), floatOf(items[1])), items...)
	}
	return c.listOf(anyList, items, c.at(n))
}

// listOf returns the list of the items. For anyList, its type is the one that they have in common.
func (s *Scope) listOf(typ flow.Type, items []Expr, pos flow.Pos) Expr {
	if !allOK(items) {
		return Expr{}
	}
	if len(items) > flow.MaxListLen {
		return s.Errorf(flow.CodeTooLarge, pos, "a list may have %d items, and this has %d", flow.MaxListLen, len(items))
	}
	itemType := typ.Item()
	for _, item := range items {
		common := Common(cmp.Or(itemType, item.Type), item.Type)
		if item.Type.IsList() {
			return s.Errorf(flow.CodeTypeMismatch, pos, "a list cannot hold lists")
		}
		if common == flow.TypeNone {
			return s.Errorf(flow.CodeTypeMismatch, pos, "the items of a list have one type, and this has %s and %s", article(itemType), article(item.Type))
		}
		itemType = common
	}
	reads := make([]func(*engine) flow.Value, len(items))
	for i, item := range items {
		reads[i] = convert(item, itemType).Value()
	}
	return s.fold(FromValue(flow.ListOf(itemType), func(e *engine) flow.Value {
		base := len(e.Scratch)
		for _, read := range reads {
			item := read(e)
			e.Push(item)
		}
		list := extended(e, flow.ListOf(itemType).Zero(), e.Scratch[base:]...)
		e.Scratch = e.Scratch[:base]
		return list
	}), items...)
}

// extended returns a list with more items. Past a limit that is a fault, and after a fault it gives the list as it is.
func extended(e *engine, list flow.Value, items ...flow.Value) flow.Value {
	if e.Faulted() {
		return list
	}
	longer := e.Lists.Append(list, items...)
	if longer.Len() > flow.MaxListLen || core.TextBytes(longer) > maxText {
		e.Faultf(flow.CodeBadValue, "a list may have %d items, and %d bytes of text", flow.MaxListLen, maxText)
		return list
	}
	return longer
}

// index compiles list[i].
func (c *compiler) index(n *ast.MemberNode) Expr {
	list, at := c.compileAs(anyList, n.Node, "an index"), c.compileAs(flow.TypeInt, n.Property, "an index")
	if list.Type == anyList {
		return c.mismatch(n, "this list is always empty")
	}
	if !list.OK() || !at.OK() {
		return Expr{}
	}
	readList, readIndex, name, zero := list.Value(), at.Int, n.Node.String(), list.Type.Item().Zero()
	return c.fold(FromValue(list.Type.Item(), func(e *engine) flow.Value {
		items, i := readList(e), readIndex(e)
		if i < 0 || i >= int64(items.Len()) {
			e.Faultf(flow.CodeBadValue, "%s has no item %d: its length is %d, and the first is 0", name, i, items.Len())
			return zero
		}
		return items.Index(int(i))
	}), list, at)
}
