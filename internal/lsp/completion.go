package lsp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/stagecraft/stagecraft/internal/assist"
	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// firstCheck is how long completion waits for a project that has only just been opened.
const firstCheck = 2 * time.Second

func (s *server) completion(ctx context.Context, d *document, params protocol.CompletionParams) (*protocol.CompletionList, error) {
	ctx, cancel := context.WithTimeout(ctx, firstCheck)
	defer cancel()
	project, err := s.workspace.Known(ctx, d.Name)
	list, known := &protocol.CompletionList{Items: []protocol.CompletionItem{}}, &index.Index{}
	switch {
	case errors.Is(err, context.DeadlineExceeded): // the format and the file's own names must do
		list.IsIncomplete = true
	case project == nil:
		return nil, err
	default:
		known = project.Index
		if !d.isOpen {
			d = s.view(project.Text(d.Name))
		}
	}
	items, more := assist.Complete(known, d.File, d.offset(params.Position))
	list.IsIncomplete = list.IsIncomplete || more
	for i, item := range items {
		kind, order := itemKind(item), fmt.Sprintf("%04d", i)
		converted := protocol.CompletionItem{
			Label: item.Label, Kind: &kind, SortText: &order, FilterText: &item.Text,
			TextEdit: protocol.TextEdit{Range: d.rangeOf(item.Span), NewText: item.Text},
		}
		if !strings.HasPrefix(item.Text, item.Label) && item.Span.End > item.Span.Start {
			converted.FilterText = &item.Label // what is typed lacks the quote or the enum's name before it
		}
		if item.Detail != "" {
			converted.Detail = &item.Detail
		}
		if item.Doc != "" {
			converted.Documentation = item.Doc
		}
		list.Items = append(list.Items, converted)
	}
	return list, nil
}

var itemKinds = map[symbol.Kind]protocol.CompletionItemKind{
	symbol.Variable: protocol.CompletionItemKindVariable, symbol.Event: protocol.CompletionItemKindEvent,
	symbol.EntityVariable: protocol.CompletionItemKindField, symbol.Property: protocol.CompletionItemKindField,
	symbol.EventField: protocol.CompletionItemKindField, symbol.ActionField: protocol.CompletionItemKindField,
	symbol.Enum: protocol.CompletionItemKindEnum, symbol.EnumMember: protocol.CompletionItemKindEnumMember,
	symbol.Action: protocol.CompletionItemKindMethod, symbol.Function: protocol.CompletionItemKindFunction,
	symbol.Script: protocol.CompletionItemKindModule, symbol.Prefab: protocol.CompletionItemKindClass,
}

func itemKind(item assist.Item) protocol.CompletionItemKind {
	switch {
	case item.IsVerb:
		return protocol.CompletionItemKindKeyword
	case item.IsKey:
		return protocol.CompletionItemKindProperty
	case item.Name.Kind == 0:
		return protocol.CompletionItemKindValue
	}
	return cmp.Or(itemKinds[item.Name.Kind], protocol.CompletionItemKindReference)
}

func (s *server) hover(ctx context.Context, d *document, params protocol.HoverParams) (*protocol.Hover, error) {
	file, err := s.checked(ctx, d)
	if file == nil {
		return nil, err
	}
	e := assist.Explain(file.project.Uses(), file.script, file.offset(params.Position))
	if e == nil {
		return nil, nil
	}
	content := protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: strings.Join(append([]string{e.Signature}, e.Paragraphs...), "\n\n")}
	if s.client.markdown {
		content = protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: asMarkdown(e)}
	}
	extent := file.rangeOf(e.Span)
	return &protocol.Hover{Contents: content, Range: &extent}, nil
}

// markdownSigns matches what could make a user's comment or name into a link, a picture, a heading or a style.
var markdownSigns = regexp.MustCompile("[\\\\`*_\\[\\]<>&#~|]")

func asMarkdown(e *assist.Explanation) string {
	fence := "```"
	for strings.Contains(e.Signature, fence) {
		fence += "`"
	}
	text := fence + "text\n" + e.Signature + "\n" + fence
	for _, paragraph := range e.Paragraphs {
		text += "\n\n" + markdownSigns.ReplaceAllString(paragraph, `\$0`)
	}
	return text
}
