package ui

// Clipboard holds what was copied. It works within the program where the system's clipboard is out of reach, as on
// a Linux without xclip, xsel or wl-clipboard.
type Clipboard struct {
	// System shares it with other programs. It is set for real input only, so tests leave the user's clipboard alone.
	System bool
	text   string
}

// Write copies a text.
func (c *Clipboard) Write(text string) {
	c.text = text
	if c.System {
		writeSystemClipboard(text)
	}
}

// Read returns the text to paste.
func (c *Clipboard) Read() string {
	if c.System {
		if text, ok := readSystemClipboard(); ok {
			return text
		}
	}
	return c.text
}
