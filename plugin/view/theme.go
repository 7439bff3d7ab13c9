package view

import (
	"bytes"
	"image/color"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/stagecraft/stagecraft/internal/locale"
)

// Theme is how the ready-made pieces look and feel. Their sizes follow the font's. Change it at any time.
type Theme struct {
	Face     text.Face // if nil, Go Regular at a size that suits the screen
	NameFace text.Face // for who speaks; Face if nil

	Text, Accent  color.Color // words; names, keys and the selected choice
	Panel, Border color.Color
	Bars          color.Color
	BarHeight     float64 // of each letterbox bar, as a part of the screen's height

	LettersPerSecond float64       // how fast a line appears; at once if 0
	LetterSound      string        // a clip that ticks while a line appears, and as the selection moves
	SkipHold         time.Duration // how long Skip must be held

	// Colors names colours for markup: with a "clue", both [color=clue] and, in Yarn, [clue] colour their words.
	Colors map[string]color.Color

	// Portrait returns a picture to show beside a speaker's lines, or nil. It gets the name before translation.
	Portrait func(who string) *ebiten.Image
	// MoodPortrait is asked before Portrait. It also gets the mood of a line with a tag such as mood:angry, or "".
	MoodPortrait func(who, mood string) *ebiten.Image

	// The view's own few words. They go through the stage's translation.
	SkipText, TapText, ClickText, DoneText, FailedText string
}

func defaultTheme() Theme {
	return Theme{
		Text:             color.NRGBA{0xf4, 0xf0, 0xe6, 0xff},
		Accent:           color.NRGBA{0xf5, 0xc4, 0x62, 0xff},
		Panel:            color.NRGBA{0x12, 0x12, 0x20, 0xee},
		Border:           color.NRGBA{0x6c, 0x64, 0x7c, 0xff},
		Bars:             color.Black,
		BarHeight:        0.12,
		LettersPerSecond: 60,
		SkipHold:         700 * time.Millisecond,
		SkipText:         locale.SkipText,
		TapText:          locale.TapText,
		ClickText:        locale.ClickText,
		DoneText:         locale.DoneText,
		FailedText:       locale.FailedText,
	}
}

func (v *View) face() text.Face {
	if v.Theme.Face != nil {
		return v.Theme.Face
	}
	if size := max(10, float64(int(min(v.size.Y/27, v.size.X/30)))); v.ownFace == nil {
		source, err := text.NewGoTextFaceSource(bytes.NewReader(goregular.TTF))
		if err != nil {
			panic("view: the built-in font is unreadable: " + err.Error())
		}
		v.ownFace = &text.GoTextFace{Source: source, Size: size}
	} else if v.ownFace.Size != size {
		v.ownFace = &text.GoTextFace{Source: v.ownFace.Source, Size: size}
	}
	return v.ownFace
}

func (v *View) nameFace() text.Face {
	if v.Theme.NameFace != nil {
		return v.Theme.NameFace
	}
	return v.face()
}
