package view

import (
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"github.com/stagecraft/stagecraft/cinematics"
)

// SkipHint is the offer to skip a cutscene.
type SkipHint struct {
	Key      string  // the label of the Skip binding; empty on a touch screen, where a finger is held anywhere
	Text     string  // Theme.SkipText, translated
	Progress float64 // from 0 to 1, where it skips
}

// A skipper counts how long Skip has been held.
type skipper struct {
	held  time.Duration
	armed bool // it went down during this cutscene, so one long press never skips two
}

func (v *View) updateSkip(frame *cinematics.Frame) {
	s, key, p := &v.skipper, v.button(Skip), &v.pointer
	pointing := p.down && !p.dragged
	if !frame.CanSkip || frame.Paused || !key.down && !pointing {
		*s = skipper{}
		return
	}
	if s.armed = s.armed || key.fresh || p.fresh; !s.armed {
		return
	}
	if s.held += v.tick(); s.held >= v.Theme.SkipHold {
		v.stage.Skip()
		*s, p.spent = skipper{}, true
	}
}

func (v *View) skipHint() SkipHint {
	hint := SkipHint{Text: v.stage.Translated(v.Theme.SkipText), Progress: float64(v.skipper.held) / float64(max(v.Theme.SkipHold, 1))}
	if v.device != TouchScreen {
		hint.Key = v.Label(Skip)
	}
	return hint
}

func (v *View) paintSkip(screen *ebiten.Image, hint SkipHint) {
	opacity := 0.7
	if hint.Progress > 0 {
		opacity = 1
	}
	v.badge(screen, hint.Key, hint.Text, v.size.X, 0, hint.Progress, opacity)
}

func (v *View) paintLetterbox(screen *ebiten.Image, amount float64) {
	height := math.Round(v.size.Y * v.Theme.BarHeight * amount)
	v.brush.panel(screen, box{0, 0, v.size.X, height}, 0, v.Theme.Bars, 1)
	v.brush.panel(screen, box{0, v.size.Y - height, v.size.X, height}, 0, v.Theme.Bars, 1)
}

func (v *View) paintFade(screen *ebiten.Image, fade cinematics.Fade) {
	v.fadeInk = fade.Color
	v.brush.panel(screen, box{0, 0, v.size.X, v.size.Y}, 0, &v.fadeInk, fade.Amount)
}

// paintSubtitles stacks the lines upwards from the foot of the screen, or down from its top while a dialogue is there.
func (v *View) paintSubtitles(screen *ebiten.Image, subtitles []cinematics.Subtitle) {
	const ease = 200 * time.Millisecond
	face := v.face()
	em := lineHeight(face)
	used := 2 * em
	for i, s := range subtitles {
		opacity := float64(min(s.Elapsed+v.tick(), s.Left, ease)) / float64(ease)
		p := v.brush.wrap(s.Text, face, min(v.size.X-3*em, 29*em))
		name := v.brush.wrap(s.Who, v.nameFace(), v.size.X-3*em)
		heading := lineHeight(v.nameFace()) * float64(len(name.lines))
		area := box{y: used, w: max(p.widest, name.widest) + em, h: heading + em*float64(len(p.lines)) + em/3}
		if area.x = (v.size.X - area.w) / 2; v.dialogue.ID == 0 {
			if i == 0 { // in the middle of the lower bar, if it fits there
				used = max(em/8, (v.size.Y*v.Theme.BarHeight-area.h)/2)
			}
			area.y = v.size.Y - used - area.h
		}
		used += area.h + em/6
		v.brush.panel(screen, area, em/4, v.Theme.Bars, 0.6*opacity)
		y := area.y + em/6
		for _, line := range name.lines {
			v.brush.write(screen, line, v.nameFace(), v.size.X/2, y, text.AlignCenter, v.Theme.Accent, opacity)
			y += lineHeight(v.nameFace())
		}
		for _, line := range p.lines {
			v.brush.write(screen, line, face, v.size.X/2, y, text.AlignCenter, v.Theme.Text, opacity)
			y += em
		}
	}
}
