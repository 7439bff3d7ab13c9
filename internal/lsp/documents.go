package lsp

import (
	"context"
	"strings"

	"github.com/sourcegraph/jsonrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/lsp/workspace"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/source"
)

// A document is one version of a file, as the editor has it. It never changes.
type document struct {
	ruler
	uri    string // as the editor spells it
	isOpen bool
}

func (s *server) newDocument(uri, name, text string) *document {
	d := &document{ruler: ruler{File: source.NewFile(name, []byte(text)), encoding: s.client.encoding}, uri: uri, isOpen: true}
	if strings.HasPrefix(text, byteOrderMark) {
		d.mark = byteOrderMark
	}
	return d
}

func (s *server) opened(name string) *document {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.documents[name]
}

// document returns the file at a URI, which need not be open, or nil.
func (s *server) document(uri string) *document {
	name, isFile := pathOf(uri)
	if !isFile {
		return nil
	}
	if d := s.opened(name); d != nil {
		return d
	}
	return s.view(source.NewFile(name, nil)) // an analysis has its text
}

// view returns one of a project's texts as the editor sees it.
func (s *server) view(text *source.File) *document {
	d := &document{ruler: ruler{File: text, encoding: s.client.encoding}, uri: uriOf(text.Name)}
	if open := s.opened(text.Name); open != nil {
		d.uri, d.mark = open.uri, open.mark
	}
	return d
}

func (s *server) store(d *document, version int32) {
	s.mu.Lock()
	s.documents[d.Name] = d
	s.mu.Unlock()
	s.workspace.SetBuffer(&workspace.Buffer{File: d.File, Version: version})
}

func (s *server) didOpen(params protocol.DidOpenTextDocumentParams) {
	item := params.TextDocument
	if name, isFile := pathOf(item.URI); isFile {
		s.store(s.newDocument(item.URI, name, item.Text), item.Version)
	}
}

type didChangeParams struct {
	TextDocument   protocol.VersionedTextDocumentIdentifier
	ContentChanges []protocol.TextDocumentContentChangeEvent
}

func (s *server) didChange(params didChangeParams) {
	d := s.document(params.TextDocument.URI)
	if d == nil || !d.isOpen {
		return
	}
	for _, change := range params.ContentChanges {
		text := change.Text
		if change.Range != nil {
			// The mark is a character like any other here, which the change may remove or write before.
			whole := d.mark + d.Text
			within := func(at protocol.Position) int {
				if at == (protocol.Position{}) {
					return 0
				}
				return len(d.mark) + d.offset(at)
			}
			start, end := within(change.Range.Start), within(change.Range.End)
			text = whole[:min(start, end)] + text + whole[max(start, end):]
		}
		d = s.newDocument(d.uri, d.Name, text)
	}
	s.store(d, params.TextDocument.Version)
}

func (s *server) didClose(params protocol.DidCloseTextDocumentParams) {
	if name, isFile := pathOf(params.TextDocument.URI); isFile {
		s.mu.Lock()
		delete(s.documents, name)
		s.mu.Unlock()
		s.workspace.CloseBuffer(name)
	}
}

// A checkedFile is a document with the analysis of its very text.
type checkedFile struct {
	*document
	project *workspace.Analysis
	script  *script.File
}

// checked waits for the check of a document. It returns nil for one that is part of no project.
func (s *server) checked(ctx context.Context, d *document) (*checkedFile, error) {
	project, err := s.workspace.Checked(ctx, d.Name)
	if err != nil || project == nil || project.File(d.Name) == nil {
		return nil, err
	}
	text := project.Text(d.Name)
	if d.isOpen && text.Text != d.Text {
		return nil, &jsonrpc2.Error{Code: codeContentModified, Message: "the text has changed since"}
	}
	return &checkedFile{s.view(text), project, project.File(d.Name)}, nil
}

var severities = map[flow.Severity]protocol.DiagnosticSeverity{
	flow.Error: protocol.DiagnosticSeverityError, flow.Warning: protocol.DiagnosticSeverityWarning, flow.Info: protocol.DiagnosticSeverityInformation,
}

func (d *document) diagnostic(finding workspace.Finding) protocol.Diagnostic {
	severity, origin := severities[finding.Severity], "stagecraft"
	return protocol.Diagnostic{
		Range: d.rangeOf(finding.Span), Severity: &severity, Source: &origin, Message: finding.Message,
		Code: &protocol.IntegerOrString{Value: string(finding.Code)},
	}
}

func (s *server) publish(report workspace.Report) {
	d := s.view(report.File)
	params := protocol.PublishDiagnosticsParams{URI: d.uri, Diagnostics: make([]protocol.Diagnostic, len(report.Findings))}
	for i, finding := range report.Findings {
		params.Diagnostics[i] = d.diagnostic(finding)
	}
	if report.Buffer != nil && report.Buffer.Version >= 0 {
		version := uint32(report.Buffer.Version)
		params.Version = &version
	}
	s.notify(protocol.ServerTextDocumentPublishDiagnostics, params)
}
