package lsp

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/stagecraft/stagecraft/internal/assist"
	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/lsp/workspace"
	"github.com/stagecraft/stagecraft/internal/source"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// maxSymbols is the most that a search of the workspace gives.
const maxSymbols = 1000

// usesAt returns a checked document, and all the uses of the name at a position in it.
func (s *server) usesAt(ctx context.Context, d *document, at protocol.Position) (*checkedFile, []*index.Use, error) {
	file, err := s.checked(ctx, d)
	if file == nil {
		return nil, nil, err
	}
	ix := file.project.Uses()
	use := ix.At(file.Name, file.offset(at))
	if use == nil {
		return nil, nil, nil
	}
	return file, ix.Of(use.Name), nil
}

// locations returns where uses stand, each place once. One whose name is not written out has an empty range.
func (s *server) locations(project *workspace.Analysis, uses []*index.Use) (locations []protocol.Location) {
	for _, use := range uses {
		if use.Pos.File == "" {
			continue
		}
		d, span := s.view(project.Text(use.Pos.File)), use.Span
		if span.End == span.Start {
			span = source.Span{Start: d.Offset(use.Pos), End: d.Offset(use.Pos)}
		}
		locations = append(locations, protocol.Location{URI: d.uri, Range: d.rangeOf(span)})
	}
	return slices.Compact(locations)
}

func doing(uses []*index.Use, accesses ...symbol.Access) []*index.Use {
	return slices.DeleteFunc(slices.Clone(uses), func(use *index.Use) bool { return !slices.Contains(accesses, use.Access) })
}

// definition gives a name's declarations. For an event or a tag that has none, it gives those who emit or give it.
func (s *server) definition(ctx context.Context, d *document, params protocol.DefinitionParams) ([]protocol.Location, error) {
	file, uses, err := s.usesAt(ctx, d, params.Position)
	if file == nil {
		return nil, err
	}
	origins := doing(uses, symbol.Define)
	if len(origins) == 0 && (uses[0].Kind == symbol.Event || uses[0].Kind == symbol.Tag) {
		origins = doing(uses, symbol.Emit, symbol.Set)
	}
	return s.locations(file.project, origins), nil
}

func (s *server) references(ctx context.Context, d *document, params protocol.ReferenceParams) ([]protocol.Location, error) {
	file, uses, err := s.usesAt(ctx, d, params.Position)
	if file == nil {
		return nil, err
	}
	if !params.Context.IncludeDeclaration {
		uses = slices.DeleteFunc(uses, func(use *index.Use) bool { return use.Access == symbol.Define })
	}
	return s.locations(file.project, uses), nil
}

func (s *server) highlights(ctx context.Context, d *document, params protocol.DocumentHighlightParams) (found []protocol.DocumentHighlight, err error) {
	file, uses, err := s.usesAt(ctx, d, params.Position)
	for _, use := range uses {
		kind := protocol.DocumentHighlightKindWrite
		if use.Access == symbol.Read || use.Access == symbol.Hear || use.Access == symbol.Call {
			kind = protocol.DocumentHighlightKindRead
		}
		if use.Pos.File == file.Name && use.Span.End > use.Span.Start {
			found = append(found, protocol.DocumentHighlight{Range: file.rangeOf(use.Span), Kind: &kind})
		}
	}
	return found, err
}

var symbolKinds = map[symbol.Kind]protocol.SymbolKind{
	symbol.Variable: protocol.SymbolKindVariable, symbol.Event: protocol.SymbolKindEvent,
	symbol.EntityVariable: protocol.SymbolKindField, symbol.Property: protocol.SymbolKindProperty,
	symbol.EventField: protocol.SymbolKindField, symbol.ActionField: protocol.SymbolKindField,
	symbol.Enum: protocol.SymbolKindEnum, symbol.EnumMember: protocol.SymbolKindEnumMember,
	symbol.Action: protocol.SymbolKindMethod, symbol.Function: protocol.SymbolKindFunction, symbol.Chooser: protocol.SymbolKindFunction,
	symbol.Script: protocol.SymbolKindModule, symbol.Scenario: protocol.SymbolKindModule, symbol.Level: protocol.SymbolKindNamespace,
	symbol.Prefab: protocol.SymbolKindClass, symbol.Class: protocol.SymbolKindClass,
}

func symbolKind(kind symbol.Kind) protocol.SymbolKind {
	return cmp.Or(symbolKinds[kind], protocol.SymbolKindObject)
}

// documentSymbols gives a tree of DocumentSymbol or, to an editor that cannot show one, a list of SymbolInformation.
func (s *server) documentSymbols(ctx context.Context, d *document, _ protocol.DocumentSymbolParams) (any, error) {
	file, err := s.checked(ctx, d)
	if file == nil {
		return nil, err
	}
	outline := assist.Outline(file.project.Index, file.script)
	if s.client.nestedSymbols {
		return file.nestedSymbols(outline), nil
	}
	return file.flatSymbols(outline, nil), nil
}

func (f *checkedFile) nestedSymbols(outline []assist.Declaration) []protocol.DocumentSymbol {
	symbols := make([]protocol.DocumentSymbol, len(outline))
	for i, declared := range outline {
		detail := assist.Signature(f.project.Index, declared.Name)
		symbols[i] = protocol.DocumentSymbol{
			Name: declared.Text, Detail: &detail, Kind: symbolKind(declared.Kind),
			Range: f.rangeOf(declared.Extent), SelectionRange: f.rangeOf(declared.Span), Children: f.nestedSymbols(declared.Children),
		}
	}
	return symbols
}

func (f *checkedFile) flatSymbols(outline []assist.Declaration, container *string) (symbols []protocol.SymbolInformation) {
	for _, declared := range outline {
		symbols = append(symbols, protocol.SymbolInformation{
			Name: declared.Text, Kind: symbolKind(declared.Kind), ContainerName: container,
			Location: protocol.Location{URI: f.uri, Range: f.rangeOf(declared.Extent)},
		})
		symbols = append(symbols, f.flatSymbols(declared.Children, &declared.Text)...)
	}
	return symbols
}

func (s *server) workspaceSymbols(raw json.RawMessage) (func(context.Context) (any, error), error) {
	var params protocol.WorkspaceSymbolParams
	return func(ctx context.Context) (any, error) {
		projects, err := s.workspace.AllChecked(ctx)
		if err != nil {
			return nil, err
		}
		return s.search(projects, params.Query), nil
	}, decode(raw, &params)
}

// search returns the declarations whose names have the letters of a query, with those that start with it first.
func (s *server) search(projects []*workspace.Analysis, query string) []protocol.SymbolInformation {
	symbols := []protocol.SymbolInformation{}
	for _, wantsPrefix := range []bool{true, false} {
		for _, project := range projects {
			for i := 0; i < len(project.Index.Uses) && len(symbols) < maxSymbols; i++ {
				use := &project.Index.Uses[i]
				if use.Access != symbol.Define || use.Computed() || !assist.Matches(use.Text, query) ||
					strings.HasPrefix(strings.ToLower(use.Text), strings.ToLower(query)) != wantsPrefix {
					continue
				}
				container := cmp.Or(use.Owner, use.Kind.String())
				for _, at := range s.locations(project, []*index.Use{use}) {
					symbols = append(symbols, protocol.SymbolInformation{Name: use.Text, Kind: symbolKind(use.Kind), Location: at, ContainerName: &container})
				}
			}
		}
	}
	return symbols
}
