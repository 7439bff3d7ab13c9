package ui

// Clipboard holds what was copied, within the program.
type Clipboard struct {
	System bool // the input is real, and not a test's
	text   string
}

const pasteArrivesAsText = false

// Write copies a text.
func (c *Clipboard) Write(text string) { c.text = text }

// Read returns the text to paste.
func (c *Clipboard) Read() string { return c.text }
