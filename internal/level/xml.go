package level

import (
	"html"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/xml"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/wording"
)

func (b *builder) readXML(data []byte) {
	b.doc.xml = true
	input := parse.NewInputBytes(data)
	lexer := xml.NewLexer(input)
	var text []string // of the innermost element, which comments and CDATA cut into pieces
	for declaring := false; !b.failed; {
		kind, raw := lexer.Next()
		end := input.Offset()
		token := b.doc.source[end-len(raw) : end]
		switch kind {
		case xml.ErrorToken:
			b.end(lexer.Err(), end)
			return
		case xml.StartTagPIToken:
			declaring = true
		case xml.StartTagToken:
			name := token[1:]
			if name == "" || name[0] == '<' {
				b.fail(flow.CodeSyntax, end-len(token), "expected the name of an element after <")
			}
			b.enter(recordNode, name, end-len(token), name == "data" || name == "wangsets")
			text, declaring = text[:0], false
		case xml.AttributeToken:
			if !declaring {
				b.attribute(strings.TrimLeft(token, " \t\n"), len(lexer.Text()), len(lexer.AttrVal()), end)
			}
		case xml.StartTagCloseVoidToken:
			if !declaring {
				b.leave(end)
			}
		case xml.TextToken:
			if b.holdsText() {
				text = append(text, html.UnescapeString(token))
			}
		case xml.CDATAToken:
			if b.holdsText() {
				text = append(text, string(lexer.Text()))
			}
		case xml.EndTagToken:
			if !strings.HasSuffix(token, ">") {
				continue // the file is cut short, which the next token shows
			}
			b.endTag(token[2:2+len(lexer.Text())], strings.Join(text, ""), end-len(token), end)
			text = text[:0]
		}
	}
}

func (b *builder) holdsText() bool {
	if len(b.open) == 0 {
		return false
	}
	name := b.top().name
	return name == "property" || name == "item" || name == "text"
}

func (b *builder) attribute(token string, nameLength, valueLength, end int) {
	name, value := token[:nameLength], token[len(token)-valueLength:]
	if len(value) < 2 || value[0] != '"' && value[0] != '\'' || value[len(value)-1] != value[0] || strings.Contains(value, "<") {
		b.fail(flow.CodeSyntax, end-len(token), `expected name="value" at %s; is a quote missing?`, wording.Quote(name))
		return
	}
	b.add(textNode, name, html.UnescapeString(value[1:len(value)-1]), end-len(value)+1)
}

func (b *builder) endTag(name, text string, offset, end int) {
	switch {
	case len(b.open) == 0:
		b.fail(flow.CodeSyntax, offset, "the end tag %s closes nothing", wording.Quote(name))
	case b.top().name != name:
		b.fail(flow.CodeSyntax, offset, "the element %s of line %d is closed by %s", wording.Quote(b.top().name), b.doc.pos(b.top()).Line, wording.Quote(name))
	default:
		b.top().text = text
		b.leave(end)
	}
}
