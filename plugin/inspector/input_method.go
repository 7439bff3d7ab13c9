package inspector

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2/exp/textinput"

	"github.com/stagecraft/stagecraft/flow"
)

// inputMethod takes text from the system's input method, as Japanese, Chinese and Korean need. It runs only while a
// field has the keyboard, and so leaves the game's own fields alone.
type inputMethod struct {
	composer  textinput.Composer
	caret     image.Rectangle
	committed []rune
	composing string
}

func (m *inputMethod) connect() {
	m.composer.OnNewSession = func() *textinput.SessionOptions { return &textinput.SessionOptions{CaretBounds: m.caret} }
	m.composer.OnComposition = func(c *textinput.Composition) { m.composing = c.Text() }
	m.composer.OnCommit = func(c *textinput.Commit) { m.committed = append(m.committed, []rune(c.Text())...) }
}

// readInputMethod puts the input method's text in place of the keyboard's.
func (in *Inspector) readInputMethod(input *Input) {
	m := &in.inputMethod
	if !in.open || !in.ui.Typing() {
		m.composer.Cancel()
		return
	}
	if m.composer.OnCommit == nil {
		m.connect()
	}
	caret := in.ui.Caret()
	top, bottom := in.pixels(flow.Vec{X: caret.X, Y: caret.Y}), in.pixels(flow.Vec{X: caret.X, Y: caret.Y + caret.H})
	bounds := image.Rect(int(top.X), int(top.Y), int(top.X)+1, int(bottom.Y))

	wasComposing := m.composing != ""
	m.committed = m.committed[:0]
	moved := bounds != m.caret
	m.caret = bounds
	if _, err := m.composer.Update(); !in.succeeded(err) {
		return
	}
	// A session learns where the caret is only when it starts. A click keeps what was being composed.
	if input.Down && m.composing != "" || moved && m.composing == "" {
		m.composer.Confirm()
		_, err := m.composer.Update()
		in.succeeded(err)
	}
	if wasComposing || m.composing != "" {
		input.Keys = input.Keys[:0] // the arrows, Enter and Escape were the input method's
	}
	input.Text, input.Composing = append(input.Text[:0], m.committed...), m.composing
}
