package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/sourcegraph/jsonrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"
)

// stuck is how long a test waits for the server before it takes it to hang.
const stuck = 30 * time.Second

// An editor is a client of the server, for tests. It counts positions by itself, and takes file names within its folder.
type editor struct {
	t        *testing.T
	conn     *jsonrpc2.Conn
	folder   string
	encoding string
	texts    map[string]string // of the open files
	versions map[string]int

	mu        sync.Mutex
	published map[string]published
	history   []published
	messages  []string
	news      chan struct{}
}

type published struct {
	URI         string
	Version     int
	Diagnostics []struct {
		Range         protocol.Range
		Code, Message string
	}
}

type object = map[string]any

// folderOf writes files into a new folder.
func folderOf(t *testing.T, files map[string]string) string {
	folder := t.TempDir()
	for name, text := range files {
		writeFile(t, filepath.Join(folder, name), text)
	}
	return folder
}

func writeFile(t *testing.T, name, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
}

func newEditor(t *testing.T, files map[string]string, paths ...string) *editor {
	return startEditor(t, folderOf(t, files), "utf-16", paths...)
}

func startEditor(t *testing.T, folder, encoding string, paths ...string) *editor {
	e := &editor{
		t: t, folder: folder, encoding: encoding, texts: map[string]string{}, versions: map[string]int{},
		published: map[string]published{}, news: make(chan struct{}, 1),
	}
	serverIn, toServer := io.Pipe()
	fromServer, serverOut := io.Pipe()
	ended := make(chan error, 1)
	go func() { ended <- Serve(serverIn, serverOut, paths) }()
	e.conn = jsonrpc2.NewConn(context.Background(), newStream(fromServer, toServer), e)
	t.Cleanup(func() {
		e.call("shutdown", nil, nil)
		e.notify("exit", nil)
		if err := errors.Join(<-ended, e.conn.Close(), toServer.Close(), serverOut.Close()); err != nil {
			t.Error(err)
		}
	})
	var result struct {
		Capabilities struct{ PositionEncoding string }
	}
	e.call("initialize", object{"rootUri": e.uri(""), "capabilities": object{
		"general":   object{"positionEncodings": []string{encoding}},
		"workspace": object{"workspaceEdit": object{"documentChanges": encoding == "utf-8"}},
		"textDocument": object{
			"hover":          object{"contentFormat": []string{"markdown"}},
			"documentSymbol": object{"hierarchicalDocumentSymbolSupport": true},
		},
	}}, &result)
	if result.Capabilities.PositionEncoding != encoding {
		t.Fatalf("the server counts in %q, and not in %s", result.Capabilities.PositionEncoding, encoding)
	}
	e.notify("initialized", object{})
	return e
}

