package ui_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// form is two fields, of which the first has the keyboard. Their text starts at x = 8.
type form struct {
	*screen
	first, second string
	options       ui.FieldOptions
}

func newForm(t *testing.T, text string, options ui.FieldOptions) *form {
	f := &form{screen: newScreen(t), first: text, second: "other", options: options}
	f.view = func() {
		height := 24.0
		if options.Wrap {
			height = 80
		}
		if edit := f.TextField(ui.Rect{W: 200, H: height}, "first", f.first, "Name", f.options); edit.Committed {
			f.first = edit.Text
		}
		if edit := f.TextField(ui.Rect{Y: 100, W: 200, H: 24}, "second", f.second, "", ui.FieldOptions{}); edit.Committed {
			f.second = edit.Text
		}
	}
	f.Focus("first")
	f.frames(ui.Input{})
	return f
}

func TestEditingALine(t *testing.T) {
	type inputs = []ui.Input
	end, home, erase := plain(ebiten.KeyEnd), plain(ebiten.KeyHome), plain(ebiten.KeyBackspace)
	undo, paste := key(ui.Ctrl, ebiten.KeyZ), key(ui.Ctrl, ebiten.KeyV)
	for name, c := range map[string]struct {
		text   string
		inputs inputs
		want   string
	}{
		"typing replaces the selection": {"old", inputs{typed("new")}, "new"},
		"the caret moves":               {"ac", inputs{end, plain(ebiten.KeyArrowLeft), typed("b")}, "abc"},
		"delete":                        {"abc", inputs{home, plain(ebiten.KeyDelete)}, "bc"},
		"erasing past the start":        {"a", inputs{erase, erase, typed("b")}, "b"},
		"an accent goes with its base":  {"cafe\u0301", inputs{end, erase}, "caf"},
		"a family is one character":     {"a👨‍👩‍👧", inputs{end, erase}, "a"},
		"erasing a word":                {"self.is_open", inputs{end, key(ui.Ctrl, ebiten.KeyBackspace)}, "self."},
		"cut a word and paste it": {"one two", inputs{
			end, key(ui.Ctrl|ui.Shift, ebiten.KeyArrowLeft), key(ui.Ctrl, ebiten.KeyX), home, paste, paste}, "twotwoone "},
		"undo goes by words":       {"", inputs{typed("a"), typed("b"), typed(" "), typed("c"), typed("d"), undo}, "ab "},
		"redo":                     {"x", inputs{typed("a"), undo, undo, key(ui.Ctrl, ebiten.KeyY)}, "a"},
		"escape abandons":          {"old", inputs{typed("new"), plain(ebiten.KeyEscape)}, "old"},
		"several lines become one": {"", inputs{typed("\ufeffa\r\nb\tc\r\n")}, "a b c"},
		"a click places the caret": {"abc", inputs{down(8, 12), up(8, 12), typed("x")}, "xabc"},
		"a drag selects":           {"abc", inputs{down(15, 12), down(190, 12), up(190, 12), typed("x")}, "ax"},
		"a double click":           {"one two", inputs{down(15, 12), up(15, 12), down(15, 12), up(15, 12), typed("x")}, "x two"},
		"composing is not text":    {"a", inputs{end, {Composing: "に"}, typed("日")}, "a日"},
		"a long line scrolls":      {strings.Repeat("m", 90), inputs{end, down(191, 12), up(191, 12), typed("x")}, strings.Repeat("m", 90) + "x"},
	} {
		f := newForm(t, c.text, ui.FieldOptions{})
		f.frames(c.inputs...)
		f.frames(plain(ebiten.KeyEnter))
		equal(t, name, f.first, c.want)
	}
}

func TestTabCommitsAndMovesOn(t *testing.T) {
	f := newForm(t, "", ui.FieldOptions{})
	f.frames(typed("a"), plain(ebiten.KeyTab), typed("b"), key(ui.Shift, ebiten.KeyTab), ui.Input{})
	equal(t, "the fields", f.first+f.second, "ab")
	equal(t, "back in the first", f.Focused("first"), true)
}

