//go:build !js

package bench

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"net/url"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
)

// A conversation is five Yarn nodes. # stands for its number, and @ for that of the one before.
var conversation = "title: Chapter#\n---\n<<declare $gold# = 0>>\n<<jump Part#_0>>\n===\n" + func() (nodes string) {
	for part := range 4 {
		nodes += fmt.Sprintf("title: Part#_%d\n---\n", part) + strings.Repeat(
			"Ada: You have {$gold#} coins.\n-> Buy <<if $gold# > $gold@>>\n    <<set $gold# -= 1>>\n-> Leave\n    Ada: Goodbye.\n", 4) +
			fmt.Sprintf("<<jump Part#_%d>>\n===\n", (part+1)%4)
	}
	return nodes
}()

func yarnProject(chapters int) fstest.MapFS {
	files := fstest.MapFS{}
	for i := range chapters {
		text := strings.NewReplacer("#", fmt.Sprint(i), "@", fmt.Sprint(max(i-1, 0))).Replace(conversation)
		files[fmt.Sprintf("game/chapters/%d.yarn", i)] = &fstest.MapFile{Data: []byte(text)}
		files[fmt.Sprintf("game/start/%d.yaml", i/100)] = &fstest.MapFile{Data: []byte(starts(i/100*100, i))}
	}
	return files
}

func starts(first, last int) string {
	text := "start:\n"
	for i := first; i <= last; i++ {
		text += fmt.Sprintf("  - Chapter%d\n", i)
	}
	return text
}

// BenchmarkEdit types one wrong character into a project of 500 or 5,000 scripts, and takes it away again in the next op.
//
//	check       a cold `stagecraft check`
//	file        until `stagecraft lsp` has told the edited file's errors
//	project     until it has checked all files, as it does when the typing pauses
//	completion  until it has completed a name, while it checks all files
func BenchmarkEdit(b *testing.B) {
	program := buildCommand(b)
	for _, format := range []struct {
		name, file, before string // the character is typed after the text before
		project            func(chapters int) fstest.MapFS
	}{
		{"yaml", "game/chapters/7.yaml", "- if: gold", func(chapters int) fstest.MapFS { return largeProject(chapters, true) }},
		{"yarn", "game/chapters/7.yarn", "<<jump Part", yarnProject},
	} {
		for _, scripts := range []int{500, 5000} {
			b.Run(fmt.Sprintf("%s/%d", format.name, scripts), func(b *testing.B) {
				folder, files := b.TempDir(), format.project(scripts/5)
				check(b, os.CopyFS(folder, files))
				b.Run("check", func(b *testing.B) {
					for b.Loop() {
						if out, err := exec.Command(program, "check", filepath.Join(folder, "game")).CombinedOutput(); err != nil {
							b.Fatalf("%v: %.1000s", err, out)
						}
					}
				})
				timeEditor(b, startEditor(b, program, folder, format.file, string(files[format.file].Data), format.before))
			})
		}
	}
}

func timeEditor(b *testing.B, e *editor) {
	b.Run("file", func(b *testing.B) {
		for b.Loop() {
			e.press()
			for e.diagnosed != e.version {
				e.read()
			}
			b.StopTimer()
			e.expectErrors()
			e.await(e.checkAll())
			b.StartTimer()
		}
	})
	b.Run("project", func(b *testing.B) {
		for b.Loop() {
			e.press()
			e.await(e.checkAll())
			e.expectErrors()
		}
	})
	b.Run("completion", func(b *testing.B) {
		for b.Loop() {
			e.press()
			checking := e.checkAll()
			answer := e.await(e.request("textDocument/completion", object{"textDocument": object{"uri": e.uri}, "position": e.cursor}))
			b.StopTimer()
			if !strings.Contains(answer, `"label"`) {
				b.Fatalf("nothing is offered: %s", answer)
			}
			e.await(checking)
			b.StartTimer()
		}
	})
}

type object = map[string]any

type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

// An editor has one file open in a language server.
type editor struct {
	b      *testing.B
	to     io.Writer
	from   *textproto.Reader
	uri    string
	cursor position

	version, requests int
	diagnosed, errors int // the last version that the server has told of, and how many errors that has
	answers           map[int]string
}

func startEditor(b *testing.B, program, folder, file, text, before string) *editor {
	server := exec.Command(program, "lsp", filepath.Join(folder, "game"))
	to, err := server.StdinPipe()
	check(b, err)
	from, err := server.StdoutPipe()
	check(b, err)
	check(b, server.Start())
	b.Cleanup(func() {
		check(b, to.Close())
		check(b, server.Wait())
	})

	lines := strings.Split(text[:strings.Index(text, before)+len(before)], "\n")
	e := &editor{
		b: b, to: to, from: textproto.NewReader(bufio.NewReader(from)), answers: map[int]string{},
		uri:    (&url.URL{Scheme: "file", Path: path.Join("/", filepath.ToSlash(folder), file)}).String(),
		cursor: position{len(lines) - 1, len(lines[len(lines)-1])},
	}
	e.await(e.request("initialize", object{}))
	e.send(object{"method": "textDocument/didOpen", "params": object{"textDocument": object{"uri": e.uri, "text": text}}})
	e.await(e.checkAll())
	return e
}

// press types the wrong character, or deletes it.
func (e *editor) press() {
	e.version++
	end, typed := e.cursor, "x"
	if e.version%2 == 0 {
		end.Character, typed = end.Character+1, ""
	}
	e.send(object{"method": "textDocument/didChange", "params": object{
		"textDocument":   object{"uri": e.uri, "version": e.version},
		"contentChanges": []object{{"range": object{"start": e.cursor, "end": end}, "text": typed}},
	}})
}

func (e *editor) expectErrors() {
	if e.diagnosed != e.version || e.errors != e.version%2 {
		e.b.Fatalf("version %d has %d errors, and the editor is at %d", e.diagnosed, e.errors, e.version)
	}
}

// checkAll makes a request that the server answers when it has checked the whole project.
func (e *editor) checkAll() int {
	return e.request("textDocument/definition", object{"textDocument": object{"uri": e.uri}, "position": position{}})
}

func (e *editor) request(method string, params object) (id int) {
	e.requests++
	e.send(object{"id": e.requests, "method": method, "params": params})
	return e.requests
}

func (e *editor) await(id int) string {
	for e.answers[id] == "" {
		e.read()
	}
	defer delete(e.answers, id)
	return e.answers[id]
}

func (e *editor) send(message object) {
	body, err := json.Marshal(message)
	check(e.b, err)
	_, err = fmt.Fprintf(e.to, "Content-Length: %d\r\n\r\n%s", len(body), body)
	check(e.b, err)
}

func (e *editor) read() {
	header, err := e.from.ReadMIMEHeader()
	check(e.b, err)
	length, err := strconv.Atoi(header.Get("Content-Length"))
	check(e.b, err)
	body := make([]byte, length)
	_, err = io.ReadFull(e.from.R, body)
	check(e.b, err)
	var message struct {
		ID     int
		Params struct {
			URI         string
			Version     int
			Diagnostics []struct{ Severity int }
		}
	}
	check(e.b, json.Unmarshal(body, &message))
	e.answers[message.ID] = string(body)
	if message.Params.URI == e.uri {
		e.diagnosed, e.errors = message.Params.Version, 0
		for _, d := range message.Params.Diagnostics {
			if d.Severity == 1 {
				e.errors++
			}
		}
	}
}
