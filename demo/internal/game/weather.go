package game

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
)

// drawLight gathers all light in a small picture, and multiplies the screen by twice that.
func (s *scene) drawLight(screen *ebiten.Image, daylight, flash float64) {
	const coarse = 2
	if size := screen.Bounds().Size().Div(coarse); s.light == nil || s.light.Bounds().Size() != size {
		s.light = ebiten.NewImage(size.X, size.Y)
	}
	camera := s.camera
	camera.Scale(1.0/coarse, 1.0/coarse)
	add := func(picture *ebiten.Image, place ebiten.GeoM, strength float64, r, g, b float32) {
		op := ebiten.DrawImageOptions{GeoM: place, Filter: ebiten.FilterLinear, Blend: ebiten.BlendLighter}
		op.GeoM.Concat(camera)
		op.ColorScale.Scale(r, g, b, 1)
		op.ColorScale.ScaleAlpha(float32(strength))
		s.light.DrawImage(picture, &op)
	}
	s.light.Clear()
	var whole ebiten.GeoM
	whole.Scale(2, 2)
	add(s.moonlight, whole, 1+1.2*flash, 1, 1, 1)
	if daylight > 0 {
		var terrace ebiten.GeoM
		terrace.Translate(-haloRadius, -haloRadius)
		terrace.Scale(9, 1.2)
		terrace.Translate(240, 610)
		add(s.halo, terrace, daylight, 0.42, 0.24, 0.12)
	}
	for _, f := range s.figures {
		if f.glow <= 0 {
			continue
		}
		flicker := 1 + 0.025*math.Sin(9*s.seconds+float64(f.X)+f.glow*40) + 0.02*math.Sin(23*s.seconds+f.at.X/20)
		var place ebiten.GeoM
		place.Translate(-haloRadius, -haloRadius)
		place.Scale(1.9*f.glow*flicker, 1.55*f.glow*flicker)
		place.Translate(f.at.X, f.at.Y-float64(f.LightY)*0.7)
		add(s.halo, place, flicker*min(1, 0.3+0.6*f.glow), 0.37, 0.27, 0.12)
	}
	op := ebiten.DrawImageOptions{Blend: ebiten.Blend{
		BlendFactorSourceRGB: ebiten.BlendFactorDestinationColor, BlendFactorDestinationRGB: ebiten.BlendFactorSourceColor,
		BlendFactorSourceAlpha: ebiten.BlendFactorZero, BlendFactorDestinationAlpha: ebiten.BlendFactorOne,
	}}
	op.GeoM.Scale(coarse, coarse)
	screen.DrawImage(s.light, &op)
}

func (s *scene) drawRain(screen *ebiten.Image, rain float64) {
	const drops, slant = 260, 0.3
	outdoors := image.Rect(0, 300, 478, 672)
	for drop := range int(drops * rain) {
		// Multiples of irrational numbers scatter evenly.
		n := float64(drop)
		fallen := math.Mod(n*math.Sqrt2+s.seconds*(0.7+0.4*math.Mod(n*math.Pi, 1)), 1) * float64(outdoors.Dy())
		x := math.Mod(n*n*math.Phi*31+fallen*slant, float64(outdoors.Dx()))
		s.drawFigure(screen, figure{
			Sprite: s.sprites["raindrop"]["idle"], at: vec(x, float64(outdoors.Min.Y)+fallen),
			rotation: -slant * 180 / math.Pi, stretch: 0.6, alpha: 0.4 + 0.2*float64(drop%3),
		})
	}
}
