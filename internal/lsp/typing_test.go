package lsp

import (
	"flag"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"
)

var typeAll = flag.Bool("type-all", false, "type every character of the demo's files, which takes minutes")

var positionRequests = []string{"completion", "hover", "definition", "references", "documentHighlight", "documentSymbol", "codeAction", "prepareRename"}

// ask makes a request that may be refused, but must be answered, and not with a crash.
func (e *editor) ask(method string, params any) {
	e.t.Helper()
	if err := e.try(method, params, nil); err != nil && (strings.Contains(err.Error(), "internal error") || !strings.Contains(err.Error(), "jsonrpc2: code")) {
		e.t.Fatalf("%s %v: %v", method, params, err)
	}
}

// typeIn types a part of a text, and asks for completion after each character. After every so many, it makes one of the
// requests that wait for the check of the whole project.
func (e *editor) typeIn(name, text string, start, end int, after string, every int) {
	e.write(name, text[:start]+after)
	for i, c := range text[start:end] {
		offset := start + i
		e.replace(name, offset, offset, string(c))
		at := e.cursor(name, offset+utf8.RuneLen(c))
		e.ask("textDocument/completion", at)
		if i%every == 0 {
			e.ask("textDocument/"+positionRequests[1+i/every%(len(positionRequests)-1)], at)
		}
	}
}

func TestTypingOneCharacterAtATime(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, folder := range []string{"../../assets/council", "testdata/inn"} {
		names, _ := filepath.Glob(folder + "/*.ya*")
		if len(names) == 0 {
			t.Fatalf("%s has no scripts", folder)
		}
		for _, name := range names {
			name = filepath.Base(name)
			t.Run(name, func(t *testing.T) {
				e := startEditor(t, copyOf(t, folder), "utf-16")
				e.settle()
				text, before := e.text(name), e.findings()
				if *typeAll {
					e.typeIn(name, text, 0, len(text), "", 16)
				} else {
					// A few characters somewhere, with the rest of the file below them or without it.
					letters := []rune(text)
					first := random.IntN(len(letters) - 8)
					start, end := len(string(letters[:first])), len(string(letters[:first+8]))
					_, below, _ := strings.Cut(text[end:], "\n")
					e.typeIn(name, text, start, end, []string{"", "\n" + below}[random.IntN(2)], 1)
					e.write(name, text)
				}
				e.expect(before...)
			})
		}
	}
}

// Every place in a file can be asked about.
func TestEveryRequestAtEveryPlace(t *testing.T) {
	e := startEditor(t, copyOf(t, "testdata/inn"), "utf-16")
	for _, name := range []string{"world.yaml", "talk.yarn"} {
		for offset := range e.text(name) {
			e.ask("textDocument/"+positionRequests[offset%len(positionRequests)], e.cursor(name, offset))
		}
	}
}
