package view

import (
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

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
	held     time.Duration
	armed    bool   // it went down during this cutscene, so one long press never skips two
	cutscene uint64 // the ID of that cutscene
}

func (v *View) updateSkip(frame *cinematics.Frame) {
	s, key := &v.skipper, v.button(Skip)
	down, fresh := key.down, key.fresh
	for _, p := range v.pointers.presses {
		if p.binding == "" && p.furthest <= v.tapSlack() {
			down, fresh = true, fresh || p.fresh
		}
	}
	if !frame.CanSkip || frame.Paused || !down || frame.CutsceneID != s.cutscene {
		*s = skipper{cutscene: frame.CutsceneID}
	}
	s.armed = s.armed || fresh && frame.CanSkip && !frame.Paused
	if !s.armed {
		return
	}
	s.held += v.tick()
	if s.held < v.Theme.SkipHold {
		return
	}
	v.stage.Skip()
	*s = skipper{}
	for i := range v.pointers.presses {
		v.pointers.presses[i].spent = true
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
