package main

import (
	"archive/zip"
	"encoding/base64"
	"flag"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stagecraft/stagecraft/assets"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

var inBrowser = flag.Bool("browser", false, "run the tests that need Chromium")

func TestInChromium(t *testing.T) {
	if !*inBrowser {
		t.Skip("it builds for the browser and plays there, which is slow: run make web-test")
	}
	chromium, err := exec.LookPath("chromium")
	must(t, err)
	folder := t.TempDir()
	must(t, build(folder))
	server := httptest.NewServer(http.FileServer(http.Dir(folder)))
	defer server.Close()

	t.Run("the page says that WebGL is missing", func(t *testing.T) {
		b := openTab(t, chromium, "--disable-3d-apis")
		b.call("Page.navigate", params{"url": server.URL})
		b.until("it says so", func() bool { return strings.Contains(b.text("document.body.innerText"), "no WebGL") })
	})

	t.Run("the save outlasts a reload", func(t *testing.T) {
		b := openTab(t, chromium, "--enable-unsafe-swiftshader")
		// The page is small and upright, because that takes the least drawing.
		b.call("Emulation.setDeviceMetricsOverride", params{"width": 240, "height": 400, "deviceScaleFactor": 1, "mobile": false})
		b.call("Page.navigate", params{"url": server.URL})
		b.pickFirstChoiceAndSave()
		b.holdUntil("Escape", "not input_locked()")
		b.holdUntil("KeyD", "position(hero).x > 160")

		b.text("document.body.replaceChildren()") // so that the old canvas is not taken for the new one
		b.call("Page.reload", params{})
		if !holdsIn(t, b.pickFirstChoiceAndSave(), "position(hero).x > 160 and not input_locked()") {
			t.Error("the game did not continue from the save")
		}
	})

	t.Run("an edit reaches the game and the download", func(t *testing.T) {
		b, downloads := openTab(t, chromium, "--enable-unsafe-swiftshader"), t.TempDir()
		b.call("Browser.setDownloadBehavior", params{"behavior": "allow", "downloadPath": downloads})
		b.call("Emulation.setDeviceMetricsOverride", params{"width": 720, "height": 405, "deviceScaleFactor": 1, "mobile": false})
		b.call("Page.navigate", params{"url": server.URL})
		b.untilTheGameRuns()
		b.press("F1", plain)
		b.press("KeyF", ctrl)
		// What an input method shows while the user composes is replaced by what they then pick.
		b.call("Input.imeSetComposition", params{"text": "ぷれい", "selectionStart": 3, "selectionEnd": 3})
		b.waitFrames()
		b.call("Input.insertText", params{"text": "play Seq.Prologue"})
		b.waitFrames()
		b.press("Enter", plain)
		b.press("Delete", plain)
		if !b.asksBeforeLeaving() {
			t.Error("leaving the page would lose the edit without a word")
		}
		b.press("KeyS", ctrl)
		b.until("the download is there", func() bool {
			archive, err := zip.OpenReader(filepath.Join(downloads, "scripts.zip"))
			if err != nil {
				return false
			}
			defer func() { must(t, archive.Close()) }()
			original, _ := fs.ReadFile(assets.FS, "council/story.yaml")
			edited, err := fs.ReadFile(archive, "council/story.yaml")
			if err != nil || string(edited) != strings.Replace(string(original), "      - play: Seq.Prologue\n", "", 1) {
				t.Errorf("the download has %s: %v", edited, err)
			}
			return true
		})
		if b.asksBeforeLeaving() {
			t.Error("the page objects to leaving after the download")
		}
		b.press("F1", plain)
		if holdsIn(t, b.saveAgain("Enter"), "running('Seq.Prologue')") {
			t.Error("the game still plays the prologue")
		}
	})
}

func (b *tab) untilTheGameRuns() {
	b.until("the game runs", func() bool { return b.text("document.querySelector('canvas')?.tagName") != "" })
	b.waitFrames()
}

func (b *tab) asksBeforeLeaving() bool {
	return b.text(`String(dispatchEvent(new Event("beforeunload", {cancelable: true})))`) == "false"
}

func (b *tab) storedSave() string {
	return b.text(`localStorage.getItem("stagecraft-demo_saves__$quick$") ?? ""`)
}

// pickFirstChoiceAndSave leaves the title by Continue or, if there is no save, by Begin. The title itself does not save.
func (b *tab) pickFirstChoiceAndSave() string {
	b.untilTheGameRuns()
	return b.saveAgain("Enter")
}

// holdUntil holds a key for longer and longer, until a save shows that the goal has been reached.
func (b *tab) holdUntil(key string, goal flow.Expr) {
	var duration time.Duration
	b.until(string(goal), func() bool {
		duration += time.Second
		b.holdKey(key, duration)
		return holdsIn(b.t, b.saveAgain(), goal)
	})
}

// saveAgain presses some keys and then F5 until there is a new save, and returns that.
func (b *tab) saveAgain(keys ...string) string {
	before := b.storedSave()
	b.until("it has saved", func() bool {
		for _, key := range append(keys, "F5") {
			b.holdKey(key, 300*time.Millisecond)
		}
		return b.storedSave() != before
	})
	return b.storedSave()
}

// holdsIn reports whether a condition holds in a save from the browser.
func holdsIn(t *testing.T, save string, condition flow.Expr) bool {
	t.Helper()
	w, err := stagetest.New(stagetest.Config{FS: assets.FS, Root: "council"})
	must(t, err)
	must(t, w.Stage.Restore(base64.NewDecoder(base64.StdEncoding, strings.NewReader(save))))
	compiled, err := w.Stage.Compile(condition)
	must(t, err)
	return compiled.Holds()
}
