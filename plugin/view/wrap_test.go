package view_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/basicfont"
	"pgregory.net/rapid"

	"github.com/stagecraft/stagecraft/plugin/view"
)

const letterWidth = 7 // of basicfont

func TestWrap(t *testing.T) {
	face := text.NewGoXFace(basicfont.Face7x13)
	for s, want := range map[string][]string{
		"":                   nil,
		"one two three":      {"one two", "three"},
		"one\r\n\ntwo\n":     {"one", "", "two"},
		"a well-known word":  {"a well-", "known", "word"},
		"a incomprehensible": {"a", "incompre", "hensible"},
		"灯台の明かりが消えた。今夜": {"灯台の明かりが消", "えた。今夜"},
		"一二三四五六七八。":     {"一二三四五六七", "八。"},
	} {
		if got := view.Wrap(s, face, 8*letterWidth); !slices.Equal(got, want) {
			t.Errorf("%q wraps as %q, want %q", s, got, want)
		}
	}
}

func TestWrapKeepsEveryLetterWithinTheWidth(t *testing.T) {
	face := text.NewGoXFace(basicfont.Face7x13)
	texts := rapid.StringOfN(rapid.RuneFrom([]rune("abé灯。 -\n")), 0, 60, -1)
	for seed := range 300 {
		s, width := texts.Example(seed), float64(seed%90)
		lines := view.Wrap(s, face, width)
		for _, line := range lines {
			if w, _ := text.Measure(line, face, 0); w > width && utf8.RuneCountInString(line) > 1 {
				t.Fatalf("%q is too wide", line)
			}
		}
		letters := strings.NewReplacer(" ", "", "\n", "")
		if letters.Replace(strings.Join(lines, "")) != letters.Replace(s) {
			t.Fatalf("%q wraps as %q", s, lines)
		}
	}
}
