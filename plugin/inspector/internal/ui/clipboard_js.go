package ui

import "syscall/js"

// A page may not read the clipboard unasked, but the browser pastes into the element that takes typed text.
const pasteArrivesAsText = true

func writeSystemClipboard(text string) {
	if clipboard := js.Global().Get("navigator").Get("clipboard"); clipboard.Truthy() {
		clipboard.Call("writeText", text)
	}
}

func readSystemClipboard() (string, bool) { return "", false }
