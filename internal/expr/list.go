package expr

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser/lexer"

	"github.com/stagecraft/stagecraft/flow"
)

// SplitList returns the items of a text that is one list in brackets, such as [herb, min(a, b), "one, two"]. An item in
// quotes is given without them. It reports false for any other text, such as bag or [1, 2][0].
func SplitList(text string) (items []string, ok bool) {
	if !strings.HasPrefix(text, "[") {
		return nil, false
	}
	depth, start := 0, 1
	for at, c := range outsideQuotes(text) {
		switch c {
		case '[', '(', '{':
			depth++
		case ']', ')', '}':
			depth--
		}
		if depth > 0 && (depth > 1 || c != ',') {
			continue
		}
		if item := strings.TrimSpace(text[start:at]); item != "" || c == ',' {
			items = append(items, unquote(item))
		}
		if depth == 0 {
			return items, c == ']' && at == len(text)-1
		}
		start = at + 1
	}
	return nil, false
}

// QuoteItem returns a text as an item of a list in brackets. It is in quotes if SplitList would not give it back as it is.
func QuoteItem(text string) string {
	items, ok := SplitList("[" + text + "]")
	if ok && len(items) == 1 && items[0] == text {
		return text
	}
	return strconv.Quote(text)
}

func unquote(item string) string {
	if strings.IndexAny(item, `'"`) != 0 {
		return item
	}
	tokens, err := lexer.Lex(file.NewSource(item))
	if err != nil || len(tokens) != 2 { // the second is the end
		return item
	}
	return tokens[0].Value
}

// List compiles a field that takes a list of any type. In brackets, a word that names nothing is a text.
func (s *Scope) List(text flow.Expr, src *flow.Source) Expr {
	x, isLiteral := s.listField(strings.TrimSpace(string(text)), src, s.Guess, anyList)
	if !isLiteral {
		x = s.expressionFor(anyList, text, src)
	}
	switch {
	case x.Type == anyList:
		return s.Errorf(flow.CodeTypeMismatch, src.Start(), "this list is always empty")
	case x.OK() && !x.Type.IsList():
		return s.Errorf(flow.CodeTypeMismatch, src.Start(), "%s is %s, and a list is needed here", text, article(x.Type))
	}
	return x
}

// listField compiles a field that is a list in brackets, each of whose items is a field of its own.
func (s *Scope) listField(text string, src *flow.Source, compileItem func(flow.Expr, *flow.Source) Expr, typ flow.Type) (x Expr, ok bool) {
	texts, ok := SplitList(text)
	if !ok {
		return Expr{}, false
	}
	items := make([]Expr, len(texts))
	for i, item := range texts {
		items[i] = compileItem(flow.Expr(item), src.Item(i))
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
		values := make([]flow.Value, len(reads))
		for i, read := range reads {
			values[i] = read(e)
		}
		return extended(e, flow.List(itemType), values...)
	}), items...)
}

// extended returns a list with more items. Past a limit that is a fault, and after a fault it gives the list as it is.
func extended(e *engine, list flow.Value, items ...flow.Value) flow.Value {
	if e.Faulted() {
		return list
	}
	longer, textBytes := list.Append(items...), 0
	for i := 0; longer.Type().Item() == flow.TypeText && i < longer.Len(); i++ {
		textBytes += len(longer.Index(i).Text())
	}
	if longer.Len() > flow.MaxListLen || textBytes > maxText {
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
