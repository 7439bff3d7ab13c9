package level

import (
	stdjson "encoding/json"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/json"

	"github.com/stagecraft/stagecraft/flow"
)

func (b *builder) readJSON(data []byte) {
	input := parse.NewInputBytes(data)
	parser := json.NewParser(input)
	key := ""
	for !b.failed {
		wantsKey, before := parser.State() == json.ObjectKeyState, input.Offset()
		kind, raw := parser.Next()
		start := input.Offset() - len(raw)
		if wantsKey && kind == json.StringGrammar {
			if b.skipped == 0 {
				start = before + strings.IndexByte(b.doc.source[before:], '"')
				key = b.unquote(start, len(raw))
			}
			continue
		}
		n := node{name: key, offset: int32(start)}
		key = ""
		switch kind {
		case json.ErrorGrammar:
			b.end(parser.Err(), start)
			return
		case json.StartObjectGrammar, json.StartArrayGrammar:
			if wantsKey {
				b.fail(flow.CodeSyntax, start, "expected a quoted key")
			}
			n.kind = recordNode
			if kind == json.StartArrayGrammar {
				n.kind = listNode
			}
			b.enter(n, b.unread(n.name))
		case json.EndObjectGrammar, json.EndArrayGrammar:
			b.leave()
		default:
			if b.skipped == 0 && !b.unread(n.name) {
				b.add(b.scalar(n, len(raw)))
			}
		}
	}
}

// unread tells the members that only editors and tile renderers need.
func (b *builder) unread(key string) bool {
	switch key {
	case "data", "chunks", "wangsets", "intGridCsv", "autoLayerTiles", "gridTiles", "autoRuleGroups", "realEditorValues",
		"__tile", "__grid", "__smartColor", "__worldX", "__worldY", "layerIid", "levelIid", "worldIid":
		// The members of a class-typed property have names of the user's choice.
		return !slices.ContainsFunc(b.open, func(at int) bool { return b.pending[at].name == "properties" })
	}
	return false
}

func (b *builder) scalar(n node, length int) node {
	switch n.text = b.doc.source[n.offset:][:length]; n.text[0] {
	case '"':
		n.text = b.unquote(int(n.offset), length)
		n.offset++
	case 'n':
		n.kind, n.text = nullNode, ""
	default:
		n.kind = literalNode
	}
	return n
}

func (b *builder) unquote(start, length int) string {
	quoted := b.doc.source[start:][:length]
	if strings.IndexByte(quoted, '\\') < 0 {
		return quoted[1 : length-1]
	}
	var text string
	if err := stdjson.Unmarshal([]byte(quoted), &text); err != nil {
		b.fail(flow.CodeSyntax, start, `%v; write a backslash as \\`, err)
	}
	return text
}
