//go:build !js

package ui

import "github.com/atotto/clipboard"

const pasteArrivesAsText = false

func writeSystemClipboard(text string) {
	_ = clipboard.WriteAll(text) // Clipboard keeps a copy of its own
}

func readSystemClipboard() (string, bool) {
	text, err := clipboard.ReadAll()
	return text, err == nil
}
