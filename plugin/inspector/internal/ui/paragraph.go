package ui

import (
	"strings"
	"unicode/utf8"
)

// span is the bytes of a text from start up to end.
type span struct{ start, end int }

func (s span) of(text string) string { return text[s.start:s.end] }

// wrap appends the lines of a text at a width, without the space or newline at which each is broken.
func (f *Font) wrap(lines []span, text string, width float64) []span {
	start := 0
	for rest := range strings.SplitSeq(text, "\n") {
		for {
			_, first := utf8.DecodeRuneInString(rest)
			end := max(f.fitting(rest, width), first)
			if end == len(rest) {
				break
			}
			next := end
			if space := strings.LastIndexByte(rest[:end+1], ' '); space > 0 {
				end, next = space, space+1
			}
			lines = append(lines, span{start, start + end})
			start, rest = start+next, rest[next:]
		}
		lines = append(lines, span{start, start + len(rest)})
		start += len(rest) + 1
	}
	return lines
}

const paragraphLine = 17.0

// ParagraphHeight returns how much of an area of some width a Paragraph takes. An empty text takes none.
func (u *UI) ParagraphHeight(text string, width float64) float64 {
	u.spans = u.spans[:0]
	if text != "" {
		u.spans = u.Font.wrap(u.spans, text, width)
	}
	return float64(len(u.spans)) * paragraphLine
}

// Paragraph writes a wrapped text at the top of an area, and takes it off the area. In Red, it is the line for an
// error that stays under a field.
func (u *UI) Paragraph(area *Rect, text string, ink Ink) {
	u.ParagraphHeight(text, area.W)
	for _, line := range u.spans {
		if area.H >= paragraphLine-1 {
			u.Label(area.Top(paragraphLine), line.of(text), ink)
		}
	}
}

// EmptyView fills a view that has nothing to show with what it is for and what to do. Unless the action is empty, it
// adds a button with that label, and reports whether it was clicked.
func (u *UI) EmptyView(area Rect, title, advice, action string) bool {
	area = area.Inset(max(area.W-380, 16)/2, 0)
	area.Top((area.H - u.ParagraphHeight(advice, area.W) - 2*buttonsRow) / 2)
	u.Centred(area.Top(buttonsRow), title, Bright)
	for _, line := range u.spans {
		u.Centred(area.Top(paragraphLine), line.of(advice), Dim)
	}
	area.Top(8)
	return action != "" && u.Button(area.Top(buttonsRow).Inset((area.W-u.ButtonWidth(action))/2, 0), action, true)
}
