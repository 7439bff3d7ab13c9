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
		wantsKey := parser.State() == json.ObjectKeyState
		kind, raw := parser.Next()
		start := input.Offset() - len(raw)
		if wantsKey && kind == json.StringGrammar {
			if b.skipped == 0 {
				for start = input.Offset() - len(":") - 1; b.doc.source[start] != '"'; {
					start-- // over the spaces before the colon
				}
				key = b.unquote(start+1-len(raw), len(raw))
			}
			continue
		}
		switch kind {
		case json.ErrorGrammar:
			b.end(parser.Err(), start)
			return
		case json.StartObjectGrammar, json.StartArrayGrammar:
			if wantsKey {
				b.fail(flow.CodeSyntax, start, "expected a quoted key")
			}
			opens := recordNode
			if kind == json.StartArrayGrammar {
				opens = listNode
			}
			b.enter(opens, key, start, b.unread(key))
		case json.EndObjectGrammar, json.EndArrayGrammar:
			b.leave(input.Offset())
		default:
			b.scalar(key, start, len(raw))
		}
		key = ""
	}
}

// unread tells the members that are not made into nodes: cells, and what only editors and renderers need.
func (b *builder) unread(key string) bool {
	switch key {
	case "data", "chunks", "wangsets", "intGridCsv", "intGrid", "autoLayerTiles", "gridTiles", "autoRuleGroups", "realEditorValues",
		"__tile", "__grid", "__smartColor", "__worldX", "__worldY", "layerIid", "levelIid", "worldIid":
		// The members of a class-typed property have names of the user's choice.
		return !slices.ContainsFunc(b.open, func(at int) bool {
			name := b.pending[at].name
			return name == "properties" || name == "propertytypes" || name == "members" || name == "tileproperties" || name == "tilepropertytypes"
		})
	}
	return false
}

func (b *builder) scalar(key string, start, length int) {
	switch text := b.doc.source[start:][:length]; {
	case b.skipped > 0:
	case b.unread(key):
		if holdsCells(key) && text != "null" {
			b.add(rawNode, key, text, start)
		}
	case text[0] == '"':
		b.add(textNode, key, b.unquote(start, length), start+1)
	case text[0] == 'n':
		b.add(nullNode, key, "", start)
	default:
		b.add(literalNode, key, text, start)
	}
}

func (b *builder) unquote(start, length int) string {
	quoted := b.doc.source[start:][:length]
	if b.plainTo <= start {
		before, _, _ := strings.Cut(b.doc.source[start:], `\`)
		b.plainTo = start + len(before)
	}
	if start+length <= b.plainTo {
		return quoted[1 : length-1]
	}
	var text string
	if err := stdjson.Unmarshal([]byte(quoted), &text); err != nil {
		b.fail(flow.CodeSyntax, start, `%v; write a backslash as \\`, err)
	}
	return text
}
