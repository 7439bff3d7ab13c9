package main

import (
	"cmp"
	"image"
	"image/draw"
	"slices"

	"github.com/stagecraft/stagecraft/assets"
)

// A strip is the frames of one pose, which paint draws one at a time.
type strip struct {
	name string
	assets.Sprite
	paint func(c canvas, frame int)
}

// still is a strip of one frame that stands on the point x, y.
func still(name string, w, h, x, y int, paint func(c canvas)) strip {
	return moving(name, w, h, x, y, 1, 0, func(c canvas, _ int) { paint(c) })
}

func moving(name string, w, h, x, y, frames, fps int, paint func(c canvas, frame int)) strip {
	return strip{name, assets.Sprite{W: w, H: h, FootX: x, FootY: y, Frames: frames, FPS: fps}, paint}
}

func (s strip) flat() strip {
	s.Flat = true
	return s
}

// lit says how high above its foot the sprite's light comes from.
func (s strip) lit(height int) strip {
	s.LightY = height
	return s
}

// pack paints the strips in rows, the tallest first.
func pack(strips []strip) (image.Image, map[string]assets.Sprite) {
	const width = 1024
	slices.SortStableFunc(strips, func(a, b strip) int { return cmp.Compare(b.H, a.H) })
	sheet, index := newCanvas(width, 2*width), map[string]assets.Sprite{}
	var x, y, bottom int
	for _, s := range strips {
		if x+s.W*s.Frames > width {
			x, y = 0, bottom
		}
		s.X, s.Y = x, y
		for frame := range s.Frames {
			c := newCanvas(s.W, s.H)
			s.paint(c, frame)
			draw.Draw(sheet.NRGBA, s.Frame(frame), c.NRGBA, image.Point{}, draw.Src)
		}
		index[s.name] = s.Sprite
		x, bottom = x+s.W*s.Frames, max(bottom, y+s.H)
	}
	return sheet.clip(0, 0, width, bottom).NRGBA, index
}
