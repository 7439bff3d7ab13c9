package view

import (
	"strings"

	"github.com/go-text/typesetting/segmenter"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
)

// Wrap breaks a text into lines no wider than width. It breaks where Unicode allows, so it also suits languages
// that are written without spaces, and within a word only if the word alone is too wide.
func Wrap(s string, face text.Face, width float64) []string {
	const blanks = " \t\r\n\v\f\u0085\u2028\u2029\u3000"
	var lines []string
	var line string
	fits := func(more string) bool { return widthOf(strings.TrimRight(line+more, blanks), face) <= width }
	flush := func() { lines, line = append(lines, strings.TrimRight(line, blanks)), "" }
	var words, letters segmenter.Segmenter
	words.Init([]rune(s))
	for next := words.LineIterator(); next.Next(); {
		word := next.Line()
		if line != "" && !fits(string(word.Text)) {
			flush()
		}
		if fits(string(word.Text)) {
			line += string(word.Text)
		} else {
			letters.Init(word.Text)
			for next := letters.GraphemeIterator(); next.Next(); {
				letter := string(next.Grapheme().Text)
				if line != "" && !fits(letter) {
					flush()
				}
				line += letter
			}
		}
		if word.IsMandatoryBreak {
			flush()
		}
	}
	return lines
}

func widthOf(line string, face text.Face) float64 {
	width, _ := text.Measure(line, face, 0)
	return width
}
