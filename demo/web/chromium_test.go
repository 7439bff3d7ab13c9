package main

import (
	"bufio"
	"encoding/json"
	"os"
	"os/exec"
	"testing"
	"time"
)

// patience is how long a test waits for the browser, which draws in software.
const patience = 3 * time.Minute

// A tab is a page of headless Chromium, driven by the DevTools protocol over a pair of pipes.
type tab struct {
	t        *testing.T
	commands *os.File
	answers  *bufio.Reader
	session  string
	lastID   int
}

type params = map[string]any

func openTab(t *testing.T, chromium string, flags ...string) *tab {
	t.Helper()
	theirCommands, commands, err := os.Pipe()
	must(t, err)
	answers, theirAnswers, err := os.Pipe()
	must(t, err)
	must(t, answers.SetReadDeadline(time.Now().Add(2*patience)))
	// Chromium's sandbox does not start in containers, and the only page is our own.
	browser := exec.Command(chromium, append(flags, "--headless", "--no-sandbox", "--remote-debugging-pipe", "--mute-audio",
		"--disable-background-networking", "--disable-component-update", "--no-first-run", "--user-data-dir="+t.TempDir())...)
	browser.ExtraFiles = []*os.File{theirCommands, theirAnswers}
	must(t, browser.Start())
	must(t, theirCommands.Close())
	must(t, theirAnswers.Close())
	t.Cleanup(func() {
		must(t, commands.Close()) // which ends the browser
		_ = browser.Wait()        // how it ends is no part of a test
		must(t, answers.Close())
	})

	b := &tab{t: t, commands: commands, answers: bufio.NewReader(answers)}
	var opened struct{ TargetID, SessionID string }
	must(t, json.Unmarshal(b.call("Target.createTarget", params{"url": "about:blank"}), &opened))
	must(t, json.Unmarshal(b.call("Target.attachToTarget", params{"targetId": opened.TargetID, "flatten": true}), &opened))
	b.session = opened.SessionID
	return b
}

// call sends a command and returns its result. Each message ends with a zero byte.
func (b *tab) call(method string, arguments params) json.RawMessage {
	b.t.Helper()
	b.lastID++
	command := params{"id": b.lastID, "method": method, "params": arguments}
	if b.session != "" {
		command["sessionId"] = b.session
	}
	message, err := json.Marshal(command)
	must(b.t, err)
	_, err = b.commands.Write(append(message, 0))
	must(b.t, err)
	for {
		message, err := b.answers.ReadBytes(0)
		must(b.t, err)
		var answer struct {
			ID            int
			Result, Error json.RawMessage
		}
		must(b.t, json.Unmarshal(message[:len(message)-1], &answer))
		if answer.Error != nil {
			b.t.Fatalf("%s: %s", method, answer.Error)
		}
		if answer.ID == b.lastID {
			return answer.Result
		}
	}
}

// text returns the value of a JavaScript expression, or "" if that is no string.
func (b *tab) text(expression string) string {
	b.t.Helper()
	var evaluated struct{ Result struct{ Value string } }
	must(b.t, json.Unmarshal(b.call("Runtime.evaluate", params{"expression": expression}), &evaluated))
	return evaluated.Result.Value
}

func (b *tab) holdKey(code string, duration time.Duration) {
	b.t.Helper()
	b.call("Input.dispatchKeyEvent", params{"type": "keyDown", "code": code})
	time.Sleep(duration)
	b.call("Input.dispatchKeyEvent", params{"type": "keyUp", "code": code})
}

// The modifier keys, as the protocol's bits.
const (
	plain = 0
	ctrl  = 2
)

// press presses a key once, however slowly the page draws.
func (b *tab) press(code string, modifiers int) {
	b.t.Helper()
	keys := []string{code}
	if modifiers == ctrl {
		keys = []string{"ControlLeft", code}
	}
	for _, event := range []string{"keyDown", "keyUp"} {
		for _, key := range keys {
			b.call("Input.dispatchKeyEvent", params{"type": event, "code": key, "key": key, "modifiers": modifiers})
		}
		b.waitFrames()
	}
}

// waitFrames returns when the page has drawn a few more frames.
func (b *tab) waitFrames() {
	b.t.Helper()
	const frames = "(async () => { for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame) })()"
	b.call("Runtime.evaluate", params{"expression": frames, "awaitPromise": true})
}

// until tries something again and again, until it has worked.
func (b *tab) until(what string, try func() bool) {
	b.t.Helper()
	for deadline := time.Now().Add(patience); !try(); time.Sleep(200 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("gave up waiting until %s; the page says %q", what, b.text("document.body.innerText"))
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
