package ui

import "cmp"

// Prompt asks for one line, such as a name.
type Prompt struct {
	Title       string
	Text        string // to start from
	Placeholder string
	Action      string                  // the button's label; the default is "OK"
	Check       func(text string) error // called as the user types; a text with an error cannot be accepted
	Do          func(text string)       // called in End, after the prompt has closed
}

type prompt struct {
	Prompt
	problem string
}

const (
	dialogWidth  = 380.0
	dialogMargin = 12.0
	buttonsRow   = 30.0
)

// OpenPrompt opens a prompt.
func (u *UI) OpenPrompt(p Prompt) { u.open(&prompt{Prompt: p}) }

func (p *prompt) show(u *UI) Rect {
	problemHeight := max(u.ParagraphHeight(p.problem, dialogWidth-2*dialogMargin-4), Row)
	area := u.dialog(dialogWidth, Row+30+problemHeight+buttonsRow+2*dialogMargin)
	body := area.Inset(dialogMargin, dialogMargin)
	u.Label(body.Top(Row).Inset(2, 0), p.Title, Bright)
	edit := u.TextField(body.Top(30), "prompt", p.Text, p.Placeholder, FieldOptions{pinned: true})
	accepted := u.dialogButtons(body.Bottom(buttonsRow), cmp.Or(p.Action, "OK"), p.problem == "") || edit.Entered
	if (accepted || edit.Text != p.Text) && p.Check != nil {
		p.problem = message(p.Check(edit.Text))
	}
	p.Text = edit.Text
	body = body.Inset(2, 0)
	u.Paragraph(&body, p.problem, Red)
	if accepted && p.problem == "" {
		u.finish(func() { p.Do(p.Text) })
	}
	return area
}

type confirmation struct {
	question, action string
	do               func()
}

// Confirm asks a question, and calls do if the user presses Enter or the button that is labelled with the action.
func (u *UI) Confirm(question, action string, do func()) { u.open(&confirmation{question, action, do}) }

func (c *confirmation) show(u *UI) Rect {
	area := u.dialog(dialogWidth, u.ParagraphHeight(c.question, dialogWidth-2*dialogMargin)+buttonsRow+3*dialogMargin)
	body := area.Inset(dialogMargin, dialogMargin)
	u.Paragraph(&body, c.question, Bright)
	if u.dialogButtons(body.Bottom(buttonsRow), c.action, true) || u.pressedEnter() {
		u.finish(c.do)
	}
	return area
}

// dialogButtons draws Cancel and the button of an action, and reports whether the latter was clicked.
func (u *UI) dialogButtons(bar Rect, action string, ready bool) bool {
	accepted := u.ButtonRight(&bar, action, ready)
	if u.ButtonRight(&bar, "Cancel", false) {
		u.ClosePopup()
	}
	return accepted
}
