package ui

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/segmenter"
)

// selection is a text with a caret in it. What lies between the anchor and the caret is selected. Both count bytes.
type selection struct {
	text          string
	anchor, caret int
}

func (s *selection) span() span { return span{min(s.anchor, s.caret), max(s.anchor, s.caret)} }

// buffer is the text being edited, with its undo history.
type buffer struct {
	selection
	stops      []int // where the caret can stand: between whole characters, and at both ends
	undo, redo []selection
	inWord     bool // the last change typed part of a word, which the next joins in one step of undo
}

const mostUndoSteps = 200

func newBuffer(text string) buffer {
	var b buffer
	b.restore(selection{text, 0, len(text)})
	return b
}

func (b *buffer) restore(s selection) {
	b.selection, b.inWord, b.stops = s, false, b.stops[:0]
	var offsets []int
	for offset := range s.text {
		offsets = append(offsets, offset)
	}
	var segments segmenter.Segmenter
	segments.Init([]rune(s.text))
	for characters := segments.GraphemeIterator(); characters.Next(); {
		b.stops = append(b.stops, offsets[characters.Grapheme().Offset])
	}
	b.stops = append(b.stops, len(s.text))
}

// replace puts a text in place of a span, and the caret after it.
func (b *buffer) replace(old span, text string) {
	if old.start == old.end && text == "" {
		return
	}
	inWord := utf8.RuneCountInString(text) == 1 && text != " "
	if !inWord || !b.inWord {
		b.undo = append(b.undo[max(len(b.undo)-mostUndoSteps, 0):], b.selection)
	}
	b.redo = nil
	b.restore(selection{text: b.text[:old.start] + text + b.text[old.end:]})
	b.moveTo(b.after(old.start+len(text)-1), false)
	b.inWord = inWord
}

// travel takes one step of undo or redo.
func (b *buffer) travel(from, to *[]selection) {
	if last := len(*from) - 1; last >= 0 {
		*to = append(*to, b.selection)
		b.restore((*from)[last])
		*from = (*from)[:last]
	}
}

func (b *buffer) moveTo(at int, selecting bool) {
	b.caret, b.inWord = at, false
	if !selecting {
		b.anchor = at
	}
}

// before returns the caret's last stop before an offset, or the start.
func (b *buffer) before(at int) int {
	i, _ := slices.BinarySearch(b.stops, at)
	return b.stops[max(i-1, 0)]
}

// after returns the caret's first stop after an offset, or the end.
func (b *buffer) after(at int) int {
	i, _ := slices.BinarySearch(b.stops, at+1)
	return b.stops[min(i, len(b.stops)-1)]
}

// wordAt reports whether the character at an offset is part of a word or a name.
func (b *buffer) wordAt(at int) bool {
	r, _ := utf8.DecodeRuneInString(b.text[at:])
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r)
}

// skipBack goes back over the characters that are, or are not, part of a word.
func (b *buffer) skipBack(at int, word bool) int {
	for at > 0 && b.wordAt(b.before(at)) == word {
		at = b.before(at)
	}
	return at
}

// skip is skipBack towards the end.
func (b *buffer) skip(at int, word bool) int {
	for at < len(b.text) && b.wordAt(at) == word {
		at = b.after(at)
	}
	return at
}

// step returns where the caret gets by one character or one word.
func (b *buffer) step(back, byWord bool) int {
	switch {
	case back && byWord:
		return b.skipBack(b.skipBack(b.caret, false), true)
	case back:
		return b.before(b.caret)
	case byWord:
		return b.skip(b.skip(b.caret, false), true)
	default:
		return b.after(b.caret)
	}
}

// typeable returns a typed or pasted text without what a field cannot hold.
func typeable(text string, newlines bool) string {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	if !newlines {
		text = strings.Trim(text, "\n")
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' && newlines:
			return r
		case r == '\n' || r == '\t':
			return ' '
		case unicode.IsControl(r) || r == '\ufeff':
			return -1
		}
		return r
	}, text)
}
