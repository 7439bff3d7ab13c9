package lsp

import (
	"bufio"
	"fmt"
	"io"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/sourcegraph/jsonrpc2"
)

func TestOddRequestsAreAnswered(t *testing.T) {
	e := newEditor(t, map[string]string{"main.yaml": usesGold + declaresGold})
	methods := []string{"workspace/symbol", "textDocument/rename", "no/such/method", "initialize"}
	for _, method := range positionRequests {
		methods = append(methods, "textDocument/"+method)
	}
	far := object{"line": 4294967295, "character": 4294967295}
	for _, text := range []string{
		"", "\ufeff", "\x00", "[", "- ", "? ", "*a", "a: &a [*a]", "trees: {T: [{[a]: b}]}", "{{{{", "\t", "\r", "---\n---\n", "trees:\n\t- a", "trees: [\u2028",
		"trees: {T: " + strings.Repeat("[", 2000),
	} {
		e.write("odd.yaml", text)
		e.write("odd.yarn", "title: A\n---\n<<"+text)
		for _, method := range methods {
			for _, name := range []string{"odd.yaml", "odd.yarn"} {
				e.ask(method, e.cursor(name, len(e.text(name))))
				e.ask(method, object{"textDocument": object{"uri": e.uri(name)}, "position": far, "range": object{"start": far, "end": far}})
			}
		}
	}
	for _, params := range []any{
		nil, 7, []int{}, object{"textDocument": 1}, object{"textDocument": object{"uri": "untitled:1"}}, object{"textDocument": object{"uri": "%"}},
		e.cursor("gone.yaml", 0), e.cursor("", 0), object{"textDocument": object{"uri": e.uri("main.yaml")}, "position": object{"line": -1}},
	} {
		for _, method := range methods {
			e.ask(method, params)
		}
		for _, method := range []string{"textDocument/didChange", "textDocument/didSave", "textDocument/didClose", "$/cancelRequest"} {
			e.notify(method, params)
		}
	}
	e.close("odd.yaml")
	e.close("odd.yarn")
	e.expect()
}

func TestAPipeIsNotWaitedFor(t *testing.T) {
	folder := folderOf(t, map[string]string{"main.yaml": usesGold + declaresGold})
	if err := exec.Command("mkfifo", folder+"/pipe.yaml").Run(); err != nil {
		t.Skip("no pipe can be made here:", err)
	}
	startEditor(t, folder, "utf-16", folder).expect("pipe.yaml:1: unreadable")
}

func TestTheServerGoesOnAfterAMessageThatIsNoJSON(t *testing.T) {
	in, toServer := io.Pipe()
	fromServer, out := io.Pipe()
	ended := make(chan error)
	go func() { ended <- Serve(in, out, nil) }()
	for _, body := range []string{`{"id": 1, "method"`, "", "[]", "null", `{"id": 2, "method": "textDocument/hover"}`} {
		fmt.Fprintf(toServer, "Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	var response jsonrpc2.Response
	must(t, codec{}.ReadObject(bufio.NewReader(fromServer), &response))
	if response.ID.Num != 2 || response.Error == nil || response.Error.Code != codeNotInitialized {
		t.Errorf("the answer is %+v", response)
	}
	must(t, toServer.Close())
	must(t, <-ended)
}

func TestGamesDoNotLinkTheProtocol(t *testing.T) {
	if runtime.GOOS == "js" {
		t.Skip("go list cannot be run here")
	}
	linked, err := exec.Command("go", "list", "-deps", "../../stage/...", "../../plugin/...", "../../adapters/...").Output()
	must(t, err)
	for _, unwanted := range []string{"jsonrpc2", "glsp", "internal/lsp"} {
		if strings.Contains(string(linked), unwanted) {
			t.Errorf("a game links %s", unwanted)
		}
	}
}