func TestAFieldCommitsBeforeAPressElsewhereHidesIt(t *testing.T) {
	f := newForm(t, "", ui.FieldOptions{})
	fields, hidden := f.view, false
	f.view = func() {
		hidden = hidden || f.PressedIn(whole)
		if !hidden {
			fields()
		}
	}
	f.frames(typed("kept"), down(500, 500), up(500, 500))
	equal(t, "the text", f.first, "kept")
	equal(t, "the press arrived", hidden, true)
}

func noSpaces(text string) error {
	if strings.Contains(text, " ") {
		return errors.New("a name has no spaces")
	}
	return nil
}

func TestAFieldRefusesAWrongTextUnlessItIsLenient(t *testing.T) {
	for lenient, want := range map[bool]string{false: "old", true: "a b"} {
		f := newForm(t, "old", ui.FieldOptions{Check: noSpaces, Lenient: lenient})
		f.frames(typed("a b"))
		f.find("a name has no spaces")
		f.frames(plain(ebiten.KeyEnter), down(500, 500), up(500, 500))
		equal(t, "the text", f.first, want)
	}
}

func completeName(text string, caret int) ui.Completion {
	found := ui.Completion{Start: strings.LastIndexByte(text[:caret], ' ') + 1, End: caret}
	for _, name := range []string{"gate_open", "gate_shut"} {
		if strings.HasPrefix(name, text[found.Start:caret]) {
			found.Candidates = append(found.Candidates, ui.Candidate{Text: name, Detail: "bool"})
		}
	}
	return found
}

func TestCompletion(t *testing.T) {
	for want, choose := range map[string]func(*form){
		"not gate_open":  func(f *form) { f.frames(plain(ebiten.KeyTab)) },
		"not gate_shut":  func(f *form) { f.frames(plain(ebiten.KeyArrowDown), plain(ebiten.KeyEnter)) },
		"not gate_shut!": func(f *form) { f.click("gate_shut"); f.frames(typed("!")) },
		"not ga":         func(f *form) { f.frames(plain(ebiten.KeyEscape)) },
		"not gat":        func(f *form) { f.frames(typed("t")) },
	} {
		f := newForm(t, "", ui.FieldOptions{Complete: completeName})
		f.frames(typed("not ga"))
		choose(f)
		f.frames(plain(ebiten.KeyEnter))
		equal(t, "the text", f.first, want)
	}
}

func TestTheListOfCompletionsTellsWhichKeysTakeOne(t *testing.T) {
	f := newForm(t, "", ui.FieldOptions{Complete: completeName})
	f.frames(typed("not "), key(ui.Ctrl, ebiten.KeySpace))
	f.find("↓ Tab")
	f.frames(plain(ebiten.KeyArrowDown))
	f.find("Tab")
	f.frames(plain(ebiten.KeyTab), plain(ebiten.KeyEnter))
	equal(t, "the text", f.first, "not gate_open")
}

func TestAWrappedField(t *testing.T) {
	f := newForm(t, "The gate is shut, and it will stay shut tonight.", ui.FieldOptions{Wrap: true, Newlines: true})
	f.find("shut tonight.")
	f.frames(plain(ebiten.KeyEnd), key(ui.Shift, ebiten.KeyEnter), typed("Go."), plain(ebiten.KeyArrowUp),
		plain(ebiten.KeyHome), typed("not "), plain(ebiten.KeyEnter))
	equal(t, "the text", f.first, "The gate is shut, and it will stay not shut tonight.\nGo.")
}

func TestShortcutsYieldToAField(t *testing.T) {
	f := newForm(t, "", ui.FieldOptions{})
	fields, count := f.view, 0
	f.view = func() {
		fields()
		if f.Shortcut(ui.Plain, ebiten.KeyEnter) {
			count++
		}
	}
	for i, want := range []int{0, 1} {
		f.frames(plain(ebiten.KeyEnter))
		equal(t, "shortcuts", count, want)
		equal(t, "busy "+f.Count(i), f.UsedKeys(), true)
	}
	f.frames(key(ui.Ctrl, ebiten.KeyEnter))
	equal(t, "busy with a key that nothing used", f.UsedKeys(), false)
}