func (e *editor) Handle(_ context.Context, _ *jsonrpc2.Conn, message *jsonrpc2.Request) {
	var params struct {
		published
		Message string
	}
	if err := json.Unmarshal(*message.Params, &params); err != nil {
		e.t.Error(err)
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if strings.Contains(params.Message, "internal error") {
		e.t.Error(params.Message)
	}
	if params.URI == "" {
		e.messages = append(e.messages, params.Message)
	} else {
		e.published[e.name(params.URI)], e.history = params.published, append(e.history, params.published)
	}
	select {
	case e.news <- struct{}{}:
	default:
	}
}

func (e *editor) path(name string) string { return filepath.Join(e.folder, name) }
func (e *editor) uri(name string) string  { return uriOf(cleanPath(e.path(name))) }

func (e *editor) name(uri string) string {
	name, _ := pathOf(uri)
	return strings.TrimPrefix(name, cleanPath(e.folder)+"/")
}

func (e *editor) try(method string, params, result any) error {
	ctx, cancel := context.WithTimeout(context.Background(), stuck)
	defer cancel()
	return e.conn.Call(ctx, method, params, result)
}

func (e *editor) call(method string, params, result any) {
	e.t.Helper()
	if err := e.try(method, params, result); err != nil {
		e.t.Fatalf("%s %v: %v", method, params, err)
	}
}

func (e *editor) notify(method string, params any) {
	if err := e.conn.Notify(context.Background(), method, params); err != nil {
		e.t.Fatal(err)
	}
}

// text returns a file's text in the editor, which hides the byte order mark of one that is not open.
func (e *editor) text(name string) string {
	if text, isOpen := e.texts[name]; isOpen {
		return text
	}
	data, _ := os.ReadFile(e.path(name)) // a file that has gone is empty
	return strings.TrimPrefix(string(data), "\ufeff")
}

// write opens a file with a text, or replaces all its text. A ‸ in that marks the cursor, for which it returns the parameters.
func (e *editor) write(name, marked string) object {
	before, after, _ := strings.Cut(marked, "‸")
	e.versions[name]++
	document := object{"uri": e.uri(name), "version": e.versions[name]}
	if _, isOpen := e.texts[name]; isOpen {
		e.notify("textDocument/didChange", object{"textDocument": document, "contentChanges": []object{{"text": before + after}}})
	} else {
		document["text"] = before + after
		e.notify("textDocument/didOpen", object{"textDocument": document})
	}
	e.texts[name] = before + after
	return e.cursor(name, len(before))
}

// replace changes a part of an open file, as typing does.
func (e *editor) replace(name string, start, end int, with string) {
	text := e.texts[name]
	e.versions[name]++
	e.texts[name] = text[:start] + with + text[end:]
	e.notify("textDocument/didChange", object{
		"textDocument":   object{"uri": e.uri(name), "version": e.versions[name]},
		"contentChanges": []object{{"text": with, "range": protocol.Range{Start: e.position(text[:start]), End: e.position(text[:end])}}},
	})
}

func (e *editor) close(name string) {
	delete(e.texts, name)
	e.notify("textDocument/didClose", object{"textDocument": object{"uri": e.uri(name)}})
}

// cursor returns parameters that suit every request about an offset of a file.
func (e *editor) cursor(name string, offset int) object {
	at := e.position(e.text(name)[:offset])
	return object{
		"textDocument": object{"uri": e.uri(name)}, "position": at, "range": protocol.Range{Start: at, End: at},
		"context": object{"includeDeclaration": true},
	}
}

// at returns the parameters for the place in a file that a ‸ marks within a piece of its text.
func (e *editor) at(name, marked string) object {
	e.t.Helper()
	start := strings.Index(e.text(name), strings.Replace(marked, "‸", "", 1))
	if start < 0 {
		e.t.Fatalf("%s has no %q", name, marked)
	}
	return e.cursor(name, start+strings.Index(marked, "‸"))
}

// position returns the position at the end of a text.
func (e *editor) position(before string) protocol.Position {
	line := before[strings.LastIndex(before, "\n")+1:]
	units := map[string]int{"utf-8": len(line), "utf-16": len(utf16.Encode([]rune(line))), "utf-32": len([]rune(line))}
	return protocol.Position{Line: uint32(strings.Count(before, "\n")), Character: uint32(units[e.encoding])}
}

func (e *editor) offset(text string, at protocol.Position) int {
	for offset := range text + " " {
		if e.position(text[:offset]) == at {
			return offset
		}
	}
	e.t.Fatalf("%v is no place in %q", at, text)
	return 0
}

func (e *editor) slice(name string, r protocol.Range) string {
	text := e.text(name)
	return text[e.offset(text, r.Start):e.offset(text, r.End)]
}

// settle returns once all changes so far have been checked and their findings told.
func (e *editor) settle() { e.call("workspace/symbol", object{"query": "\x00"}, nil) }

// findings returns what the editor shows, each as "file: code underlined".
func (e *editor) findings() (shown []string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for name, report := range e.published {
		for _, d := range report.Diagnostics {
			shown = append(shown, fmt.Sprintf("%s:%d: %s", name, d.Range.Start.Line+1, d.Code))
		}
	}
	slices.Sort(shown)
	return shown
}

// expect checks the findings, once all that the server has been told of is checked.
func (e *editor) expect(want ...string) {
	e.t.Helper()
	e.settle()
	if got := e.findings(); !slices.Equal(got, want) {
		e.t.Fatalf("the findings are %q, and should be %q\n%v", got, want, e.published)
	}
}

// await waits for findings that come of a change on disk, of which the server is not told.
func (e *editor) await(want ...string) {
	e.t.Helper()
	for timeout := time.After(stuck); !slices.Equal(e.findings(), want); {
		select {
		case <-e.news:
		case <-timeout:
			e.t.Fatalf("the findings are %q, and should become %q", e.findings(), want)
		}
	}
}

type workspaceEdit struct {
	Changes         map[string][]protocol.TextEdit
	DocumentChanges []struct {
		TextDocument struct {
			URI     string
			Version int
		}
		Edits []protocol.TextEdit
	}
}

// apply makes the changes of a workspace edit, opening the files that it touches.
func (e *editor) apply(edit workspaceEdit) {
	for uri, edits := range edit.Changes {
		e.write(e.name(uri), e.edited(e.text(e.name(uri)), edits...))
	}
	for _, change := range edit.DocumentChanges {
		name := e.name(change.TextDocument.URI)
		if change.TextDocument.Version != e.versions[name] {
			e.t.Errorf("the edit is for version %d of %s, which is at %d", change.TextDocument.Version, name, e.versions[name])
		}
		e.write(name, e.edited(e.text(name), change.Edits...))
	}
}

func (e *editor) edited(text string, edits ...protocol.TextEdit) string {
	result := text
	for _, edit := range slices.Backward(edits) {
		result = result[:e.offset(text, edit.Range.Start)] + edit.NewText + result[e.offset(text, edit.Range.End):]
	}
	return result
}

type item struct {
	Label, Detail, Documentation string
	TextEdit                     protocol.TextEdit
}

func (e *editor) complete(at object) []item {
	e.t.Helper()
	var list struct{ Items []item }
	e.call("textDocument/completion", at, &list)
	return list.Items
}
