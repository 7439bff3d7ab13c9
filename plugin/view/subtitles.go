package view

import (
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
)

// Bark is a line that shows for a while over the entity that says it.
type Bark struct {
	cinematics.Subtitle
	At flow.Vec // where the speaker is on the screen
}

// captions are the subtitles and the barks of one frame that the player can see.
type captions struct {
	subtitles []cinematics.Subtitle // with the barks that no entity says
	barks     []Bark
	taken     []box // where barks have been drawn
}

// sortCaptions parts a frame's barks from its subtitles, and leaves out those whose speaker is off the screen.
func (v *View) sortCaptions() {
	c, camera := &v.captions, v.transform()
	c.subtitles, c.barks = c.subtitles[:0], c.barks[:0]
	screen := box{0, 0, v.size.X, v.size.Y}.inset(-v.size.Y / 10).rectangle()
	for _, s := range v.stage.Frame().Subtitles {
		if !s.Bark || s.Speaker.Entity == 0 {
			c.subtitles = append(c.subtitles, s)
			continue
		}
		at := v.stage.OnID(s.Speaker.Entity).Position()
		at.X, at.Y = camera.Apply(at.X, at.Y)
		if within(at, screen) {
			c.barks = append(c.barks, Bark{s, at})
		}
	}
}

// opacityOf eases a subtitle in and out.
func (v *View) opacityOf(s *cinematics.Subtitle) float64 {
	const ease = 200 * time.Millisecond
	if v.stage.Previewing() && v.stage.Frame().Paused { // a designer who stops at a line's start wants to read it
		return 1
	}
	return float64(min(s.Elapsed+v.tick(), s.Left, ease)) / float64(ease)
}

// moveClear moves a box past all that is in its way, leaving a gap: upwards if that is negative, or else downwards.
func (c *captions) moveClear(area box, gap float64) box {
	for range c.taken {
		at := slices.IndexFunc(c.taken, area.overlaps)
		switch {
		case at < 0:
			return area
		case gap < 0:
			area.y = c.taken[at].y - area.h + gap
		default:
			area.y = c.taken[at].y + c.taken[at].h + gap
		}
	}
	return area
}

// paintBarks floats each bark above its speaker, clear of the prompt and of older barks.
func (v *View) paintBarks(screen *ebiten.Image, barks []Bark) {
	em, c := lineHeight(v.face()), &v.captions
	c.taken = append(c.taken[:0], v.promptBadge)
	for i := range barks {
		b := &barks[i]
		words := v.brush.paragraph(b.Text, v.face(), min(v.size.X-2*em, 12*em))
		area := box{w: words.widest + em*0.7, h: words.height() + em/4}
		area.x = min(max(b.At.X-area.w/2, em/4), v.size.X-area.w-em/4)
		area.y = max(b.At.Y-em-area.h, em/4)
		if above := c.moveClear(area, -em/4); above.y >= 0 {
			area = above
		} else {
			area = c.moveClear(area, em/4)
		}
		c.taken = append(c.taken, area)
		v.frame(screen, area, v.opacityOf(&b.Subtitle))
		v.write(screen, words, area.below(em/8), pen{align: alignCentre, ink: v.Theme.Text, opacity: v.opacityOf(&b.Subtitle), markup: b.Markup})
	}
}

// paintSubtitles stacks the lines upwards from the foot of the screen, or down from its top while a dialogue is there.
func (v *View) paintSubtitles(screen *ebiten.Image, subtitles []cinematics.Subtitle) {
	em := lineHeight(v.face())
	used := 2 * em
	for i := range subtitles {
		s := &subtitles[i]
		words := v.brush.paragraph(s.Text, v.face(), min(v.size.X-3*em, 29*em))
		name := v.brush.paragraph(s.Who, v.nameFace(), v.size.X-3*em)
		area := box{y: used, w: max(words.widest, name.widest) + em, h: name.height() + words.height() + em/3}
		area.x = (v.size.X - area.w) / 2
		if v.dialogue.ID == 0 {
			if i == 0 { // in the middle of the lower bar, if it fits there
				used = max(em/8, (v.size.Y*v.Theme.BarHeight-area.h)/2)
			}
			area.y = v.size.Y - used - area.h
		}
		used += area.h + em/6
		opacity := v.opacityOf(s)
		v.brush.panel(screen, area, em/4, v.Theme.Bars, 0.6*opacity)
		v.write(screen, name, area.below(em/6), pen{align: alignCentre, ink: v.Theme.Accent, opacity: opacity})
		v.write(screen, words, area.below(em/6+name.height()), pen{align: alignCentre, ink: v.Theme.Text, opacity: opacity, markup: s.Markup})
	}
}
