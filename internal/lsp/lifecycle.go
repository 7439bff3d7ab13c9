package lsp

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/sourcegraph/jsonrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/stagecraft/stagecraft/internal/lsp/workspace"
)

// abilities are what the editor has said that it can do.
type abilities struct {
	encoding       encoding
	markdown       bool
	nestedSymbols  bool
	versionedEdits bool
	greeted        chan struct{} // closed once it has the answer to initialize
}

// initializeParams has what the server uses of initialize. The library's type predates positionEncodings.
type initializeParams struct {
	RootURI          string
	RootPath         string
	WorkspaceFolders []protocol.WorkspaceFolder
	Capabilities     struct {
		General   struct{ PositionEncodings []encoding }
		Workspace struct {
			WorkspaceEdit struct{ DocumentChanges bool }
		}
		TextDocument struct {
			Hover          struct{ ContentFormat []protocol.MarkupKind }
			DocumentSymbol struct{ HierarchicalDocumentSymbolSupport bool }
		}
	}
}

type initializeResult struct {
	Capabilities struct {
		protocol.ServerCapabilities
		PositionEncoding encoding `json:"positionEncoding"`
	} `json:"capabilities"`
	ServerInfo protocol.InitializeResultServerInfo `json:"serverInfo"`
}

func (s *server) initialize(conn *jsonrpc2.Conn, raw json.RawMessage) (result initializeResult, err error) {
	var params initializeParams
	// Some editors write an empty object as [], which is no reason to turn them away.
	var mismatch *json.UnmarshalTypeError
	if err := json.Unmarshal(raw, &params); err != nil && !errors.As(err, &mismatch) {
		return result, err
	}
	can := params.Capabilities
	s.conn = conn
	s.client = abilities{
		encoding:       utf16Units,
		markdown:       slices.Contains(can.TextDocument.Hover.ContentFormat, protocol.MarkupKindMarkdown),
		nestedSymbols:  can.TextDocument.DocumentSymbol.HierarchicalDocumentSymbolSupport,
		versionedEdits: can.Workspace.WorkspaceEdit.DocumentChanges,
		greeted:        make(chan struct{}),
	}
	if at := slices.IndexFunc(can.General.PositionEncodings, encoding.isKnown); at >= 0 {
		s.client.encoding = can.General.PositionEncodings[at]
	}

	folders := folderPaths(params.WorkspaceFolders)
	if len(folders) == 0 {
		folders = folderPaths([]protocol.WorkspaceFolder{{URI: params.RootURI}})
	}
	if len(folders) == 0 && filepath.IsAbs(params.RootPath) {
		folders = []string{cleanPath(params.RootPath)}
	}
	opened := workspace.New(workspace.Options{
		Paths: absolutePaths(s.paths, folders), Folders: folders, Publish: s.publish,
		Complain: func(problem error) { s.complain(conn, problem) },
	})
	s.mu.Lock()
	s.workspace = opened
	s.mu.Unlock()

	result.Capabilities.ServerCapabilities, result.Capabilities.PositionEncoding = capabilities(), s.client.encoding
	result.ServerInfo.Name = "stagecraft"
	return result, nil
}

func capabilities() protocol.ServerCapabilities {
	yes, incremental := true, protocol.TextDocumentSyncKindIncremental
	return protocol.ServerCapabilities{
		TextDocumentSync:          protocol.TextDocumentSyncOptions{OpenClose: &yes, Change: &incremental, Save: true},
		CompletionProvider:        &protocol.CompletionOptions{TriggerCharacters: []string{".", "$", "{", "<", "'", `"`}},
		HoverProvider:             true,
		DefinitionProvider:        true,
		ReferencesProvider:        true,
		DocumentHighlightProvider: true,
		DocumentSymbolProvider:    true,
		WorkspaceSymbolProvider:   true,
		CodeActionProvider:        protocol.CodeActionOptions{CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix}},
		RenameProvider:            protocol.RenameOptions{PrepareProvider: &yes},
		Workspace: &protocol.ServerCapabilitiesWorkspace{WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{
			Supported: &yes, ChangeNotifications: &protocol.BoolOrString{Value: true},
		}},
	}
}

func folderPaths(folders []protocol.WorkspaceFolder) (paths []string) {
	for _, folder := range folders {
		if name, isFile := pathOf(folder.URI); isFile {
			paths = append(paths, name)
		}
	}
	return paths
}

// absolutePaths resolves the paths of the command line: in the first of the editor's folders that has them, or else
// in the working directory.
func absolutePaths(paths, folders []string) (absolute []string) {
	for _, name := range paths {
		for _, folder := range folders {
			if _, err := os.Stat(filepath.Join(folder, name)); err == nil && !filepath.IsAbs(name) {
				name = filepath.Join(folder, name)
			}
		}
		if whole, err := filepath.Abs(name); err == nil && !slices.Contains(absolute, cleanPath(whole)) {
			absolute = append(absolute, cleanPath(whole))
		}
	}
	return absolute
}

// notice handles a notification.
func (s *server) notice(method string, raw json.RawMessage) error {
	if method == protocol.MethodExit {
		s.mu.Lock()
		defer s.mu.Unlock()
		if !s.hasExited {
			s.hasExited = true
			close(s.exit)
		}
		return nil
	}
	if s.workspace == nil {
		return nil
	}
	switch method {
	case protocol.MethodTextDocumentDidOpen:
		return with(raw, s.didOpen)
	case protocol.MethodTextDocumentDidChange:
		return with(raw, s.didChange)
	case protocol.MethodTextDocumentDidClose:
		return with(raw, s.didClose)
	case protocol.MethodTextDocumentDidSave:
		return with(raw, func(params protocol.DidSaveTextDocumentParams) { s.touch(params.TextDocument.URI) })
	case protocol.MethodWorkspaceDidChangeWatchedFiles:
		return with(raw, func(params protocol.DidChangeWatchedFilesParams) {
			for _, change := range params.Changes {
				s.touch(change.URI)
			}
		})
	case protocol.MethodWorkspaceDidChangeWorkspaceFolders:
		return with(raw, func(params protocol.DidChangeWorkspaceFoldersParams) {
			s.workspace.ChangeFolders(folderPaths(params.Event.Added), folderPaths(params.Event.Removed))
		})
	case protocol.MethodCancelRequest:
		return with(raw, s.cancel)
	}
	return nil
}

func with[P any](raw json.RawMessage, handle func(P)) error {
	var params P
	if err := decode(raw, &params); err != nil {
		return err
	}
	handle(params)
	return nil
}

func (s *server) touch(uri string) {
	if name, isFile := pathOf(uri); isFile {
		s.workspace.Touch(name)
	}
}

func (s *server) cancel(params struct{ ID jsonrpc2.ID }) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if cancel := s.running[params.ID]; cancel != nil {
		cancel()
	}
}
