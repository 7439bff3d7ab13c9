package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Neovim starts the command, and reports what it was shown. It edits files with emoji before the cursor, one of which has
// a byte order mark and CRLF.
func TestNeovim(t *testing.T) {
	if _, err := exec.LookPath("nvim"); err != nil {
		t.Skip("nvim is not installed")
	}
	driver, err := filepath.Abs("testdata/neovim.lua")
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	for name, text := range map[string]string{
		"shop.yaml": "\ufeffvariables:\r\n  gold: 5\r\ntrees:\r\n  Shop:\r\n    - log: 🎭🎭 ${glod} coins\r\n    - run: Talk\r\nstart: Shop\r\n",
		"talk.yarn": "title: Talk\n---\nAda: 🎭 You have {$gold} coins.\n===\n",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}

	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	nvim := exec.CommandContext(ctx, "nvim", "--headless", "--clean", "-n", "shop.yaml", "-S", driver)
	home := t.TempDir()
	nvim.Dir, nvim.Env = folder, append(os.Environ(), "XDG_CACHE_HOME="+home, "XDG_STATE_HOME="+home, "XDG_DATA_HOME="+home)
	said, err := nvim.Output()
	const want = "diagnostic: unknown-name at glod\n" +
		"completed:     - log: 🎭🎭 ${gold} coins\n" +
		"diagnostics: 0\n"
	if err != nil || string(said) != want {
		t.Fatalf("%v\n%s", err, said)
	}
	for name, parts := range map[string][]string{
		"shop.yaml": {"\ufeffvariables:\r\n  coins:", "was: gold", "- log: 🎭🎭 ${coins} coins\r\n"},
		"talk.yarn": {"Ada: 🎭 You have {$coins} coins.\n"},
	} {
		text, _ := os.ReadFile(filepath.Join(folder, name))
		for _, part := range parts {
			if !strings.Contains(string(text), part) {
				t.Errorf("after the rename, %s lacks %q: %q", name, part, text)
			}
		}
	}
}
