package lsp

import (
	"context"
	"errors"
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/lsp/fixes"
	"github.com/stagecraft/stagecraft/internal/lsp/workspace"
)

// renamable returns a checked document and the name at a position in it, or the reason why that cannot be renamed.
func (s *server) renamable(ctx context.Context, d *document, at protocol.Position) (*checkedFile, *index.Use, error) {
	file, err := s.checked(ctx, d)
	if file == nil {
		return nil, nil, err
	}
	project := file.project.Editable()
	use := project.Index.At(file.Name, file.offset(at))
	if use == nil {
		return nil, nil, errors.New("there is no name here to rename")
	}
	if err := project.CanRename(use.Name); err != nil {
		return nil, nil, err
	}
	return file, use, nil
}

func (s *server) prepareRename(ctx context.Context, d *document, params protocol.PrepareRenameParams) (*protocol.RangeWithPlaceholder, error) {
	file, use, err := s.renamable(ctx, d, params.Position)
	if file == nil {
		return nil, err
	}
	return &protocol.RangeWithPlaceholder{Range: file.rangeOf(use.Span), Placeholder: use.Text}, nil
}

func (s *server) rename(ctx context.Context, d *document, params protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	file, use, err := s.renamable(ctx, d, params.Position)
	if file == nil {
		return nil, err
	}
	name := params.NewName
	if strings.HasSuffix(file.Text[:use.Span.Start], "$") { // a writer may well type a Yarn variable with its sign
		name = strings.TrimPrefix(name, "$")
	}
	result, err := file.project.Editable().Rename(use.Name, name)
	if err != nil {
		return nil, err
	}
	if len(result.Notes) > 0 {
		notes := make([]string, len(result.Notes))
		for i, note := range result.Notes {
			notes[i] = note.String()
		}
		s.notify(protocol.ServerWindowShowMessage, protocol.ShowMessageParams{Type: protocol.MessageTypeWarning, Message: strings.Join(notes, "\n")})
	}
	return s.workspaceEdit(file.project, result.Edits), nil
}

// workspaceEdit converts edits. It names the versions that they are for, so that the editor refuses them after more typing.
func (s *server) workspaceEdit(project *workspace.Analysis, edits []edit.Edit) *protocol.WorkspaceEdit {
	converted := &protocol.WorkspaceEdit{Changes: map[string][]protocol.TextEdit{}}
	for _, e := range edits {
		d := s.view(e.File)
		var versioned protocol.TextDocumentEdit
		versioned.TextDocument.URI = d.uri
		if buffer := project.Buffer(d.Name); buffer != nil {
			versioned.TextDocument.Version = &buffer.Version
		}
		for _, change := range e.Changes {
			textEdit := protocol.TextEdit{Range: d.rangeOf(change.Span), NewText: change.Text}
			versioned.Edits = append(versioned.Edits, textEdit)
			if !s.client.versionedEdits {
				converted.Changes[d.uri] = append(converted.Changes[d.uri], textEdit)
			}
		}
		if s.client.versionedEdits && len(e.Changes) > 0 {
			converted.DocumentChanges = append(converted.DocumentChanges, versioned)
		}
	}
	return converted
}

// codeActionParams leaves out the diagnostics that the editor sends along, since those of the check are newer.
type codeActionParams struct {
	Range   protocol.Range
	Context struct{ Only []protocol.CodeActionKind }
}

// maxFixed is the most findings for which one request works out the fixes.
const maxFixed = 20

// codeActions gives the fixes of the findings on the lines of a range.
func (s *server) codeActions(ctx context.Context, d *document, params codeActionParams) ([]protocol.CodeAction, error) {
	actions, kind := []protocol.CodeAction{}, protocol.CodeActionKindQuickFix
	if len(params.Context.Only) > 0 && !slices.Contains(params.Context.Only, kind) {
		return actions, nil
	}
	file, err := s.checked(ctx, d)
	if file == nil {
		return nil, err
	}
	findings := slices.DeleteFunc(file.project.FindingsOf(file.Name), func(finding workspace.Finding) bool {
		line := file.position(finding.Span.Start).Line
		return line < params.Range.Start.Line || line > params.Range.End.Line
	})
	for _, finding := range findings[:min(len(findings), maxFixed)] {
		for _, fix := range fixes.For(file.project, finding) {
			actions = append(actions, protocol.CodeAction{
				Title: fix.Title, Kind: &kind, IsPreferred: &fix.Preferred,
				Diagnostics: []protocol.Diagnostic{file.diagnostic(finding)}, Edit: s.workspaceEdit(file.project, fix.Edits),
			})
		}
	}
	return actions, nil
}
