package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"runtime/debug"
	"sync"
	"time"

	"github.com/sourcegraph/jsonrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/stagecraft/stagecraft/internal/lsp/workspace"
)

// patience is the longest that a request waits for a check.
const patience = 30 * time.Second

// The protocol's own codes of error.
const (
	codeNotInitialized  = -32002
	codeCancelled       = -32800
	codeContentModified = -32801
	codeRequestFailed   = -32803
)

// Serve answers one editor until that exits or goes away. Each path is a project. Without any, the projects are looked
// for in the editor's folders.
func Serve(in io.Reader, out io.Writer, paths []string) error {
	s := &server{paths: paths, documents: map[string]*document{}, running: map[jsonrpc2.ID]context.CancelFunc{}, exit: make(chan struct{})}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	conn := jsonrpc2.NewConn(ctx, newStream(in, out), s, jsonrpc2.SetLogger(log.Default()))
	select {
	case <-conn.DisconnectNotify():
	case <-s.exit:
		_ = conn.Close() // it may be closed already
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.workspace != nil {
		s.workspace.Close()
	}
	if s.hasExited && !s.isShutDown {
		return errors.New("the editor sent exit without shutdown")
	}
	return nil
}

// A server is the state of one connection.
type server struct {
	paths []string
	exit  chan struct{}

	// These are set by initialize, and never change after it.
	conn      *jsonrpc2.Conn
	workspace *workspace.Workspace
	client    abilities

	mu                    sync.Mutex
	documents             map[string]*document // by path
	running               map[jsonrpc2.ID]context.CancelFunc
	isShutDown, hasExited bool
}

// A request is called in the order of the messages, and returns the work that may take long.
type request func(s *server, params json.RawMessage) (work func(context.Context) (any, error), err error)

var requests = map[string]request{
	protocol.MethodTextDocumentCompletion:        about((*server).completion),
	protocol.MethodTextDocumentHover:             about((*server).hover),
	protocol.MethodTextDocumentDefinition:        about((*server).definition),
	protocol.MethodTextDocumentReferences:        about((*server).references),
	protocol.MethodTextDocumentDocumentHighlight: about((*server).highlights),
	protocol.MethodTextDocumentDocumentSymbol:    about((*server).documentSymbols),
	protocol.MethodTextDocumentCodeAction:        about((*server).codeActions),
	protocol.MethodTextDocumentPrepareRename:     about((*server).prepareRename),
	protocol.MethodTextDocumentRename:            about((*server).rename),
	protocol.MethodWorkspaceSymbol:               (*server).workspaceSymbols,
}

// about makes a request of a handler for one document, which it is given as it was when the request came.
func about[P, R any](handle func(*server, context.Context, *document, P) (R, error)) request {
	return func(s *server, raw json.RawMessage) (func(context.Context) (any, error), error) {
		var (
			params P
			named  struct {
				TextDocument protocol.TextDocumentIdentifier
			}
		)
		if err := errors.Join(decode(raw, &params), decode(raw, &named)); err != nil {
			return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: err.Error()}
		}
		d := s.document(named.TextDocument.URI)
		return func(ctx context.Context) (any, error) {
			if d == nil {
				return nil, nil
			}
			return handle(s, ctx, d, params)
		}, nil
	}
}

func decode[P any](raw json.RawMessage, into *P) error {
	if err := json.Unmarshal(raw, into); err != nil {
		return &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: err.Error()}
	}
	return nil
}

// Handle implements jsonrpc2.Handler. It never writes, since the editor may not read until it has written.
func (s *server) Handle(ctx context.Context, conn *jsonrpc2.Conn, message *jsonrpc2.Request) {
	params := json.RawMessage("null")
	if message.Params != nil {
		params = *message.Params
	}
	if message.Notif {
		if err := surviving(func() error { return s.notice(message.Method, params) }); err != nil {
			go s.complain(conn, fmt.Errorf("%s: %w", message.Method, err))
		}
		return
	}

	var work func(context.Context) (any, error)
	err := surviving(func() (err error) {
		work, err = s.prepare(conn, message.Method, params)
		return err
	})
	ctx, cancel := context.WithTimeout(ctx, patience)
	s.mu.Lock()
	s.running[message.ID] = cancel
	s.mu.Unlock()
	go func() {
		defer cancel()
		var result any
		if err == nil {
			err = surviving(func() (err error) {
				result, err = work(ctx)
				return err
			})
		}
		s.mu.Lock()
		delete(s.running, message.ID)
		s.mu.Unlock()
		// A reply can only fail if the editor has gone.
		if err != nil {
			_ = conn.ReplyWithError(ctx, message.ID, asResponse(err))
		} else {
			_ = conn.Reply(ctx, message.ID, result)
		}
		if err == nil && message.Method == protocol.MethodInitialize {
			close(s.client.greeted)
		}
	}()
}

// prepare does the part of a request that must keep its place among the notifications.
func (s *server) prepare(conn *jsonrpc2.Conn, method string, params json.RawMessage) (func(context.Context) (any, error), error) {
	switch {
	case method == protocol.MethodInitialize && s.workspace == nil:
		result, err := s.initialize(conn, params)
		return func(context.Context) (any, error) { return result, nil }, err
	case s.workspace == nil:
		return nil, &jsonrpc2.Error{Code: codeNotInitialized, Message: "initialize must come first"}
	case s.isShutDown || method == protocol.MethodInitialize:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: method + " comes too late"}
	case method == protocol.MethodShutdown:
		s.mu.Lock()
		defer s.mu.Unlock()
		s.isShutDown = true
		return func(context.Context) (any, error) { return nil, nil }, nil
	case requests[method] == nil:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: "there is no method " + method}
	}
	return requests[method](s, params)
}

// surviving turns a panic into an error, so that a mistake of ours costs one answer and not the server.
func surviving(do func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = &jsonrpc2.Error{Code: jsonrpc2.CodeInternalError, Message: fmt.Sprintf("internal error: %v\n%s", cause, debug.Stack())}
		}
	}()
	return do()
}

func asResponse(err error) *jsonrpc2.Error {
	var response *jsonrpc2.Error
	switch {
	case errors.As(err, &response):
		return response
	case errors.Is(err, context.Canceled):
		return &jsonrpc2.Error{Code: codeCancelled, Message: "the request was cancelled"}
	case errors.Is(err, context.DeadlineExceeded):
		return &jsonrpc2.Error{Code: codeRequestFailed, Message: "the project is still being checked"}
	}
	return &jsonrpc2.Error{Code: codeRequestFailed, Message: err.Error()}
}

// notify tells the editor something, once it has had the answer to initialize.
func (s *server) notify(method string, params any) {
	<-s.client.greeted
	_ = s.conn.Notify(context.Background(), method, params) // it only fails if the editor has gone
}

// complain writes to the editor's log.
func (s *server) complain(conn *jsonrpc2.Conn, problem error) {
	message := protocol.LogMessageParams{Type: protocol.MessageTypeError, Message: problem.Error()}
	_ = conn.Notify(context.Background(), protocol.ServerWindowLogMessage, message) // it only fails if the editor has gone
}
