package view

import (
	"bytes"
	"testing"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/goregular"
)

// Hebrew letters come from the fallback face, as boxes, and the spaces between them from the first.
func TestRightToLeftTextWithAFallbackFontIsInOrderAndInItsBox(t *testing.T) {
	source, err := text.NewGoTextFaceSource(bytes.NewReader(goregular.TTF))
	if err != nil {
		t.Fatal(err)
	}
	for _, direction := range []text.Direction{text.DirectionLeftToRight, text.DirectionRightToLeft} {
		face, err := text.NewMultiFace(
			&text.GoTextFace{Source: source, Size: 20, Direction: direction}, &text.GoTextFace{Source: source, Size: 20, Direction: direction})
		if err != nil {
			t.Fatal(err)
		}
		const line, want = "אב Jo 12 (גד)!", "!)דג( Jo 12 בא"
		r, got := shapeRow(line, face, readsRightToLeft(line)), ""
		for _, g := range r.glyphs {
			char, _ := utf8.DecodeRuneInString(line[g.StartIndexInBytes:])
			got += string(char)
			if g.OriginX < -0.01 || g.OriginX > r.width {
				t.Errorf("%c is at %v, in a row %v wide", char, g.OriginX, r.width)
			}
		}
		if got != want {
			t.Errorf("from the left, the characters are %+q, want %+q", got, want)
		}
		opening := shape("(", &text.GoTextFace{Source: source, Size: 20})[0]
		if r.glyphs[1].GID != opening.GID {
			t.Error("the leftmost bracket is not mirrored")
		}
	}
}
